"""Lists that users paste or upload: of genes, of pairs of genes, and of genes in groups."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from goanalysis.formats import limits
from goanalysis.formats.headers import unique_names
from goanalysis.formats.numbers import NUMBER_LIKE, decimal_mark, is_missing, to_numbers
from goanalysis.formats.questions import Question
from goanalysis.formats.recognition import check_role
from goanalysis.formats.rows import Notes, Rows, joined, matches
from goanalysis.formats.source import Source
from goanalysis.formats.table import Table, open_table
from goanalysis.model.arrays import Floats, Ints
from goanalysis.model.matching import match_names

MAX_BYTES = 2**30
MAX_PAIR_CELLS = 20_000_000
MAX_GROUP_CELLS = 2_000_000
HEAD_ROWS, HEAD_COLUMNS = 200, 30
"""The corner of a list from which its layout is told."""
ONE_GROUP = "List"
GROUP_HEADING = re.compile(r"cluster|group|module|complex|class|pathway", re.IGNORECASE)
GENE_HEADING = re.compile(
    r"gene|protein|interactor|symbol|name|locus|bait|prey|node|query|source|target"
    r"|^(id.?|orf|from|to|[abxy]|v\d)$",
    re.IGNORECASE,
)


def read_pairs(source: Source, genes: pd.DataFrame) -> pd.DataFrame:
    """gene_a and gene_b, as written, then any columns of numbers under their own headings."""
    table = open_table(check_role(source, "list of genes"))
    rows = _rows(table, MAX_PAIR_CELLS)
    found = _genes_in_head(rows, genes)
    if found.shape[1] < 2:
        raise source.error("has one column. Put each pair on a line, all with the same separator.")
    named = _pair_columns(found)
    headings, rows = _under_header(rows, found, named)
    rows = rows[matches(rows.column(named[0]), ".") | matches(rows.column(named[1]), ".")]
    if not rows:
        raise source.error("has a heading but no pairs.")
    others = [at for at in range(len(headings)) if at not in named]
    numbers = {at: values for at in others if (values := _numbers(table, rows, at)) is not None}
    columns = [*(rows.column(at).to_pandas() for at in named), *numbers.values()]
    names = unique_names(["gene_a", "gene_b", *(headings[at] for at in numbers)])
    return pd.DataFrame(dict(zip(names, columns, strict=True)))


def read_groups(source: Source, genes: pd.DataFrame) -> pd.DataFrame:
    """name and group.

    A list is names alone, which make one group; a column of names beside one of groups; or a
    group on each line, its own name first (as in GMT).
    """
    rows = _rows(open_table(check_role(source, "list of genes")), MAX_GROUP_CELLS)
    found = _genes_in_head(rows, genes)
    matching = (found >= 0).sum(axis=0)
    named = np.flatnonzero(matching > matching.max() / 4).tolist()
    headings, rows = _under_header(rows, found, named or [0])
    if not rows:
        raise source.error("has a heading but no genes.")
    if _one_gene_a_line(found[:, named]):
        names = rows.column(int(matching.argmax())).to_pandas()
        others = {heading: at for at, heading in enumerate(headings) if at not in named}
        groups = pd.DataFrame({"name": names, "group": _labels(rows, others)})
    else:
        groups = _every_cell(rows, skipped=min(named[0], 2) if named and len(rows) > 1 else 0)
    groups["group"] = groups["group"].replace("", ONE_GROUP)
    return groups[groups["name"] != ""].drop_duplicates(ignore_index=True)


def _rows(table: Table, max_cells: int) -> Rows:
    blocks, n_lines, n_cells = [], 0, 0
    for block in table.blocks(Notes(), limit=MAX_BYTES):
        n_lines, n_cells = n_lines + len(block), n_cells + block.widths.sum()
        if n_lines > limits.TABLE_ROWS or n_cells > max_cells:
            raise table.source.error(
                f"is too long. The limit for this list is {limits.TABLE_ROWS:,} lines "
                f"or {max_cells:,} cells."
            )
        blocks.append(block)
    return joined(blocks)


def _genes_in_head(rows: Rows, genes: pd.DataFrame) -> Ints:
    """The gene that each of the first cells names, or -1."""
    head = rows[:HEAD_ROWS]
    width = min(HEAD_COLUMNS, max(map(len, head.as_lists())))
    cells = head.columns(np.arange(width))
    found = match_names(genes, cells.to_pylist()).reshape(-1, width)
    # Row numbers, cluster numbers and small scores would fit NCBI's gene IDs.
    long = matches(cells, r"^(?:\d*\D|\d{4})").reshape(-1, width)
    return np.where((long & (found >= 0)).any(axis=0), found, -1)


def _pair_columns(found: Ints) -> list[int]:
    """Exports name each gene in several ways, so the second column must name other genes."""
    matching = (found >= 0).sum(axis=0)
    first = int(matching.argmax())
    differing = ((found >= 0) & (found != found[:, [first]])).sum(axis=0)
    second = next(int(at) for at in np.lexsort((-matching, -differing)) if at != first)
    return sorted([first, second])


def _one_gene_a_line(found: Ints) -> bool:
    """Of several lines, in columns that name genes. One gene may go by several names."""
    if len(found) < 2 or not found.size:
        return False
    agrees = (found < 0) | (found == found.max(axis=1, keepdims=True))
    return bool(agrees.all() and (found >= 0).all(axis=1).any())


def _under_header(rows: Rows, found: Ints, named: Sequence[int]) -> tuple[list[str], Rows]:
    """The headings, and the rows below them and any title.

    In doubt a line is data, where it shows up as unmatched and is not lost.
    """
    width = found.shape[1]
    n_leading = np.logical_and.accumulate((found[:, named] < 0).all(axis=1)).sum()
    leading = [(row + [""] * width)[:width] for row in rows[: min(n_leading, 10)].as_lists()]
    headers = [
        at
        for at, row in enumerate(leading)
        if any(GENE_HEADING.search(row[n]) and not re.search(r"\d\d", row[n]) for n in named)
    ]
    if not headers:
        return unique_names([""] * width), rows
    at = min(headers, key=lambda at: leading[at].count(""))
    return unique_names(leading[at]), rows[at + 1 :]


def _numbers(table: Table, rows: Rows, column: int) -> Floats | None:
    """None unless most of what the column holds is numbers."""
    head = rows[:HEAD_ROWS].column(column)
    if 2 * matches(head, NUMBER_LIKE).sum() <= (~is_missing(head)).sum():
        return None
    try:
        return to_numbers(rows.column(column), decimal_mark(table, rows.column(column)))[0]
    except Question as doubt:
        raise table.source.error(
            f"has numbers in column {column + 1} that can be read in two ways. "
            "Save it with one decimal mark and without marks between thousands."
        ) from doubt


def _labels(rows: Rows, columns: dict[str, int]) -> pd.Series | str:
    """The column that is headed as groups, or else the one with the fewest different values."""
    cells = {heading: rows.column(at).to_pandas() for heading, at in columns.items()}
    headed = [labels for heading, labels in cells.items() if GROUP_HEADING.search(heading)]
    # A column that hardly repeats is a measurement, not a grouping.
    repeating = [labels for labels in cells.values() if 1 < labels.nunique() <= len(rows) * 2 / 3]
    return min(headed or repeating, key=pd.Series.nunique, default=ONE_GROUP)


def _every_cell(rows: Rows, *, skipped: int) -> pd.DataFrame:
    """If cells are `skipped` at the start of each line, the first of them names its group."""
    line = np.repeat(np.arange(len(rows)), rows.widths)
    cells = rows.cells.flatten().to_pandas().str.strip()
    groups = rows.column(0).take(line).to_pandas() if skipped else ONE_GROUP
    listed = pd.DataFrame({"name": cells, "group": groups})
    return listed[listed.groupby(line).cumcount() >= skipped]
