"""Learn: both papers in five steps, on a toy that can be edited."""

import streamlit as st

from goanalysis.ui import learn

STEPS = {
    "1. Annotate": learn.annotate,
    "2. Rebuild with k": learn.reconstruct,
    "3. Decide with T": learn.threshold,
    "4. Compare terms": learn.compare_terms,
    "5. Compare genes": learn.compare_genes,
}

step = st.segmented_control(
    "Step",
    list(STEPS),
    default="1. Annotate",
    required=True,
    key="step",
    persist_state="session",
    label_visibility="collapsed",
)
STEPS[step]()
