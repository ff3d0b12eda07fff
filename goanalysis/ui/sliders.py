"""The sliders for k and T, which Tune and Review share."""

import streamlit as st

from goanalysis.prediction.predictions import Predictions
from goanalysis.ui import results, session
from goanalysis.ui.controls import setting

RANK_HELP = (
    "How many patterns of annotation the model keeps. With few it sees only broad themes. "
    "With many it copies the annotations and predicts little."
)
THRESHOLD_HELP = (
    "The score above which the model says that a gene has a term. "
    "Until you move it, T stays where the total error is least."
)


def sliders() -> Predictions:
    left, right, reset = st.columns([5, 5, 1.7], gap="medium", vertical_alignment="center")
    with left:
        highest = results.matrix().max_rank
        setting(
            st.slider, "prediction.rank", "Rank k", 1, max(highest, 2),
            value=results.rank(), help=RANK_HELP, disabled=highest == 1,
        )  # fmt: skip
    predictions = results.predictions()
    automatic = predictions.chosen_threshold is None
    with right:
        setting(
            st.slider, "prediction.threshold", "Threshold T", 0.05, 0.99,
            value=predictions.threshold, step=0.01, help=THRESHOLD_HELP,
        )  # fmt: skip
    reset.button(
        "T is automatic" if automatic else "Reset T",
        on_click=lambda: session.change("prediction", threshold=None),
        disabled=automatic,
        key="reset-threshold",
        help="Let T follow the least total error again.",
        width="stretch",
    )
    return predictions
