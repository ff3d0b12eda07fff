"""What the benchmarks share: timing a call, timing a whole process, and printing a comparison."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """Peak resident memory."""
    output: str


def timed(call: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = call()
    return time.perf_counter() - began, result


def run(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Run:
    """Linux counts the caller's memory in a child's peak, so keep the caller small."""
    began = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env={**os.environ, **(environment or {})},
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, process.args)
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def show(what: str, figures: str) -> None:
    print(f"{what:<62}{figures}", flush=True)
