"""One colour for each meaning, and the frame that every chart shares.

The colours are Okabe and Ito's, or close to them: they suit colour-blind readers, and both themes.
"""

import html
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

BLUE, ORANGE, GREEN, VERMILION = "#2484C6", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#8A8F98"

KNOWN, NOVEL, SUSPECT, NEUTRAL = BLUE, ORANGE, PURPLE, GREY
CHOSEN = GREEN
"""The user's current k, T or selection."""
ASPECTS = {"BP": "#7B68D9", "MF": VERMILION, "CC": SKY}
MARKER_LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1.01,
    "yanchor": "bottom",
    "itemsizing": "constant",
}


def plain(text: object, width: int = 0) -> str:
    """Text from a file, safe in a label or hover, and cut to `width` characters if given."""
    text = str(text)
    if 0 < width < len(text):
        text = text[: width - 1] + "…"
    return html.escape(text, quote=False).replace("%{", "%&#123;")


def chart(traces: Sequence[Any], *, x: str, y: str, height: int = 320, **layout: Any) -> go.Figure:
    """A figure with named axes. Traces may be plain dicts; `layout` is plotly's."""
    frame: dict[str, Any] = {
        "template": "none",
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        **layout,
    }
    for axis, name in (("xaxis", x), ("yaxis", y)):
        title = {"text": name, "standoff": 12}
        frame[axis] = {"title": title, "automargin": True, **layout.get(axis, {})}
    return go.Figure(list(traces), frame)


def line(
    x: Any, y: Any, name: str, colour: str, dash: str = "solid", shape: str = "linear", **more: Any
) -> dict[str, Any]:
    stroke = {"color": colour, "dash": dash, "shape": shape, "width": 2.2}
    return {"x": x, "y": y, "name": name, "mode": "lines", "line": stroke, **more}


def point(x: float, y: float, name: str, colour: str) -> dict[str, Any]:
    marker = {"color": colour, "size": 11}
    return {
        "x": [x],
        "y": [y],
        "name": name,
        "mode": "markers",
        "marker": marker,
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def rule(x: float, label: str) -> dict[str, Any]:
    """The layout of a vertical line at the user's choice."""
    shape = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    text = {"x": x, "y": 1, "yref": "paper", "text": label, "showarrow": False}
    return {
        "shapes": [{**shape, "line": {"color": CHOSEN, "width": 2}}],
        "annotations": [{**text, "xanchor": "right", "yanchor": "top", "font": {"color": CHOSEN}}],
    }
