"""What surrounds every page: its heading, its progress bar and its errors."""

import ctypes
import gc
import platform
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from goanalysis.model.errors import InputError
from goanalysis.ui import controls, jobs, results, session, uploads
from goanalysis.ui.saving import save_menu
from goanalysis.ui.visitors import public_url
from goanalysis.workspace.home import workspace_folder
from goanalysis.workspace.store import Workspace

STYLE = Path(__file__).with_name("style.css")
ICON = Path(__file__).with_name("icon.svg")
M_ARENA_MAX = -8


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    url = public_url() or f"http://localhost:{st.get_option('server.port')}"
    sys.stderr.write(f"goanalysis is at {url}\n")
    if not st.get_option("server.headless"):
        threading.Timer(0.3, webbrowser.open, [url]).start()
    # Python need not search the libraries for garbage while somebody moves a slider.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one job frees is of no use to the next.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    results.warm_up(Workspace(workspace_folder(None)))
    yield


def run_page(page: StreamlitPage, question: str, pages: Mapping[str, StreamlitPage]) -> None:
    st.set_page_config(page_title=f"{page.title} · goanalysis", page_icon=ICON, layout="wide")
    st.html(STYLE)
    st.session_state.pages = pages
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(question, anchor=False)
    with heading.container(key="progress", width="content"):
        bar = _ProgressBar(st.empty())
    messages = st.container()
    with jobs.page_running(bar.show):
        try:
            session.synchronise()
            with heading:
                st.caption(controls.escape(session.study().title), width="content")
                save_menu()
            with messages:
                if problem := st.session_state.pop("problem", None):
                    st.error(controls.escape(problem))
                elif notice := st.session_state.pop("notice", None):
                    st.success(controls.escape(notice))
                uploads.carry_out()
            page.run()
        except InputError as error:
            st.error(controls.escape(error))
            if page is not pages["data"]:
                controls.link("data", "Go to Data")


class _ProgressBar:
    def __init__(self, place: DeltaGenerator) -> None:
        self.place = place
        self.shown: tuple[str | None, int] = None, 0

    def show(self, label: str | None, share: float, seconds: float) -> None:
        if label:
            # Any look at the session lets Streamlit end this run for a newer one.
            st.session_state.get("pages")
        wanted = (label, int(min(share, 1) * 20)) if label and seconds > 0.6 else (None, 0)
        if wanted != self.shown:
            self.shown = wanted
            if wanted[0]:
                self.place.progress(wanted[1] / 20, f"{label}…", width=260)
            else:
                self.place.empty()
