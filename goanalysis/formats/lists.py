"""Lists that users paste or upload: of genes, of pairs of genes, and of genes in groups."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from goanalysis.formats.source import Source
from goanalysis.formats.table import open_table
from goanalysis.model.matching import match_names

MAX_ROWS = 2_000_000
MAX_COLUMNS = 30
ONE_GROUP = "List"
HEADING = re.compile(
    r"gene|protein|interactor|symbol|name|locus|bait|prey|node|query|source|target|cluster|group"
    r"|^(|id.?|orf|from|to|[abxy]|v\d)$",
    re.IGNORECASE,
)


def read_genes(source: Source, genes: pd.DataFrame) -> list[str]:
    """The distinct names of `read_groups`, in the order given."""
    return list(read_groups(source, genes)["name"].unique())


def read_pairs(source: Source, genes: pd.DataFrame) -> pd.DataFrame:
    """gene_a and gene_b, as written, then any columns of numbers under their own headings."""
    cells = _cells(_rows(source, MAX_COLUMNS))
    if cells.shape[1] < 2:
        raise source.error("has one column. Put the two genes of each pair on one line.")
    # Row numbers, IDs of interactions and the like may come before the genes.
    named = sorted(np.argsort(-_matching(cells, genes), kind="stable")[:2])
    headings = [f"column {at + 1}" for at in cells]
    if _is_header(list(cells.iloc[0, named]), genes):
        headings = [given or usual for given, usual in zip(cells.iloc[0], headings, strict=True)]
        cells = cells[1:]
    if cells.empty:
        raise source.error("has a heading but no pairs.")
    pairs = cells[named].set_axis(["gene_a", "gene_b"], axis=1)
    for at in cells.columns.drop(named):
        numbers = pd.to_numeric(cells[at].str.replace(",", "."), errors="coerce").astype(float)
        if np.isfinite(numbers).mean() > 0.5:
            taken = headings[at] in pairs
            pairs[f"column {at + 1}" if taken else headings[at]] = numbers
    return pairs.reset_index(drop=True)


def read_groups(source: Source, genes: pd.DataFrame) -> pd.DataFrame:
    """name and group.

    A list is names alone, which make one group; a column of names beside one of groups; or a
    group on each line, its own name first (as in GMT).
    """
    rows = _rows(source, None)
    rows = rows[len(rows) > 1 and _is_header(rows[0], genes) :]
    cells = _cells(rows)
    matching = _matching(cells, genes)
    holds_genes = matching > matching.max() / 4
    is_table = min(cells.shape) > 1 and holds_genes.any()
    if is_table and holds_genes.sum() == 1:
        names = cells.pop(int(holds_genes.argmax()))
        labels = cells[cells.nunique().idxmin()]
        # A column that hardly repeats is a measurement, not a grouping.
        labels = labels.where((labels != "") & (labels.nunique() <= len(labels) * 2 / 3), ONE_GROUP)
        listed = list(zip(names, labels, strict=True))
    elif is_table and not holds_genes[0]:
        listed = [(name, row[0]) for row in rows for name in row[1 if holds_genes[1] else 2 :]]
    else:
        listed = [(name, ONE_GROUP) for row in rows for name in row]
    groups = pd.DataFrame(listed, columns=["name", "group"], dtype="str")
    return groups[groups["name"] != ""].drop_duplicates(ignore_index=True)


def _rows(source: Source, width: int | None) -> list[list[str]]:
    rows: list[list[str]] = []
    for block in open_table(source).blocks():
        if len(rows) + len(block) > MAX_ROWS:
            raise source.error(f"has more than {MAX_ROWS:,} lines, which is the limit for a list.")
        rows += (row[:width] for row in block.as_lists())
    return rows


def _cells(rows: list[list[str]]) -> pd.DataFrame:
    width = min(MAX_COLUMNS, max(map(len, rows)))
    return pd.DataFrame([(row + [""] * width)[:width] for row in rows], dtype="str")


def _matching(cells: pd.DataFrame, genes: pd.DataFrame) -> np.ndarray:
    """For each column, how many of its first cells name a gene."""
    head = cells.head(200)
    found = (match_names(genes, head.to_numpy().ravel()) >= 0).reshape(head.shape).sum(axis=0)
    # Row numbers, cluster numbers and small scores would fit NCBI's gene IDs.
    small = head.apply(lambda column: column.str.fullmatch(r"\d{0,3}").all()).to_numpy()
    return np.where(small, 0, found)


def _is_header(cells: Sequence[str], genes: pd.DataFrame) -> bool:
    """In doubt a line is data, where it shows up as unmatched and is not lost."""
    headed = any(HEADING.search(cell) and not re.search(r"\d\d", cell) for cell in cells)
    return headed and bool((match_names(genes, cells) < 0).all())
