"""From information content to the similarity of terms and of genes."""

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.figures.correlation import binned
from goanalysis.figures.genes import profiles
from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.style import CHOSEN, KNOWN, NOVEL
from goanalysis.model.settings import Similarity
from goanalysis.prediction import toy
from goanalysis.similarity.correlate import coexpression_of, correlate
from goanalysis.similarity.measures import MEASURES, PAPER_MEASURES
from goanalysis.similarity.semantics import Method, Semantics
from goanalysis.similarity.worked import work_genes, work_terms
from goanalysis.ui import controls
from goanalysis.ui.learn import edits


def compare_terms() -> None:
    st.write(
        "Wang's paper asks how alike two terms are. A term that few genes have says much: its "
        "**information content**, IC, is −ln(the share of genes that have it). Two terms are as "
        "alike as their most informative **common ancestor**."
    )
    meaning = Semantics(edits.data().annotations)
    ontology = meaning.annotations.ontology
    names = list(ontology.terms["name"])
    options = [names[term] for term in toy.outline(ontology)]
    left, right = st.columns([6, 5], gap="large")
    with left:
        chosen = _two("Term", options, "DNA repair", "DNA replication")
        a, b = map(names.index, chosen)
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
    data = edits.data()
    symbols = list(data.annotations.genes["symbol"])
    left, right = st.columns([5, 6], gap="large")
    with left:
        a, b = map(symbols.index, _two("Gene", symbols, "BRCA2", "PSMA1"))
        result = correlate(data, Similarity(bins=3), aspects=["BP", "CC"], measures=["lin"])
        pair = work_genes(result.semantics, a, b, Method("CC", "lin"))
        measured = coexpression_of(data, result.settings)
        r = measured.of_genes([a], [b])[0, 0]
        if pair is None:
            st.markdown("**Lin similarity** is undefined: one of them has no component term.")
        else:
            names = data.ontology.terms["name"]
            table = pd.DataFrame(
                pair.table, names.iloc[pair.terms_a].array, names.iloc[pair.terms_b].array
            )
            st.markdown(f"**Lin similarity** of their components: {pair.working.formula}")
            st.table(table.map("{:.3f}".format))
        st.markdown(f"**Correlation** of their expression: r = {r:.2f}")
        values, samples = measured.profiles.values[measured.rows([a, b])], measured.profiles.samples
        figure = profiles(values, [symbols[a], symbols[b]], samples).update_layout(height=190)
        controls.chart(figure, "toy-profiles")
    with right:
        st.markdown("**All pairs**, by process (BP) and by component (CC)")
        controls.chart(binned(result), "toy-correlation")
        controls.link("expression", "The paper's figures on real data")


def _two(kind: str, options: list[str], a: str, b: str) -> list[str]:
    with st.container(horizontal=True):
        return [
            st.selectbox(
                label, options, options.index(first), key=label, persist_state="session",
                help=f"Any {kind.lower()} of the toy.",
            )
            for label, first in ((f"{kind} a", a), (f"{kind} b", b))
        ]  # fmt: skip
