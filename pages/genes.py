"""Genes: the similarity of one gene, a pair, a list of pairs, or groups."""

import streamlit as st

from goanalysis.model.errors import InputError
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import groups, inputs, one, pair, pair_list

inputs.follow_link()
similarity.show_notice()
method = inputs.choose_method()

tabs = st.tabs(inputs.VIEWS, key="genes-view", on_change="rerun")
for tab, view in zip(tabs, (one, pair, pair_list, groups), strict=True):
    if tab.open:
        with tab:
            try:
                view.show(method)
            except InputError as error:
                # The list on this page is at fault, not the files on Data.
                st.error(controls.escape(error))
