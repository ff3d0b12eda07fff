"""The main interactions in Chromium, as multiples of a trivial page's redraw. About 20 minutes.

python -m benchmarks.dashboard [--tries N] [--ontology F --annotations F]

It runs on both examples, or on the given files.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page
from scipy.sparse.linalg import svds

from benchmarks import stopwatch
from benchmarks.inputs import peer_matrix, random_expression
from benchmarks.stopwatch import move, redraw
from benchmarks.timing import show, timed
from goanalysis.examples import EXAMPLES
from goanalysis.formats.load import load
from tests.browser.driver import Server, choose_files, chromium, go_to, nav_link, settle

Interaction = tuple[str, Callable[[int], object]]
PAGES = ["Data", "Tune", "Review", "Validate", "Expression", "Genes", "Learn"]


def spread(at: int, low: float, high: float) -> float:
    """Values that jump about the range and do not repeat."""
    return low + (at + 1) * 0.618 % 1 * (high - low)


def interactions(page: Page, server: Server) -> Iterator[Interaction]:
    """Each with its action, which gets the number of the try."""
    for title in PAGES:
        go_to(page, title)
    go_to(page, "Tune")
    stopwatch.wait_until_idle(server)
    yield "Tune: new k up to 500", lambda at: move(page, "Rank k", spread(at, 0.02, 0.49))
    yield "Tune: earlier k", lambda at: move(page, "Rank k", spread(at, 0.02, 0.49))
    redraw(page, lambda: move(page, "Rank k", 0.75))
    stopwatch.wait_until_idle(server)
    yield "Tune: new k past 500", lambda at: move(page, "Rank k", spread(at, 0.52, 0.98))
    redraw(page, lambda: move(page, "Rank k", 0.499))
    yield "Tune: move T", lambda at: move(page, "Threshold T", spread(at, 0.02, 0.98))

    go_to(page, "Review")
    yield "Review: move T", lambda at: move(page, "Threshold T", spread(at, 0.17, 0.6))
    redraw(page, page.get_by_role("button", name="Reset T").click)
    yield "Review: new k", lambda at: move(page, "Rank k", spread(at + 100, 0.02, 0.49))
    grid = page.get_by_test_id("stDataFrame").first
    yield "Review: select", lambda at: grid.click(position={"x": 150, "y": 80 + 30 * (at % 9)})
    yield "Review: decide", lambda at: page.keyboard.press("axd"[at % 3])
    box = page.get_by_placeholder("Term name or ID")
    words = ["kinase", "transport", "membrane", "binding", "cell"]
    yield "Review: filter", lambda at: (box.fill(words[at % 5]), box.press("Enter"))

    go_to(page, "Expression")
    stopwatch.wait_until_idle(server)
    yield "Expression: bins", lambda at: move(page, "Bins", [0.95, 0.05, 0.5, 0.7][at % 4])
    jiang = page.get_by_text("Jiang", exact=True).first
    yield "Expression: earlier measures", lambda at: jiang.click()
    for title in PAGES:

        def arrive(at: int, title: str = title) -> None:
            redraw(page, nav_link(page, "Data" if title == "Learn" else "Learn").click)
            nav_link(page, title).click()

        go_to(page, title)
        yield f"Go to {title}", arrive


def svds_seconds(files: dict[str, Path]) -> float:
    cells = peer_matrix(load(files).annotations)[0].astype(np.float32)
    return median(timed(lambda: svds(cells, 500, rng=0))[0] for _ in range(3))


def time_data_set(
    browser: Browser, home: Path, files: dict[str, Path], floor: float, tries: int
) -> None:
    name, server = files["annotations"].name.split(".")[0], Server(home)
    peer = svds_seconds(files)
    with stopwatch.opened(browser, server) as page:
        go_to(page, "Data")
        stopwatch.wait_until_idle(server)
        choose_files(page, **files)
        began = time.perf_counter()
        page.get_by_role("button", name="Load files").click()
        stopwatch.wait_for(page, "[data-testid=stAlertContentSuccess]")
        nav_link(page, "Tune").click()
        stopwatch.wait_for(page, stopwatch.CURVE)
        seconds = time.perf_counter() - began
        figures = f"{seconds:.1f} s ({seconds / peer:.2f} of svds, {peer:.1f} s)"
        show(f"{name}: three files to error curves", figures)
        settle(page)
        for what, action in interactions(page, server):
            times = [redraw(page, lambda at=at, do=action: do(at)) for at in range(tries)]
            middle, worst = median(times), max(times)
            ratios = f"{middle / floor:.1f}x, slowest {worst / floor:.1f}x"
            show(f"{name}: {what}", f"{middle:.2f} s ({ratios})")


def time_launch(browser: Browser, folder: Path) -> None:
    servers = [
        [stopwatch.floor_server(folder), Server(folder / f"{at}"), Server(folder / f"{at}")]
        for at in range(5)
    ]
    times = [[stopwatch.launch(browser, server) for server in three] for three in servers]
    trivial, first, later = map(median, zip(*times, strict=True))
    show("Launch: trivial page", f"{trivial:.1f} s")
    show("Launch: the very first", f"{first:.1f} s ({first / trivial:.1f}x)")
    show("Launch: later", f"{later:.1f} s ({later / trivial:.1f}x)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=20)
    parser.add_argument("--ontology", type=Path)
    parser.add_argument("--annotations", type=Path)
    arguments = parser.parse_args()
    given = {"ontology": arguments.ontology, "annotations": arguments.annotations}
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        floor = stopwatch.floor(browser, folder)
        show("Floor: slider release to redraw", f"{floor:.2f} s")
        tuned = stopwatch.floor(browser, folder, tuned=True)
        show("The same page with the dashboard's configuration", f"{tuned:.2f} s")
        if not arguments.annotations:
            time_launch(browser, folder)
        for at, files in enumerate([given] if arguments.annotations else EXAMPLES.values()):
            three = {role: files[role] for role in given}
            three["expression"] = files.get("expression") or random_expression(three, folder)
            time_data_set(browser, folder / f"home{at}", three, floor, arguments.tries)


if __name__ == "__main__":
    main()
