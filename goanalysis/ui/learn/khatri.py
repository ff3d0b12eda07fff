"""From ticks to scores to predictions."""

import numpy as np
import streamlit as st

from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.lesson import pattern_matrix, score_matrix, tick_matrix
from goanalysis.figures.style import KNOWN, NEUTRAL
from goanalysis.figures.tuning import error_curves
from goanalysis.model.arrays import members
from goanalysis.prediction import toy
from goanalysis.prediction.predictions import Predictions
from goanalysis.ui import controls
from goanalysis.ui.learn import edits
from goanalysis.ui.sliders import RANK_HELP

THRESHOLD = 0.57
state = st.session_state


def annotate() -> None:
    st.write(
        "A curator ticks the most specific terms that fit a gene. **Each tick flows up the "
        "graph**: DNA repair is a DNA metabolic process. Two flaws are planted here: RPL11 lacks "
        "its ribosome, and BRCA2 does not belong in the proteasome. Click a cell to change it."
    )
    ticks = edits.ticks()
    annotations = toy.ticked(edits.original(), ticks).annotations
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
            persist_state="session",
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
        "Khatri's method rebuilds the matrix as a sum of only **k patterns**, its singular "
        "vectors. The first is what all genes share, and each next one tells groups apart. With "
        "four it knows the families, fills RPL11's gap and doubts BRCA2's tick. Raise k, and it "
        "learns the flaws too."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        scores = toy.fit(edits.data().annotations, _rank_slider())
        alone = st.toggle("Show the last pattern", help="What it adds to the patterns before it.")
        controls.link("tune", "Move k on real data")
    cells = toy.every_cell(scores.factors.matrix.annotations, scores)
    left, right = st.columns(2)
    with left:
        if alone:
            st.markdown(f"**Pattern {scores.rank}** adds to blue cells, and takes from grey")
            controls.chart(pattern_matrix(cells), "toy-pattern")
        else:
            st.markdown("**The annotations**: 1 where marked, and 0 elsewhere")
            controls.chart(tick_matrix(cells), "toy-matrix")
    with right:
        st.markdown("**The rebuilt scores**, with a frame where they differ most")
        controls.chart(score_matrix(cells, threshold=THRESHOLD), "toy-scores")


def threshold() -> None:
    st.write(
        "A **threshold T** turns scores into yes and no. An empty cell above T is *novel*, and an "
        "annotation at or below it *suspect*. Raising T trades the first for the second, and the "
        "paper picks the T with the fewest of both: the grey dot. Move T there, and see that the "
        "fewest errors need not catch every flaw."
    )
    left, right = st.columns(2, gap="large")
    with left:
        scores = toy.fit(edits.data().annotations, _rank_slider())
    chosen = right.slider(
        "Threshold T",
        0.05,
        0.99,
        THRESHOLD,
        key="toy_threshold",
        help="The score above which the model says yes.",
        persist_state="session",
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


def _rank_slider() -> int:
    return st.slider(
        "Rank k", 1, 8, 4, key="toy_rank", help=RANK_HELP, width=560, persist_state="session"
    )
