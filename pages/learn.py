"""Learn: both papers in five steps, on a toy that can be edited."""

import streamlit as st

from goanalysis.ui.learn import khatri, wang

STEPS = {
    "1. Annotate": khatri.annotate,
    "2. Rebuild with k": khatri.reconstruct,
    "3. Decide with T": khatri.threshold,
    "4. Compare terms": wang.compare_terms,
    "5. Compare genes": wang.compare_genes,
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
