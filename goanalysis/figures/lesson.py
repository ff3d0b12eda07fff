"""The Learn page's matrix, with a mark or a number in every cell."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.style import MARKER_LEGEND, NOVEL, SUSPECT, chart, plain
from goanalysis.prediction.curves import score_bin

SHADES = [[0, "rgba(36,132,198,0.06)"], [1, "rgba(36,132,198,0.5)"]]
SIGNED = [[0, "rgba(138,143,152,0.6)"], [0.5, "rgba(138,143,152,0)"], [1, SHADES[1][1]]]


def tick_matrix(cells: pd.DataFrame) -> go.Figure:
    """A tick for a direct annotation and an arrow for one that flowed up. Both count as 1."""
    marks = np.select([cells["direct"], cells["known"]], ["✓", "↑"], "")
    return _matrix(cells, cells["known"].astype(int), marks, size=17)


def score_matrix(cells: pd.DataFrame, *, threshold: float) -> go.Figure:
    """The scores, with a frame where they and the annotations disagree."""
    exceeds = score_bin(cells["score"]) > score_bin(threshold)
    frames = [
        (_at(cells[at]) if at.any() else {"x": [None], "y": [None]})
        | {
            "name": name,
            "mode": "markers",
            "marker": {"symbol": symbol, "size": 27, "color": colour, "line": {"width": 3}},
            "hoverinfo": "skip",
        }
        for name, at, colour, symbol in (
            ("Novel", exceeds & ~cells["known"], NOVEL, "circle-open"),
            ("Suspect", ~exceeds & cells["known"], SUSPECT, "square-open"),
        )
    ]
    return _matrix(cells, cells["score"], map(_short, cells["score"]), size=13, frames=frames)


def pattern_matrix(cells: pd.DataFrame) -> go.Figure:
    limit = max(cells["pattern"].abs().max(), 0.1)
    figure = _matrix(cells, cells["pattern"], map(_short, cells["pattern"]), size=13)
    return figure.update_traces(selector=0, zmin=-limit, zmax=limit, colorscale=SIGNED)


def _matrix(
    cells: pd.DataFrame,
    values: pd.Series,
    texts: Iterable[str],
    *,
    size: int,
    frames: Iterable[dict[str, Any]] = (),
) -> go.Figure:
    shading = {"type": "heatmap", "z": values, "zmin": 0, "zmax": 1, "colorscale": SHADES}
    shading |= {"showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip"}
    labels = {
        "text": list(texts),
        "textfont": {"size": size},
        "mode": "markers+text",
        "marker": {"symbol": "square", "size": 24, "opacity": 0},
        "hovertemplate": "%{x}: %{y}<extra></extra>",
        "showlegend": False,
    }
    axis = {"showgrid": False, "fixedrange": True, "tickfont": {"size": 13}}
    return chart(
        [_at(cells) | shading, _at(cells) | labels, *frames],
        x="",
        y="",
        height=390,
        margin={"l": 10, "r": 10, "t": 40, "b": 10},
        legend=MARKER_LEGEND,
        xaxis={**axis, "range": [-0.5, cells["gene"].nunique() - 0.5], "tickangle": -45},
        yaxis={**axis, "range": [cells["term"].nunique() - 0.5, -0.5]},
    )


def _at(cells: pd.DataFrame) -> dict[str, Any]:
    return {"x": cells["symbol"].map(plain), "y": cells["term_name"].map(plain)}


def _short(score: float) -> str:
    """Three characters or so: 0, .57, 1, 1.1."""
    rounded = round(score, 2 if score < 1 else 1) + 0.0
    return f"{rounded:.2f}".replace("0.", ".") if 0 < abs(rounded) < 1 else f"{rounded:g}"
