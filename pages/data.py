"""Data: the examples, uploads, evidence filters and the load report."""

import streamlit as st

from goanalysis.examples import FOLDER
from goanalysis.model.links import DOWNLOADS
from goanalysis.model.report import report_table
from goanalysis.ui import controls, results, session, uploads
from goanalysis.ui import data as parts
from goanalysis.ui.warnings import show_warnings

with st.container(horizontal=True, vertical_alignment="bottom"):
    parts.chooser()
    parts.delete_menu()
summary = st.container()

with st.container(border=True):
    chosen = {}
    for column, role in zip(st.columns(3), ["ontology", "annotations", "expression"], strict=True):
        with column:
            chosen[role] = uploads.uploader(role)
    with st.expander("More files", type="compact"):
        for column, role in zip(st.columns(3), ["later", "gpi", "gene_map"], strict=True):
            with column:
                chosen[role] = uploads.uploader(role)
        apart = st.checkbox(
            "Start a new data set, even if these annotations look like a release of an earlier one",
            help="Otherwise a release replaces the earlier annotations and keeps their decisions.",
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        uploads.load_button(chosen, apart=apart)
        st.caption(
            "Files may be compressed. Without an ontology, the present one stays. "
            f"GO offers current files on its [download page]({DOWNLOADS})."
        )

data = results.data()
annotations, expression = data.annotations, data.expression
with summary:
    controls.figures(
        ("Terms", f"{len(data.ontology.terms):,}", "The ontology's terms, without obsolete ones."),
        ("Annotated genes", f"{annotations.n_annotated:,}",
         f"Genes with a positive annotation. The file names {len(annotations.genes):,} in all."),
        ("Annotations", f"{annotations.direct.nnz:,}",
         "Distinct pairs of gene and term, before their ancestors are added."),
        ("Negated", f"{annotations.cells(annotations.negated).nnz:,}",
         "Pairs marked NOT. Nothing is suggested at or below them."),
        ("Expression rows matched",
         f"{(expression.rows['gene'] >= 0).sum():,} of {len(expression.rows):,}"
         if expression else "none loaded",
         "Rows whose name is the ID, symbol or synonym of exactly one gene in the annotations."),
    )  # fmt: skip
    show_warnings()

parts.evidence_filters(data)

with controls.heading("Load report", "What became of each file's rows. Open a line to see them."):
    controls.download(lambda: report_table(data.reports), "load-report")
for report in data.reports:
    parts.file_report(report, data)

if session.study().is_example:
    with st.expander("Credits for the examples", type="compact"):
        st.markdown((FOLDER / "CREDITS.md").read_text(encoding="utf-8"))

results.look_ahead()
