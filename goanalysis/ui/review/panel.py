"""The reasons for the selected row, beside the table."""

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.figures import reasons as charts
from goanalysis.figures.graph import Mark, term_graph
from goanalysis.figures.style import KNOWN, NOVEL, SUSPECT
from goanalysis.model.arrays import members
from goanalysis.model.links import gene_url, pubmed_url, term_url
from goanalysis.prediction.reasons import Reasons
from goanalysis.ui import controls, similarity
from goanalysis.ui.controls import escape

column = st.column_config
SIMILAR = {
    "symbol": column.TextColumn("Gene"),
    "similarity": column.NumberColumn(
        "Similarity",
        format="%.2f",
        help="The cosine of the two genes in the model: 1 is the same pattern of terms.",
    ),
    "evidence": column.TextColumn("Evidence", help="How that gene came to have the term."),
    "papers": column.LinkColumn("Papers", display_text="PubMed"),
}


def headline(reasons: Reasons) -> None:
    gene = reasons.annotations.genes.iloc[reasons.gene]
    term = reasons.annotations.ontology.terms.iloc[reasons.term]
    gene_page = gene_url(gene.name)
    links = [
        escape(gene["name"][:70]),
        f"[{escape(gene.name)}]({gene_page})" if gene_page else "",
        f"[{escape(term.name)}]({term_url(term.name)})",
    ]
    st.markdown(
        f"**{escape(gene['symbol'])}: {escape(term['name'])}**  \n"
        f":small[{' · '.join(filter(None, links))}]"
    )


def explain(
    reasons: Reasons, row: pd.Series, threshold: float | None, folded: pd.DataFrame | None
) -> None:
    why, term, similar, stability, expression = st.tabs(
        ["Why", "Term", "Similar genes", "Across k", "Expression"], key="reason", on_change="rerun"
    )
    if why.open:
        with why:
            _why(reasons, row)
    if term.open:
        with term:
            _term(reasons, "oddness" in row, folded)
    if similar.open:
        with similar:
            genes = reasons.similar_genes()
            st.caption(f"The nearest of the {len(reasons.holders):,} other genes with the term.")
            genes = genes.assign(papers=genes["reference"].map(pubmed_url)).drop(columns="gene")
            controls.table(
                genes,
                "similar-genes",
                column_config=SIMILAR,
                column_order=list(SIMILAR),
                row_height=28,
            )
    if stability.open:
        with stability:
            st.caption(
                "A score that stays high over a wide range of k does not hang on its choice."
            )
            figure = charts.score_by_rank(reasons.score_by_rank, reasons.rank, threshold)
            controls.chart(figure, "score-across-k")
    if expression.open:
        with expression:
            _expression(reasons)


def _why(reasons: Reasons, row: pd.Series) -> None:
    if row.get("reason"):
        st.write(escape(row["reason"]))
    if "source" in row:
        papers = pubmed_url(row["reference"])
        st.write(
            "**Evidence:** "
            + escape(f"{row['evidence']} {row['source']}")
            + (f" · [PubMed]({papers})" if papers else "")
        )
    if row.get("implied"):
        st.write("The ontology's own links from another aspect already imply this.")
    st.caption(
        f"Its annotations add up to an SVD score of {reasons.score:.2f} at k = {reasons.rank}.",
        help="The score is a sum over the gene's terms and their ancestors. An ancestor's part "
        "is shared equally among the annotations that bring it in.",
    )
    controls.chart(charts.drivers(reasons.drivers), "contributions")
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.download(lambda: reasons.named_contributions, "contributions", "All contributions")
        controls.link(
            "genes", "All about this gene", gene=reasons.annotations.genes.index[reasons.gene]
        )


def _term(reasons: Reasons, suspect: bool, folded: pd.DataFrame | None) -> None:
    annotations = reasons.annotations
    terms = annotations.ontology.terms
    if definition := terms["definition"].iloc[reasons.term]:
        st.write(escape(definition))
    others = [] if folded is None else list(folded["term"])
    if others:
        names = "; ".join(terms["name"].iloc[others[:8]]) + ("; …" if len(others) > 8 else "")
        st.caption(escape(f"Folded under this row, with lower scores: {names}"))
    has = np.setdiff1d(members(annotations.propagated, reasons.gene), [reasons.term])
    marks = [
        Mark("Suspect" if suspect else "Predicted", [reasons.term], SUSPECT if suspect else NOVEL),
        Mark("The gene has it", has, KNOWN),
    ]
    if st.toggle(
        "All paths to the root",
        key="all-paths",
        persist_state="session",
        help="Otherwise only the one through the gene's most specific terms.",
    ):
        figure = term_graph(annotations.ontology, [reasons.term], marks, room=75)
    else:
        figure = charts.path(annotations.ontology, reasons.path, marks)
    controls.chart(figure, "path-to-the-root")


def _expression(reasons: Reasons) -> None:
    profiles = similarity.coexpression()
    if profiles is None:
        st.info("No expression matrix is loaded.")
        controls.link("data", "Go to Data")
        return
    with_term, others = reasons.correlations(profiles)
    if not (len(with_term) and len(others)):
        st.info("This gene, or every gene with the term, lacks a usable expression profile.")
        return
    st.write(
        f"Mean r is **{with_term.mean():.2f}** with the genes that have the term, "
        f"and **{others.mean():.2f}** with all others."
    )
    controls.chart(charts.correlations(with_term, others), "coexpression")
