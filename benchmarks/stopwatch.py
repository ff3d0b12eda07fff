"""Timing in the browser: from the release of a button or key to the last redraw that it causes."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from tests.browser.driver import ROOT, Server, new_page, slider, visit

WATCH = """
window.watch = {released: 0, drawn: 0};
const running = () => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState
    != 'notRunning' || document.querySelector('[data-testid=stSkeleton]');
const paint = () => requestAnimationFrame(() => watch.drawn = performance.now());
for (const kind of ['pointerup', 'keydown'])
    addEventListener(kind, () => watch.released = performance.now(), true);
new MutationObserver(changes => {
    for (const {target, attributeName} of changes) {
        const result = target.closest?.('.js-plotly-plot, [data-testid=stMarkdown]');
        if (result || attributeName == 'data-test-script-state') return paint();
    }
}).observe(document, {subtree: true, childList: true, attributes: true});
window.finished = () => watch.drawn > watch.released && !running()
    && performance.now() - watch.drawn > 400;
"""
CURVE = ".js-plotly-plot .scatterlayer .js-line"


def watched_page(browser: Browser) -> Page:
    page = new_page(browser)
    page.add_init_script(WATCH)
    return page


def redraw(page: Page, action: Callable[[], object]) -> float:
    action()
    page.wait_for_function("finished()", polling=100)
    assert page.get_by_test_id("stException").count() == 0
    return page.evaluate("watch.drawn - watch.released") / 1000


def move(page: Page, label: str, share: float) -> None:
    """Drag a slider's thumb to this share of its track."""
    handle = slider(page, label)
    track = page.get_by_test_id("stSlider").filter(has=handle).bounding_box()
    thumb = handle.locator("xpath=../..").bounding_box()
    y = thumb["y"] + thumb["height"] / 2
    page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], y)
    page.wait_for_timeout(50)
    page.mouse.up()


def wait_for(page: Page, selector: str) -> None:
    """Playwright's own waits end up looking only twice a second."""
    page.wait_for_function("css => !!document.querySelector(css)", arg=selector, polling=50)


def wait_until_idle(server: Server) -> None:
    process = psutil.Process(server.process.pid)
    while process.cpu_percent(2) > 10:
        pass


def launch(browser: Browser, server: Server) -> float:
    """From starting the process to the first curve, in a tab with an empty cache."""
    page = new_page(browser)
    began = time.perf_counter()
    with server:
        page.goto(server.url)
        wait_for(page, CURVE)
        seconds = time.perf_counter() - began
        page.context.close()
    return seconds


def floor_server(folder: Path, *, tuned: bool = False) -> Server:
    """The trivial page with Streamlit's defaults or, if `tuned`, the dashboard's configuration."""
    home = Path(tempfile.mkdtemp(dir=folder))
    if tuned:
        shutil.copytree(ROOT / ".streamlit", home / ".streamlit")
    return Server(home, script=shutil.copy(Path(__file__).with_name("floor.py"), home))


@contextmanager
def opened(browser: Browser, server: Server) -> Iterator[Page]:
    with server:
        page = watched_page(browser)
        visit(page, server.url)
        yield page
        page.context.close()


def floor(browser: Browser, folder: Path, *, tuned: bool = False) -> float:
    with opened(browser, floor_server(folder, tuned=tuned)) as page:
        wait_for(page, CURVE)
        moves = (lambda at=at: move(page, "Value", 0.1 + at * 0.37 % 0.8) for at in range(20))
        return median(redraw(page, action) for action in moves)
