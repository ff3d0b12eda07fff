"""Where an expression table's header is, and which of its columns are samples."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from statistics import median

import numpy as np
import pyarrow as pa

from goanalysis.formats.numbers import NUMBER_LIKE, is_missing
from goanalysis.formats.rows import Rows, matches
from goanalysis.formats.table import Table, plain_name
from goanalysis.model.arrays import Ints, Mask
from goanalysis.model.expression import MIN_SAMPLES

# Column names, as `plain_name` gives them.
UNNAMED = r"|x|column1|unnamed0|index|row(names?)?|no|nr"
NAMING = (
    r"(gene|probe(set)?|feature|transcript|tracking|ensembl|entrez|ncbi|locus|hgnc)(gene)?(stable)?"
    r"(s|ids?|names?|symbols?|tag)?|[gu]?id|idref|identifier|targetid|name|symbol|y?orf"
)
DESCRIBING = (
    r"(gene|transcript|eff|effective|exon)?(start|end|stop|length|width)(bp|position)?|strand"
    r"|chr(om(osome)?)?(name)?|gweight|gorder|gc(content)?|tax(on)?id|description"
    r"|basemean|log2?(fc|foldchange)|lfcse|logcpm|aveexpr|stat|.*pval(ue)?|padj|fdr|qvalue"
    r"|mean|average|median|sum|total|sd|stdev|variance"
)
CORNER = rf"{UNNAMED}|{NAMING}|[a-z]*(name|symbol|accession)|samples?|time|condition"


@dataclass(frozen=True)
class Header:
    format: str
    names: list[str]
    line: int
    """0 if there is no header."""
    last_line: int
    """The values begin below this."""
    n_leading: int = 0
    """How many columns the format says are not samples."""


def find_header(table: Table) -> Header:
    rows, lines = table.head, table.first.lines.tolist()
    if gct := re.match(r"#(1\.[23])\b", table.preamble):
        sizes = [int(cell) for cell in rows[0] if re.fullmatch(r"\d{1,9}", cell)]
        n_described, n_metadata = sizes[2:] if len(sizes) == 4 else (1, 0)
        if len(sizes) >= 2 and len(rows) > 1 + n_metadata:
            names, last_line = unique_names(rows[1]), lines[1 + n_metadata]
            return Header(f"GCT {gct[1]}", names, lines[1], last_line, 1 + n_described)
    at = _header_row(rows)
    names, line, last_line = rows[at], lines[at], lines[at]
    if _lacks_corner(table, at):
        names = ["", *names]
    elif _is_data(names):
        names, line, last_line = [""] * max(map(len, rows)), 0, line - 1
        commented = table.comments.as_lists()
        if commented and len(commented[-1]) == len(names):
            names, line = commented[-1], int(table.comments.lines[-1])
            names[0] = names[0].lstrip("# ")
    return Header(_format(table, names), unique_names(names), line, last_line)


def _header_row(rows: list[list[str]]) -> int:
    """The first row of values, if there is no header."""
    # A title fills fewer cells than the table's rows do.
    filled = [sum(map(bool, row)) for row in rows]
    least = max(1, median(filled) / 2)
    first = next((at for at, count in enumerate(filled) if count > least), 0)
    if _is_data(rows[first]):
        return first
    # Of several rows of words (groups, samples, units), the samples differ most from each other.
    worded = takewhile(lambda at: not _numbers(rows[at]).any(), range(first + 1, len(rows))[:4])
    return max([first, *worded], key=lambda at: len(set(rows[at]) - {"", "NA"}))


def _lacks_corner(table: Table, at: int) -> bool:
    """R gives its row names no heading, so the header is one cell short."""
    names, widths = table.head[at], table.first.widths
    filled = Counter(map(len, table.head[at + 1 :]))
    longer, equal = filled[len(names) + 1], filled[len(names)]
    # Empty last cells make a row seem shorter than it is.
    is_short = longer > equal or (longer > 0 and (widths[at + 1 :] > widths[at]).all())
    return bool(is_short and (_numbers(names).all() or not _is_data(names)))


def sample_columns(header: Header, top: Rows) -> Ints:
    """The columns of numbers, apart from those that identify or describe the gene."""
    accessions = np.flatnonzero(matches(pa.array(header.names), r"^GSM\d+$"))
    if header.format.startswith("GEO") and len(accessions):
        return accessions
    cells = top.columns(np.arange(len(header.names)))

    def count(flags: Mask) -> Ints:
        return flags.reshape(len(top), -1).sum(axis=0)

    given = count(~is_missing(cells))
    textual = 2 * count(matches(cells, NUMBER_LIKE)) < given
    headings = pa.array(map(plain_name, header.names), pa.string())
    is_sample = ~textual & ~matches(headings, f"^(?:{NAMING}|{DESCRIBING})$")
    is_sample &= (given > 0) | ~matches(headings, r"^column\d+$")
    # Numbers to the left of the names are row numbers or IDs, unless the names come last.
    starts_whole = count(matches(cells, r"^\d+(\.0)?$"))[0] > given[0] / 2
    n_before = textual.argmax() if textual.any() else int(starts_whole)
    is_sample[: max(header.n_leading, n_before if n_before < MIN_SAMPLES else 0)] = False
    is_sample[0] &= not (header.line and re.fullmatch(CORNER, headings[0].as_py()))
    return np.flatnonzero(is_sample)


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


def _is_data(row: list[str]) -> bool:
    """Samples may be named by numbers, such as hours, but then the first cell is a heading."""
    given = ~is_missing(pa.array(row[1:], pa.string()))
    return 2 * _numbers(row[1:]).sum() > given.sum() and not re.fullmatch(
        CORNER, plain_name(row[0])
    )


def _numbers(row: list[str]) -> Mask:
    return matches(pa.array(row, pa.string()), NUMBER_LIKE)


def _format(table: Table, names: list[str]) -> str:
    if "!Series_" in table.preamble:
        return "GEO series matrix"
    if "^DATASET" in table.preamble:
        return "GEO SOFT"
    if "GWEIGHT" in names:
        return "CDT" if names[0] == "GID" else "PCL"
    return "featureCounts" if names[:2] == ["Geneid", "Chr"] else "table"
