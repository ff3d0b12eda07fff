"""One browser tab's workspace and study, kept in step with the disk and with the URL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from goanalysis.examples import EXAMPLES
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Settings
from goanalysis.ui.visitors import token
from goanalysis.workspace.home import workspace_folder
from goanalysis.workspace.store import Study, Workspace

T = TypeVar("T")
state = st.session_state
_detached: ContextVar[tuple[Workspace, Study] | None] = ContextVar("detached", default=None)


def workspace() -> Workspace:
    if held := _detached.get():
        return held[0]
    if "workspace" not in state:
        state.workspace = Workspace(workspace_folder(token()))
    return state.workspace


def study() -> Study:
    return held[1] if (held := _detached.get()) else state.study


def detached(call: Callable[[], T], held: tuple[Workspace, Study] | None = None) -> Callable[[], T]:
    """`call`, able to ask for the present workspace and study where there is no session.

    That is so in a download, which is made on the click, and before the first visitor arrives.
    """
    context = Context()
    context.run(_detached.set, held or (workspace(), study()))
    return lambda: context.copy().run(call)


def settings() -> Settings:
    return study().settings


def change(section: str, **values: Any) -> None:
    """Change some settings. The next run of the page saves them."""
    switch_to(replace(study(), settings=settings().changed(section, **values)))


def switch_to(other: Study, *, saved: bool = False) -> None:
    state.study, state.unsaved = other, not saved


@contextmanager
def attempt() -> Iterator[None]:
    """For callbacks, which run before the page: it will show their error at its top."""
    try:
        yield
    except InputError as error:
        state.problem = str(error)


def synchronise() -> None:
    """Take up what another tab did to the files, and save what this one did to the settings."""
    studies = workspace().studies()
    latest = next(iter(studies.values()))
    if "study" not in state:
        example = st.query_params.get("example")
        state.study = _as_linked(studies[example] if example in EXAMPLES else latest)
    stored = studies.get(study().id, latest)
    if (stored.files, stored.settings.reading) != (study().files, settings().reading):
        switch_to(stored, saved=True)
    if state.pop("unsaved", False):
        with attempt():
            workspace().save(study())
    link = {
        "example": study().id if study().is_example else None,
        "k": settings().prediction.rank,
        "T": settings().prediction.threshold,
    }
    others = {name: value for name, value in st.query_params.items() if name not in link}
    wanted = {name: str(value) for name, value in link.items() if value is not None} | others
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)


def _as_linked(stored: Study) -> Study:
    """With the URL's k and T. A link that gives one of them leaves the other at its default."""
    link, chosen = st.query_params, stored.settings
    if "k" in link or "T" in link:
        chosen = chosen.changed("prediction", rank=None, threshold=None)
    for name, field, kind in (("k", "rank", int), ("T", "threshold", float)):
        with suppress(KeyError, ValueError):
            chosen = chosen.changed("prediction", **{field: kind(link[name])})
    return replace(stored, settings=chosen)
