"""Results that are computed once, in threads of their own, and shared by all visitors.

Streamlit's caches neither stop work that nobody wants any more, nor let it go on while the user
looks at another page. A job does both, through the progress calls that the library makes anyway.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from goanalysis.ui.footprint import footprint

T = TypeVar("T")

BUDGET = 1500 * 2**20
MAX_RESULTS = 200
IN_USE = 20
"""The latest results stay whatever they weigh: a page needs them together."""
TICK = 0.04
DRAWING = 0.8
"""Seconds after a page has run in which the browser may need the same cores."""

_jobs: OrderedDict[Hashable, "Job"] = OrderedDict()
_lock = threading.RLock()
_thread = threading.local()
_pages: set[object] = set()
_page_ended = 0.0


class Job:
    def __init__(self, work: "Work[Any]", arguments: tuple[Hashable, ...]) -> None:
        self.work, self.arguments = work, arguments
        self.done = threading.Event()
        self.share, self.wanted, self.cancelled = 0.0, 0.0, False
        self.result: Any = None
        self.error: BaseException | None = None
        self.parts: dict[int, int] = {}

    def run(self) -> None:
        try:
            self.report(0.0)
            self.result = self.work.function(*self.arguments, progress=self.report)
            self.parts = footprint((self.arguments, self.result))
        except BaseException as error:  # noqa: BLE001 - raised again in whoever waits
            self.error = error
        with _lock:
            if self.error and _jobs.get((self.work, self.arguments)) is self:
                del _jobs[self.work, self.arguments]
            self.done.set()
            _evict()

    def report(self, share: float) -> None:
        """Note the progress. While nobody waits, stop, or give way to pages and earlier jobs."""
        self.share, began = share, time.monotonic()
        while not self.cancelled and time.monotonic() - self.wanted > 4 * TICK:
            if not self.work.lasting:
                raise CancelledError
            with _lock:
                running = [job for job in _jobs.values() if not job.done.is_set()]
            first = min(running, key=lambda job: (-job.wanted, job.work.label), default=self)
            quiet = not _pages and time.monotonic() - _page_ended > DRAWING
            if first is self and (quiet or time.monotonic() - began > 1.5):
                break
            time.sleep(TICK)
        if self.cancelled:
            raise CancelledError


@dataclass(frozen=True, eq=False)
class Work(Generic[T]):
    """A function whose results are kept by its arguments. Model objects count by identity."""

    function: Callable[..., T]
    label: str
    lasting: bool

    def __call__(self, *arguments: Hashable) -> T:
        """The result, with progress shown while it is not ready."""
        began = time.monotonic()
        while True:
            job = self._job(arguments, wanted=True)
            while not job.done.wait(TICK):
                job.wanted = time.monotonic()
                if show := getattr(_thread, "show", None):
                    show(self.label, job.share, time.monotonic() - began)
            if show := getattr(_thread, "show", None):
                show(None, 1.0, time.monotonic() - began)
            if job.error is None:
                return job.result
            if job.cancelled or not isinstance(job.error, CancelledError):
                raise job.error

    def start(self, *arguments: Hashable) -> Job:
        """Compute the result when there is nothing more urgent to do."""
        return self._job(arguments, wanted=False)

    def peek(self, *arguments: Hashable) -> T | None:
        """The result if it is ready."""
        with _lock:
            known = (self, arguments) in _jobs
            return self._job(arguments, wanted=False).result if known else None

    def _job(self, arguments: tuple[Hashable, ...], *, wanted: bool) -> Job:
        with _lock:
            fresh = (self, arguments) not in _jobs
            job = _jobs.setdefault((self, arguments), Job(self, arguments))
            _jobs.move_to_end((self, arguments))
            if wanted:
                job.wanted = time.monotonic()
            if fresh:
                threading.Thread(target=job.run, daemon=True).start()
            return job


def job(label: str, *, lasting: bool = True) -> Callable[[Callable[..., T]], Work[T]]:
    """Decorate `function(*hashable_arguments, progress)`.

    Unless it is `lasting`, it stops at its next progress call once nobody waits for it. That suits
    whatever a slider sets off.
    """
    return lambda function: Work(function, label, lasting)


@contextmanager
def page_running(show: Callable[[str | None, float, float], None]) -> Iterator[None]:
    """While a page waits, `show` gets the label (None at the end), share done and seconds."""
    global _page_ended
    _thread.show = show
    _pages.add(show)
    try:
        yield
    finally:
        _pages.discard(show)
        _thread.show, _page_ended = None, time.monotonic()


def forget(source: Callable[[Any], bool]) -> None:
    """Drop the jobs with an argument that is such a source, and all that follow from them."""
    with _lock:
        roots = [j for j in _jobs.values() if any(map(source, j.arguments))]
        derived = {part for root in roots for part in root.parts}
        for key, job in list(_jobs.items()):
            if job in roots or not derived.isdisjoint(footprint(job.arguments)):
                job.cancelled = not job.done.is_set()
                del _jobs[key]


def _evict() -> None:
    """Keep the latest results that fit the budget, counting once what they share."""
    counted: set[int] = set()
    total = 0
    for age, (key, job) in enumerate(reversed(list(_jobs.items()))):
        total += sum(job.parts[part] for part in job.parts.keys() - counted)
        counted.update(job.parts)
        if age >= IN_USE and (total > BUDGET or age >= MAX_RESULTS):
            job.cancelled = not job.done.is_set() and time.monotonic() - job.wanted > 4 * TICK
            if job.done.is_set() or job.cancelled:
                del _jobs[key]
