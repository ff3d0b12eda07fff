"""The load report: what each file gave, and what was left out and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import pandas as pd


@dataclass(frozen=True, eq=False)
class Note:
    """One thing that happened to some of a file's rows."""

    reason: str
    count: int
    left_out: bool
    lines: pd.DataFrame
    """The rows concerned: line (counted from 1) and text."""


@dataclass(frozen=True, eq=False)
class FileReport:
    role: str
    name: str
    format: str
    digest: str
    release: str
    kept: int
    """Terms of an ontology, rows of any other file."""
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()


def some(names: Iterable[str], count: int = 4) -> str:
    """The first few names, for a message."""
    shown = [name[:40] for name in islice(names, count + 1)]
    return ", ".join(shown[:count] + ["…"] * (len(shown) > count))
