"""Which column of an annotation file holds what: GAF, GPAD, gene2go, GMT or any other table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from goanalysis.formats.evidence import CODES
from goanalysis.formats.table import Table, are_row_numbers, plain_name


@dataclass(frozen=True)
class Layout:
    format: str
    columns: Mapping[str, int]
    """By field. A gene's ID is db:id, or the id alone."""
    term_columns: tuple[int, ...] | None = None
    """Without a `term` field, where to search for term IDs. None is anywhere."""
    min_width: int = 0
    header_line: int = 0
    db: str = ""


def positions_of(names: str) -> dict[str, int]:
    return {name: at for at, name in enumerate(names.split()) if name != "-"}


GAF = positions_of(
    "db id symbol qualifier term reference evidence with_from aspect name synonyms type taxon - "
    "assigned_by"
)
GPAD_1 = positions_of("db id qualifier term reference evidence with_from - - assigned_by")
GPAD_2 = positions_of("id qualifier - term reference evidence with_from - - assigned_by")
GENE2GO = positions_of("taxon id term evidence qualifier - pubmed")

# Column names, in lower case and without punctuation. Earlier patterns are preferred.
HEADINGS = {
    "id": (
        r"(ensembl|ncbi|entrez)?gene(stable|product)?(id)?|entrez(id)?|dbobjectid|query(name)?",
        r"seq(uence)?(name|id)|entry|locus(tag|id|name)?|orf|(protein|transcript)(stable)?id",
        r"genes|(gene|hgnc)?symbol|genename|id|protein|transcript|databaseid|probe(set)?(id)?",
    ),
    "symbol": (r"(gene|hgnc|mgi|dbobject)?symbol|(external)?genename|genenamesprimary",),
    "db": (r"db|geneproductdb",),
    "qualifier": (r"qualifiers?|relation|negation",),
    "reference": (r"(db)?reference",),
    "with_from": (r"with(or)?(from)?",),
    "assigned_by": (r"assignedby",),
    "taxon": (r"(ncbi)?tax(on)?id|taxon",),
}
NOT_TERMS = r"with(or)?(from)?|.*(extension|definition|parent|ancestor).*"


def find_layout(table: Table, term_id: re.Pattern[str]) -> Layout | None:
    """None if the first rows hold no term ID."""
    rows = table.head
    holding = [row for row in rows if any(map(term_id.search, row))]
    if not holding:
        return None

    def most(column: int, pattern: str | re.Pattern[str], width: int) -> bool:
        fit = [len(row) >= width and re.fullmatch(pattern, row[column]) for row in holding]
        return 2 * sum(map(bool, fit)) >= len(holding)

    def titled(name: str) -> str:
        version = re.search(r"(?im)^!+ *(?:gaf|gpad?)-version: *([\d.]+)", table.preamble)
        return f"{name} {version[1]}" if version else name

    if most(4, term_id, 13) and most(8, "[A-Z]?", 13):
        return Layout(titled("GAF"), GAF, min_width=13)
    if most(3, term_id, 9) and most(5, r"ECO:\d+", 9):
        is_2 = most(1, "(NOT)?", 9)
        return Layout(titled("GPAD"), GPAD_2 if is_2 else GPAD_1, min_width=9)
    if most(2, term_id, 8) and most(0, r"\d+", 8) and most(7, "Function|Process|Component", 8):
        return Layout("gene2go", GENE2GO, min_width=5, db="NCBIGene")
    return _general(table, holding, term_id)


def _general(table: Table, holding: list[list[str]], term_id: re.Pattern[str]) -> Layout:
    width = max(map(len, holding))
    cells: list[list[str]] = [[] for _ in range(width)]
    for row in holding:
        for at, cell in enumerate(row):
            if cell not in ("", "-", "NA"):
                cells[at].append(cell)
    with_terms = [at for at in range(width) if any(map(term_id.search, cells[at]))]
    line, names = _header(table, table.head.index(holding[0]), width)
    columns = _named(names, [at for at in range(width) if at not in with_terms])
    for at in range(width):
        if _mostly(cells[at], r"ECO:\d+|" + "|".join(CODES)):
            columns["evidence"] = at
        elif not names and any(re.fullmatch(r"NOT(\|\w+)?", cell) for cell in cells[at]):
            columns["qualifier"] = at
    free = [
        at
        for at in range(width)
        if cells[at]
        and at not in (*with_terms, columns.get("evidence"))
        and not (
            at == 0
            and width > 2
            and are_row_numbers([row[0] for row in table.head if row[0].isdigit()], named=True)
        )
    ]
    if not names and len(with_terms) == 1 and "evidence" not in columns:
        members = [cell for column in cells[2:] for cell in column]
        ragged = width > 3 and len(set(map(len, holding))) > 1
        described = len(cells) > 1 and not _mostly(cells[1], r"[\w.-]+")
        is_set = ragged or (with_terms == [0] and described)
        if (
            with_terms[0] < 2
            and is_set
            and _mostly(members, r"\S+")
            and not _mostly(members, r"\d*\.\d+")
        ):
            return Layout("GMT", {}, (with_terms[0],))
    if "id" not in columns:
        if not free:
            raise table.source.error(
                "has term IDs but no column of genes. Put a gene and its terms on each line, "
                "separated by a tab."
            )
        columns["id"] = free[0]
    if columns.get("qualifier") == columns["id"]:
        del columns["qualifier"]
    if not names:
        return Layout("gene and term table", columns)
    barred = [at for at, name in enumerate(names) if re.fullmatch(NOT_TERMS, name)]
    searched = tuple(at for at in range(max(width, len(names))) if at not in barred)
    return Layout("gene and term table", columns, searched if barred else None, header_line=line)


def _header(table: Table, n_above: int, width: int) -> tuple[int, list[str]]:
    """The line and column names of the last row above the terms that names a gene column."""
    lines = [*table.comments.lines, *table.first.lines[:n_above]]
    rows = [*table.comments.as_lists(), *table.head[:n_above]]
    for line, row in reversed(list(zip(lines, rows, strict=True))):
        names = [plain_name(cell) for cell in row]
        if len(names) > 1 and "id" in _named(names, list(range(len(names)))):
            numbered = are_row_numbers([row[0] for row in table.head[n_above:]], named=True)
            return line, [""] * (numbered and len(names) == width - 1) + names
    return 0, []


def _named(names: list[str], among: list[int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for field, patterns in HEADINGS.items():
        for pattern in patterns:
            for at in among:
                if at < len(names) and re.fullmatch(pattern, names[at]):
                    found.setdefault(field, at)
    return found


def _mostly(cells: list[str], pattern: str) -> bool:
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > 0.8 * len(cells)
