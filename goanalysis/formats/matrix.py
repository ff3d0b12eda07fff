"""An expression table as numbers and labels, before any gene is matched."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats import limits
from goanalysis.formats.headers import Header, find_header, sample_columns
from goanalysis.formats.numbers import decimal_mark, to_numbers
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.source import Source
from goanalysis.formats.table import open_table
from goanalysis.model.arrays import Floats, Ints
from goanalysis.model.errors import InputError
from goanalysis.model.report import FileReport, some

CLUSTER_ROWS = r"^ *(?:EWEIGHT *\t|EORDER *\t|AID\t.*ARRY)"
MARKED_NUMBER = r"\t *[-+−]?\d+[.,]\d"
SAMPLED_CELLS = 50_000
MAX_LABEL_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Matrix:
    values: Floats
    """(n_rows, len(columns))"""
    columns: tuple[str, ...]
    other_columns: tuple[str, ...]
    labels: pd.DataFrame
    """The text of the other columns, by name."""
    lines: Ints
    header_line: int
    """0 if there is no header."""


def read_matrix(
    source: Source, *, samples: tuple[str, ...] | None = None, decimal: str | None = None
) -> tuple[Matrix, FileReport]:
    """If `samples` names no column, the content decides: the samples may be the rows."""
    table, notes = open_table(source), Notes()
    header, first = find_header(table), table.first
    names = pd.Index(header.names)
    body = first[(first.lines > header.last_line) & ~matches(first.text, CLUSTER_ROWS)]
    # Rows with a point or a comma in a number come first: they say most about the columns.
    telling = np.argsort(~matches(body.text, MARKED_NUMBER), kind="stable")
    top = body[telling[: max(20, SAMPLED_CELLS // len(names))]]
    chosen: Ints = np.flatnonzero(names.isin(samples or ()))
    if top and not len(chosen):
        chosen = sample_columns(header, top)
    if not (top and len(chosen)):
        raise _no_values(source, header)
    others = np.setdiff1d(np.arange(len(names)), chosen)
    decimal = decimal or decimal_mark(table, top.columns(chosen))
    above = first[(first.lines <= header.last_line) & (first.lines != header.line)]
    notes.add("title, or description of the samples", above[int("GCT" in header.format) :])

    values, labels, lines, n_rows = [], [], [], 0
    for rows in table.blocks(notes, after=header.last_line):
        rows = _aligned(rows, len(names), table.delimiter, notes)
        n_rows += len(rows)
        if n_rows > limits.TABLE_ROWS or n_rows * len(chosen) > limits.MATRIX_CELLS:
            raise source.error(
                f"is past the limit of {limits.TABLE_ROWS:,} rows and {limits.MATRIX_CELLS:,} "
                "values. Keep fewer genes or samples."
            )
        rows, numbers = _with_values(rows, chosen, decimal, notes)
        values.append(numbers)
        lines.append(rows.lines)
        labels.append(pa.table({names[at]: rows.column(at) for at in others[:MAX_LABEL_COLUMNS]}))
    if not sum(map(len, lines)):
        raise _no_values(source, header)
    matrix = Matrix(
        _stacked(values),
        tuple(names[chosen]),
        tuple(names[others]),
        pa.concat_tables(labels).to_pandas(),
        np.concatenate(lines),
        header.line,
    )
    warnings = [] if header.line else ["No header was found, so the first line was read as values."]
    if header.format == "table" and len(others) > 1 and samples is None:
        warnings.append(f"Taken as names or descriptions, not samples: {some(names[others], 12)}.")
    return matrix, source.report(header.format, len(matrix.lines), notes.finish(), warnings)


def _aligned(rows: Rows, width: int, delimiter: str, notes: Notes) -> Rows:
    rows = notes.drop("weights or order of the samples", rows, matches(rows.text, CLUSTER_ROWS))
    long = rows.widths > width
    long[long] = [len(row) > width for row in rows[long].as_lists()]
    rows = notes.drop("more cells than the header", rows, long)
    # Between spaces an empty cell leaves no trace, so it cannot be told which one is missing.
    least = width if delimiter == " " else 2
    rows = notes.drop("too few cells", rows, rows.widths < least)
    notes.add("last cells absent, taken as missing", rows[rows.widths < width], left_out=False)
    return rows


def _with_values(rows: Rows, columns: Ints, decimal: str, notes: Notes) -> tuple[Rows, Floats]:
    numbers, unreadable = to_numbers(rows.columns(columns), decimal)
    numbers = numbers.reshape(-1, len(columns))
    has_text = np.count_nonzero(unreadable.reshape(numbers.shape), axis=1) > 0
    only_text = has_text & np.isnan(numbers).all(axis=1)
    partly = rows[has_text & ~only_text]
    notes.add("value that is not a finite number, taken as missing", partly, left_out=False)
    return notes.drop("text where the values should be", rows, only_text), numbers[~only_text]


def _stacked(blocks: list[Floats]) -> Floats:
    """Like concatenate, but frees each block as it goes, so the matrix is never held twice."""
    end = sum(map(len, blocks))
    whole = np.empty((end, blocks[0].shape[1]), np.float32)
    while blocks:
        block = blocks.pop()
        whole[end - len(block) : end] = block
        end -= len(block)
    return whole


def _no_values(source: Source, header: Header) -> InputError:
    if header.format == "GEO series matrix":
        return source.error(
            "has no values, as is usual for RNA-seq series. Use the supplementary file of counts "
            "from the series' page at GEO."
        )
    return source.error(
        "has no table of numbers. Choose one with a row for each gene and a column for each sample."
    )
