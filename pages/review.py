"""Review: ranked novel and suspect associations, their reasons, decisions and export."""

import streamlit as st

from goanalysis.prediction.combined.ranking import has_chances
from goanalysis.prediction.filters import Filter
from goanalysis.prediction.tables import has_sources
from goanalysis.ui import controls, results, session
from goanalysis.ui.review import lists
from goanalysis.ui.review.export import decisions_and_export
from goanalysis.ui.review.listing import review
from goanalysis.ui.sliders import sliders

METHODS = {"svd": "SVD", "combined": "Combined ranking"}

toolbar = st.container(horizontal=True, vertical_alignment="center")
view = toolbar.segmented_control(
    "List",
    ["Predictions", "Suspects", "Decisions and export"],
    default="Predictions",
    required=True,
    key="view",
    persist_state="session",
    label_visibility="collapsed",
)
if view == "Decisions and export":
    decisions_and_export()
    st.stop()

predictions, raw, grouped = None, False, False
with toolbar:
    wanted, undecided = lists.filters(results.matrix().annotations)
    if view == "Suspects":
        grouped = has_sources(results.matrix().annotations) and st.toggle(
            "Group by source",
            key="grouped",
            persist_state="session",
            help="One bad mapping or paper makes many rows. This groups the 1,000 oddest.",
        )
    else:
        controls.setting(
            st.segmented_control, "prediction.method", "Ranking", list(METHODS),
            format_func=METHODS.get, label_visibility="collapsed", required=True,
        )  # fmt: skip

if view == "Suspects":
    st.caption(
        "Every direct annotation, those that fit the rest of their gene worst coming first. "
        "Unusual is not wrong: a surprising annotation may be a real discovery.",
        help="Tune counts suspects by the paper's rule, which mostly finds rare terms and their "
        "ancestors. This order does not depend on k or T.",
    )
    name, listing = "suspects", lists.suspects()
elif session.settings().prediction.method == "combined":
    chance = "The chance is that of a release about three years later having the pair."
    st.caption(
        "Ranked by everything in your files: shared terms, names, references and the SVD. k and T "
        f"play no part. {chance if has_chances(results.matrix().annotations) else ''}"
    )
    name, listing = "combined", lists.combined()
else:
    raw = toolbar.toggle(
        "Every novel cell",
        key="raw",
        persist_state="session",
        help="As the paper counts them. Otherwise a gene's related terms are folded into one row, "
        "and what GO's rules or a NOT forbid is left out.",
    )
    predictions = sliders()
    name = "novel" if raw else "queue"
    listing = lists.predicted(predictions, raw=raw, whole=wanted != Filter())

review(listing, predictions, wanted, name=name, undecided=undecided, grouped=grouped)
