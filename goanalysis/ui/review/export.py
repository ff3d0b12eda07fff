"""The decisions made so far, and the files that a curator leaves with."""

from datetime import date

import pandas as pd
import streamlit as st

from goanalysis.formats.downloads import write_tsv, write_xlsx
from goanalysis.formats.drafts import draft, lacking
from goanalysis.formats.provenance import provenance
from goanalysis.model.errors import InputError
from goanalysis.ui import controls, results, session
from goanalysis.ui.controls import escape
from goanalysis.ui.review import deciding
from goanalysis.workspace.decisions import KIND
from goanalysis.workspace.review import exportable, review_table

QUESTIONS = {
    "reference": (
        "Reference",
        "PMID:…",
        "The paper that describes your review. GO requires a PubMed ID for RCA.",
    ),
    "assigned_by": (
        "Your group",
        "As registered with GO",
        "The group that vouches for the annotations.",
    ),
    "database": (
        "Database of the gene IDs",
        "UniProtKB",
        "Your file has bare names. GAF and GPAD need a prefix.",
    ),
    "taxon": ("NCBI taxon", "9606", "The organism's number, which your file does not give."),
    "object_type": (
        "Type of the genes",
        "protein",
        "Such as protein, gene_product or ncRNA. Your file does not say.",
    ),
}
column = st.column_config
COLUMNS = {
    "verdict": column.TextColumn("Decision", width=74),
    "symbol": column.TextColumn("Gene", width=80),
    "term_name": column.TextColumn("Term", width=230),
    "note": column.TextColumn("Note", width=150),
    "status": column.TextColumn(
        "Out of date", width=210, help="What has changed since the decision."
    ),
}


def decisions_and_export() -> None:
    decided = deciding.decisions()
    left, right = st.columns([7, 4], gap="large")
    with left:
        if decided.empty:
            st.info("No decisions yet. Accept or reject some predictions, or restore a saved file.")
        else:
            counts = decided["verdict"].value_counts()
            summary = ", ".join(f"**{counts[v]:,}** {v}" for v in KIND if v in counts)
            stale = int((decided["status"] != "").sum())
            st.write(summary + (f". **{stale:,}** out of date, listed first." if stale else "."))
            newest = decided[::-1].sort_values("status", key=lambda s: s == "", kind="stable")
            st.dataframe(
                newest[list(COLUMNS)],
                hide_index=True,
                column_config=COLUMNS,
                height=min(420, 37 + 30 * len(newest)),
                row_height=30,
            )
            with st.container(horizontal=True, vertical_alignment="center"):
                deciding.undo_button(decided)
    with right:
        if not decided.empty:
            _review_table(decided)
            _drafts(decided)
        _backup(decided)


def _review_table(decided: pd.DataFrame) -> None:
    rank = results.rank()
    factors = results.factors(rank)
    about = pd.DataFrame({"about": provenance(results.data(), results.settled())})
    with controls.heading("Review table", "Every decision, with its note, reasons and links."):
        controls.save("TSV", lambda: write_tsv(review_table(decided, factors, rank)), "review.tsv")
        controls.save(
            "xlsx",
            lambda: write_xlsx({"Review": review_table(decided, factors, rank), "About": about}),
            "review.xlsx",
        )


def _drafts(decided: pd.DataFrame) -> None:
    annotations, accepted = results.matrix().annotations, exportable(decided)
    if not annotations.ontology.is_go:
        return
    buttons = controls.heading(
        "Draft annotations",
        "Accepted predictions with the evidence code RCA and GO's default relations. "
        "Contact GO before you submit them.",
    )
    if not (decided["verdict"] == "accepted").any():
        st.caption("Accept a prediction to get a draft GAF and GPAD.")
        return
    withheld = int((decided["verdict"] == "accepted").sum()) - len(accepted)
    with st.container(horizontal=True):
        for field in lacking(annotations):
            label, example, explanation = QUESTIONS[field]
            controls.setting(
                st.text_input, f"export.{field}", label,
                placeholder=example, help=explanation, width=190, max_chars=100,
            )  # fmt: skip
    comments = provenance(results.data(), results.settled())
    try:
        drafted = draft(
            annotations, accepted, session.settings().export, day=date.today(), comments=comments
        )
    except InputError as error:
        st.info(escape(error))
        return
    st.caption(
        f"Accepted rows in the draft: {len(accepted):,}."
        + (f" Withheld as out of date or against GO's rules: {withheld:,}." if withheld else "")
    )
    with buttons:
        controls.save("GAF 2.2", drafted.gaf, "draft.gaf", disabled=accepted.empty)
        controls.save("GPAD 2.0", drafted.gpad, "draft.gpad", disabled=accepted.empty)


def _backup(decided: pd.DataFrame) -> None:
    log, annotations = deciding.log(), results.data().annotations
    key = f"restore-{st.session_state.get('restores', 0)}"

    def restore() -> None:
        st.session_state.restores = st.session_state.get("restores", 0) + 1
        with session.attempt():
            added, skipped = log.restore(st.session_state[key].getvalue(), annotations)
            st.session_state.notice = (
                f"Decisions restored: {added:,}. Already here, or decided again since: {skipped:,}."
            )

    with controls.heading(
        "Backup", "Decisions are saved as you go. A file carries them elsewhere."
    ):
        controls.save(
            "Save decisions",
            lambda: log.write_file(annotations),
            "decisions.json",
            disabled=decided.empty,
        )
    st.file_uploader(
        "Restore decisions",
        key=key,
        on_change=restore,
        max_upload_size=50,
        help="Adds a saved file's decisions. Where both have one, the later counts.",
    )
