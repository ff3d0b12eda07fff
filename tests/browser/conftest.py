import os

import pytest

from tests.browser.driver import CHROMIUM, Server, chromium, new_page


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """A dashboard with a workspace that the tests of one module share."""
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()
