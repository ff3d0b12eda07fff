"""The Validate page on the yeast example, and its chart on Tune."""

import gzip
import io

import pandas as pd
from playwright.sync_api import expect

from goanalysis.examples import EXAMPLES
from tests.browser.driver import click, download, go_to, settle, slider, upload, visit


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def table(page, button):
    return pd.read_csv(io.BytesIO(download(page, button)), sep="\t")


def test_the_answer_is_that_of_the_table_and_the_best_k_applies_with_one_click(server, page):
    visit(page, f"{server.url}/validate")
    top = table(page, "Every length").query("top == 1000").set_index("method")["precision"]
    expect(page.get_by_text(f"at k = 500, {top['svd']:.1%} are hidden")).to_be_visible()
    assert len(table(page, "Download TSV")) == round(1000 * top["combined"])
    open_tab(page, "Precision-recall and ROC")
    expect(page.get_by_text("True positive rate (recall)")).to_be_visible()
    open_tab(page, "Suspects")
    expect(page.get_by_text("suspects are planted ones")).to_be_visible()

    open_tab(page, "Precision against k")
    ranks = table(page, "Download TSV").set_index("rank")["precision"]
    go_to(page, "Tune")
    open_tab(page, "Precision against k")
    click(page, f"Apply k = {ranks.idxmax()}")
    expect(slider(page, "Rank k")).to_have_value(str(ranks.idxmax()))
    go_to(page, "Validate")
    expect(page.get_by_text(f"at k = {ranks.idxmax()}, {ranks.max():.1%} are")).to_be_visible()


def test_an_uploaded_release_confirms_the_rows_that_it_adds(server, page, tmp_path):
    visit(page, f"{server.url}/validate")
    page.get_by_text("With the unconfirmed").click()
    settle(page)
    added = table(page, "Download TSV").query("not hit").head(50)
    lines = [
        "\t".join([*row.gene_id.split(":"), row.symbol, "", row.term_id, "PMID:1", "IEA", ""])
        + "\tP\t\t\tprotein\ttaxon:559292\t20200101\tSGD\t\t\n"
        for row in added.itertuples()
    ]
    old = gzip.decompress(EXAMPLES["yeast"]["annotations"].read_bytes()).decode()
    (tmp_path / "later.gaf").write_text(old + "".join(lines))

    page.get_by_text("Later release", exact=True).click()
    upload(page, later=tmp_path / "later.gaf")
    expect(page.get_by_text("are confirmed, on this evidence: IEA")).to_be_visible()
    hits = table(page, "Download TSV").query("hit")
    assert len(hits) >= 10 and set(hits["gene_id"]) <= set(added["gene_id"])
    open_tab(page, "Chances")
    expect(page.get_by_text("It is not the chance of being true")).to_be_visible()
    open_tab(page, "Suspects")
    expect(page.get_by_text("0.0% are gone from the later release")).to_be_visible()
    page.get_by_text("Without IEA").click()
    expect(page.get_by_text("The combined ranking reaches 0.0%")).to_be_visible()
