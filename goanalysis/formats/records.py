"""An annotation file's rows as records: one gene and one term ID each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats import limits
from goanalysis.formats.layouts import Layout
from goanalysis.formats.organisms import Organisms
from goanalysis.formats.rows import Notes, Rows, mask, matches
from goanalysis.formats.table import Table
from goanalysis.model.arrays import Ints

NO_GENE = r"^(-*|NA|#N/A)$"
DIGITS = 7


@dataclass(frozen=True, eq=False)
class Records:
    rows: Rows
    row: Ints
    """For each record, its position in `rows`."""
    fields: dict[str, pa.StringArray]
    """For each record: id, term, and whichever other fields the layout has."""


def read_records(
    table: Table, layout: Layout, term_id: re.Pattern[str], organisms: Organisms, notes: Notes
) -> Iterator[Records]:
    # NCBI's file of all organisms is past the limit, but only one organism's rows are kept.
    packed = table.source.path.stat().st_size
    limit = max(limits.UNPACKED, 20 * packed) if layout.format == "gene2go" else None
    columns = layout.columns
    for rows in table.blocks(after=layout.header_line, limit=limit):
        rows = notes.drop("too few columns", rows, rows.widths < layout.min_width)
        if "term" in columns:
            well_placed = matches(rows.column(columns["term"]), f"^(?:{term_id.pattern})$")
            rows = notes.drop("no term ID in the column for it", rows, ~well_placed)
        if "id" in columns:
            rows = notes.drop("no gene ID", rows, matches(rows.column(columns["id"]), NO_GENE))
        if "taxon" in columns:
            rows = organisms.keep(rows, columns["taxon"], notes)
        fields = {field: rows.column(at) for field, at in columns.items()}
        row = np.arange(len(rows))
        if "term" not in columns:
            row, terms = _search(rows, layout, term_id)
            notes.add("no term ID", rows[np.bincount(row, minlength=len(rows)) == 0])
            fields = {field: cells.take(row) for field, cells in fields.items()} | {"term": terms}
        if "id" not in columns:
            member, genes = _members(rows.cells.take(row))
            row, fields = row[member], {"id": genes, "term": fields["term"].take(member)}
        if len(row):
            yield Records(rows, row, _tidy(fields, layout))


def standard_id(term: str) -> str:
    """GO_0005634, go:0005634 and GO:5634 are all GO:0005634."""
    found = re.fullmatch(rf"(?i)GO[:_.](\d{{1,{DIGITS}}})", term)
    return f"GO:{found[1]:0>{DIGITS}}" if found else term


def _search(rows: Rows, layout: Layout, term_id: re.Pattern[str]) -> tuple[Ints, pa.StringArray]:
    text = rows.text
    if layout.term_columns is not None:
        text = pc.binary_join_element_wise(*map(rows.column, layout.term_columns), "\t")
    found = pa.array(map(term_id.findall, text.to_pylist()), pa.list_(pa.string()))
    return pc.list_parent_indices(found).to_numpy(), found.values


def _members(sets: pa.ListArray) -> tuple[Ints, pa.StringArray]:
    """The genes of GMT rows, which follow a name and a description. Enrichr may add a weight."""
    members = pc.list_slice(sets, 2)
    genes = pc.replace_substring_regex(pc.utf8_trim_whitespace(members.flatten()), r",[\d.]+$", "")
    named = ~matches(genes, NO_GENE)
    return pc.list_parent_indices(members).to_numpy()[named], genes.filter(named)


def _tidy(fields: dict[str, pa.StringArray], layout: Layout) -> dict[str, pa.StringArray]:
    fields.setdefault("symbol", fields["id"])
    fields["symbol"] = pc.if_else(
        mask(pc.equal(fields["symbol"], "")), fields["id"], fields["symbol"]
    )
    if db := fields.pop("db", layout.db):
        fields["id"] = pc.binary_join_element_wise(db, fields["id"], ":")
    if pubmed := fields.pop("pubmed", None):
        cited = pc.replace_substring_regex(pubmed, r"(\d+)", r"PMID:\1")
        fields["reference"] = pc.utf8_trim(cited, "-")
    return fields
