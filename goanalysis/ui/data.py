"""The parts of the Data page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from goanalysis.model.dataset import Dataset
from goanalysis.model.expression import Expression
from goanalysis.model.report import FileReport
from goanalysis.ui import controls, results, session, uploads
from goanalysis.ui.controls import escape
from goanalysis.workspace.store import Study


def chooser() -> None:
    studies = session.workspace().studies()
    keys = sorted(
        studies,
        key=lambda key: (not studies[key].is_example, key != "yeast", studies[key].name, key),
    )
    titles = [studies[key].title for key in keys]
    labels = {
        key: f"{title} ({titles[:at].count(title) + 1})" if titles.count(title) > 1 else title
        for at, (key, title) in enumerate(zip(keys, titles, strict=True))
    }
    st.session_state.chooser = session.study().id
    st.selectbox(
        "Data set",
        keys,
        format_func=labels.__getitem__,
        key="chooser",
        on_change=lambda: session.switch_to(studies[st.session_state.chooser]),
        help="An example, or files that you have loaded. Each has its own settings and decisions.",
        width=420,
    )


def delete_menu() -> None:
    workspace, study = session.workspace(), session.study()

    def deleting(delete: Callable[[], None], gone: list[Study]) -> Callable[[], None]:
        def callback() -> None:
            with session.attempt():
                results.forget(gone)
                delete()
                session.switch_to(next(iter(workspace.studies().values())), saved=True)
                st.session_state.notice = "Deleted."
                st.session_state.deletions = st.session_state.get("deletions", 0) + 1

        return callback

    round_ = st.session_state.get("deletions", 0)
    with st.popover("Delete", icon=":material/delete:", key=f"delete-{round_}"):
        st.write("This removes uploaded files, settings and decisions, and all derived from them.")
        sure = st.checkbox("I know that it cannot be undone", key=f"sure-{round_}")
        st.button(
            "Delete this data set",
            on_click=deleting(lambda: workspace.delete_study(study), [study]),
            disabled=not sure,
        )
        st.button(
            "Delete the whole workspace",
            on_click=deleting(workspace.delete, list(workspace.studies().values())),
            disabled=not sure,
        )


def evidence_filters(data: Dataset) -> None:
    codes = data.annotations.evidence_codes
    if not codes:
        return
    purposes = {
        "prediction": "Khatri 2005 uses every code.",
        "similarity": "Wang 2004 leaves out IEA: electronic annotations that nobody has reviewed.",
    }
    for column, (section, paper) in zip(st.columns(2), purposes.items(), strict=True):
        excluded = getattr(session.settings(), section).exclude_evidence
        with column:
            controls.setting(
                st.multiselect,
                f"{section}.exclude_evidence",
                f"Evidence to leave out of {section}",
                list(dict.fromkeys([*codes, *excluded])),
                format_func=lambda code: f"{code} ({codes.get(code, 0):,})",
                placeholder="None",
                help=f"Rows with these codes are not used. {paper}",
            )
            left_out = sum(codes.get(code, 0) for code in excluded)
            st.caption(f"Leaves out {left_out:,} of {len(data.annotations.rows):,} rows.")


def file_report(report: FileReport, data: Dataset) -> None:
    study = session.study()
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = f"**{uploads.LABELS[report.role][0]}** &ensp; {escape(report.name)}"
            st.markdown(f"{title}  \n:gray[{escape(report.summary)}]", width="stretch")
            if report.role == "expression" and data.expression:
                _expression_options(data.expression)
            if report.role == "annotations" and not study.is_example:
                _annotation_options(data, study)
            needed = not study.is_example and report.role in ("ontology", "annotations")
            if report.role in study.uploads and not needed:
                st.button(
                    "Remove",
                    key=f"remove-{report.role}",
                    on_click=uploads.request,
                    args=[{report.role: None}],
                    help="Take this file out of the data set.",
                )
        for at, note in enumerate(report.notes):
            label = (
                f"{note.count:,} {'left out' if note.left_out else 'kept'}: {escape(note.reason)}"
            )
            name = f"{report.role}-lines-{at + 1}"
            lines = st.expander(label, key=name, on_change="rerun", type="compact")
            if lines.open:
                with lines:
                    controls.table(
                        note.lines,
                        name,
                        column_config=LINES,
                        height=min(300, 36 + 35 * len(note.lines)),
                    )


LINES = {
    "line": st.column_config.NumberColumn("Line", width=70),
    "text": st.column_config.TextColumn("Text", width=1000),
}


def _annotation_options(data: Dataset, study: Study) -> None:
    def choose(taxon: str | None) -> None:
        # Taken in as a new file, another organism becomes a data set with decisions of its own.
        uploads.request({"annotations": study.uploads["annotations"]}, taxon=taxon)

    if study.settings.reading.most_specific:
        st.button("Keep every term", on_click=lambda: uploads.request({}, most_specific=False))
    taxa = data.annotations.genes["taxon"].value_counts().drop("", errors="ignore")
    if study.settings.reading.taxon:
        st.button("Change organism", on_click=choose, args=[None], help="Read the file again.")
    elif len(taxa) > 1:
        st.selectbox(
            "Organism", taxa.index, None, key="taxon", placeholder="Keep one taxon",
            on_change=lambda: choose(st.session_state.pop("taxon")), width=200,
            label_visibility="collapsed",
        )  # fmt: skip


def _expression_options(expression: Expression) -> None:
    reading = session.settings().reading
    if reading.log2:
        st.button("Undo log2(x + 1)", on_click=lambda: uploads.request({}, log2=False))
    menu = st.popover(
        "Columns", key="columns", on_change="rerun", help="Change how the matrix is read."
    )
    if not menu.open:
        return
    with menu, st.form("columns-form", border=False, width=560):
        turned = st.toggle(
            "Genes are in columns", expression.genes_in_columns,
            help="Each row of the file is a sample, and the header names the genes.",
        )  # fmt: skip
        log2 = st.toggle("Apply log2(x + 1)", reading.log2, help="For raw counts or intensities.")
        chosen: dict[str, Any] = {"samples": None, "gene_column": None}
        if not expression.genes_in_columns:
            others = list(expression.other_columns)
            genes = st.selectbox(
                "Column that names the genes", others,
                others.index(expression.gene_column) if expression.gene_column in others else None,
                help="By default, the one whose names match the annotations best.",
            )  # fmt: skip
            samples = st.multiselect(
                "Sample columns", [*expression.samples, *others], list(expression.samples),
                help="The columns over which genes are correlated.",
            )  # fmt: skip
            if not turned:
                chosen |= {"samples": tuple(samples), "gene_column": genes}
        if st.form_submit_button("Read again", type="primary"):
            uploads.request({}, log2=log2, genes_in_columns=turned, **chosen)
            st.rerun()
