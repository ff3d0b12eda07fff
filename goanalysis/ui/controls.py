"""What every page uses to show things and to change a setting."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from goanalysis.formats.downloads import write_tsv
from goanalysis.ui import session

SHOWN_ROWS = 1000


def escape(text: object) -> str:
    """Text from a file, safe wherever Streamlit renders Markdown."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))
    # Links, icons and emoji are found after the escapes are gone; a word joiner breaks them up.
    return re.sub(r"(\\:(?=[a-z\\])|\\@|www)", "\\1\u2060", escaped).replace("\n", "  \n")


def setting(widget: Callable[..., Any], name: str, label: str, *args: Any, **options: Any) -> Any:
    """A widget that shows and changes the setting `section.field`, and the setting's value.

    The option `value` is what to show instead, as when the setting is automatic.
    """
    section, field = name.split(".")
    value = getattr(getattr(session.settings(), section), field)
    shown, state = options.pop("value", value), st.session_state
    # A value that the page sets gets a new widget. Otherwise the browser, a run behind, would
    # report the old value, and that would pass for the user's choice.
    about = session.study().id, state.get("loads")
    last, number = state.get(name, (None, 0))
    number += last != (about, _unordered(shown))
    state[name], key = ((about, _unordered(shown)), number), f"{name}-{number}"

    def changed() -> None:
        new = round(state[key], 3) if isinstance(state[key], float) else state[key]
        state[name] = (about, _unordered(new)), number
        session.change(section, **{field: new})

    if widget in (st.radio, st.selectbox):
        options["index"] = list(args[0]).index(shown)
    elif widget in (st.multiselect, st.pills, st.segmented_control):
        options["default"] = list(shown) if isinstance(shown, tuple) else shown
    else:
        options["value"] = shown
    widget(label, *args, key=key, on_change=changed, **options)
    return value


def _unordered(value: Any) -> Any:
    return set(value) if isinstance(value, list | tuple) else value


def heading(text: str, explanation: str | None = None) -> DeltaGenerator:
    """A section's heading. Enter the result to put small controls beside it."""
    row = st.container(horizontal=True, vertical_alignment="center")
    row.subheader(text, anchor=False, help=explanation)
    return row


def figures(*entries: tuple[str, str, str]) -> None:
    """A row of statistics, each a label, a value and a sentence of help."""
    for column, (label, value, explanation) in zip(st.columns(len(entries)), entries, strict=True):
        column.metric(label, value, help=explanation)


def chart(figure: go.Figure, name: str, **options: Any) -> Any:
    """A chart whose camera button saves it as `name`. Options are `st.plotly_chart`'s."""
    image = {"format": st.session_state.get("image_format", "PNG").lower(), "filename": name}
    config = {
        "toImageButtonOptions": {**image, "scale": 2},
        "modeBarButtonsToRemove": ["autoScale"],
    }
    options = {"key": f"chart-{name}", "alt": name.replace("-", " "), **options}
    return st.plotly_chart(figure, config=config, **options)


def table(rows: pd.DataFrame, name: str, **options: Any) -> Any:
    """A table's first rows, and a download of all as `name`. Options are `st.dataframe`'s."""
    shown = st.dataframe(rows.head(SHOWN_ROWS), hide_index=True, placeholder="", **options)
    with st.container(horizontal=True, vertical_alignment="center"):
        download(lambda: rows, name)
        if len(rows) > SHOWN_ROWS:
            st.caption(f"The first {SHOWN_ROWS:,} of {len(rows):,} rows. The download has all.")
    return shown


def download(rows: Callable[[], pd.DataFrame], name: str, label: str = "Download TSV") -> None:
    """`rows` is called on the click, when it can no longer see the session."""
    save(label, lambda: write_tsv(rows()), f"{name}.tsv", type="tertiary")


def save(label: str, content: Callable[[], str | bytes], file_name: str, **options: Any) -> None:
    options = {"key": f"save-{file_name}", "icon": ":material/download:", **options}
    st.download_button(label, content, file_name, on_click="ignore", **options)


def link(page: str, label: str, **query: str) -> None:
    """A link to another page, by its name in lower case."""
    target = st.session_state.pages[page]
    st.page_link(target, label=label, icon=":material/arrow_forward:", query_params=query or None)


def missing(what: str) -> NoReturn:
    """End the page with a sentence on the input that it lacks, and the way to Data."""
    st.info(what)
    link("data", "Go to Data")
    st.stop()
