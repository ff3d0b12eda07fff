"""The Save menu of every page."""

import streamlit as st


def save_menu() -> None:
    with st.popover("Save", icon=":material/download:"):
        st.radio("The camera button on a chart saves", ["PNG", "SVG"], key="image_format")
