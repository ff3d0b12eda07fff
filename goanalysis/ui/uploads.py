"""Taking files from the user, and asking what a file leaves open."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from goanalysis.formats.questions import Question
from goanalysis.formats.source import Source
from goanalysis.model.errors import InputError
from goanalysis.ui import results, session
from goanalysis.ui.controls import escape
from goanalysis.workspace.intake import take_in

LABELS = {
    "ontology": (
        "Ontology",
        "OBO or OBO Graphs JSON, such as go-basic.obo. Left empty, the present one stays.",
    ),
    "annotations": (
        "Annotations",
        "GAF, GPAD, gene2go, GMT, or any table with genes and GO IDs, such as eggNOG-mapper's, "
        "InterProScan's or BioMart's. A newer release keeps your decisions.",
    ),
    "expression": (
        "Expression matrix",
        "Genes by samples: TSV, CSV, xlsx, GCT, PCL, CDT, GEO or featureCounts. Optional.",
    ),
    "later": ("Later release", "Newer annotations, by which Validate judges the predictions."),
    "gpi": ("GPI", "The symbols and synonyms that a GPAD file lacks."),
    "gene_map": (
        "ID map",
        "Two columns: the expression file's IDs, and names that the annotations know.",
    ),
}


def uploader(role: str) -> Any:
    label, explanation = LABELS[role]
    key = f"upload-{role}-{st.session_state.get('loads', 0)}"
    return st.file_uploader(label, key=key, help=explanation)


def load_button(chosen: Mapping[str, Any], *, apart: bool = False) -> None:
    """A button that loads what the `uploader`s of some roles hold."""
    uploads = {role: upload for role, upload in chosen.items() if upload is not None}

    def load() -> None:
        add = session.workspace().add_file
        with session.attempt():
            request({role: add(f.name, f.getvalue()) for role, f in uploads.items()}, apart=apart)

    st.button("Load files", type="primary", disabled=not uploads, on_click=load)


def request(files: Mapping[str, Source | None], *, apart: bool = False, **reading: Any) -> None:
    """Ask for a change of files or of how they are read. Whichever page runs next makes it."""
    st.session_state.request = files, reading, apart


def carry_out() -> None:
    """Make the requested change. If the files cannot be read, say why and change nothing."""
    if "request" not in st.session_state:
        return
    files, reading, apart = st.session_state.request
    workspace = session.workspace()
    before = workspace.studies()
    try:
        study = take_in(workspace, session.study(), files, reading, load=results.data, apart=apart)
    except Question as question:
        _ask(question, files, reading, apart)
        return
    except InputError as error:
        _cancel(files)
        st.error(escape(f"{error}\nThe loaded data is as it was."))
        return
    if "annotations" in files and study.id in before:
        st.session_state.notice = (
            f"Loaded as a release of {before[study.id].name}, whose decisions carry over."
        )
    elif any(files.values()):
        st.session_state.notice = f"Loaded {', '.join(f.name for f in files.values() if f)}."
    # New uploaders let go of the files' bytes.
    st.session_state.loads = st.session_state.get("loads", 0) + 1
    del st.session_state.request
    session.switch_to(study, saved=True)
    st.rerun()


def _ask(
    question: Question, files: Mapping[str, Source | None], reading: dict[str, Any], apart: bool
) -> None:
    with st.container(border=True):
        st.warning(escape(question))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            answer = st.selectbox(
                "Your choice",
                list(question.choices),
                format_func=question.choices.__getitem__,
                width=420,
            )
            choices = {**reading, question.option: answer}
            st.button(
                "Continue", type="primary", on_click=lambda: request(files, apart=apart, **choices)
            )
            st.button("Cancel", on_click=_cancel, args=[files])


def _cancel(files: Mapping[str, Source | None]) -> None:
    st.session_state.pop("request", None)
    session.workspace().tidy(*filter(None, files.values()))
