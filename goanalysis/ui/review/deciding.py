"""The buttons that record decisions, and the decisions made so far."""

from collections.abc import Hashable, Sequence
from weakref import ref

import pandas as pd
import streamlit as st

from goanalysis.ui import results, session
from goanalysis.ui.controls import escape
from goanalysis.ui.review.grid import select
from goanalysis.workspace.decisions import VERDICTS, DecisionLog
from goanalysis.workspace.review import as_recorded, standing

BUTTONS = {
    "accepted": ("Accept", "A", "The gene has this term: add it to the draft annotations."),
    "rejected": ("Reject", "X", "The prediction is wrong, or not worth adding."),
    "deferred": ("Defer", "D", "Come back to it later."),
    "kept": ("Keep", "A", "The annotation is right."),
    "disputed": ("Dispute", "X", "The annotation looks wrong: list it in the review table."),
}


def log() -> DecisionLog:
    return DecisionLog(session.workspace(), session.study().id)


def decisions() -> pd.DataFrame:
    """The standing decisions, read from disk, so that other tabs' are among them."""
    annotations, version = results.matrix().annotations, log().last_batch()
    known = st.session_state.get("decisions")
    if known is None or known[:2] != (ref(annotations), version):
        decided = standing(log().read(), annotations, results.data().annotations)
        st.session_state.decisions = ref(annotations), version, decided
    return st.session_state.decisions[2]


def buttons(pairs: pd.DataFrame, kind: str, *, then: Sequence[Hashable]) -> None:
    """Decide on `pairs` (gene_id, symbol, term_id, basis, verdict, note), and select `then`."""
    # With keys of their own, a late click or key press cannot fall on the next selection.
    subject = hash((session.study().id, kind, *pairs["gene_id"], *pairs["term_id"]))
    verdict, note = pairs[["verdict", "note"]].iloc[0] if len(pairs) == 1 else ("", "")
    drafts, current = st.session_state.setdefault("notes", {}), log()
    note = drafts.get(subject, note)
    # A new key for each text takes the focus from the box, so that the keys decide again.
    note_key = f"note-{subject}-{hash(note)}"

    def decide(verdict: str, then: Sequence[Hashable] | None = then) -> None:
        with session.attempt():
            recorded = as_recorded(pairs, results.data().annotations)
            current.decide(recorded, verdict, st.session_state.get(note_key, note))
            drafts.pop(subject, None)
            if then is not None:
                select(then)

    def noted() -> None:
        """On a decided row the note is saved at once. Otherwise it waits for the decision."""
        drafts[subject] = st.session_state[note_key]
        if verdict:
            decide(verdict, None)

    with st.container(horizontal=True, gap="xsmall"):
        for choice in VERDICTS[kind]:
            label, shortcut, explanation = BUTTONS[choice]
            st.button(
                label,
                key=f"{choice}-{subject}",
                on_click=decide,
                args=[choice],
                shortcut=shortcut,
                type="primary" if shortcut == "A" else "secondary",
                help=explanation,
            )
        st.text_input(
            "Note",
            note,
            key=note_key,
            on_change=noted,
            placeholder="Note, saved with the decision",
            label_visibility="collapsed",
            max_chars=2000,
        )


def undo_button(decided: pd.DataFrame) -> None:
    """The latest decision, as a confirmation, and a button that takes it back."""
    if decided.empty:
        return
    last, current = decided.iloc[-1], log()
    batch = decided[decided["batch"] == last["batch"]]
    what = f"{last['symbol']}, {last['term_id']}" if len(batch) == 1 else f"{len(batch):,} rows"

    def undo() -> None:
        with session.attempt():
            current.undo(last["batch"])
            select(list(zip(batch["gene"], batch["term"], strict=True)))

    st.caption(
        escape(
            f"Saved: {what} {last['verdict'] if batch['verdict'].nunique() == 1 else 'restored'}"
        ),
        width="content",
    )
    st.button(
        "Undo",
        key=f"undo-{last['batch']}",
        on_click=undo,
        shortcut="U",
        size="small",
        help="Take back the latest decision.",
    )
