"""The charts by which k and T are chosen."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.style import (
    CHOSEN,
    KNOWN,
    MARKER_LEGEND,
    NEUTRAL,
    NOVEL,
    SUSPECT,
    chart,
    line,
    plain,
    point,
    rule,
)
from goanalysis.prediction.curves import Curves, score_bin
from goanalysis.prediction.svd import Factors

PAPER_ZOOM = 0.0018
"""The false positive rate at which figure 5 of Khatri 2005 ends."""


def error_curves(curves: Curves, threshold: float) -> go.Figure:
    errors = curves.errors
    lines = [
        ("false_positives", "FP (suspect)", SUSPECT, "dashdot"),
        ("false_negatives", "FN (novel)", NOVEL, "dash"),
        ("total", "Total error", NEUTRAL, "solid"),
    ]
    traces = [
        line(errors["threshold"], errors[column], name, colour, dash, hovertemplate="%{y:,}")
        for column, name, colour, dash in lines
    ]
    least = int(errors["total"].min())
    traces.append(
        point(curves.best_threshold, least, f"Least, at {curves.best_threshold:g}", NEUTRAL)
    )
    counts = curves.counts(threshold)
    # The error at the lowest thresholds would flatten everything near the minimum.
    top = min(errors["total"].max(), max(5 * least, 1.1 * (counts.novel + counts.suspect), 10))
    return chart(
        traces,
        x="Threshold T",
        y="Cells",
        xaxis={"range": [0.05, 0.99]},
        yaxis={"range": [0, 1.05 * max(top, 1)]},
        hovermode="x unified",
        **rule(threshold, f"T = {threshold:g}"),
    )


def roc_curve(curves: Curves, threshold: float, *, zoom: bool = True) -> go.Figure:
    roc = curves.roc
    at = roc.iloc[len(roc) - 2 - int(score_bin(threshold))]
    roc = roc[(roc["threshold"].abs() < 0.05) | (roc.index % 10 == 0) | (roc.index == len(roc) - 1)]
    false, true = roc["false_positive_rate"], roc["true_positive_rate"]
    hover = "T = %{customdata:.2f}<br>FPR %{x:.5f}<br>TPR %{y:.3f}<extra></extra>"
    traces = [
        line(false, true, "ROC", KNOWN, customdata=roc["threshold"], hovertemplate=hover),
        point(at["false_positive_rate"], at["true_positive_rate"], f"T = {threshold:g}", CHOSEN),
    ]
    right = max(PAPER_ZOOM, 1.2 * at["false_positive_rate"]) if zoom else 1
    return chart(
        traces,
        x="False positive rate (1 − specificity)",
        y="True positive rate (sensitivity)",
        xaxis={"range": [-right / 100, right], "exponentformat": "none"},
        yaxis={"range": [0, 1.02]},
    )


def spectrum(factors: Factors, rank: int) -> go.Figure:
    ranks = np.arange(1, factors.rank + 1)
    values, energy = factors.singular_values, factors.energy
    visible = np.where(values > 1e-3 * values[0], values, np.nan)
    return chart(
        [
            line(ranks, visible, "Singular value", NEUTRAL, hovertemplate="%{y:.2f}"),
            line(ranks, energy, "Kept energy", KNOWN, yaxis="y2", hovertemplate="%{y:.1%}"),
        ],
        x="Rank k",
        y="Singular value (log scale)",
        yaxis={"type": "log", "showgrid": False, "dtick": "D2", "minorloglabels": "complete"},
        yaxis2={
            "title": {"text": "Kept energy"},
            "overlaying": "y",
            "side": "right",
            "range": [0, 1.02],
            "tickmode": "linear",
            "dtick": 0.2,
            "tickformat": ".0%",
            "automargin": True,
        },
        hovermode="x unified",
        **rule(rank, f"k = {rank}"),
    )


def score_distribution(curves: Curves, threshold: float, strong: float) -> go.Figure:
    cells = curves.distribution.replace({"known": 0, "unknown": 0}, np.nan)
    traces = [
        line(cells["score"], cells[column], name, colour, shape="vh", hovertemplate="%{y:,}")
        for column, name, colour in (
            ("known", "Annotated", KNOWN),
            ("unknown", "Not annotated", NOVEL),
        )
    ]
    marks = rule(threshold, f"T = {threshold:g}")
    if strong > threshold:
        band = {
            "x1": strong,
            "type": "rect",
            "fillcolor": NEUTRAL,
            "opacity": 0.2,
            "line": {"width": 0},
        }
        marks["shapes"].append(
            {**marks["shapes"][0], **band, "name": "Uncertain", "showlegend": True}
        )
    return chart(
        traces,
        x="Score",
        y="Cells per 0.01 of score (log scale)",
        yaxis={"type": "log", "dtick": 1},
        hovermode="x unified",
        **marks,
    )


def score_map(cells: pd.DataFrame, threshold: float) -> go.Figure:
    """Genes across and terms down: squares are annotations and discs other scores.

    `cells` has symbol, term_name, score and known for every pair of its genes and terms.
    """
    across, down = (pd.factorize(cells[side])[0] for side in ("gene", "term"))
    exceeds, known = score_bin(cells["score"]) > score_bin(threshold), cells["known"].to_numpy()
    sizes = 21 * np.sqrt(cells["score"].clip(0.02, 1).to_numpy())
    hover = np.array(
        [
            f"{plain(c.symbol)}<br>{plain(c.term_name)}<br>score {c.score:.2f}"
            for c in cells.itertuples()
        ]
    )
    kinds = [
        ("Confirmed", known & exceeds, KNOWN, "square"),
        ("Novel", ~known & exceeds, NOVEL, "circle"),
        ("Suspect", known & ~exceeds, SUSPECT, "square"),
        ("Below T", ~known & ~exceeds, "rgba(138,143,152,0.45)", "circle"),
    ]
    traces = [
        {
            "x": across[at],
            "y": down[at],
            "name": name,
            "mode": "markers",
            "marker": {
                "color": colour,
                "symbol": symbol,
                "size": np.maximum(sizes[at], 9 * known[at]),
                "line": {"width": 0},
                "opacity": 1,
            },
            "hovertext": hover[at],
            "hoverinfo": "text",
        }
        for name, at, colour, symbol in kinds
    ]
    genes, terms = (
        cells.drop_duplicates("gene")["symbol"],
        cells.drop_duplicates("term")["term_name"],
    )
    return chart(
        traces,
        x="Gene",
        y="Term",
        height=140 + 26 * len(terms),
        xaxis={**_names(genes, 14), "range": [-0.6, len(genes) - 0.4]},
        yaxis={**_names(terms, 55), "range": [len(terms) - 0.4, -0.6]},
        legend=MARKER_LEGEND,
    )


def _names(names: pd.Series, width: int) -> dict[str, Any]:
    labels = [plain(name, width) for name in names]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "zeroline": False,
        "showgrid": False,
    }
