"""How often predictions come true: by list length, by k, and against their stated chance."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.style import NEUTRAL, NOVEL, chart, line, point, rule
from goanalysis.prediction.validation.methods import NAMES

COMBINED = "#CC3A7E"
STROKES = {
    "combined": (COMBINED, "solid"),
    "svd": (NOVEL, "solid"),
    "nearest-genes": (NEUTRAL, "dash"),
    "co-occurrence": (NEUTRAL, "dashdot"),
    "term-frequency": (NEUTRAL, "dot"),
}
BANDED = ("combined", "svd")
PERCENT = {"tickformat": ".1~%", "rangemode": "tozero"}
INTERVAL = "%{y:.1%} (%{customdata[0]:.1%} to %{customdata[1]:.1%})"


def precision_by_length(table: pd.DataFrame) -> go.Figure:
    """Each method's line ends where its list does."""
    traces = []
    for method, rows in table[table["counted"] == table["top"]].groupby("method", sort=False):
        traces += _with_interval(rows, "top", str(method))
    return chart(
        traces,
        x="Length of the list (rows, log scale)",
        y="Precision (share confirmed)",
        height=340,
        xaxis={"type": "log", "tickvals": [20, 50, 100, 200, 500, 1000, 2000, 5000]},
        yaxis=PERCENT,
        hovermode="x unified",
    )


def precision_by_rank(table: pd.DataFrame, best: pd.Series, rank: int) -> go.Figure:
    mark = point(best["rank"], best["precision"], f"Best, at {best['rank']:g}", NOVEL)
    return chart(
        [*_with_interval(table, "rank", "svd"), mark],
        x="Rank k",
        y="Precision in the top 1,000",
        yaxis=PERCENT,
        hovermode="x unified",
        **rule(rank, f"k = {rank}"),
    )


def precision_recall(curves: pd.DataFrame) -> go.Figure:
    return chart(
        _lines(curves, "recall", "precision"),
        x="Recall (share of confirmed cells found, log scale)",
        y="Precision (share confirmed)",
        xaxis={"type": "log", "dtick": 1, "tickformat": ".3~%"},
        yaxis=PERCENT,
    )


def roc(curves: pd.DataFrame) -> go.Figure:
    return chart(
        _lines(curves, "false_positive_rate", "recall"),
        x="False positive rate (log scale)",
        y="True positive rate (recall)",
        xaxis={"type": "log", "dtick": 1, "exponentformat": "power"},
        yaxis=PERCENT,
    )


def calibration(table: pd.DataFrame) -> go.Figure:
    above, below = table["ci_high"] - table["precision"], table["precision"] - table["ci_low"]
    bands = {
        "mode": "lines+markers",
        "error_y": {"array": above, "arrayminus": below, "thickness": 1.2},
        "customdata": table["rows"],
        "hovertemplate": "Stated %{x:.1%}, confirmed %{y:.1%} of %{customdata:,}<extra></extra>",
    }
    ends = [0, 1.1 * table["chance"].max()]
    traces = [
        line(ends, ends, "Exactly as stated", NEUTRAL, "dot", hoverinfo="skip"),
        line(table["chance"], table["precision"], NAMES["combined"], COMBINED) | bands,
    ]
    return chart(traces, x="Stated chance", y="Share confirmed", xaxis=PERCENT, yaxis=PERCENT)


def _lines(curves: pd.DataFrame, x: str, y: str) -> list[dict[str, Any]]:
    return [
        line(rows[x], rows[y], NAMES[str(method)], *STROKES[str(method)])
        for method, rows in curves.groupby("method", sort=False)
    ]


def _with_interval(rows: pd.DataFrame, x: str, method: str) -> list[dict[str, Any]]:
    colour, dash = STROKES[method]
    hover = {"customdata": rows[["ci_low", "ci_high"]], "hovertemplate": INTERVAL}
    curve = line(rows[x], rows["precision"], NAMES[method], colour, dash, legendgroup=method)
    band = {
        "x": [*rows[x], *rows[x][::-1]],
        "y": [*rows["ci_high"], *rows["ci_low"][::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": colour,
        "opacity": 0.16,
        "hoverinfo": "skip",
        "showlegend": False,
        "legendgroup": method,
    }
    return [band, curve | hover] if method in BANDED else [curve | hover]
