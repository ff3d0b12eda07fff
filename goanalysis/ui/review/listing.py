"""One list under review: its table on the left, and the selected rows on the right."""

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from goanalysis.model.annotations import Annotations
from goanalysis.model.report import some
from goanalysis.prediction.filters import Filter
from goanalysis.prediction.predictions import Predictions
from goanalysis.prediction.reasons import Reasons
from goanalysis.prediction.tables import by_source, readable
from goanalysis.ui import controls, results, session
from goanalysis.ui.review import deciding, panel
from goanalysis.ui.review.grid import grid, steps
from goanalysis.ui.review.lists import Listing
from goanalysis.workspace.review import with_verdicts

PAGE = 200
GROUPED = 1000
"""Grouping by source looks at this many of the oddest annotations."""


def review(
    listing: Listing,
    predictions: Predictions | None,
    wanted: Filter,
    *,
    name: str,
    undecided: bool,
    grouped: bool,
) -> None:
    annotations, decided = results.matrix().annotations, deciding.decisions()
    rows = listing.rows[wanted.keeps(annotations, listing.rows)]
    verdicts = decided[decided["kind"] == listing.kind]
    rows = with_verdicts(rows, verdicts)
    done, total = int((rows["verdict"] != "").sum()), len(rows)
    rows = rows[rows["verdict"] == ""] if undecided else rows

    def everything() -> pd.DataFrame:
        whole = with_verdicts(listing.whole(), verdicts) if listing.whole else rows
        whole = whole[whole["verdict"] == ""] if undecided else whole
        return readable(annotations, whole).drop(columns=["gene", "term"])

    left, right = st.columns([4, 3], gap="medium")
    with left:
        table = st.container()
        if unknown := wanted.unknown(annotations):
            st.caption(controls.escape(f"No gene is called {some(unknown)}."))
        with st.container(horizontal=True, vertical_alignment="center"):
            stepping = st.container(horizontal=True, width="content", gap="xsmall")
            over = "over " if listing.whole else ""
            st.markdown(f"**{done:,}** of {over}**{total:,}** decided", width="stretch")
            deciding.undo_button(decided)
        with st.container(horizontal=True, vertical_alignment="center"):
            pages = 1 if grouped else -(-len(rows) // PAGE)
            page = (
                st.pagination(pages, key=f"page-{name}-{wanted}", max_visible_pages=5)
                if pages > 1
                else 1
            )
            controls.download(everything, name, "Download the whole list")
    if rows.empty:
        advice = "Loosen the filters." if len(listing.rows) else "Lower T or k." * bool(predictions)
        table.info(f"Nothing is left in this list. {advice}")
        return
    shown = readable(
        annotations,
        rows[:GROUPED] if grouped else rows[(page - 1) * PAGE : page * PAGE],
        links=True,
    )
    with table:
        chosen, then = _choose(shown, name, grouped, stepping)
    with right:
        _decide(chosen, then, listing, predictions, annotations)


def _choose(
    shown: pd.DataFrame, name: str, grouped: bool, stepping: DeltaGenerator
) -> tuple[pd.DataFrame, list]:
    """The selected rows, and what to select once they are decided."""
    table = by_source(shown) if grouped else shown
    identities = list(
        table["source"] if grouped else zip(table["gene"], table["term"], strict=True)
    )
    waiting = np.flatnonzero(table["verdict"] == "")
    if "chance" in table:
        table = table.assign(chance=100 * table["chance"]).drop(columns="score")
    if "implied" in table:
        table = table.assign(implied=np.where(table["implied"], "yes", ""))
    places = grid(
        table, identities, name=f"{session.study().id}-{name}", first=int(next(iter(waiting), 0))
    )
    with stepping:
        steps(identities, places)
    following = [identities[at] for at in waiting[waiting > places[-1]][:1]]
    chosen = (
        shown[shown["source"].isin(table["source"].iloc[places])] if grouped else shown.iloc[places]
    )
    return chosen, following


def _decide(
    chosen: pd.DataFrame,
    then: list,
    listing: Listing,
    predictions: Predictions | None,
    annotations: Annotations,
) -> None:
    measure = "oddness" if listing.kind == "suspect" else "score"
    pairs = chosen.assign(
        basis=[f"{measure} {value:.3f}, {listing.basis}" for value in chosen[measure]]
    )
    if len(chosen) > 1:
        st.markdown(f"**{len(chosen):,} rows are selected.**  \n:small[A decision applies to all.]")
        deciding.buttons(pairs, listing.kind, then=then)
        names = {"verdict": "Decision", "symbol": "Gene", "term_name": "Term"}
        st.dataframe(chosen[list(names)], hide_index=True, column_config=names, height=320)
        return
    row, rank = chosen.iloc[0], results.rank()
    reasons = Reasons(results.factors(rank), rank, int(row["gene"]), int(row["term"]))
    with st.container(key="headline"):
        panel.headline(reasons)
    deciding.buttons(pairs, listing.kind, then=then)
    cells = listing.folded
    folded = None if cells is None else cells[cells["under"] == row.name].iloc[1:]
    panel.explain(reasons, row, predictions.threshold if predictions else None, folded)
