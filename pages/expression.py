"""Expression: functional similarity against expression correlation, over every pair of genes."""

import streamlit as st

from goanalysis.figures.correlation import binned
from goanalysis.model.ontology import ASPECT_NAMES
from goanalysis.similarity.correlate import BIN_COUNTS
from goanalysis.similarity.measures import MEASURES
from goanalysis.ui import controls, expression, results, similarity

if results.data().expression is None:
    controls.missing("This page needs an expression matrix. Load one, or open the yeast example.")

answer = st.container()
with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
    chosen = controls.setting(
        st.pills, "similarity.measures", "Measures", list(MEASURES), selection_mode="multi",
        value=[name for name in similarity.settings().measures if name in MEASURES],
        format_func=similarity.short_name, help=similarity.MEASURE_HELP,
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
    similarity.show_notice()
    headline, label = result.headline, controls.escape(result.label.strip("|"))
    aspect = controls.escape(ASPECT_NAMES.get(headline.aspect, headline.aspect).lower())
    strong = f"No pair with {aspect} terms has |{label}| above 0.9."
    if headline.pairs:
        strong = (
            f"**{headline.pairs:,}** pairs have |{label}| above 0.9, and "
            f"**{headline.share_close:.1%}** of them lie within Jiang distance 5 in {aspect}."
        )
    st.markdown(
        "The most co-expressed pairs are clearly more alike than chance in "
        f"**{result.n_rising} of {len(result.methods)}** curves. {strong}",
        help="A curve counts if the whole interval of its highest bin clears the dotted line. "
        "Wang and others (2004) found 1,798 yeast pairs above 0.9, and over 97.5% within 5. "
        "Today's terms are more specific and so lie further apart, which lowers the share.",
    )

controls.chart(
    binned(result, chosen=expression.chosen_bin(result)),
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
    "Inside a bin": expression.show_bin,
    "Co-expressed but unlike": expression.show_unexplained,
    "Which measure tracks best?": expression.show_tracking,
}
tabs = st.tabs(list(views), key="expression-view", on_change="rerun")
for tab, show in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            show(result)
