import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server, click, download, go_to, metric, settle, upload, visit
from tests.builders import MINI

CASE = MINI.parent / "15-term-similarity" / "annotations.gaf"


def table(page, name="Download TSV"):
    return pd.read_csv(io.BytesIO(download(page, name)), sep="\t")


def press(page, text):
    page.get_by_text(text, exact=True).first.click()
    settle(page)


def enter(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.blur()
    settle(page)


def test_a_bin_opens_on_a_click_and_leads_to_a_pair(server, page):
    visit(page, f"{server.url}/expression")
    expect(page.get_by_text("1,383 pairs have")).to_contain_text("12 of 12 curves")
    bins = table(page).query("aspect == 'BP' and measure == 'resnik'")
    page.locator(".scatterlayer .point").nth(3).click(force=True)
    expect(page.get_by_text("from 0.6 to 0.8")).to_contain_text(f"{bins['pairs'].iloc[3]:,} pairs")

    press(page, "Co-expressed but unlike")
    page.get_by_test_id("stDataFrame").click(position={"x": 18, "y": 50})
    page.get_by_role("link", name="Work out SFT1 and YMR085W").click()
    expect(metric(page, "Resnik similarity")).to_have_text("0.192")
    expect(metric(page, "Expression correlation")).to_have_text("0.998 in 80 samples")


def test_the_options_change_the_bins(server, page):
    visit(page, f"{server.url}/expression")
    unsigned = table(page)
    click(page, "Options")
    press(page, "Keep the sign")
    page.keyboard.press("Escape")
    signed = table(page)
    assert signed["bin_low"].min() == -1
    assert signed["pairs"].sum() == unsigned["pairs"].sum()
    click(page, "Options")
    press(page, "Leave out IEP and HEP")
    page.keyboard.press("Escape")
    assert table(page)["pairs"].sum() < signed["pairs"].sum()


def test_the_ribosome_and_the_proteasome_come_out(server, page):
    visit(page, f"{server.url}/genes")
    press(page, "Groups")
    shared = " ".join(table(page)["common_term"].dropna())
    assert "proteasome" in shared
    assert "ribosomal subunit" in shared


def test_lists_are_judged_and_nothing_is_dropped_unseen(server, page, tmp_path):
    visit(page, f"{server.url}/genes")
    press(page, "List of pairs")
    enter(page, "Pairs of genes", "MCM2")
    expect(page.get_by_role("alert")).to_contain_text("has one column")
    path = tmp_path / "screen.csv"
    path.write_text("bait,prey,identity\nMCM2,MCM3,0.9\nPEX5,RAD52,0.1\nMCM2,nobody,0.5\n")
    page.locator("input[type=file]").first.set_input_files(path)
    expect(page.get_by_text("1 of 2 pairs look")).to_contain_text("Another 1 cannot be compared")
    expect(page.get_by_text("Against the list's own score")).to_be_visible()
    assert table(page)["unrelated"].fillna("").tolist() == ["", "unrelated", ""]

    press(page, "Groups")
    press(page, "My own list")
    enter(page, "Genes, or groups", "helicase MCM2 MCM3 MCM4 nobody\nmixed PGK1 PEX5 TAF1")
    expect(page.get_by_text("1 of 2 groups are more coherent")).to_be_visible()
    expect(page.get_by_text("Names that cannot be compared: 1")).to_be_visible()


@pytest.fixture
def small(browser, page, home):
    """Five genes, and no expression matrix."""
    with Server(home) as server:
        visit(page, f"{server.url}/data")
        upload(page, ontology=MINI, annotations=CASE)
        yield page


def test_genes_and_terms_are_worked_out_without_expression(small):
    go_to(small, "Expression")
    expect(small.get_by_text("needs an expression matrix")).to_be_visible()
    go_to(small, "Genes")
    enter(small, "Gene", "PCN")
    click(small, "PCNA")
    expect(small.get_by_text("the most like PCNA are MCM2")).to_be_visible()

    press(small, "A pair")
    enter(small, "Second gene or term", "AKT1")
    expect(small.get_by_text("undefined, as no such term of AKT1")).to_be_visible()
    enter(small, "First gene or term", "DNA repair")
    enter(small, "Second gene or term", "GO:0006260")
    expect(small.get_by_text("2 × 0.288 / (1.386 + 0.693) = 0.277")).to_be_visible()
