"""A pair of genes or of terms, worked out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.figures import genes as figures
from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.style import CHOSEN
from goanalysis.model.arrays import Ints
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import ALL, Method
from goanalysis.similarity.worked import TermPair, work_genes, work_terms
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import inputs

GRAPH_ROOM = 180


def show(method: Method) -> None:
    left, right = st.columns(2, width=880)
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
    _graph(np.array([a]), np.array([b]), ["Term a", "Term b"], pair.ancestor)


def _genes(a: int, b: int, method: Method) -> None:
    meaning, profiles = similarity.semantics(), similarity.coexpression()
    symbols = list(meaning.annotations.genes["symbol"].iloc[[a, b]])
    score = meaning.of_genes([a], [b], method)[0, 0]
    percentile = similarity.background(meaning, method).percentiles([score])[0]
    r = profiles.of_genes([a], [b])[0, 0] if profiles else np.nan
    measure = MEASURES[method.measure]
    controls.figures(
        (measure.label, _shown(score, ".3f"), measure.meaning),
        ("Percentile among random pairs", _shown(percentile, ".1f"),
         "The percentage of random pairs of genes that are less alike than these two."),
        ("Expression correlation", _shown(r, ".3f") if profiles else "no matrix",
         "Undefined unless both genes have a varying profile with three samples in common."),
    )  # fmt: skip
    worked = {
        x: work_genes(meaning, a, b, replace(method, aspect=x))
        for x in meaning.aspects(method.aspect)
    }
    for aspect, pair in worked.items():
        lacking = [
            s for s, g in zip(symbols, (a, b), strict=True) if not meaning.annotated(aspect)[g]
        ]
        text = (
            pair.working.formula
            if pair
            else f"undefined: no term of {' or '.join(lacking)} passes the evidence filter here"
        )
        st.markdown(f"**{controls.escape(aspect)}**: {controls.escape(text)}")
    defined = {aspect: pair for aspect, pair in worked.items() if pair}
    if defined:
        aspect = next(iter(defined))
        if method.aspect == ALL:
            aspect = st.radio(
                "The combined value is their mean. Work out", list(defined), horizontal=True,
                format_func=controls.escape, help="The aspect whose terms are shown below.",
            )  # fmt: skip
        pair, terms = defined[aspect], meaning.annotations.ontology.terms
        table = pd.DataFrame(
            pair.table, *(terms["name"].iloc[t] for t in (pair.terms_a, pair.terms_b))
        )
        with controls.heading(
            "Term by term", "Each direct term of one gene against each of the other."
        ):
            controls.download(
                lambda: table.reset_index(names="term", allow_duplicates=True), "term-by-term"
            )
        controls.chart(figures.term_table(table, method.measure, symbols), "term-by-term")
        closest = work_terms(meaning, *pair.closest)
        controls.heading(
            "Their closest pair of terms", "To work out another, type the two terms above."
        )
        _working(closest)
        _graph(pair.terms_a, pair.terms_b, symbols, closest.ancestor)
    if profiles and (rows := profiles.rows([a, b])).min() >= 0:
        controls.heading("Expression profiles", "A gap is a missing value.")
        values, samples = profiles.profiles.values[rows], profiles.profiles.samples
        controls.chart(figures.profiles(values, symbols, samples), "expression-profiles")


def _working(pair: TermPair) -> None:
    columns = {
        "role": "",
        "term_id": "ID",
        "term_name": "Term",
        "genes": st.column_config.NumberColumn("Genes with it", help="Or with a term below it."),
        "total": st.column_config.NumberColumn("Of", help="Genes with any term of this aspect."),
        "ic": st.column_config.NumberColumn(
            "IC", format="%.3f", help="Information content: −ln of that share of genes, in nats."
        ),
    }
    controls.table(pair.counts, "term-counts", column_config=columns)
    st.markdown(
        "\n".join(
            f"- **{MEASURES[name].label}**: {controls.escape(working.formula)}"
            for name, working in pair.workings.items()
        )
    )


def _graph(a: Ints, b: Ints, names: list[str], ancestor: int | None) -> None:
    meaning = similarity.semantics()
    ontology, information, terms = meaning.annotations.ontology, meaning.information, [*a, *b]
    marks = [
        Mark(names[0], a, figures.FIRST),
        Mark(names[1], b, figures.SECOND),
        Mark("Most informative common ancestor", [] if ancestor is None else [ancestor], CHOSEN),
    ]
    notes = {
        term: f"{information.genes[term]:,} genes, IC {_shown(information.content[term], '.2f')}"
        for term in np.unique(ontology.ancestors[terms].indices)
    }
    controls.heading("In the ontology", "Point at a term for its name and information content.")
    controls.chart(term_graph(ontology, terms, marks, notes=notes, room=GRAPH_ROOM), "term-graph")


def _shown(value: float, layout: str) -> str:
    return "undefined" if np.isnan(value) else format(value, layout)
