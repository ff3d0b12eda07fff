"""The one table reader: any delimiter, quoting or workbook becomes rows of tab-separated cells."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats import limits
from goanalysis.formats.rows import BREAK_IN_CELL, Notes, Rows, ahead, joined, matches, numbered
from goanalysis.formats.source import Source
from goanalysis.model.arrays import Mask

DELIMITERS = "\t;, |"
IN_CELL = str.maketrans("\t\n", f" {BREAK_IN_CELL}")
HEAD_ROWS = 2000
HEAD_BLOCKS = 16
COMMENT = r"^(?:[!#^]|sep=)"
SPREADSHEET_ERROR = r"^#(?:N/A|[A-Z/0]+[?!])"
SPREADSHEET_DATE = (
    r"(?i)^(?:\d\d?[-. ]+(?:jan|feb|m[aä]r|mrz|apr|sep|o[ck]t|nov|de[cz])[a-z]*\.?(?:[- ]\d+)?"
    r"|(?:feb|mar|apr|sep|oct|nov|dec)-\d\d|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{2,4})$"
)
NO_GENE = rf"^(?:-*|<?NA>?|NaN|N/A|n/a)$|{SPREADSHEET_ERROR}"
TERM_LIST = re.compile(r"([A-Z]{2}:\d{7})(?:[;,| ]+[A-Z]{2}:\d{7})+")


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    delimiter: str
    comments: Rows
    """The comment lines above the first row."""
    first: Rows
    """The first block of rows, from which the layout is told."""

    @cached_property
    def head(self) -> list[list[str]]:
        return self.first[:HEAD_ROWS].as_lists()

    @cached_property
    def preamble(self) -> str:
        return "\n".join(self.comments.text.to_pylist())

    def blocks(self, notes: Notes, *, after: int = 0, limit: int | None = None) -> Iterator[Rows]:
        """The rows below the line `after`. Comments among them that look like rows are noted."""
        return ahead(self._split(notes, after, limit))

    def frame(self, columns: Mapping[str, int], least_width: int, notes: Notes) -> pd.DataFrame:
        """Some columns of the whole table, as text."""
        blocks = []
        for rows in self.blocks(notes):
            rows = notes.drop("too few columns", rows, rows.widths < least_width)
            blocks.append(pa.table({name: rows.column(at) for name, at in columns.items()}))
            if sum(map(len, blocks)) > limits.TABLE_ROWS:
                raise self.source.error(f"is past the limit of {limits.TABLE_ROWS:,} rows.")
        return pa.concat_tables(blocks).to_pandas()

    def _split(self, notes: Notes, after: int, limit: int | None) -> Iterator[Rows]:
        for rows in _rows(self.source, self.delimiter, limit):
            is_comment = _is_comment(rows)
            inside = rows[is_comment & (rows.lines > self.first.lines[0])]
            notes.add("marked as a comment", inside[matches(inside.text, r"\t[^\t]")])
            if rows := rows[~is_comment & (rows.lines > after)]:
                _check_width(self.source, rows)
                yield rows


def open_table(source: Source) -> Table:
    delimiter = _delimiter(source)
    comments = joined([])
    for rows in islice(_rows(source, delimiter), HEAD_BLOCKS):
        is_comment = _is_comment(rows)
        comments = comments or rows[np.logical_and.accumulate(is_comment)][:HEAD_ROWS]
        if first := rows[~is_comment]:
            _check_width(source, first)
            return Table(source, delimiter, comments, first)
    raise source.error("has comments but no rows." if comments else "is empty.")


def _check_width(source: Source, rows: Rows) -> None:
    if rows.widths.max() > limits.COLUMNS:
        raise source.error(f"has more than {limits.COLUMNS:,} columns, which is the limit.")


def _is_comment(rows: Rows) -> Mask:
    marked = matches(rows.text, COMMENT)
    marked[marked] = ~matches(rows[marked].text, SPREADSHEET_ERROR)
    return marked


def _rows(source: Source, delimiter: str, limit: int | None = None) -> Iterator[Rows]:
    return numbered(_with_tabs(block, delimiter) for block in source.text(limit=limit))


def _delimiter(source: Source) -> str:
    """Tab if it is in common use, else the mark that most lines have the same number of."""
    if source.sheet:
        return "\t"
    blocks = numbered(source.text())
    starts = (rows[~matches(rows.text, r'^"?[!#^]')][:200].text.to_pylist() for rows in blocks)
    lines = next(filter(None, islice(starts, HEAD_BLOCKS)), [""])
    if 4 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"
    bare = [TERM_LIST.sub(r"\1", re.sub(r'"[^"]*"', "x", line)).strip() for line in lines]

    def regularity(mark: str) -> float:
        counts = Counter(len(line.split(None if mark == " " else mark)) for line in bare)
        del counts[1], counts[0]
        # Having the mark counts for more than having it equally often: lists and R's header differ.
        weight = 0.6 if mark in "| " else 1
        return weight * (counts.total() + max(counts.values(), default=0) / 4)

    best = max(DELIMITERS, key=regularity)
    return best if regularity(best) > 0.4 * len(lines) else "\t"


def _with_tabs(text: str, delimiter: str) -> str:
    """Only quotes that enclose a whole cell are quotes, so a stray one swallows nothing."""
    mark = re.escape(delimiter)
    inside = r'(?:[^"\t]|"")*+|(?:[^"\n]|"")*+'
    quoted = rf'"(?:(?<![^{mark}\n]")|(?<={mark} "))({inside})"(?= *(?:[{mark}\n]|\Z))'
    parts = re.split(quoted, text) if '"' in text else [text]
    parts[1::2] = [cell.replace('""', '"').translate(IN_CELL) for cell in parts[1::2]]
    if delimiter == " ":
        parts[0] = parts[0].lstrip(" ")
        parts[::2] = [re.sub("[ \t]+", "\t", re.sub("\n +", "\n", part)) for part in parts[::2]]
    elif delimiter != "\t":
        parts[::2] = [part.replace("\t", " ").replace(delimiter, "\t") for part in parts[::2]]
    return "".join(parts)


def plain_name(heading: str) -> str:
    """In lower case and without punctuation, as the patterns for headings are written."""
    return re.sub(r"[\W_]", "", heading.lower())


def are_row_numbers(cells: list[str], *, named: bool) -> bool:
    """Numbers that count the rows. Without a heading they may have the gaps a filter leaves."""
    if not cells or not all(re.fullmatch(r"\d{1,9}", cell) for cell in cells):
        return False
    numbers = set(map(int, cells))
    if named:
        return min(numbers) <= 1 and max(numbers) - min(numbers) < len(numbers)
    return max(numbers) < 10 * len(numbers)
