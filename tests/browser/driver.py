"""Starting the dashboard on loopback and working it in Chromium. The benchmarks use it too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
PATIENCE = 1000 * int(os.environ.get("BROWSER_TIMEOUT", 90))
expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    for _ in range(6000):
        assert process.poll() is None, "the server stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.01)
    raise TimeoutError(port)


class Server:
    def __init__(self, home, *, script=ROOT / "app.py", **environment):
        self.home, self.script, self.port = Path(home), script, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "GOANALYSIS_HOME": str(home), **environment}

    def __enter__(self):
        options = [
            "--server.address=127.0.0.1",
            f"--server.port={self.port}",
            "--server.headless=true",
            "--browser.gatherUsageStats=false",
        ]
        command = [sys.executable, "-m", "streamlit", "run", str(self.script), *options]
        self.process = subprocess.Popen(
            command, env=self.environment, cwd=Path(self.script).parent, stdout=subprocess.DEVNULL
        )
        wait_for_port(self.port, self.process)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def restart(self):
        """As after a crash: the server gets no chance to save anything."""
        self.__exit__()
        self.__enter__()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def new_page(browser, *, theme="light", width=1280, height=720):
    """A tab of a visitor of its own, with no cookies."""
    context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme)
    context.set_default_timeout(PATIENCE)
    return context.new_page()


def settle(page):
    """Wait until the page has run to its end, and check that it raised nothing."""
    page.locator("h1").first.wait_for()
    for _ in range(2):
        page.wait_for_timeout(200)
        page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()
    assert page.get_by_test_id("stException").count() == 0


def visit(page, url):
    page.goto(url)
    settle(page)


def nav_link(page, title):
    return page.get_by_test_id("stTopNavLink").filter(has_text=title).locator("visible=true").first


def go_to(page, title):
    nav_link(page, title).click()
    settle(page)


def click(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()
    settle(page)


def open_menu(page, label):
    """Scrolling closes a menu, so that comes first."""
    menu = page.get_by_role("combobox", name=label)
    menu.scroll_into_view_if_needed()
    settle(page)
    menu.click()


def slider(page, label):
    return page.get_by_role("slider", name=label)


def metric(page, label):
    found = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return found.get_by_test_id("stMetricValue")


def download(page, name):
    """The bytes that a download button gives."""
    with page.expect_download() as started:
        page.get_by_role("button", name=name).locator("visible=true").first.click()
    return Path(started.value.path()).read_bytes()


def choose_files(page, **files):
    """On the Data page, put files into the uploaders by role."""
    for role, path in files.items():
        uploader = page.locator(f'[class*="st-key-upload-{role}"]')
        uploader.locator("input[type=file]").set_input_files(path)
        uploader.get_by_role("button", name="Remove").wait_for()
    settle(page)


def upload(page, **files):
    choose_files(page, **files)
    click(page, "Load files")
