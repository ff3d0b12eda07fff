"""The small charts beside a prediction."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.graph import Mark
from goanalysis.figures.style import CHOSEN, KNOWN, NEUTRAL, NOVEL, chart, line, plain, point
from goanalysis.model.arrays import Floats
from goanalysis.model.ontology import Ontology

HEIGHT = 250


def drivers(table: pd.DataFrame, *, most: int = 6) -> go.Figure:
    """The greatest contributions of either sign, and one bar for the rest: they add up."""
    shown = table.loc[table["contribution"].abs().nlargest(most).index]
    shown = shown.sort_values("contribution", ascending=False)
    labels = [plain(name, 52) for name in shown["term_name"]]
    hover = [
        f"{plain(d.term_name)}<br>most of all through {plain(d.through)}"
        for d in shown.itertuples()
    ]
    values = list(shown["contribution"])
    if len(rest := table.drop(shown.index)):
        labels.append(f"{len(rest)} more")
        hover.append("The gene's other annotations")
        values.append(rest["contribution"].sum())
    low, high = min([0, *values]), max([0, *values])
    room = 0.35 * (high - low) or 1  # for the numbers beside the bars
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "marker": {"color": [KNOWN if value > 0 else NEUTRAL for value in values]},
        "texttemplate": "%{x:+.2f}",
        "textposition": "outside",
        "hovertext": hover,
        "hoverinfo": "text",
    }
    return chart(
        [bars],
        x="Contribution to the score",
        y="",
        xaxis={"range": [low - room if low < 0 else 0, high + room]},
        height=80 + 25 * len(values),
        margin={"l": 10, "r": 10, "t": 5, "b": 10},
        yaxis={
            "tickvals": list(range(len(labels))),
            "ticktext": labels,
            "autorange": "reversed",
            "showgrid": False,
            "zeroline": False,
        },
    )


def path(ontology: Ontology, terms: list[int], marks: Sequence[Mark]) -> go.Figure:
    """A ladder of terms from the first, on top, to the root."""
    names, steps = ontology.terms["name"].iloc[terms], np.arange(len(terms))
    traces = [line([0, 0], [0, steps[-1]], "", NEUTRAL, showlegend=False, hoverinfo="skip")]
    unmarked = np.setdiff1d(terms, np.concatenate([mark.terms for mark in marks]))
    for mark in (*marks, Mark("The gene lacks it", unmarked, NEUTRAL)):
        at = np.flatnonzero(np.isin(terms, mark.terms))
        dots = {
            "x": np.zeros(len(at)),
            "y": at,
            "mode": "markers+text",
            "text": [f" {plain(name, 72)}" for name in names.iloc[at]],
            "textposition": "middle right",
            "hovertext": [plain(f"{term} {name}") for term, name in names.iloc[at].items()],
            "hoverinfo": "text",
        }
        traces.append(dots | {"name": mark.name, "marker": {"color": mark.colour, "size": 12}})
    hidden = {"visible": False, "fixedrange": True}
    return chart(
        traces,
        x="",
        y="",
        height=50 + 23 * len(terms),
        xaxis={**hidden, "range": [-0.02, 1]},
        yaxis={**hidden, "range": [len(terms) - 0.5, -0.5]},
    )


def score_by_rank(scores: Floats, rank: int, threshold: float | None) -> go.Figure:
    traces = [
        line(
            np.arange(1, len(scores) + 1),
            scores,
            "Score",
            NOVEL,
            hovertemplate="k = %{x}: %{y:.2f}<extra></extra>",
        ),
        point(rank, scores[rank - 1], f"k = {rank}", CHOSEN),
    ]
    if threshold:
        traces.append(line([1, len(scores)], [threshold] * 2, f"T = {threshold:g}", CHOSEN, "dot"))
    return chart(traces, x="Rank k", y="Score", height=HEIGHT)


def correlations(with_term: Floats, others: Floats) -> go.Figure:
    edges = np.linspace(-1, 1, 21)
    traces = [
        {
            "type": "bar",
            "x": edges[:-1] + 0.05,
            "y": np.histogram(values, edges)[0] / max(len(values), 1),
            "name": f"{name} ({len(values):,})",
            "marker": {"color": colour},
            "opacity": 0.65,
        }
        for name, values, colour in (
            ("Other genes", others, NEUTRAL),
            ("Genes with the term", with_term, KNOWN),
        )
    ]
    return chart(
        traces,
        x="Correlation with this gene, r",
        y="Share of genes",
        height=HEIGHT,
        barmode="overlay",
        bargap=0.05,
        yaxis={"tickformat": ".0%"},
    )
