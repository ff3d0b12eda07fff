"""Some terms and their paths to the root, drawn in layers with the most general on top."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from goanalysis.figures.style import NEUTRAL, chart, plain
from goanalysis.model.arrays import Floats, Ints, Mask
from goanalysis.model.ontology import Ontology

MAX_DRAWN = 250
ROW_HEIGHT = 58
LABEL_WIDTH = 30
DASHES = {"is_a": "solid", "part_of": "dot", "through_others": "8px,3px"}


@dataclass(frozen=True)
class Mark:
    """Terms to pick out in one colour, and their name in the legend."""

    name: str
    terms: Sequence[int] | Ints
    colour: str


def term_graph(
    ontology: Ontology,
    terms: Iterable[int],
    marks: Sequence[Mark] = (),
    *,
    notes: Mapping[int, str] | None = None,
    room: int = 110,
    ancestors: bool = True,
) -> go.Figure:
    """The `terms`, by default with their `ancestors`. Other marked terms are not drawn.

    A term under several marks shows the later ones as rings. `notes` add a line to a term's
    hover text. `room` is the chart's width in characters: names that do not fit are in the hover.
    """
    terms = np.fromiter(terms, int)
    nodes = np.unique(ontology.ancestors[terms].indices if ancestors else terms)
    marked = np.isin(nodes, [term for mark in marks for term in mark.terms] or terms)
    # In a graph too large to read, the marked terms and the most general ones stay.
    generality = np.diff(ontology.ancestors.indptr)[nodes]
    kept = np.sort(np.lexsort((generality, ~marked))[:MAX_DRAWN])
    hidden, nodes, marked = len(nodes) - len(kept), nodes[kept], marked[kept]

    layer, child, parent = _layers(ontology.ancestors[nodes][:, nodes].toarray())
    x, y, widths, routes = _place(layer, child, parent, marked, room)
    edges = ontology.edges[ontology.edges["child"].isin(nodes)]
    relations = {
        (low, high): name for low, high, name in edges[["child", "parent", "relation"]].to_numpy()
    }
    kinds: dict[str, list[list[int]]] = {}
    for low, high, route in zip(nodes[child], nodes[parent], routes, strict=True):
        kinds.setdefault(relations.get((low, high), "through_others"), []).append(route)
    traces = [_lines(kind, x, y, kinds[kind]) for kind in DASHES if kind in kinds]
    x, y, rings = x[: len(nodes)], y[: len(nodes)], np.zeros(len(nodes), int)
    for mark in marks:
        if (chosen := np.isin(nodes, mark.terms)).any():
            traces += _dots(mark, x[chosen], y[chosen], rings[chosen])
            rings += chosen
    names = ontology.terms["name"].iloc[nodes]
    hover = [
        f"<b>{plain(name, 90)}</b><br>{plain(term_id)}<br>{plain((notes or {}).get(term, ''))}"
        for term, (term_id, name) in zip(nodes, names.items(), strict=True)
    ]
    dot = {"color": NEUTRAL, "size": 7 + 7 * rings, "opacity": 1 * (rings == 0)}
    names_below = {
        "mode": "markers+text",
        "marker": dot | {"line": {"width": 0}},
        "text": list(map(_label, names, widths, marked)),
        "textposition": "bottom center",
        "textfont": {"size": 11},
        "hovertext": hover,
        "hoverinfo": "text",
    }
    traces.append({"x": x, "y": y, "showlegend": False, "cliponaxis": False} | names_below)
    n_layers = layer.max(initial=0) + 1
    bare = {"showgrid": False, "zeroline": False, "showticklabels": False}
    return chart(
        traces,
        x=f"{hidden:,} more terms are not drawn" if hidden else "",
        y="",
        height=int(min(70 + ROW_HEIGHT * n_layers, 1400)),
        xaxis={**bare, "range": [0, room]},
        yaxis={**bare, "range": [n_layers - 0.2, -0.3]},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False},
        hovermode="closest",
    )


def _layers(reaches: Mask) -> tuple[Ints, Ints, Ints]:
    """Each term's layer, and the edges (child, parent) that no longer path makes redundant."""
    above = reaches & ~reaches.T
    layer = np.zeros(len(above), int)
    for term in np.argsort(above.sum(axis=1)):
        layer[term] = layer[above[term]].max(initial=-1) + 1
    child, parent = np.nonzero(above & (above.astype(float) @ above == 0))
    return layer, child, parent


def _place(
    layer: Ints, child: Ints, parent: Ints, marked: Mask, room: int
) -> tuple[Floats, Floats, Floats, list[list[int]]]:
    """x, y and width of the terms and then of the bends in long edges, and each edge's points.

    Sugiyama's heuristic: sweep down and up, moving each point towards its neighbours.
    """
    levels, routes = list(layer), []
    for low, high in zip(child, parent, strict=True):
        crossed = range(layer[high] + 1, layer[low])
        routes.append([high, *range(len(levels), len(levels) + len(crossed)), low])
        levels += crossed
    upper = np.array([point for route in routes for point in route[:-1]], int)
    lower = np.array([point for route in routes for point in route[1:]], int)
    x, y, widths = np.full(len(levels), room / 2), np.array(levels, int), np.full(len(levels), 2.0)
    widths[: len(layer)] = np.where(marked, 1.3, 0.8) * LABEL_WIDTH
    widths *= np.minimum(1, room / np.bincount(y, widths))[y]
    rows = [np.flatnonzero(y == level) for level in np.unique(y)]
    for sweep in range(9):
        moved, fixed = (upper, lower) if sweep % 2 else (lower, upper)
        if sweep > 5:
            moved, fixed = np.append(upper, lower), np.append(lower, upper)
        pulls = np.bincount(moved, minlength=len(y))
        for row in rows[:: -1 if sweep % 2 else 1]:
            pull = np.bincount(moved, x[fixed], len(y))[row]
            wanted = np.where(pulls[row], pull / np.maximum(pulls[row], 1), x[row])
            order = np.argsort(wanted, kind="stable")
            x[row[order]] = _spread(wanted[order], widths[row[order]], room)
    return x, y.astype(float), widths, routes


def _spread(wanted: Floats, widths: Floats, room: int) -> Floats:
    """Centres near the `wanted` ones, at which boxes of those widths do not overlap."""
    packed = np.cumsum(widths) - widths / 2
    slack = wanted - packed
    shift = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return packed + np.clip(shift, 0, room - widths.sum())


def _lines(kind: str, x: Floats, y: Floats, routes: list[list[int]]) -> dict[str, Any]:
    path = [point for route in routes for point in (*route, -1)]
    line = {"color": NEUTRAL, "width": 1, "dash": DASHES[kind], "shape": "spline", "smoothing": 0.6}
    points = {"x": np.append(x, np.nan)[path], "y": np.append(y, np.nan)[path]}
    look = {"mode": "lines", "line": line, "opacity": 0.6, "legendrank": 2000}
    return points | look | {"name": kind.replace("_", " "), "hoverinfo": "skip"}


def _dots(mark: Mark, x: Floats, y: Floats, rings: Ints) -> list[dict[str, Any]]:
    """The marks, and a trace of its own for the legend, which would copy the first of them."""
    dot = {"color": mark.colour, "size": 13, "opacity": 1}
    ringed = {"size": 13 + 7 * rings, "line": {"width": 3 * np.sign(rings)}}
    marker = dot | ringed | {"symbol": np.where(rings, "circle-open", "circle")}
    shared = {"mode": "markers", "hoverinfo": "skip"}
    return [
        shared | {"x": x, "y": y, "marker": marker, "showlegend": False, "cliponaxis": False},
        shared | {"x": [None], "y": [None], "marker": dot, "name": plain(mark.name, 40)},
    ]


def _label(name: str, width: float, marked: bool) -> str:
    """Wrapped to its width. A name that would be mangled shows only if it is marked."""
    width = max(1, int(width * (0.9 if marked else 1)) - 1)
    lines = textwrap.wrap(name, width, break_long_words=False)
    if width < 6 or not marked and (len(lines) > 4 or max(map(len, lines), default=0) > width + 2):
        return ""
    text = "<br>".join(plain(line, width + 4) for line in lines[:3]) + "…" * (len(lines) > 3)
    return f"<b>{text}</b>" if marked else text
