"""The toy, as this visitor has ticked it."""

from functools import cache

import streamlit as st

from goanalysis.examples import TOY
from goanalysis.formats.load import load
from goanalysis.model.dataset import Dataset
from goanalysis.prediction import toy


@cache
def original() -> Dataset:
    return load(TOY)


def ticks() -> frozenset[tuple[int, int]]:
    rows = original().annotations.rows
    return st.session_state.get("ticks", frozenset(zip(rows["gene"], rows["term"], strict=True)))


def data() -> Dataset:
    if not ticks():
        st.info("Nothing is ticked. Go back to step 1 and tick some cells.")
        st.stop()
    return toy.ticked(original(), ticks())
