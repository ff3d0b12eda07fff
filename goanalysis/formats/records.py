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
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.table import NO_GENE, SPREADSHEET_DATE, Table
from goanalysis.model.arrays import Ints

DIGITS = 7


@dataclass(frozen=True, eq=False)
class Records:
    rows: Rows
    """The line of each record. Where terms are searched for, the text is just gene and term."""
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
            ids = rows.column(columns["id"])
            dated = rows[matches(ids, SPREADSHEET_DATE)]
            notes.add("gene name that a spreadsheet turned into a date", dated, left_out=False)
            rows = notes.drop("no gene ID", rows, matches(ids, NO_GENE))
        if "taxon" in columns:
            rows = organisms.keep(rows, columns["taxon"], notes)
        fields = {field: rows.column(at) for field, at in columns.items()}
        if "term" not in columns:
            row, terms = _search(rows, layout, term_id)
            notes.add("no term ID", rows[np.bincount(row, minlength=len(rows)) == 0])
            if "id" in columns:
                fields = {field: cells.take(row) for field, cells in fields.items()} | {
                    "term": terms
                }
            else:
                member, genes = _members(rows.cells.take(row))
                row, fields = row[member], {"id": genes, "term": terms.take(member)}
            shown = pc.binary_join_element_wise(fields["id"], fields["term"], "\t")
            rows = Rows(rows.lines[row], shown)
        if rows:
            yield Records(rows, _tidy(fields, layout))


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
    bare = fields["id"]
    if layout.format.startswith("GPAD") and "db" not in fields:
        bare = pc.replace_substring_regex(bare, "^[^:]*:", "", max_replacements=1)
    symbol = fields.get("symbol", bare)
    fields["symbol"] = pc.if_else(pc.is_in(symbol, pa.array(["", "-", "NA"])), bare, symbol)
    if db := fields.pop("db", layout.db):
        fields["id"] = pc.binary_join_element_wise(db, fields["id"], ":")
    if pubmed := fields.pop("pubmed", None):
        cited = pc.replace_substring_regex(pubmed, r"(\d+)", r"PMID:\1")
        fields["reference"] = pc.utf8_trim(cited, "-")
    return fields
