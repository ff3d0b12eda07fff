"""The lists that can be reviewed, and the filters above them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress
from goanalysis.model.ontology import ASPECT_NAMES
from goanalysis.prediction.filters import Filter
from goanalysis.prediction.predictions import Predictions, above
from goanalysis.prediction.queue import fold, listed
from goanalysis.prediction.scan import KEPT_ABOVE, Scores
from goanalysis.prediction.tiles import FLOOR
from goanalysis.ui import controls, results, session
from goanalysis.ui.jobs import job

TIERS = (0.3, KEPT_ABOVE, 0.1, FLOOR)
"""A list is drawn up to the next of these below T, so that most moves of T only cut it."""
MAX_CELLS = 300_000
"""More than anybody pages through. Only a filter or a download needs the cells beyond."""
SIZES = (0, 1000, 300, 100, 30, 10)


@dataclass(frozen=True, eq=False)
class Listing:
    rows: pd.DataFrame
    """gene, term and score, best first, and whatever else the list has."""
    kind: str
    """Of the decisions that can be made on it."""
    basis: str
    folded: pd.DataFrame | None = None
    whole: Callable[[], pd.DataFrame] | None = None
    """Gives all the rows, if `rows` are only the first."""


def predicted(predictions: Predictions, *, raw: bool, whole: bool) -> Listing:
    """The queue, or with `raw` every novel cell. Unless `whole`, a very long list ends early."""
    scores, threshold = predictions.scores, predictions.threshold
    tiers = [TIERS[0], *(t for t in TIERS if whole or scores.curves.counts(t).novel <= MAX_CELLS)]
    tier = next((tier for tier in tiers if tier <= threshold), tiers[-1])
    cells = above((_novel if raw else _folded)(scores, tier), threshold)
    basis = f"SVD at k = {predictions.rank}, T = {threshold:g}"
    rest = None if tier <= threshold else lambda: predicted(predictions, raw=raw, whole=True).rows
    return Listing(
        cells if raw else listed(cells), "prediction", basis, None if raw else cells, rest
    )


def combined() -> Listing:
    cells = results.combined_queue(results.factors())
    return Listing(listed(cells), "prediction", "combined ranking", cells)


def suspects() -> Listing:
    return Listing(results.suspects(results.factors()), "suspect", "suspect ranking")


def filters(annotations: Annotations) -> tuple[Filter, bool]:
    """The search boxes and the menu of filters. Also says whether to hide decided rows."""
    kept: dict[str, Any] = {"persist_state": "session"}
    boxes = {"label_visibility": "collapsed", "icon": ":material/search:", "type": "search", **kept}
    study = session.study().id
    genes = st.text_input("Gene", key=f"genes-{study}", placeholder="Genes", **boxes)
    term = st.text_input("Term", key=f"term-{study}", placeholder="Term name or ID", **boxes)
    keys = [f"{name}-{study}" for name in ("aspect", "size", "undecided")]
    active = sum(bool(st.session_state.get(key)) for key in keys)
    with st.popover(f"Filters ({active})" if active else "Filters", key="filters"):
        aspect = st.radio(
            "Aspect",
            ["", *annotations.ontology.aspects],
            format_func=lambda a: controls.escape(ASPECT_NAMES.get(a, a or "All")),
            key=keys[0],
            help="One branch of the ontology.",
            **kept,
        )
        size = st.radio(
            "Specificity: terms held by at most",
            SIZES,
            format_func=lambda n: f"{n:,} genes" if n else "Any number",
            key=keys[1],
            help="The fewer genes a term has, the more it says about a gene.",
            **kept,
        )
        undecided = st.toggle("Undecided only", key=keys[2], help="Hide decided rows.", **kept)
    return Filter(genes or "", term or "", aspect or None, size or None), undecided


@job("Listing the novel cells", lasting=False)
def _novel(scores: Scores, threshold: float, progress: Progress) -> pd.DataFrame:
    return scores.novel(threshold, progress=progress)


@job("Folding the queue", lasting=False)
def _folded(scores: Scores, threshold: float, progress: Progress) -> pd.DataFrame:
    return fold(scores.factors.matrix.annotations, _novel(scores, threshold))
