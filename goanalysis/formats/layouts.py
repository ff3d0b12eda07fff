"""Which column of an annotation file holds what: GAF, GPAD, gene2go, GMT or any other table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from goanalysis.formats.evidence import CODES
from goanalysis.formats.rows import matches
from goanalysis.formats.table import HEAD_ROWS, Table, are_row_numbers, plain_name


@dataclass(frozen=True)
class Layout:
    format: str
    columns: Mapping[str, int]
    """By field. A gene's ID is db:id, or the id alone. GMT has none: its genes fill the row."""
    term_columns: tuple[int, ...] | None = None
    """Without a `term` field, where to search for term IDs. None is anywhere."""
    min_width: int = 0
    header_line: int = 0
    db: str = ""
    lists_genes: bool = False
    """Whether the id cell is a list."""


def positions_of(names: str) -> dict[str, int]:
    return {name: at for at, name in enumerate(names.split()) if name != "-"}


GAF = positions_of(
    "db id symbol qualifier term reference evidence with_from aspect name synonyms type taxon "
    "date assigned_by"
)
GPAD_1 = positions_of("db id qualifier term reference evidence with_from - date assigned_by")
GPAD_2 = positions_of("id qualifier - term reference evidence with_from - date assigned_by")
GENE2GO = positions_of("taxon id term evidence qualifier - pubmed")

# Column names, as `plain_name` gives them. Earlier patterns are preferred.
HEADINGS = {
    "id": (
        r"(ensembl|ncbi|entrez)?gene(stable|product)?(id)?|entrez(id)?|dbobjectid|query(name)?",
        r"seq(uence)?(name|id)|entry|locus(tag|id|name)?|orf|(protein|transcript)(stable)?id",
        r"genes|(gene|hgnc)?symbol|genename|id|protein|transcript|databaseid|probe(set)?(id)?",
    ),
    "symbol": (r"(gene|hgnc|mgi|dbobject)?symbol|(external)?genename|genenamesprimary",),
    "name": (r"genedescription|proteinnames?|dbobjectname",),
    "synonyms": (r"(gene)?synonyms?|genenames|alias(es)?",),
    "pubmed": (r"pubmed",),
    "db": (r"db|geneproductdb",),
    "qualifier": (r"qualifiers?|relation|negation",),
    "reference": (r"(db)?reference",),
    "with_from": (r"with(or)?(from)?",),
    "assigned_by": (r"assignedby",),
    "taxon": (r"(ncbi)?tax(on)?id|taxon",),
}
DATABASES = r"UniProtKB|SGD|MGI|RGD|FB|WB|ZFIN|TAIR|PomBase|dictyBase|CGD|Xenbase|NCBIGene"
GENE_LIST = r"\s*,\s*|;\s+"
NOT_TERMS = r"with(or)?(from)?|.*(extension|definition|parent|ancestor).*|frequency|onset|modifier"


def find_layout(table: Table, term_id: re.Pattern[str]) -> Layout | None:
    """None if the first rows hold no term ID."""
    rows = table.first[matches(table.first.text, term_id.pattern)][:HEAD_ROWS]
    holding = [list(row) for row in dict.fromkeys(map(tuple, rows.as_lists()))]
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
    if len(holding) == 1 and matches(table.first.text[1:2], r"^[^\t]+(\t[01]){2,}$").any():
        raise table.source.error("has a column for each term. Put term IDs beside each gene.")
    return _general(table, holding, int(rows.lines[0]), term_id)


def _general(
    table: Table, holding: list[list[str]], first_line: int, term_id: re.Pattern[str]
) -> Layout:
    """By the header if there is one, and else by what the columns hold."""
    cells: list[list[str]] = [[] for _ in range(max(map(len, holding)))]
    for row in holding:
        for at, cell in enumerate(row):
            cells[at] += [cell] * (cell not in ("", "-", "NA"))
    n_terms = [sum(map(bool, map(term_id.search, column))) for column in cells]
    others = [at for at, count in enumerate(n_terms) if not count]
    line, names = _header(table, first_line)
    if len(others) > 1 and others[0] == 0 and _has_row_numbers(table, cells, first_line):
        if len(names) == len(cells) - 1:
            names = ["", *names]  # R gives its row names no heading.
        if not (names and "id" in _named(names, [0])):
            del others[0]
    columns = _named(names, others)
    if "seedortholog" in names and "description" in names:  # Elsewhere it may be the term's.
        columns["name"] = names.index("description")
    for at in others[len(others) == 1 :]:
        if _mostly(cells[at], rf"(?i)ECO:\d+|{'|'.join(CODES)}"):
            columns["evidence"] = at
    fullest = n_terms.index(max(n_terms))
    if not names and "evidence" not in columns and _is_gmt(cells, n_terms):
        return Layout("GMT", {}, (fullest,))
    if "id" not in columns:
        free = [at for at in others if cells[at] and at != columns.get("evidence")]
        # Words after the term are its name.
        free.sort(key=lambda at: at > fullest and not _mostly(cells[at], r"\S+([,;] \S+)*"))
        if not free:
            raise table.source.error(
                "has term IDs but no column of genes. Put a gene and its terms on each line, "
                "separated by a tab."
            )
        is_database = len(free) > 1 and _mostly(cells[free[0]], DATABASES)
        columns |= {"db": free[0], "id": free[1]} if is_database else {"id": free[0]}
    # Beside an evidence code, other term IDs are its with/from or an extension.
    barred = {at for at, name in enumerate(names) if re.fullmatch(NOT_TERMS, name)}
    if not names and "evidence" in columns and len(cells) > 4:
        barred = {at for at, count in enumerate(n_terms) if 0 < count < len(holding) / 2}
    searched = tuple(at for at in range(max(len(cells), len(names))) if at not in barred)
    n_lists = sum(bool(re.search(GENE_LIST, cell)) for cell in cells[columns["id"]])
    return Layout(
        "gene and term table",
        columns,
        searched if barred else None,
        header_line=line,
        db="NCBIGene" if {"taxid", "geneid"} <= set(names) else "",
        lists_genes=fullest < columns["id"] and 5 * n_lists > len(cells[columns["id"]]),
    )


def _has_row_numbers(table: Table, cells: list[list[str]], first_line: int) -> bool:
    """They count the rows or, since a filter leaves gaps, at least lack a heading."""
    top = table.head[0]
    is_header = table.first.lines[0] < first_line and not top[0].isdigit()
    if is_header and (not top[0] or len(top) == len(cells) - 1):
        return _mostly(cells[0], r"\d+")
    return are_row_numbers([row[0] for row in table.head if row[0].isdigit()], named=True)


def _is_gmt(cells: list[list[str]], n_terms: list[int]) -> bool:
    """Each term once, as a set's name or description, and then nothing but genes."""
    if len(cells) < 3 or any(n_terms[2:]):
        return False
    terms, members = cells[n_terms.index(max(n_terms))], list(chain(*cells[2:]))
    # With three columns, GO:0005634 CDK1 kinase is not a set, but GO:0005634 cell nucleus CDK1 is.
    is_wide = len(cells) > 3 or not (n_terms[1] or _mostly(cells[1], r"[\w.-]+"))
    return is_wide and len(set(terms)) > 0.9 * len(terms) and _mostly(members, r"(?!\d*\.\d+$)\S+")


def _header(table: Table, first_line: int) -> tuple[int, list[str]]:
    """The line and column names of the last row above the terms that names a gene column."""
    above = table.first[table.first.lines < first_line][:HEAD_ROWS]
    for rows in (above, table.comments):
        for line, row in zip(rows.lines[::-1], rows.as_lists()[::-1], strict=True):
            names = [plain_name(cell) for cell in row]
            worded = len(names) > 1 and not any(map(str.isdigit, names))
            if worded and "id" in _named(names, range(len(names))):
                return int(line), names
    return 0, []


def _named(names: list[str], among: Sequence[int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for field, patterns in HEADINGS.items():
        for pattern in patterns:
            for at in among:
                if at < len(names) and re.fullmatch(pattern, names[at]):
                    found.setdefault(field, at)
    return found


def _mostly(cells: list[str], pattern: str) -> bool:
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > 0.8 * len(cells)
