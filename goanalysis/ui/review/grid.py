"""A table whose selection follows its rows' identities, where Streamlit's follows positions."""

from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

column = st.column_config
COLUMNS = {
    "verdict": column.TextColumn("Decision", width=74),
    "symbol": column.TextColumn("Gene", width=80),
    "term_name": column.TextColumn("Term", width=255),
    "aspect": column.TextColumn("Aspect", width=56),
    "score": column.NumberColumn(
        "Score", width=56, format="%.2f", help="The higher, the better the term fits the gene."
    ),
    "chance": column.NumberColumn(
        "Chance", width=60, format="%.0f%%", help="That GO has this pair within about three years."
    ),
    "oddness": column.NumberColumn(
        "Oddness", width=70, format="%.1f", help="How badly the term fits the rest of its gene."
    ),
    "evidence": column.TextColumn("Evidence", width=72),
    "reference": column.TextColumn("Reference", width=130),
    "genes": column.NumberColumn("Genes", width=58, help="How many genes have the term."),
    "implied": column.TextColumn(
        "Implied", width=60, help="A link from another aspect of the ontology already implies it."
    ),
    "source": column.TextColumn(
        "Source", width=330, help="Who assigned it, on which reference, and from which mapping."
    ),
    "suspects": column.NumberColumn("Suspects", width=76),
    "term_link": column.LinkColumn("Term ID", width=95, display_text=r"([^/=]+)$"),
    "gene_link": column.LinkColumn("Gene ID", display_text=r"([^/]+)$"),
    "note": column.TextColumn("Note"),
}
HEIGHT = 425


def grid(rows: pd.DataFrame, identities: Sequence[Hashable], *, name: str, first: int) -> list[int]:
    """Draw the rows and return the places of the selected ones, which are `first` if none is."""
    state, key = st.session_state, f"grid-{name}-{hash(tuple(identities))}"
    wanted = set(state.get("selected", ()))
    found = [at for at, identity in enumerate(identities) if identity in wanted]
    places, by_user = found or [first], state.get("selected_by_user")
    selection = {"selection": {"rows": places, "columns": [], "cells": []}}
    if _picked(state.get(key)) != (places, []):
        state[key] = selection

    def clicked() -> None:
        ticked, cells = _picked(state[key])
        added = [at for at in ticked if at not in places]
        # The first tick replaces a selection that the page made, and later ones add to it.
        replaces = len(added) == 1 and not (by_user and found)
        select([identities[at] for at in cells or (added if replaces else ticked)])
        state.selected_by_user = True

    st.dataframe(
        rows,
        key=key,
        on_select=clicked,
        selection_mode=["multi-row", "single-cell"],
        column_order=[name for name in COLUMNS if name in rows],
        column_config=COLUMNS,
        hide_index=True,
        placeholder="",
        height=HEIGHT,
        row_height=30,
        alt="The list to review",
    )
    return places


def steps(identities: Sequence[Hashable], places: list[int]) -> None:
    """Buttons, with the arrow keys, that select the row before or after."""
    for key, place in (("Up", places[0] - 1), ("Down", places[-1] + 1)):
        st.button(
            "",
            key=key,
            on_click=select,
            args=[[identities[min(max(place, 0), len(identities) - 1)]]],
            shortcut=key,
            size="small",
            help=f"Move the selection {key.lower()}, without deciding.",
        )


def select(identities: Sequence[Hashable]) -> None:
    st.session_state.selected, st.session_state.selected_by_user = identities, False


def _picked(event: Any) -> tuple[list[int], list[int]]:
    selection = event["selection"] if event else {}
    return sorted(selection.get("rows", [])), [row for row, _ in selection.get("cells", [])]
