"""A class of 30 for two minutes, then memory over 30 data sets and 750 moves. Seven minutes.

python -m benchmarks.crowd

One visitor is Chromium. Thirty browsers would starve the server of two cores, so the others speak
Streamlit's protocol, and their time runs from sending a move to the end of the server's answer.
"""

import random
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks import stopwatch
from benchmarks.inputs import copies
from benchmarks.timing import show, timed
from goanalysis.examples import EXAMPLES
from goanalysis.workspace.store import Study, Workspace
from tests.browser.driver import Server, chromium

VISITORS, SECONDS = 30, 120
Move = Callable[[str, float], None]


@contextmanager
def visitor(server: Server) -> Iterator[Move]:
    """Open Tune, and give a function that moves a slider and waits for the whole answer."""
    sliders: dict[str, str] = {}
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    cookie = {"cookie": f"goanalysis={secrets.token_urlsafe(32)}"}
    with connect(url, origin=server.url, additional_headers=cookie, proxy=None) as socket:

        def move(label: str, value: float) -> None:
            request = BackMsg(rerun_script={})
            if label:
                widget = request.rerun_script.widget_states.widgets.add(id=sliders[label])
                widget.double_array_value.data.append(value)
            socket.send(request.SerializeToString())
            while not (answer := ForwardMsg.FromString(socket.recv(60))).HasField(
                "script_finished"
            ):
                element = answer.delta.new_element
                assert not element.HasField("exception") and not element.HasField("alert"), element
                sliders[element.slider.label] = element.slider.id

        move("", 0)
        yield move


def random_move(rng: random.Random) -> tuple[str, float]:
    return rng.choice([("Rank k", rng.randint(10, 500)), ("Threshold T", rng.randint(5, 99) / 100)])


def pupil(server: Server, seed: int, until: float) -> list[float]:
    rng, times = random.Random(seed), []
    time.sleep(rng.uniform(0, 5))
    with visitor(server) as move:
        while time.sleep(rng.uniform(3, 7)) or time.monotonic() < until:
            times.append(timed(lambda: move(*random_move(rng)))[0])
    return times


def classroom(browser: Browser, folder: Path) -> None:
    floor = stopwatch.floor(browser, folder)
    server = Server(folder / "class", GOANALYSIS_PUBLIC_URL="http://127.0.0.1")
    with stopwatch.opened(browser, server) as page, ThreadPoolExecutor(VISITORS) as pool:
        until, rng, seen = time.monotonic() + SECONDS, random.Random(0), []
        pupils = [pool.submit(pupil, server, seed, until) for seed in range(1, VISITORS)]
        while time.sleep(4) or time.monotonic() < until:
            action = rng.choice(["Rank k", "Threshold T"]), rng.uniform(0.02, 0.49)
            seen.append(stopwatch.redraw(page, lambda do=action: stopwatch.move(page, *do)))
        others = [seconds for future in pupils for seconds in future.result()]
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 2**20
    for who, times in (("the browser", seen), (f"{VISITORS - 1} others", others)):
        high = quantiles(times, n=20)[-1]
        figures = f"median {median(times):.2f} s, 95% within {high:.2f} s ({high / floor:.1f}x)"
        show(f"Class: {len(times)} moves by {who}", figures)
    show("Class: the server's memory", f"{megabytes:.0f} MB")


def levelling(folder: Path) -> None:
    workspace, rng, megabytes = Workspace(folder / "many" / "workspace"), random.Random(0), []
    yeast = EXAMPLES["yeast"]
    with Server(folder / "many") as server:
        for seed in range(30):
            gaf = copies(yeast["annotations"], 1, folder / "variant.gaf", seed=seed)
            files = {"ontology": yeast["ontology"], "annotations": gaf}
            uploads = {
                role: workspace.add_file(f.name, f.read_bytes()) for role, f in files.items()
            }
            workspace.save(Study(str(seed), gaf.name, uploads))
            with visitor(server) as move:
                for _ in range(25):
                    move(*random_move(rng))
            megabytes.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
    figures = ", ".join(f"{max(megabytes[at : at + 10]):.0f}" for at in (0, 10, 20))
    show("Most memory in each ten data sets of 25 moves", f"{figures} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        with chromium() as browser:
            classroom(browser, Path(name))
        levelling(Path(name))


if __name__ == "__main__":
    main()
