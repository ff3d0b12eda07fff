"""OBO 1.2 and 1.4 as clauses: one row for each tag of each term."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats import limits
from goanalysis.formats.rows import Rows, joined, mask, matches, numbered
from goanalysis.formats.source import Source

TAGS = (
    *("id", "name", "namespace", "def", "subset", "is_a", "relationship"),
    *("alt_id", "is_obsolete", "replaced_by"),
    *("format-version", "data-version", "date", "default-namespace"),
)
IN_USE = rf"^\s*(?:\[\w+\]|(?:{'|'.join(TAGS)}):)"
LONGEST_CLAUSE = 4000
ESCAPES = {"n": " ", "t": " ", "W": " "}


def read_clauses(source: Source) -> tuple[pd.DataFrame, dict[str, str]]:
    """The clauses of [Term] stanzas (id, tag, value, line), and the header's tags.

    obonet parses the lines. Stanzas are told by their headings here, because obonet goes by blank
    lines, which mean nothing in OBO.
    """
    rows = _lines_in_use(source)
    is_heading = mask(pc.starts_with(rows.text, "["))
    stanza = np.cumsum(is_heading)
    is_term = np.r_[False, mask(pc.starts_with(rows[is_heading].text, "[Term]"))]
    wanted = ~is_heading & (is_term[stanza] | (stanza == 0))
    clauses = _parse(rows[wanted]).assign(stanza=stanza[wanted])
    header = clauses[clauses["stanza"] == 0]
    ids = clauses[(clauses["tag"] == "id") & (clauses["stanza"] > 0)].drop_duplicates("stanza")
    clauses["id"] = clauses["stanza"].map(ids.set_index("stanza")["value"]).astype("str")
    return clauses.dropna(), dict(zip(header["tag"], header["value"], strict=True))


def _lines_in_use(source: Source) -> Rows:
    blocks = []
    for block in numbered(source.text(limit=limits.OBO)):
        rows = block[matches(block.text, IN_USE)]
        text = pc.utf8_slice_codeunits(pc.ascii_trim_whitespace(rows.text), 0, LONGEST_CLAUSE)
        blocks.append(Rows(rows.lines, text))
        if sum(map(len, blocks)) > limits.ONTOLOGY_LINES:
            raise source.error(f"has over {limits.ONTOLOGY_LINES:,} clauses, which is the limit.")
    return joined(blocks)


def _parse(rows: Rows) -> pd.DataFrame:
    # Most lines repeat (is_a, namespace, subset), and each distinct one is parsed once.
    distinct = rows.text.dictionary_encode()
    text = distinct.dictionary
    tags = pc.list_element(pc.split_pattern(text, ":", max_splits=1), 0).dictionary_encode()
    # obonet leaves quoted text unparsed, and wants exactly one space before a comment.
    quoted = pc.struct_field(pc.extract_regex(text, r'^def:\s*"(?P<text>(?:[^"\\]|\\.)*)'), 0)
    plain = pc.replace_substring_regex(text.filter(quoted.is_null()), r"\s\s+|\t", " ")
    plain = pc.replace_substring_regex(plain, r"(:\d+)([!{])", r"\1 \2")
    values = pc.replace_with_mask(quoted, quoted.is_null(), _values(plain)).to_pandas()
    escaped = values.str.contains("\\", regex=False)
    values[escaped] = values[escaped].str.replace(r"\\(.)", _unescape, regex=True)
    at = distinct.indices.to_numpy()
    return pd.DataFrame(
        {"tag": tags.take(at).to_pandas(), "value": values.array.take(at), "line": rows.lines}
    )


def _values(lines: pa.StringArray) -> pa.StringArray:
    """Only a line with a comment or a modifier needs the parser."""
    from obonet.read import parse_tag_line  # Brings networkx, which a cached ontology can spare.

    marked = pc.match_substring_regex(lines, "[!{]")
    parsed = [parse_tag_line(line).value for line in lines.filter(marked).to_pylist()]
    bare = pc.replace_substring_regex(lines, "^[^:]*: ?", "", max_replacements=1)
    return pc.replace_with_mask(bare, marked, pa.array(parsed, pa.string()))


def _unescape(match: re.Match[str]) -> str:
    return ESCAPES.get(match[1], match[1])
