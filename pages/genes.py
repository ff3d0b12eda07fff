"""Genes: the similarity of one gene, a pair, a list of pairs, or groups."""

import streamlit as st

from goanalysis.model.errors import InputError
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import groups, inputs, one, pair, pair_list

inputs.follow_link()
similarity.show_notice()
with st.container(horizontal=True, vertical_alignment="bottom"):
    name = inputs.choose_view()
    st.space("stretch")
    method = inputs.choose_method()

views = dict(zip(inputs.VIEWS, (one, pair, pair_list, groups), strict=True))
try:
    views[name].show(method)
except InputError as error:
    # The list on this page is at fault, not the files on Data.
    st.error(controls.escape(error))
