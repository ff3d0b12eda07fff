import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from goanalysis.examples import EXAMPLES
from tests.browser.driver import (
    Server,
    click,
    download,
    go_to,
    metric,
    settle,
    slider,
    upload,
    visit,
)


def headline(page):
    return page.locator(".st-key-headline strong")


def click_row(page, row, x=150):
    """Row -1 is the heading. At x = 18 are the tick boxes, and at 150 the genes."""
    page.get_by_test_id("stDataFrame").first.click(position={"x": x, "y": 50 + 30 * row})
    settle(page)


def decide(page, key, count):
    page.keyboard.press(key)
    expect(page.get_by_text(f"{count} of ")).to_be_visible()
    settle(page)


@pytest.fixture
def server(browser, home):
    with Server(home) as server:
        yield server


def test_from_upload_to_export_across_a_crash(server, page, home):
    visit(page, f"{server.url}/data")
    upload(page, **EXAMPLES["yeast"])
    expect(metric(page, "Expression rows matched")).to_contain_text("of 6,221")
    go_to(page, "Tune")
    slider(page, "Threshold T").press("ArrowRight")
    expect(page.get_by_role("button", name="Reset T")).to_be_enabled()

    go_to(page, "Review")
    expect(headline(page)).to_contain_text("SKI6")
    expect(slider(page, "Rank k")).to_have_value("500")
    expect(page.get_by_text("add up to an SVD score of 0.92")).to_be_visible()
    for tab in ("Term", "Similar genes", "Across k", "Expression"):
        page.get_by_role("tab", name=tab).click()
        settle(page)
    expect(page.get_by_text("Mean r is")).to_be_visible()
    page.get_by_label("Note").fill("a first thought")
    click(page, "Accept")
    expect(headline(page)).to_contain_text("TRF5")
    decide(page, "x", 2)
    decide(page, "u", 1)
    page.keyboard.press("ArrowUp")
    expect(headline(page)).to_contain_text("SKI6")
    page.get_by_label("Note").fill("=an exosome subunit")
    page.keyboard.press("Enter")
    settle(page)
    page.keyboard.press("ArrowDown")
    expect(headline(page)).to_contain_text("TRF5")
    click_row(page, 3)
    expect(headline(page)).to_contain_text("TFC6")
    click_row(page, 4, x=18)
    expect(page.get_by_text("2 rows are selected")).to_be_visible()
    decide(page, "d", 3)

    click_row(page, -1)
    click_row(page, 0)
    first_by_name = headline(page).inner_text().split(":")[0]
    assert first_by_name < "B"
    decide(page, "x", 4)
    page.get_by_text("Suspects", exact=True).click()
    settle(page)
    decide(page, "x", 1)

    server.restart()
    visit(page, f"{server.url}/review")
    expect(slider(page, "Threshold T")).to_have_value("0.37")
    page.get_by_text("Decisions and export").click()
    expect(page.get_by_text("1 accepted, 1 rejected, 2 deferred, 1 disputed")).to_be_visible()
    for label, text in (("Reference", "PMID:1"), ("Your group", "MyLab")):
        page.get_by_role("textbox", name=label).fill(text)
        page.keyboard.press("Enter")
        settle(page)
    gaf = download(page, "GAF 2.2").decode().splitlines()
    assert [line.split("\t")[2:7] for line in gaf if line[0] != "!"] == [
        ["SKI6", "acts_upstream_of_or_within", "GO:0071035", "PMID:1", "RCA"]
    ]
    assert sum("sha256" in line for line in gaf) == 3
    table = pd.read_excel(io.BytesIO(download(page, "xlsx")), engine="calamine")
    assert table["symbol"][:4].tolist() == ["SKI6", "TFC6", "PNO1", first_by_name]
    assert table["note"][0] == "=an exosome subunit"
    assert "Scores 0.92 at k = 500" in table["reasons"][0]
    saved = download(page, "Save decisions")

    visit(page, f"{server.url}/review?example=yeast")
    expect(page.get_by_text("0 of ")).to_be_visible()
    page.get_by_text("Decisions and export").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "d.json", "mimeType": "application/json", "buffer": saved}
    )
    expect(page.get_by_text("Decisions restored: 6.")).to_be_visible()

    go_to(page, "Data")
    click(page, "Delete")
    page.get_by_text("I know that it cannot be undone").click()
    click(page, "Delete the whole workspace")
    expect(page.get_by_text("Deleted.")).to_be_visible()
    assert not (home / "workspace").exists()


def test_two_tabs_share_decisions_and_a_failed_write_is_said(server, page, home):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, f"{server.url}/review")
    decide(page, "a", 1)
    click_row(other, 2)
    decide(other, "x", 2)
    # SQLite cannot create its journal through a link that leads nowhere.
    (home / "workspace" / "workspace.sqlite-journal").symlink_to(home / "no" / "such" / "place")
    click(other, "Accept")
    expect(other.get_by_role("alert")).to_contain_text("Not saved")
    expect(other.get_by_text("2 of ")).to_be_visible()
