"""The dashboard. Run it with `goanalysis`, or with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from goanalysis.ui.frame import lifespan, run_page
from goanalysis.ui.visitors import Doorman

PAGES = {
    "data": "What was loaded, and what was left out?",
    "tune": "Which k and T?",
    "review": "What should I add or check?",
    "validate": "How far can I trust it?",
    "expression": "Do co-expressed genes share function?",
    "genes": "What about these genes?",
    "learn": "How does it work?",
}


def main() -> None:
    folder = Path(__file__).parent / "pages"
    pages = {name: st.Page(folder / f"{name}.py", title=name.capitalize()) for name in PAGES}
    # The default page answers only at the root, so /tune needs a page of its own.
    alias = st.Page(folder / "tune.py", title="Tune", visibility="hidden")
    pages["tune"] = st.Page(folder / "tune.py", title="Tune", url_path="start", default=True)
    page = st.navigation([*pages.values(), alias], position="top")
    if page is alias:
        st.switch_page(pages["tune"], query_params=st.query_params.to_dict())
    run_page(page, PAGES[page.title.lower()], pages)


# Beside a folder named pages, deep links only reach `st.navigation` through `st.App`.
app = st.App(main, lifespan=lifespan, middleware=[Middleware(Doorman)])
