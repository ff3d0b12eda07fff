"""Expression: functional similarity against expression correlation, over every pair of genes."""

import streamlit as st

from goanalysis.figures.correlation import binned
from goanalysis.similarity.correlate import BIN_COUNTS
from goanalysis.similarity.measures import MEASURES
from goanalysis.ui import controls, expression, results, similarity
from goanalysis.ui.warnings import show_warnings

if results.data().expression is None:
    controls.missing("This page needs an expression matrix. Load one, or open the yeast example.")

answer, chosen = st.container(), similarity.drawn(similarity.settings().measures)
with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
    controls.setting(
        st.pills, "similarity.measures", "Measures", list(MEASURES), selection_mode="multi",
        value=chosen, format_func=similarity.short_name, help=similarity.MEASURE_HELP,
    )  # fmt: skip
    controls.setting(
        st.select_slider, "similarity.bins", "Bins",
        sorted({*BIN_COUNTS, similarity.settings().bins}),
        help="How many equal intervals the range of correlation is cut into. The paper has five.",
    )  # fmt: skip
    with st.popover("Options", icon=":material/tune:"):
        expression.options()

result = similarity.correlation(chosen)
with answer:
    show_warnings(only_with_remedy=True)
    expression.show_answer(result)
    similarity.show_notice()

controls.chart(
    binned(result, chosen=expression.ringed_bin(result)),
    "similarity-by-correlation",
    on_select=expression.choose_clicked_bin,
    selection_mode="points",
)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        "Means with 95% intervals. Dotted lines give the level when profiles are dealt to genes at "
        "random. For a distance, lower is more alike. Click a point to open its bin."
    )
    controls.download(lambda: result.table, "similarity-by-correlation")

views = {
    "Co-expressed but unlike": expression.show_unexplained,
    expression.BIN_VIEW: expression.show_bin,
    "Which measure tracks best?": expression.show_tracking,
}
tabs = st.tabs(list(views), key="expression-view", on_change="rerun")
for tab, show in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            show(result)
