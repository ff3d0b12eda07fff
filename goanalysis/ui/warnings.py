"""The load report's warnings, with a button beside those that one can settle."""

from functools import partial

import streamlit as st

from goanalysis.formats.expression import UNLOGGED
from goanalysis.formats.redundancy import ANCESTORS_LISTED
from goanalysis.ui import results, uploads
from goanalysis.ui.controls import escape

REMEDIES = {
    UNLOGGED: ("Apply log2(x + 1)", "log2"),
    ANCESTORS_LISTED: ("Keep the most specific terms", "most_specific"),
}


def show_warnings(*, role: str | None = None, only_with_remedy: bool = False) -> None:
    warnings = [
        (report.name, warning)
        for report in results.data().reports
        if role in (None, report.role)
        for warning in report.warnings
        if warning in REMEDIES or not only_with_remedy
    ]
    if not warnings:
        return
    with st.container(border=True, gap="xsmall", key="warnings"):
        for file, warning in warnings:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                text = f":orange[:material/warning:] **{escape(file)}:** {escape(warning)}"
                st.markdown(text, width="stretch", wrap=True)
                if warning in REMEDIES:
                    label, choice = REMEDIES[warning]
                    request = partial(uploads.request, {}, **{choice: True})
                    st.button(label, on_click=request, help="You can undo it on the Data page.")
