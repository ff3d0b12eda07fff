"""The steps of the Learn page. Each works on the toy, with the functions that real data gets."""

from functools import cache

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.examples import TOY
from goanalysis.figures.correlation import binned
from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.lesson import score_matrix, tick_matrix
from goanalysis.figures.style import CHOSEN, KNOWN, NEUTRAL, NOVEL
from goanalysis.figures.tuning import error_curves
from goanalysis.formats.load import load
from goanalysis.model.arrays import members
from goanalysis.model.dataset import Dataset
from goanalysis.model.settings import Similarity
from goanalysis.prediction import toy
from goanalysis.prediction.predictions import Predictions
from goanalysis.similarity.correlate import coexpression_of, correlate
from goanalysis.similarity.measures import MEASURES, PAPER_MEASURES
from goanalysis.similarity.semantics import Method, Semantics
from goanalysis.similarity.worked import work_genes, work_terms
from goanalysis.ui import controls
from goanalysis.ui.sliders import RANK_HELP

THRESHOLD = 0.57
KEPT = {"persist_state": "session"}
state = st.session_state


@cache
def _original() -> Dataset:
    return load(TOY)


def _ticks() -> frozenset[tuple[int, int]]:
    rows = _original().annotations.rows
    return state.get("ticks", frozenset(zip(rows["gene"], rows["term"], strict=True)))


def _data() -> Dataset:
    if not _ticks():
        st.info("Nothing is ticked. Go back to step 1 and tick some cells.")
        st.stop()
    return toy.ticked(_original(), _ticks())


def annotate() -> None:
    st.write(
        "A curator ticks the most specific terms that fit a gene. **Each tick flows up the "
        "graph**: DNA repair is a DNA metabolic process. Two flaws are planted here: RPL11 lacks "
        "its ribosome, and BRCA2 does not belong in the proteasome. Click a cell to change it."
    )
    ticks = _ticks()
    annotations = toy.ticked(_original(), ticks).annotations
    ontology, cells = annotations.ontology, toy.every_cell(annotations)
    key = f"ticks-{state.get('clicks', 0)}"

    def clicked() -> None:
        for point in state[key]["selection"]["points"]:
            gene, term = map(int, cells[["gene", "term"]].iloc[point["point_index"]])
            state.ticks = ticks if ontology.roots[term] else ticks ^ {(gene, term)}
            state.toy_gene, state.clicks = gene, state.get("clicks", 0) + 1

    left, right = st.columns([7, 4], gap="large")
    with left:
        controls.chart(
            tick_matrix(cells), "toy-ticks", key=key, on_select=clicked, selection_mode="points"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                "Start again",
                on_click=lambda: state.pop("ticks", None),
                help="Put every tick back.",
            )
            controls.link("genes", "A real gene's annotations")
    with right:
        symbols, names = list(annotations.genes["symbol"]), list(ontology.terms["name"])
        gene = st.selectbox(
            "Gene",
            range(len(symbols)),
            format_func=symbols.__getitem__,
            key="toy_gene",
            help="Whose terms to draw.",
            **KEPT,
        )
        direct = members(annotations.direct, gene)
        state.toy_terms = direct.tolist()

        def picked() -> None:
            others = {tick for tick in ticks if tick[0] != gene}
            state.ticks = frozenset(others | {(gene, term) for term in state.toy_terms})

        st.multiselect(
            "Its ticks", np.flatnonzero(~ontology.roots).tolist(), format_func=names.__getitem__,
            key="toy_terms", on_change=picked, help="The same as clicking in the gene's column.",
        )  # fmt: skip
        implied = np.setdiff1d(members(annotations.propagated, gene), direct)
        marks = [Mark("Ticked", direct, KNOWN), Mark("Flows up to", implied, NEUTRAL)]
        if len(direct):
            controls.chart(term_graph(ontology, direct, marks, room=60), "toy-graph")


def reconstruct() -> None:
    st.write(
        "Khatri's method rebuilds the matrix from only **k patterns**, its singular vectors. "
        "With k = 4 it finds the four families of genes, fills RPL11's gap and doubts BRCA2's "
        "tick. Raise k, and it learns the flaws too."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        scores = toy.fit(_data().annotations, _rank_slider())
        controls.link("tune", "Move k on real data")
    cells = toy.every_cell(scores.factors.matrix.annotations, scores)
    left, right = st.columns(2)
    with left:
        st.markdown("**The annotations**, ancestors included")
        controls.chart(tick_matrix(cells), "toy-matrix")
    with right:
        energy = scores.factors.energy[scores.rank - 1]
        st.markdown(f"**The scores**, keeping {energy:.0%} of the energy, cut at T = {THRESHOLD}")
        controls.chart(score_matrix(cells, threshold=THRESHOLD), "toy-scores")


def threshold() -> None:
    st.write(
        "A **threshold T** turns scores into yes and no. An empty cell above T is *novel*, and an "
        "annotation at or below it *suspect*. Raising T trades the first for the second, and the "
        "paper picks the T with the fewest of both."
    )
    left, right = st.columns(2, gap="large")
    with left:
        scores = toy.fit(_data().annotations, _rank_slider())
    chosen = right.slider(
        "Threshold T",
        0.05,
        0.99,
        THRESHOLD,
        key="toy_threshold",
        help="The score above which the model says yes.",
        **KEPT,
    )
    counts = Predictions(scores, chosen).counts
    with left:
        controls.chart(
            score_matrix(
                toy.every_cell(scores.factors.matrix.annotations, scores), threshold=chosen
            ),
            "toy-scores",
        )
    with right:
        st.markdown(
            f"**{counts.novel}** novel (the paper's FN) and **{counts.suspect}** suspect (its FP)"
        )
        controls.chart(error_curves(scores.curves, chosen), "toy-errors")
        with st.container(horizontal=True):
            controls.link("tune", "The real error curves")
            controls.link("review", "The real predictions")


def compare_terms() -> None:
    st.write(
        "Wang's paper asks how alike two terms are. A term that few genes have says much: its "
        "**information content**, IC, is −ln(the share of genes that have it). Two terms are as "
        "alike as their most informative **common ancestor**."
    )
    meaning = Semantics(_data().annotations)
    ontology = meaning.annotations.ontology
    names = list(ontology.terms["name"])
    options = [names[term] for term in toy.outline(ontology)]
    left, right = st.columns([6, 5], gap="large")
    with left:
        with st.container(horizontal=True):
            a, b = (
                names.index(
                    st.selectbox(
                        label,
                        options,
                        options.index(first),
                        key=label,
                        help="Any term of the toy.",
                        **KEPT,
                    )
                )
                for label, first in (("Term a", "DNA repair"), ("Term b", "DNA replication"))
            )
        pair = work_terms(meaning, a, b)
        for term in pair.counts.itertuples():
            content = (
                f"−ln({term.genes}/{term.total}) = {term.ic:.3f}" if term.genes else "undefined"
            )
            st.markdown(f"IC of {term.role}, *{term.term_name}*: {content}")
        for measure in PAPER_MEASURES:
            st.markdown(
                f"**{MEASURES[measure].label}**: {pair.workings[measure].formula}",
                help=MEASURES[measure].meaning,
            )
        controls.link("genes", "Work out a real pair", gene="GO:0006281", other="GO:0006260")
    with right:
        marks = [Mark("a", [a], KNOWN), Mark("b", [b], NOVEL)]
        marks += [] if pair.ancestor is None else [Mark("Common ancestor", [pair.ancestor], CHOSEN)]
        aspects = ontology.terms["aspect"]
        terms = np.flatnonzero(aspects.isin(aspects.iloc[[a, b]]))
        controls.chart(term_graph(ontology, terms, marks, room=75), "toy-terms")


def compare_genes() -> None:
    st.write(
        "Two genes are as alike as their terms are on average. Wang and colleagues sorted all "
        "pairs of genes by how their expression **correlates**, and found similarity highest in "
        "the top bin. The toy's expression values are invented to behave the same way."
    )
    data = _data()
    symbols = list(data.annotations.genes["symbol"])
    left, right = st.columns([4, 7], gap="large")
    with left:
        with st.container(horizontal=True):
            a, b = (
                symbols.index(
                    st.selectbox(
                        label,
                        symbols,
                        symbols.index(first),
                        key=label,
                        help="Any gene of the toy.",
                        **KEPT,
                    )
                )
                for label, first in (("Gene a", "BRCA1"), ("Gene b", "MCM2"))
            )
        result = correlate(data, Similarity(bins=3), aspects=["BP"], measures=["lin"])
        pair = work_genes(result.semantics, a, b, Method("BP", "lin"))
        r = coexpression_of(data, result.settings).of_genes([a], [b])[0, 0]
        st.markdown(f"**Correlation** of their expression: r = {r:.2f}")
        if pair is None:
            st.markdown("**Lin similarity** is undefined: one of them has no process term.")
        else:
            names = data.ontology.terms["name"]
            table = pd.DataFrame(
                pair.table, names.iloc[pair.terms_a].array, names.iloc[pair.terms_b].array
            )
            st.markdown(f"**Lin similarity** of their processes: {pair.working.formula}")
            st.table(table.map("{:.3f}".format))
        controls.link("expression", "The paper's figures on real data")
    with right:
        controls.chart(binned(result), "toy-correlation")


def _rank_slider() -> int:
    return st.slider("Rank k", 1, 8, 4, key="toy_rank", help=RANK_HELP, width=560, **KEPT)
