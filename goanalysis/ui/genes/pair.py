"""A pair of genes or of terms, worked out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.figures import genes as figures
from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.style import CHOSEN
from goanalysis.model.arrays import Ints
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method
from goanalysis.similarity.worked import GenePair, TermPair, work_genes, work_terms
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import inputs
from goanalysis.ui.similarity import number

SHOWN_TERMS = 20
GRAPH_ROOM = 180
GRAPHS = ("Terms a and b", "Both genes' terms", "With every ancestor")
GRAPH_HELP = "General terms are on top. Point at a term for its information content."


def show(method: Method) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        first = inputs.name_box("a", "First gene or term", example=0, terms=True)
    with right:
        second = inputs.name_box("b", "Second gene or term", example=1, terms=True)
    if not (first and second):
        return
    if first[0] != second[0]:
        st.info("Give two genes or two terms, not one of each.")
    elif first[0] == "gene":
        _genes(first[1], second[1], method)
    else:
        _terms(first[1], second[1], method)


def _terms(a: int, b: int, method: Method) -> None:
    pair = work_terms(similarity.semantics(), a, b)
    working, label = pair.workings[method.measure], MEASURES[method.measure].label
    if np.isnan(working.score):
        st.write(f"{label} is **undefined**. {controls.escape(working.formula)}")
    else:
        st.write(f"{label} of the two terms is **{working.score:.3f}**.")
    _working(pair)
    controls.heading("In the ontology", GRAPH_HELP)
    _graph([a], [b], ["Term a", "Term b"], pair.ancestor)


def _genes(a: int, b: int, method: Method) -> None:
    meaning, profiles = similarity.semantics(), similarity.coexpression()
    symbols = list(meaning.annotations.genes["symbol"].iloc[[a, b]])
    score = meaning.of_genes([a], [b], method)[0, 0]
    percentile = similarity.background(meaning, method).percentiles([score])[0]
    measure = MEASURES[method.measure]
    controls.figures(
        (measure.label, _shown(score, ".3f"), measure.meaning),
        ("Percentile among random pairs", _shown(percentile, ".1f"),
         "The percentage of random pairs of genes that are less alike than these two."),
        ("Expression correlation", _correlation(profiles, a, b),
         "Undefined unless both genes have a varying profile with three samples in common."),
    )  # fmt: skip
    worked = {}
    for aspect in meaning.aspects(method.aspect):
        if pair := work_genes(meaning, a, b, replace(method, aspect=aspect)):
            worked[aspect], text = pair, pair.working.formula
        else:
            lacking = np.array(symbols)[~meaning.annotated(aspect)[[a, b]]]
            text = (
                f"undefined, as no such term of {' or '.join(lacking)} passes the evidence filter"
            )
        st.markdown(f"**{controls.escape(aspect)}**: {controls.escape(text)}")
    if len(worked) > 1:
        aspect = st.radio(
            "The combined value is their mean. Work out", list(worked), horizontal=True,
            format_func=controls.escape, help="The aspect whose terms are shown below.",
        )  # fmt: skip
        worked = {aspect: worked[aspect]}
    for pair in worked.values():
        _term_by_term(pair, symbols, method.measure)
    if profiles and (rows := profiles.rows([a, b])).min() >= 0:
        controls.heading("Expression profiles", "A gap is a missing value.")
        values, samples = profiles.profiles.values[rows], profiles.profiles.samples
        controls.chart(figures.profiles(values, symbols, samples), "expression-profiles")


def _correlation(profiles: Coexpression | None, a: int, b: int) -> str:
    if not profiles:
        return "no matrix"
    if np.isnan(r := profiles.of_genes([a], [b])[0, 0]):
        return "undefined"
    return f"{r:.3f} in {profiles.shared_samples([a], [b])[0]:,} samples"


def _term_by_term(pair: GenePair, symbols: list[str], measure: str) -> None:
    meaning, sides = similarity.semantics(), (pair.terms_a.tolist(), pair.terms_b.tolist())
    names = meaning.annotations.ontology.terms["name"]
    table = pd.DataFrame(pair.table, names.iloc[sides[0]], names.iloc[sides[1]])
    with controls.heading("Term by term", "The genes' direct terms, the best matched first."):
        controls.download(lambda: table.reset_index(allow_duplicates=True), "term-by-term")
    shown = table.iloc[:SHOWN_TERMS, :SHOWN_TERMS]
    controls.chart(figures.term_table(shown, measure, symbols), "term-by-term")
    if shown.size < table.size:
        st.caption(
            f"The best matched {len(shown)} of {len(table):,} rows and {shown.shape[1]} of "
            f"{table.shape[1]:,} columns. The download has all."
        )

    controls.heading("One cell, worked out", "At first the closest pair of two different terms.")
    a, b = (
        column.selectbox(
            f"Term {role}, of {controls.escape(symbol)}", terms, terms.index(closest),
            format_func=names.iloc.__getitem__, help="One of the gene's direct terms.",
        )
        for column, role, symbol, terms, closest
        in zip(st.columns(2), "ab", symbols, sides, pair.closest, strict=True)
    )  # fmt: skip
    cell = work_terms(meaning, a, b)
    _working(cell)

    with controls.heading("In the ontology", GRAPH_HELP):
        drawn = st.segmented_control(
            "Draw", GRAPHS, default=GRAPHS[sum(table.shape) <= 2 * SHOWN_TERMS], required=True,
            label_visibility="collapsed",
        )  # fmt: skip
    if drawn == GRAPHS[0]:
        _graph([a], [b], symbols, cell.ancestor)
    else:
        _graph(*sides, symbols, cell.ancestor, only=pair.meeting if drawn == GRAPHS[1] else None)


def _working(pair: TermPair) -> None:
    columns = {
        "role": "",
        "term_id": "ID",
        "term_name": "Term",
        "genes": number("Genes with it", "localized", "Or with a term below it."),
        "total": number("Out of", "localized", "The genes with any term of this aspect."),
        "ic": number("IC", "%.3f", "Information content: −ln of that share of genes, in nats."),
    }
    controls.table(pair.counts, "term-counts", column_config=columns)
    st.markdown(
        "\n".join(
            f"- **{MEASURES[name].label}**: {controls.escape(working.formula)}"
            for name, working in pair.workings.items()
        )
    )


def _graph(
    a: list[int], b: list[int], names: list[str], ancestor: int | None, *, only: Ints | None = None
) -> None:
    """With all their ancestors, or `only` some."""
    meaning, common = similarity.semantics(), [] if ancestor is None else [ancestor]
    ontology, information = meaning.annotations.ontology, meaning.information
    genes, ic = information.genes, information.content
    marks = [
        Mark(names[0], a, figures.FIRST),
        Mark(names[1], b, figures.SECOND),
        Mark("Common ancestor of a and b", common, CHOSEN),
    ]
    above = np.unique(ontology.ancestors[a + b].indices)
    notes = {term: f"{genes[term]:,} genes, IC {_shown(float(ic[term]), '.2f')}" for term in above}
    terms = above if only is None else [*a, *b, *common, *only, *above[ontology.roots[above]]]
    figure = term_graph(ontology, terms, marks, notes=notes, room=GRAPH_ROOM, ancestors=False)
    controls.chart(figure, "term-graph")


def _shown(value: float, layout: str) -> str:
    return "undefined" if np.isnan(value) else format(value, layout)
