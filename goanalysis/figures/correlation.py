"""Mean similarity in bins, and the spread behind a mean."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from goanalysis.figures.style import ASPECTS, CHOSEN, GREY, NEUTRAL, chart, plain
from goanalysis.model.arrays import Floats
from goanalysis.similarity.correlate import Correlation
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import ALL

PANELS_IN_ROW = 4
PANEL_HEIGHT = 300
IN_LEGEND = {"showlegend": True, "legendgroup": None}
SYMBOLS = {"MF": "square", "CC": "diamond", ALL: "x"}


def binned(result: Correlation, *, chosen: tuple[str, str, int] | None = None) -> go.Figure:
    """A panel for each measure, with a line for each aspect, and a panel of the pairs counted.

    A point's custom data starts with its aspect, measure and bin. The `chosen` one is ringed.
    """
    table, bins = result.table, result.settings.bins
    aspects = list(dict.fromkeys(method.aspect for method in result.methods))
    measures = list(dict.fromkeys(method.measure for method in result.methods))
    span = [table["bin_low"].min(), 1]
    traces: list[dict[str, Any]] = []
    for at, method in enumerate(result.methods):
        rows, panel = table[at * bins : (at + 1) * bins], measures.index(method.measure)
        # Side by side within a bin, so that one interval does not hide another.
        shift = (aspects.index(method.aspect) - (len(aspects) - 1) / 2) * 0.1
        means = _means(rows, method.aspect, method.measure, shift)
        traces.append(_level(rows["shuffled"].iloc[0], span, method.aspect) | _on(panel))
        traces.append(means | {"showlegend": panel == 0} | _on(panel))
        if panel == 0:
            traces.append(means | _counts(rows["pairs"]) | _on(len(measures)))
        if chosen and chosen[:2] == (method.aspect, method.measure):
            traces.append(_ring(means["x"][chosen[2]], means["y"][chosen[2]]) | _on(panel))
    traces.append(_level(np.nan, span, ALL) | {"name": "Shuffled genes"} | IN_LEGEND)

    counted = table["pairs"][table["pairs"] > 0]
    logarithmic = counted.max() >= 100 * counted.min()
    titles = [*map(axis_title, measures), "Pairs (log scale)" if logarithmic else "Pairs"]
    layout = _panels(titles, result.label, span)
    if logarithmic:
        layout[f"yaxis{len(titles)}"] |= {"type": "log", "dtick": 1}
    return chart(traces, x="", y="", **layout)


def binned_list(
    rows: pd.DataFrame, aspect: str, measure: str, *, x: str, level: float
) -> go.Figure:
    """One panel of `binned`, for a list's own score. `level` is the mean of random pairs."""
    span = [rows["bin_low"].min(), rows["bin_high"].max()]
    random = _level(level, span, aspect) | {"name": "Random pairs"} | IN_LEGEND
    traces = [_means(rows, aspect, measure, 0) | IN_LEGEND, random]
    return chart(traces, x=plain(x, 60), y=axis_title(measure), yaxis={"rangemode": "tozero"})


def distribution(
    scores: Floats, random: Floats, aspect: str, measure: str, *, name: str
) -> go.Figure:
    """Some pairs' scores over those of random pairs, each as shares of its own pairs."""
    top = max(scores.max(initial=0), random.max(initial=0)) or 1
    edges = np.linspace(0, top * 1.0001, 31)
    traces = [
        {
            "type": "bar",
            "x": (edges[:-1] + edges[1:]) / 2,
            "y": np.histogram(np.maximum(values, 0), edges)[0] / max(1, len(values)),
            "name": label,
            "marker": {"color": colour, "opacity": opacity},
            "hovertemplate": "%{y:.1%} near %{x:.2f}",
        }
        for label, values, colour, opacity in (
            ("Random pairs", random, NEUTRAL, 0.4),
            (name, scores, aspect_colour(aspect if aspect != ALL else ""), 0.75),
        )
    ]
    look: dict[str, Any] = {"barmode": "overlay", "bargap": 0.05, "yaxis": {"tickformat": ".0%"}}
    return chart(traces, x=axis_title(measure), y="Share of pairs", **look)


def axis_title(measure: str) -> str:
    return f"{MEASURES[measure].label} ({MEASURES[measure].unit})"


def aspect_label(aspect: str) -> str:
    return "Combined" if aspect == ALL else aspect


def aspect_colour(aspect: str) -> str:
    return GREY if aspect == ALL else ASPECTS.get(aspect, ASPECTS["BP"])


def _panels(titles: list[str], x: str, span: list[float]) -> dict[str, Any]:
    """A grid in which each y axis is named above its panel.

    The margins are fixed, since plotly draws every panel again for each one that it adjusts.
    """
    n_rows, n_columns = -(-len(titles) // PANELS_IN_ROW), min(len(titles), PANELS_IN_ROW)
    grid = {"rows": n_rows, "columns": n_columns, "pattern": "independent", "ygap": 0.33}
    layout: dict[str, Any] = {
        "height": PANEL_HEIGHT * n_rows + 10,
        "grid": grid | {"xgap": 0.22},
        "margin": {"l": 45, "r": 10, "t": 60, "b": 50, "autoexpand": False},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"},
        "annotations": [],
    }
    across = {"title": {"text": x, "standoff": 6}, "range": span, "dtick": 0.5 if span[0] else 0.2}
    above = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom", "xshift": -25, "yshift": 6}
    for panel, title in enumerate(titles):
        on_x, on_y = _on(panel).values()
        layout[on_x.replace("x", "xaxis")] = across | {"automargin": False}
        layout[on_y.replace("y", "yaxis")] = {"rangemode": "tozero", "automargin": False}
        place = {"xref": f"{on_x} domain", "yref": f"{on_y} domain", "showarrow": False}
        layout["annotations"].append({"text": f"<b>{title}</b>"} | above | place)
    return layout


def _on(panel: int) -> dict[str, str]:
    return {f"{axis}axis": f"{axis}{panel + 1 if panel else ''}" for axis in "xy"}


def _means(rows: pd.DataFrame, aspect: str, measure: str, shift: float) -> dict[str, Any]:
    low, high, mean = (rows[name].to_numpy() for name in ("bin_low", "bin_high", "mean"))
    facts = zip(low, high, rows["pairs"], rows["ci_low"], rows["ci_high"], strict=True)
    return {
        "x": low + (0.5 + shift) * (high - low),
        "y": mean,
        "error_y": {"array": rows["ci_high"].to_numpy() - mean, "thickness": 1.2, "width": 3},
        "customdata": [
            [aspect, measure, at, f"{a:.3g} to {b:.3g}", f"{pairs:,}", _interval(*bounds)]
            for at, (a, b, pairs, *bounds) in enumerate(facts)
        ],
        "hovertemplate": "%{customdata[3]}: %{customdata[4]} pairs<br>"
        "mean %{y:.3f} (95%: %{customdata[5]})",
        "mode": "lines+markers",
        "name": plain(aspect_label(aspect), 20),
        "legendgroup": aspect,
        "line": {"color": aspect_colour(aspect), "width": 1.5},
        "marker": {"symbol": SYMBOLS.get(aspect, "circle"), "size": 7},
        "unselected": {"marker": {"opacity": 1}},
    }


def _interval(low: float, high: float) -> str:
    return "too few pairs" if np.isnan(low) else f"{low:.3f} to {high:.3f}"


def _counts(pairs: pd.Series) -> dict[str, Any]:
    """What turns a trace of means into one of their pairs."""
    look = {"error_y": None, "showlegend": False}
    hover = "%{customdata[3]}<br>%{y:,} pairs"
    return {"y": pairs.where(pairs > 0).to_numpy(), "hovertemplate": hover} | look


def _ring(x: float, y: float) -> dict[str, Any]:
    marker = {"symbol": "circle-open", "size": 18, "color": CHOSEN, "line": {"width": 2}}
    return {"x": [x], "y": [y], "marker": marker, "showlegend": False, "hoverinfo": "skip"}


def _level(level: float, span: list[float], aspect: str) -> dict[str, Any]:
    line = {"color": aspect_colour(aspect), "width": 1, "dash": "dot"}
    look = {"mode": "lines", "line": line, "showlegend": False, "hoverinfo": "skip"}
    return {"x": span, "y": [level, level], "legendgroup": aspect} | look
