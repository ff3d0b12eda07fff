"""Numbers as R, pandas and spreadsheets in any locale write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats.questions import Question
from goanalysis.formats.rows import mask, matches
from goanalysis.formats.table import Table
from goanalysis.model.arrays import Floats, Mask

MISSING = pa.array(
    [
        *("", "NA", "NaN", "nan", "NAN", "N/A", "n/a", "na", "null", "NULL", "None", "<NA>"),
        *("-", "--", "–", "—", ".", "?", "#N/A", "#NV", "#DIV/0!", "#NUM!", "#VALUE!"),
    ]
)
SPACING = r"[ '’\x{a0}\x{202f}]"
NUMBER_LIKE = rf"^[-+−]?(?:(?:\d|[.,]\d)(?:[\d.,]|{SPACING}\d)*(?:[eE][-+]?\d+)?|(?i:inf(inity)?))$"
PLAIN = r"^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:inf(inity)?))$"
MARKS = {".": "point", ",": "comma"}


def is_missing(cells: pa.StringArray) -> Mask:
    return mask(pc.is_in(cells, MISSING))


def to_numbers(cells: pa.StringArray, decimal: str) -> tuple[Floats, Mask]:
    """Values (NaN where missing), and which cells hold something other than a finite number."""
    cells = pc.if_else(pc.is_in(cells, MISSING), None, cells)
    try:
        values = (cells if decimal == "." else _plain(cells, decimal)).cast(pa.float32())
    except pa.ArrowInvalid:
        plain = _plain(cells, decimal)
        values = pc.if_else(pc.match_substring_regex(plain, PLAIN), plain, None).cast(pa.float32())
    values = values.to_numpy(zero_copy_only=False)
    finite = np.isfinite(values)
    return np.where(finite, values, np.float32("nan")), ~finite & mask(cells.is_valid())


def _plain(cells: pa.StringArray, decimal: str) -> pa.StringArray:
    """Without grouping marks. A mark that does not group thousands spoils the number."""
    group = rf"(?:{SPACING}|[{',' if decimal == '.' else '.'}])"
    cells = pc.replace_substring(cells, "−", "-")
    grouped = pc.match_substring_regex(
        cells, rf"^[-+]?\d{{1,3}}(?:{group}\d{{3}})+(?:[{decimal}]\d*)?$"
    )
    ungrouped = pc.replace_substring_regex(cells.filter(grouped), group, "")
    cells = pc.replace_with_mask(cells, grouped.fill_null(False), ungrouped)
    if decimal == ".":
        return cells
    return pc.replace_substring(pc.replace_substring(cells, ".", "?"), ",", ".")


def decimal_mark(table: Table, cells: pa.StringArray) -> str:
    """Told from cells that can be read in only one way. 1,500 beside 500 is put to the user."""
    cells = cells.filter(matches(cells, NUMBER_LIKE))
    either = matches(cells, r"^[-+−]?[1-9]\d{0,2}[.,]\d{3}$")
    point = matches(cells, r"^[^.]*\.[^.,]*$|,.*,[^.]*$") & ~either
    comma = matches(cells, r"^[^,]*,[^.,]*$|\..*\.[^,]*$") & ~either
    if point.any() and comma.any():
        doubt = f"both {cells.filter(point)[0]} and {cells.filter(comma)[0]}"
    elif comma.any():
        return ","
    elif point.any() or not either.any() or table.delimiter == ",":
        return "."
    else:
        example = cells.filter(either)[0].as_py()
        mark = "," if "," in example else "."
        whole = matches(cells, r"^[-+−]?[1-9]\d*$" if mark == "," else r"^[-+−]?[1-9]\d\d$")
        if not whole.any():
            return mark
        doubt = f"{example} beside {cells.filter(whole)[0]}"
    raise Question(
        f"{table.source.name} has {doubt}, which can be read in two ways. Say whether its decimal "
        "mark is a point or a comma, or save it without marks between thousands.",
        "decimal",
        {mark: f"Decimal {name}" for mark, name in MARKS.items()},
    )
