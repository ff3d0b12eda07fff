"""Numbered lines of text held in Arrow arrays, and the notes that the load report keeps on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats import limits
from goanalysis.model.arrays import Ints, Mask
from goanalysis.model.report import Note

Block = TypeVar("Block")
BREAK_IN_CELL = "\v"
QUOTED_LENGTH = 300


@dataclass(frozen=True, eq=False)
class Rows:
    lines: Ints
    text: pa.StringArray
    """Cells are separated by tabs."""
    _columns: dict[int, pa.StringArray] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, chosen: Mask | Ints | slice) -> "Rows":
        at = np.arange(len(self))[chosen]
        return self if len(at) == len(self) else self.repeated(at)

    def repeated(self, at: Ints) -> "Rows":
        """Unlike indexing, which only selects, this may name a row more than once."""
        return Rows(self.lines[at], self.text.take(at))

    @cached_property
    def cells(self) -> pa.ListArray:
        return pc.split_pattern(self.text, "\t")

    @cached_property
    def widths(self) -> Ints:
        return np.diff(self.cells.offsets.to_numpy())

    def column(self, index: int) -> pa.StringArray:
        if index not in self._columns:
            self._columns[index] = self.columns(np.array([index]))
        return self._columns[index]

    def columns(self, indices: Ints) -> pa.StringArray:
        """The cells of those columns, row after row. A cell past the end of its row is empty."""
        at = self.cells.offsets.to_numpy()[:-1, None] + indices
        absent = indices >= self.widths[:, None]
        cells = self.cells.values.take(
            pa.array(at.ravel(), mask=absent.ravel() if absent.any() else None)
        )
        return pc.utf8_trim_whitespace(cells.fill_null("") if cells.null_count else cells)

    def as_lists(self) -> list[list[str]]:
        """Each row's cells, up to its last that is not empty."""
        rows = self.text.to_pylist()
        return [[cell.strip() for cell in row.rstrip().split("\t")] for row in rows]


def numbered(blocks: Iterable[str]) -> Iterator[Rows]:
    """The lines that are not blank."""
    first = 1
    for block in blocks:
        text = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").values
        lines = np.arange(first, first + len(text))
        first += len(text)
        if BREAK_IN_CELL in block:
            breaks = pc.count_substring(text, BREAK_IN_CELL).to_numpy()
            lines += np.cumsum(breaks) - breaks
            first += breaks.sum()
            text = pc.replace_substring(text, BREAK_IN_CELL, " ")
        yield Rows(lines, text)[matches(text, r"[^\s\x{a0}\x{1a}]")]


def joined(blocks: Sequence[Rows]) -> Rows:
    lines = np.concatenate([np.zeros(0, int), *(rows.lines for rows in blocks)])
    return Rows(
        lines, pa.chunked_array([rows.text for rows in blocks], pa.string()).combine_chunks()
    )


def ahead(blocks: Iterator[Block]) -> Iterator[Block]:
    """Prepares the next block on a second thread. Arrow releases the GIL, so both cores work."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = pool.submit(next, blocks, None)
            yield block


def matches(text: pa.Array, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(text, pattern))


def mask(flags: pa.BooleanArray) -> Mask:
    return flags.to_numpy(zero_copy_only=False)


class Notes:
    """Counts rows by what happened to them, and keeps the start of the first ones."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, bool]] = Counter()
        self.kept: defaultdict[tuple[str, bool], list[pa.Table]] = defaultdict(list)

    def add(self, reason: str, rows: Rows, *, left_out: bool = True) -> None:
        if not len(rows):
            return
        key = reason, left_out
        room = limits.REPORTED_LINES - self.counts[key]
        self.counts[key] += len(rows)
        if room > 0:
            text = pc.utf8_slice_codeunits(rows.text[:room], 0, QUOTED_LENGTH)
            self.kept[key].append(pa.table({"line": rows.lines[:room], "text": text}))

    def drop(self, reason: str, rows: Rows, unusable: Mask) -> Rows:
        """The usable rows. The others are noted as left out."""
        self.add(reason, rows[unusable])
        return rows[~unusable]

    def finish(self) -> tuple[Note, ...]:
        """What was left out comes first, and the commonest first."""
        notes = [
            Note(reason, count, left_out, self.lines((reason, left_out)))
            for (reason, left_out), count in self.counts.items()
        ]
        return tuple(sorted(notes, key=lambda note: (not note.left_out, -note.count, note.reason)))

    def lines(self, key: tuple[str, bool]) -> pd.DataFrame:
        return pa.concat_tables(self.kept[key]).to_pandas()
