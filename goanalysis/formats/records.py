"""An annotation file's rows as records: one gene and one term ID each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats import limits
from goanalysis.formats.layouts import GENE_LIST, Layout
from goanalysis.formats.organisms import Organisms
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.table import NO_GENE, SPREADSHEET_DATE, Table
from goanalysis.model.errors import InputError
from goanalysis.model.matching import FLOAT_ID

RELATION = r"(?i:enables|[a-z]+_[a-z_]+)"
NOT_CELL = rf"\t(?:{RELATION}\|)?NOT(?:[| ]{RELATION})?(?:\t|$)"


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
    for rows in table.blocks(notes, after=layout.header_line, limit=limit):
        rows = notes.drop("too few columns", rows, rows.widths < layout.min_width)
        if "term" in columns:
            well_placed = matches(rows.column(columns["term"]), f"^(?:{term_id.pattern})$")
            rows = notes.drop("no term ID in the column for it", rows, ~well_placed)
        if "id" in columns:
            rows = notes.drop("no gene ID", rows, matches(rows.column(columns["id"]), NO_GENE))
        if "taxon" in columns:
            rows = organisms.keep(rows, columns["taxon"], notes)
        records = Records(rows, {field: rows.column(at) for field, at in columns.items()})
        if "term" not in columns:
            records = _searched(records, layout, term_id, notes)
        if records.rows:
            yield Records(records.rows, _tidy(records.fields, layout))


def _searched(lines: Records, layout: Layout, term_id: re.Pattern[str], notes: Notes) -> Records:
    """A record for each term ID on a line, and for each gene if it lists several."""
    rows, text = lines.rows, lines.rows.text
    if layout.term_columns is not None:
        text = pc.binary_join_element_wise(*map(rows.column, layout.term_columns), "\t")
    found = pa.array(map(term_id.findall, text.to_pylist()), pa.list_(pa.string()))
    notes.add("no term ID", rows[pc.list_value_length(found).to_numpy() == 0])
    row, own = pc.list_parent_indices(found).to_numpy(), {"term": found.values}
    if layout.lists_genes or "id" not in layout.columns:
        if layout.lists_genes:
            members = pc.split_pattern_regex(lines.fields["id"], GENE_LIST)
        else:
            members = pc.list_slice(rows.cells, 2)
        if pc.list_value_length(members).to_numpy()[row].sum() > limits.ANNOTATIONS:
            raise InputError(
                f"The gene sets are past the limit of {limits.ANNOTATIONS:,} annotations."
            )
        members = members.take(row)
        # Enrichr may put a weight after each gene.
        genes = pc.replace_substring_regex(members.flatten(), r"^ +| +$|,[\d.]+$", "")
        named = ~matches(genes, NO_GENE)
        term = pc.list_parent_indices(members).to_numpy()[named]
        row, own = row[term], {"id": genes.filter(named), "term": found.values.take(term)}
    negated = matches(rows.text, NOT_CELL) & (layout.format != "GMT")  # There, NOT is a gene.
    shared = {"qualifier": pc.if_else(negated, "NOT", "")} | lines.fields
    fields = {field: cells.take(row) for field, cells in shared.items() if field not in own} | own
    if "synonyms" in fields:
        fields["synonyms"] = pc.replace_substring_regex(fields["synonyms"], "[,; ]+", "|")
    rows = Rows(rows.lines[row], pc.binary_join_element_wise(fields["id"], fields["term"], "\t"))
    dated = rows[matches(fields["id"], SPREADSHEET_DATE)]
    notes.add("gene name that a spreadsheet turned into a date", dated, left_out=False)
    return Records(rows, fields)


def _tidy(fields: dict[str, pa.StringArray], layout: Layout) -> dict[str, pa.StringArray]:
    bare = fields["id"]
    if pc.any(pc.ends_with(bare, ".0")).as_py():
        bare = fields["id"] = pc.replace_substring_regex(bare, FLOAT_ID, r"\1")
    if layout.format.startswith("GPAD") and "db" not in fields:
        bare = pc.replace_substring_regex(bare, "^[^:]*:", "", max_replacements=1)
    symbol = fields.get("symbol", bare)
    fields["symbol"] = pc.if_else(pc.is_in(symbol, pa.array(["", "-", "NA"])), bare, symbol)
    if db := fields.pop("db", layout.db):
        fields["id"] = pc.binary_join_element_wise(db, fields["id"], ":")
    if pubmed := fields.pop("pubmed", None):
        cited = pc.replace_substring_regex(pubmed, r"(?:PMID:)?(\d+)(?:\.0)?", r"PMID:\1")
        fields["reference"] = pc.utf8_trim(cited, "-")
    return fields
