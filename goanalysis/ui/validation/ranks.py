"""Choosing k on evidence."""

import streamlit as st

from goanalysis.figures import validation as figures
from goanalysis.prediction.validation.protocol import Trial
from goanalysis.ui import controls, results, session
from goanalysis.ui.validation import trials


def precision_against_rank(trial: Trial | None = None) -> None:
    """The SVD's precision at each k, by default on hidden annotations, and a way to the best."""
    table, rank = trials.by_rank(trial), results.rank()
    best = table.loc[table["precision"].idxmax()]
    if not best["precision"]:
        st.info("At no k is a prediction confirmed, so this test cannot choose one.")
        return
    chosen, close = int(best["rank"]), table["rank"][table["ci_high"] >= best["precision"]]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"The SVD does best at **k = {chosen}**, where **{best['precision']:.1%}** of its top "
            "1,000 are confirmed."
            + (
                f" From {close.min()} to {close.max()} it is about as good."
                if len(close) > 1
                else ""
            ),
            help="Unless a later release is the test, a tenth of the annotations are hidden and "
            "the model is refitted without them. The band is a 95% interval, and about as good "
            "means that it reaches the best value.",
        )
        st.button(
            f"Apply k = {chosen}",
            type="primary",
            disabled=chosen == rank,
            on_click=lambda: session.change("prediction", rank=chosen),
            help="Use this k on every page.",
        )
        controls.download(lambda: table, "precision-by-k")
    controls.chart(figures.precision_by_rank(table, best, rank), "precision-by-k")
