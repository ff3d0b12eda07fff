"""Validate: how many predictions come true, on hidden annotations or in a later release."""

import streamlit as st

from goanalysis.prediction.validation.methods import NAMES
from goanalysis.ui import controls, results, uploads
from goanalysis.ui.validation import precision_against_rank, trials, views
from goanalysis.ui.warnings import show_warnings

HELD_OUT, LATER = "Held out", "Later release"
COUNTING = (
    "A row counts unless over 5% of genes have its term, the term is not for annotation or has had "
    "ten rows, or the gene has a better row on an ancestor or descendant. A miss is unconfirmed, "
    "not false. Bands are 95% intervals, from a bootstrap over genes. Of the baselines, nearest "
    "genes lets the 30 most alike vote, co-occurrence asks how often the term goes with the gene's "
    "terms, and term frequency offers common terms to random genes."
)

later = results.data().later
with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
    test = st.segmented_control(
        "Test", [HELD_OUT, LATER], default=HELD_OUT if later is None else LATER, required=True,
        key=f"test-{later is None}", persist_state="session",
        help="Held out hides a tenth of the annotations and asks for them back. A later release "
        "is the harder and truer test: what did curators go on to add?",
    )  # fmt: skip
    if test == HELD_OUT:
        later = None
    without_iea = later is not None and st.toggle(
        "Without IEA", help="Electronic annotations of the later release confirm nothing."
    )

if test == LATER and later is None:
    st.info("Load a newer release of the same organism's annotations, or open the human example.")
    uploads.load_button({"later": uploads.uploader("later")})
    controls.link("data", "Go to Data")
    st.stop()

if later is not None:
    show_warnings(role="later")

result = trials.validation(later, without_iea=without_iea)
if not result.trial.countable.any():
    controls.missing("There are too few genes to test on: only terms of at most 5% of them count.")

precision = result.at()["precision"]
baseline = precision.drop(["combined", "svd"]).idxmax()
outcome = "are hidden annotations" if later is None else "are in the later release"
st.markdown(
    f"Of the SVD's top 1,000 predictions at k = {results.rank()}, **{precision['svd']:.1%}** "
    f"{outcome}. The combined ranking reaches **{precision['combined']:.1%}**, and the best "
    f"baseline, {NAMES[baseline].lower()}, **{precision[baseline]:.1%}**.",
    help=COUNTING,
)
if later is None:
    st.caption("Hidden annotations are easier to find than future ones, so these figures flatter.")
views.show_headline(result)

shows = {
    "What was found" if later is None else "What came true": views.show_outcomes,
    "Precision-recall and ROC": views.show_curves,
    "Precision against k": lambda result: precision_against_rank(result.trial),
    "Chances": views.show_chances,
    "Suspects": views.show_planted if later is None else views.show_withdrawn,
}
tabs = st.tabs(list(shows), key=f"validate-view-{test}", on_change="rerun")
for tab, show in zip(tabs, shows.values(), strict=True):
    if tab.open:
        with tab:
            show(result)
