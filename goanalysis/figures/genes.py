"""A pair of genes side by side, and groups of genes as a map."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.correlation import axis_title
from goanalysis.figures.style import BLUE, CHOSEN, NEUTRAL, ORANGE, VERMILION, chart, plain
from goanalysis.model.arrays import Floats, Ints, incidence
from goanalysis.similarity.groups import Groups
from goanalysis.similarity.measures import MEASURES

FIRST, SECOND = BLUE, ORANGE
"""The two genes or terms of a pair."""
MAP_CELLS = 250
MAP_HEIGHT = 360
# Weak values fade into the page, whichever its theme.
ALIKE = [[0, "rgba(123,104,217,0.03)"], [1, "rgba(123,104,217,1)"]]
CORRELATED = [[0, BLUE], [0.499, "rgba(36,132,198,0)"], [0.5, "rgba(213,94,0,0)"], [1, VERMILION]]


def profiles(values: Floats, names: Sequence[str], samples: Sequence[str]) -> go.Figure:
    """Two genes' expression. Samples go by number, since their names may repeat."""
    traces = [
        {
            "x": np.arange(1, len(samples) + 1),
            "y": row,
            "name": plain(name, 30),
            "text": [plain(sample, 60) for sample in samples],
            "mode": "lines+markers",
            "line": {"color": colour, "width": 1.5},
            "marker": {"size": 4},
            "hovertemplate": "%{text}: %{y:.3g}",
        }
        for row, name, colour in zip(values, names, (FIRST, SECOND), strict=True)
    ]
    return chart(traces, x="Sample (column of the matrix)", y="Expression (as loaded)", height=280)


def term_table(table: pd.DataFrame, measure: str, names: Sequence[str]) -> go.Figure:
    """One gene's terms (rows) against the other's. The more alike, the darker."""
    rows, columns = ([plain(name, 56) for name in side] for side in table.axes)
    trace = _map(table.to_numpy(), rows, columns, measure)
    # Opaque and light, so that dark figures can be read in both themes.
    trace["colorscale"] = [[0, "#F1EFFB"], [1, "#9383E6"]]
    trace |= {"texttemplate": "%{z:.2f}", "textfont": {"color": "#1A1A24"}, "xgap": 1, "ygap": 1}
    if upright := len(columns) <= 9:
        width = 120 // len(columns)
        wrapped = (
            textwrap.wrap(name, min(width, 40), max_lines=5, placeholder="…") for name in table
        )
        columns = ["<br>".join(map(plain, lines)) for lines in wrapped]
    x, y = (
        {"tickvals": list(range(len(side))), "ticktext": side, "showgrid": False, "zeroline": False}
        for side in (columns, rows)
    )
    return chart(
        [trace],
        x=f"Terms of {plain(names[1], 30)}",
        y=f"Terms of {plain(names[0], 30)}",
        height=(150 if upright else 260) + 24 * len(rows),
        xaxis=x | {"tickangle": 0 if upright else -40},
        yaxis=y | {"autorange": "reversed"},
    )


def group_map(groups: Groups, symbols: pd.Series, *, of_correlation: bool = False) -> go.Figure:
    """The genes against themselves, group by group. Many genes are averaged into fewer cells."""
    comparison, order = groups.comparison, np.concatenate(list(groups.rows.values()))
    values = comparison.correlation if of_correlation else comparison.similarity
    assert values is not None
    step = -(-len(order) // MAP_CELLS)
    names = [plain(symbol, 20) for symbol in symbols.iloc[comparison.genes[order[::step]]]]
    trace = _map(_averaged(values, order, step), names, names, comparison.method.measure)
    trace |= {"x0": (step - 1) / 2, "dx": step, "y0": (step - 1) / 2, "dy": step}
    if (drawn := trace["z"][~np.isnan(trace["z"])]).size > 100**2:
        trace["zmin"], trace["zmax"] = np.quantile(drawn, [0.01, 0.99])
    if of_correlation:
        trace |= {"colorscale": CORRELATED, "reversescale": False, "zmin": -1, "zmax": 1}
        trace["colorbar"]["title"]["text"] = "Correlation r"
    ends = np.cumsum([0, *map(len, groups.rows.values())]) - 0.5
    # A small group's label would cover its neighbours'. Its name is in the hover.
    labelled = np.diff(ends) > len(order) / 40
    labels = np.array([plain(name.removeprefix("Cluster "), 14) for name in groups.rows])
    middles = (ends[:-1] + ends[1:]) / 2
    bare = {"showgrid": False, "zeroline": False, "ticks": ""}
    by_gene = {"tickvals": list(range(len(order))), "ticktext": names, "tickangle": -90}
    by_group = {"tickvals": middles[labelled], "ticktext": labels[labelled]}
    return chart(
        [trace, *_boxes(groups.summary, ends)],
        x="Genes",
        y="Groups",
        height=MAP_HEIGHT,
        showlegend=False,
        xaxis=bare
        | {"range": ends[[0, -1]]}
        | (by_gene if len(order) <= 25 else {"showticklabels": False}),
        yaxis=bare | {"range": ends[[-1, 0]]} | by_group,
    )


def silhouettes(widths: pd.Series, chosen: int | None) -> go.Figure:
    line = {"x": widths.index, "y": widths, "mode": "lines+markers", "line": {"color": NEUTRAL}}
    line["marker"] = {"size": 4}
    hover = {"hovertemplate": "%{x} clusters: %{y:.3f}<extra></extra>"}
    here = widths[widths.index == chosen]
    mark = {"x": here.index, "y": here, "marker": {"color": CHOSEN, "size": 13}}
    traces = [line | hover, mark | hover]
    y = "Semantic silhouette (−1 to 1)"
    look = {"showlegend": False, "xaxis": {"dtick": 1 if len(widths) < 10 else 5}}
    return chart(traces, x="Number of clusters", y=y, height=MAP_HEIGHT, **look)


def _boxes(summary: pd.DataFrame, ends: Floats) -> list[dict[str, Any]]:
    """A box round each group, and at its middle a point that names it."""
    low, high, gap = ends[:-1], ends[1:], np.full(len(ends) - 1, np.nan)
    outline = {
        "x": np.column_stack([low, high, high, low, low, gap]).ravel(),
        "y": np.column_stack([low, low, high, high, low, gap]).ravel(),
        "mode": "lines",
        "line": {"color": NEUTRAL, "width": 1},
        "hoverinfo": "skip",
    }
    about = summary[["group", "top_term"]].fillna("").to_numpy()
    names = {
        "x": (low + high) / 2,
        "y": (low + high) / 2,
        "mode": "markers",
        "marker": {"color": NEUTRAL, "opacity": 0},
        "hovertext": [f"<b>{plain(name, 40)}</b><br>{plain(term, 60)}" for name, term in about],
        "hoverinfo": "text",
    }
    return [outline, names]


def _map(values: Floats, rows: list[str], columns: list[str], measure: str) -> dict[str, Any]:
    trace = {
        "type": "heatmap",
        "z": values,
        "colorscale": ALIKE,
        "reversescale": MEASURES[measure].distance,
        "colorbar": {"title": {"text": axis_title(measure), "side": "right"}, "thickness": 10},
        "hovertemplate": "%{z:.3f}<extra></extra>",
        "hoverongaps": False,
    }
    if values.size <= 100**2:
        trace["hovertext"] = [[f"{row}<br>{column}" for column in columns] for row in rows]
        trace["hovertemplate"] = "%{hovertext}<br>%{z:.3f}<extra></extra>"
    return trace


def _averaged(values: Floats, order: Ints, step: int) -> Floats:
    """Means of the defined values in squares of `step` genes."""
    cell = np.arange(len(order)) // step
    gather = incidence(cell, order, (cell[-1] + 1, len(values))).astype(np.float32)
    total, count = (gather @ part @ gather.T for part in (np.nan_to_num(values), ~np.isnan(values)))
    return total / np.where(count, count, np.nan)
