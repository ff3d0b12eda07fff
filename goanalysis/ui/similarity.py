"""The similarities and correlations that the current settings give, each computed once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import ArrayLike

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress
from goanalysis.model.dataset import Dataset
from goanalysis.model.settings import Similarity
from goanalysis.similarity import background as backgrounds
from goanalysis.similarity import semantics as meanings
from goanalysis.similarity.background import Background
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.combine import COMBINATIONS
from goanalysis.similarity.correlate import Correlation, coexpression_of, steps_for
from goanalysis.similarity.measures import MEASURES, PAPER_MEASURES
from goanalysis.similarity.semantics import ALL, Method, Semantics
from goanalysis.similarity.tally import Tally, tally
from goanalysis.ui import controls, results, session
from goanalysis.ui.jobs import job

ASPECT_HELP = (
    "Biological process (BP), molecular function (MF), cellular component (CC), or the mean over "
    "those that both genes have."
)
MEASURE_HELP = "\n".join(f"- **{each.label}**: {each.meaning}" for each in MEASURES.values())


def settings() -> Similarity:
    return session.settings().similarity


def semantics() -> Semantics:
    return _semantics(results.data().annotations, settings().exclude_evidence)


def coexpression() -> Coexpression | None:
    """None without an expression matrix."""
    dataset, options = results.data(), settings()
    needed = Similarity(missing=options.missing, correlation=options.correlation)
    return _coexpression(dataset, needed) if dataset.expression else None


def aspects() -> tuple[str, ...]:
    """The ontology's, and their combination if there are several."""
    own = results.data().ontology.aspects
    return (*own, ALL) if len(own) > 1 else own


def drawn(measures: Sequence[str]) -> list[str]:
    """In the usual order, and the paper's if none is chosen."""
    return [name for name in MEASURES if name in measures] or list(PAPER_MEASURES)


def correlation(measures: Sequence[str]) -> Correlation:
    """The paper's measures share a pass over the pairs, and each other measure has its own."""
    meaning, profiles, options = semantics(), coexpression(), settings()
    measures = drawn(measures)

    def methods(names: Sequence[str]) -> tuple[Method, ...]:
        return tuple(Method(a, name, options.combine) for a in aspects() for name in names)

    passes = [PAPER_MEASURES, *([name] for name in measures if name not in PAPER_MEASURES)]
    steps = steps_for(options.bins)
    tallies = tuple(_tally(meaning, profiles, methods(names), steps) for names in passes)
    unchosen = replace(options, measures=(), aspect=None, measure="")
    return _correlation(meaning, unchosen, methods(measures), tallies)


def short_name(measure: str) -> str:
    return MEASURES[measure].label.split()[0]


def choose_combination(**options: object) -> str:
    return controls.setting(
        st.selectbox, "similarity.combine", "From terms to genes", list(COMBINATIONS),
        format_func=lambda name: f"{COMBINATIONS[name]} ({name})",
        help="Genes have several terms. The paper takes the mean over all pairs of them, by which "
        "even a gene and itself can differ. The others take the single best pair, or each term's "
        "best match, averaged for each gene first or all at once. SimGIC needs none of these.",
        **options,
    )  # fmt: skip


def number(label: str, layout: str, explanation: str) -> Any:
    return st.column_config.NumberColumn(label, format=layout, help=explanation)


R_COLUMN = number("r", "%.3f", "The correlation of the two genes' expression.")


def score_column(method: Method) -> Any:
    return number(MEASURES[method.measure].label, "%.3f", MEASURES[method.measure].meaning)


def height(table: pd.DataFrame, *, most: int) -> int:
    """In pixels, for a heading and up to `most` whole rows."""
    return 33 * (1 + min(most, len(table))) + 2


def pair_table(
    rows: pd.DataFrame, name: str, a: ArrayLike, b: ArrayLike, method: Method, **options: Any
) -> None:
    """A table in which a selected row links to its genes, of `a` and `b`, worked out."""
    onward = st.container(height=34, border=False, vertical_alignment="center")
    event = controls.table(rows, name, on_select="rerun", selection_mode="single-row", **options)
    pairs = [[np.asarray(side)[row] for side in (a, b)] for row in event.selection.rows]
    if pairs and min(pairs[0]) >= 0:
        genes = results.data().annotations.genes.iloc[pairs[0]]
        query = {"gene": genes.index[0], "other": genes.index[1]}
        label = controls.escape(f"Work out {' and '.join(genes['symbol'])}")
        with onward:
            controls.link("genes", label, **query, aspect=method.aspect, measure=method.measure)
    else:
        onward.caption("Tick a row to work that pair out.")


def show_notice() -> None:
    if notice := semantics().notice:
        st.caption(controls.escape(notice))


@job("Comparing random genes")
def background(meaning: Semantics, method: Method, progress: Progress) -> Background:
    return backgrounds.background(meaning, method, progress=progress)


@job("Counting information content")
def _semantics(
    annotations: Annotations, excluded: tuple[str, ...], progress: Progress
) -> Semantics:
    return meanings.semantics(annotations, exclude_evidence=excluded)


@job("Preparing the expression profiles")
def _coexpression(dataset: Dataset, options: Similarity, progress: Progress) -> Coexpression:
    return coexpression_of(dataset, options)


@job("Comparing every pair of genes", lasting=False)
def _tally(
    meaning: Semantics,
    profiles: Coexpression,
    methods: tuple[Method, ...],
    steps: int,
    progress: Progress,
) -> Tally:
    return tally(meaning, profiles, methods, steps=steps, progress=progress)


@job("Binning")
def _correlation(
    meaning: Semantics,
    options: Similarity,
    methods: tuple[Method, ...],
    tallies: tuple[Tally, ...],
    progress: Progress,
) -> Correlation:
    return Correlation(meaning, options, methods, tallies)
