"""Two visitors of one server, directly and through nginx as docs/sharing.md sets it up."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    ROOT,
    Server,
    click,
    download,
    free_port,
    go_to,
    metric,
    new_page,
    open_menu,
    upload,
    visit,
    wait_for_port,
)
from tests.builders import MINI, gaf

ROWS = [f"P{n} Secret{n} {term}" for n in range(4) for term in ("repair", "kinase", "nucleus")]


@contextmanager
def nginx(folder, upstream, *, bare):
    if not shutil.which("nginx"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not on PATH")
    manual = (ROOT / "docs" / "sharing.md").read_text()
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8501", str(upstream))
    if bare:
        location = re.sub(r".*proxy_set_header (Host|X-).*\n", "", location)
    port = free_port()
    temporary = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def check_privacy(browser, url, tmp_path):
    one, other = new_page(browser), new_page(browser)
    (tmp_path / "secret.gaf").write_text(gaf(*ROWS[1:]))
    visit(one, f"{url}/data")
    upload(one, ontology=MINI, annotations=tmp_path / "secret.gaf")
    visit(one, f"{url}/review?T=0.3")
    click(one, "Accept")
    one.reload()
    expect(one.get_by_text("Saved: Secret0")).to_be_visible()
    token = next(c["value"] for c in one.context.cookies() if c["name"] == "goanalysis")
    assert token not in one.url + download(one, "Report").decode()

    visit(other, one.url)
    expect(other.get_by_text("0 of ")).to_be_visible()
    go_to(other, "Data")
    expect(metric(other, "Annotated genes")).to_have_text("6,059")
    open_menu(other, "Data set")
    expect(other.get_by_role("option")).to_have_text(["Yeast example", "Human example"])
    other.keyboard.press("Escape")
    (tmp_path / "large.gaf").write_text(gaf(*ROWS * 2000))
    upload(other, annotations=tmp_path / "large.gaf")
    expect(other.get_by_role("alert")).to_contain_text("your workspace may hold 1 MB")
    for page in (one, other):
        page.context.close()


def test_with_a_public_url(browser, home, tmp_path):
    with Server(home, GOANALYSIS_PUBLIC_URL="http://127.0.0.1", GOANALYSIS_QUOTA_MB="1") as server:
        check_privacy(browser, server.url, tmp_path)
    assert not (home / "workspace").exists()


@pytest.mark.parametrize("bare", [False, True], ids=["as documented", "without any header"])
def test_behind_a_proxy_that_the_server_was_not_told_of(browser, home, tmp_path, bare):
    with (
        Server(home, GOANALYSIS_QUOTA_MB="1") as server,
        nginx(tmp_path, server.port, bare=bare) as url,
    ):
        check_privacy(browser, url, tmp_path)
    assert not (home / "workspace").exists()
