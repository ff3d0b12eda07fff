"""An expression table as numbers and labels, before any gene is matched."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats import limits
from goanalysis.formats.numbers import NUMBER_LIKE, decimal_mark, is_missing, to_numbers
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.source import Source
from goanalysis.formats.table import Table, open_table, plain_name
from goanalysis.model.arrays import Floats, Ints
from goanalysis.model.report import FileReport

# Column names, in lower case and without punctuation.
UNNAMED = r"|x|1|column1|unnamed0|index|row(names?)?|no|nr"
NAMING = (
    r"|x|unnamed0|index|row(names?)?|no|nr|uid|gid|y?orf|idref|identifier|sample|time|condition"
    r"|(gene|probe|probeset|feature|transcript|target|tracking|ensembl|entrez|ncbi|locus|hgnc|)"
    r"(gene)?(stable)?(s|ids?|names?|symbols?|tag|)"
)
DESCRIBING = (
    r"(gene|transcript|eff|effective|exon)?(start|end|stop|length|width)(bp|position)?|strand"
    r"|chr(om(osome)?)?(name)?|gweight|gorder|gc(content)?|tax(on)?id|description"
    r"|basemean|log2?(fc|foldchange)|lfcse|logcpm|aveexpr|stat|p(val|value|adj)|adjpval|fdr|qvalue"
)
NOT_GENES = r"^(?:EWEIGHT|EORDER|AID)\t"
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
    table = open_table(source)
    kind, header_line, names, last_above, n_described = _header(table)
    top = table.first[(table.first.lines > last_above) & ~matches(table.first.text, NOT_GENES)]
    top = top[: max(20, SAMPLED_CELLS // len(names))]
    if not top:
        raise source.error(_no_rows(kind))
    chosen = np.flatnonzero(pd.Index(names).isin(samples or ()))
    if not len(chosen):
        chosen = _sample_columns(top, names, n_described)
    if not len(chosen):
        raise source.error(
            "has no columns of numbers. Choose a table with a row for each gene and a column for each sample."
        )
    others = np.setdiff1d(np.arange(len(names)), chosen)
    decimal = decimal or decimal_mark(table, top.columns(chosen))
    notes, values, labels, lines = Notes(), [], [], []
    above = table.first[(table.first.lines <= last_above) & (table.first.lines != header_line)]
    notes.add("title, or description of the samples", above[int(kind.startswith("GCT")) :])
    for rows in table.blocks(after=last_above):
        rows = _aligned(rows, len(names), table.delimiter, notes)
        lines.append(rows.lines)
        _check_size(source, sum(map(len, lines)), len(chosen))
        numbers, unreadable = (
            a.reshape(-1, len(chosen)) for a in to_numbers(rows.columns(chosen), decimal)
        )
        wordy = unreadable.any(axis=1)
        filled = ~np.isnan(numbers).all(axis=1) | ~wordy
        notes.add("text where the values should be", rows[~filled])
        notes.add(
            "value that is not a finite number, taken as missing",
            rows[wordy & filled],
            left_out=False,
        )
        rows = rows[filled]
        lines[-1] = rows.lines
        values.append(numbers[filled])
        labels.append(pa.table({names[at]: rows.column(at) for at in others[:MAX_LABEL_COLUMNS]}))
    if not sum(map(len, lines)):
        raise source.error(_no_rows(kind))
    matrix = Matrix(
        _stacked(values),
        tuple(names[at] for at in chosen),
        tuple(names[at] for at in others),
        pa.concat_tables(labels).to_pandas(),
        np.concatenate(lines),
        int(header_line),
    )
    warnings = [] if header_line else ["No header was found, so the first line was read as values."]
    return matrix, source.report(kind, len(matrix.lines), notes.finish(), warnings)


def _header(table: Table) -> tuple[str, int, list[str], int, int]:
    """Format, header line, column names, last line above the data, and descriptive columns."""
    rows, lines = table.head, table.first.lines
    if gct := re.match(r"#1\.[23]\b", table.preamble):
        sizes = [int(cell) for cell in rows[0] if re.fullmatch(r"\d{1,9}", cell)]
        n_described, n_metadata = [*sizes, 1, 0][2:4] if len(sizes) in (2, 4) else (1, 0)
        if len(rows) > 1 + n_metadata:
            return (
                f"GCT {gct[0][1:]}",
                lines[1],
                unique_names(rows[1]),
                lines[1 + n_metadata],
                1 + n_described,
            )
    filled = [sum(map(bool, row)) for row in rows]
    usual = median(filled)
    at = next((at for at, count in enumerate(filled) if count > max(1, usual / 2)), 0)
    names, line, below = rows[at], lines[at], rows[at + 1 :]
    last_above = line
    if _is_data(names):
        below, last_above = rows[at:], line - 1
        names, line = [""] * max(map(len, below)), 0
        for comment, comment_line in zip(
            table.comments.as_lists()[-1:], table.comments.lines[-1:], strict=True
        ):
            if len(comment) == len(names):
                names, line = [comment[0].lstrip("# "), *comment[1:]], comment_line
    widths = Counter(len(row) for row in below if len(row) >= len(names))
    if widths[len(names) + 1] > widths[len(names)]:
        names = ["", *names]  # R gives the row names no heading.
    return _format(table, names), int(line), unique_names(names), last_above, 0


def _is_data(row: list[str]) -> bool:
    """Samples may be named by numbers, such as hours, but then the first cell is a heading."""
    cells = pa.array(row[1:], pa.string())
    numbers = matches(cells, NUMBER_LIKE)
    mostly_numbers = 2 * numbers.sum() > (~is_missing(cells)).sum()
    return bool(mostly_numbers) and not re.fullmatch(NAMING, plain_name(row[0]))


def _format(table: Table, names: list[str]) -> str:
    if "!Series_" in table.preamble:
        return "GEO series matrix"
    if "^DATASET" in table.preamble:
        return "GEO SOFT"
    if "GWEIGHT" in names:
        return "CDT" if names[0] == "GID" else "PCL"
    return "featureCounts" if names[:2] == ["Geneid", "Chr"] else "table"


def unique_names(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for at, given in enumerate(names):
        name = base = given or f"column {at + 1}"
        while name in seen:
            seen[base] += 1
            name = f"{base} ({seen[base]})"
        seen[name] += 1
        unique.append(name)
    return unique


def _sample_columns(top: Rows, names: list[str], n_described: int) -> Ints:
    cells = top.columns(np.arange(len(names)))
    numbers = matches(cells, NUMBER_LIKE).reshape(len(top), -1).sum(axis=0)
    given = (~is_missing(cells)).reshape(len(top), -1).sum(axis=0)
    textual = 2 * numbers < given
    headed = np.array(
        [bool(re.fullmatch(f"{NAMING}|{DESCRIBING}", plain_name(name))) for name in names]
    )
    is_sample = ~textual & ~(headed & np.array([bool(plain_name(name)) for name in names]))
    is_sample &= (given > 0) | ~pd.Index(names).str.fullmatch(r"column \d+")
    is_sample[:n_described] = False
    is_sample[0] &= textual.any() and names[0] != "column 1"
    return np.flatnonzero(is_sample)


def _aligned(rows: Rows, width: int, delimiter: str, notes: Notes) -> Rows:
    rows = notes.drop("weights or order of the samples", rows, matches(rows.text, NOT_GENES))
    long = rows.widths > width
    long[long] = [len(row) > width for row in rows[long].as_lists()]
    rows = notes.drop("more cells than the header", rows, long)
    short = rows.widths < width
    if delimiter == " ":
        return notes.drop("fewer cells than the header", rows, short)
    notes.add("fewer cells than the header, the rest taken as missing", rows[short], left_out=False)
    return rows


def _check_size(source: Source, n_rows: int, n_columns: int) -> None:
    if n_rows > limits.TABLE_ROWS or n_rows * n_columns > limits.MATRIX_CELLS:
        raise source.error(
            f"is past the limit of {limits.TABLE_ROWS:,} rows and {limits.MATRIX_CELLS:,} values. "
            "Keep fewer genes or samples."
        )


def _stacked(blocks: list[Floats]) -> Floats:
    """Like concatenate, but frees each block as it goes, so the matrix is never held twice."""
    end = sum(map(len, blocks))
    whole = np.empty((end, blocks[0].shape[1]), np.float32)
    while blocks:
        block = blocks.pop()
        whole[end - len(block) : end] = block
        end -= len(block)
    return whole


def _no_rows(kind: str) -> str:
    if kind == "GEO series matrix":
        return "has no values, as is usual for RNA-seq series. Use the supplementary file of counts from the series' page at GEO."
    return "has no rows of values. Choose a table with a row for each gene and a column for each sample."
