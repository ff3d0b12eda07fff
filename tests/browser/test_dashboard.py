import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    Server,
    click,
    download,
    go_to,
    metric,
    open_menu,
    settle,
    slider,
    upload,
    visit,
)
from tests.builders import MINI, gaf

PAGES = ["Data", "Review", "Validate", "Expression", "Genes", "Learn", "Tune"]


def link(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def test_the_example_opens_and_every_page_works_without_the_network(server, page):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    visit(page, server.url)
    expect(metric(page, "Novel")).to_have_text(re.compile(r"3,8\d\d"))
    expect(page.get_by_text("they cannot choose k")).to_be_visible()
    for tab in ("Score distribution", "Strongest predictions"):
        page.get_by_role("tab", name=tab).click()
        settle(page)
        expect(page.locator(".js-plotly-plot")).to_have_count(3)
    for title in PAGES:
        go_to(page, title)
    assert hosts - {None} == {"127.0.0.1"}


def test_t_follows_k_until_it_is_moved_and_both_live_in_the_url(server, page):
    visit(page, f"{server.url}/?k=100")
    expect(slider(page, "Threshold T")).to_have_value("0.4")
    slider(page, "Threshold T").press("ArrowRight")
    expect(page).to_have_url(re.compile("T=0.41"))
    for _ in range(5):
        slider(page, "Rank k").press("ArrowRight")
    expect(page).to_have_url(re.compile("k=105"))
    go_to(page, "Review")
    page.reload()
    settle(page)
    assert link(page) == {"example": "yeast", "k": "105", "T": "0.41"}
    expect(slider(page, "Rank k")).to_have_value("105")
    click(page, "Reset T")
    assert "T" not in link(page)
    visit(page, f"{server.url}/tune?k=nonsense&T=7")
    expect(slider(page, "Rank k")).to_have_value("500")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_charts_save_as_png_and_svg_and_the_grids_unsafe_export_is_hidden(server, page):
    visit(page, f"{server.url}/?k=500")
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        click(page, "More")
        page.get_by_text(kind, exact=True).click()
        page.keyboard.press("Escape")
        settle(page)
        page.locator(".js-plotly-plot").first.hover()
        assert download(page, "Download plot").startswith(start)
    go_to(page, "Review")
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search").first).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_hidden()


def test_the_report_opens_offline(server, page, tmp_path):
    visit(page, f"{server.url}/?k=100")
    (tmp_path / "report.html").write_bytes(download(page, "Report"))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".js-plotly-plot .main-svg:first-child")).to_have_count(6)
    expect(page.locator("#commands")).to_contain_text("goanalysis predict --example yeast")
    expect(page.locator("#settings")).to_contain_text('"threshold": 0.4')


def test_the_lesson_follows_a_tick(server, page):
    visit(page, f"{server.url}/learn")
    page.get_by_text("3. Decide with T").click()
    expect(page.get_by_text("1 novel (the paper's FN) and 1 suspect")).to_be_visible()
    page.get_by_text("1. Annotate").click()
    settle(page)
    ribosome_of_rpl11 = (
        page.locator(".scatterlayer .trace").first.locator(".point").nth(9 * 14 + 10)
    )
    ribosome_of_rpl11.hover(force=True)
    ribosome_of_rpl11.click(force=True)
    settle(page)
    page.get_by_text("3. Decide with T").click()
    expect(page.get_by_text("0 novel (the paper's FN) and 1 suspect")).to_be_visible()
    page.get_by_text("4. Compare terms").click()
    expect(page.get_by_text("−ln(7/14) = 0.693")).to_be_visible()
    page.get_by_text("5. Compare genes").click()
    settle(page)


@pytest.fixture
def fresh(browser, home):
    with Server(home) as server:
        yield server


def test_wrong_files_questions_and_hostile_names(fresh, page, tmp_path):
    visit(page, f"{fresh.url}/data")
    upload(page, annotations=MINI)
    expect(page.get_by_role("alert")).to_contain_text("ontology")
    expect(metric(page, "Annotated genes")).to_have_text("6,059")

    name = "![x](http://127.0.0.1:9/x)<b>:red[y]</b>"
    rows = [f"P{n} {name}{n} {term}" for n in range(4) for term in ("repair", "kinase", "nucleus")]
    path = tmp_path / "**two**.gaf"
    path.write_text(gaf(*rows[1:]) + gaf("M1 Mouse cycle", taxon=10090))
    visit(page, f"{fresh.url}/data")
    upload(page, ontology=MINI, annotations=path)
    expect(page.get_by_text("**two**.gaf").first).to_be_visible()
    open_menu(page, "Organism")
    page.get_by_role("option", name="9606").click()
    expect(metric(page, "Annotated genes")).to_have_text("4")
    visit(page, f"{fresh.url}/review?T=0.3")
    shown = page.locator(".st-key-headline").inner_text().replace("\u2060", "")
    assert shown.startswith(f"{name}0: DNA")
    for title in PAGES:
        go_to(page, title)
        assert page.locator("img[src*='127.0.0.1:9'], a[href*='127.0.0.1:9']").count() == 0
