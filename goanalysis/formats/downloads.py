"""Tables for people to take away, in which no name from a file can act as a formula."""

import io
from collections.abc import Mapping

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_numeric_dtype

from goanalysis.model.errors import InputError

XLSX_ROWS = 2**20 - 1


def write_tsv(table: pd.DataFrame, *, header: bool = True) -> str:
    """Text that a spreadsheet would evaluate gets an apostrophe in front."""
    tab = pa.scalar("\t", pa.large_string())
    names = ["\t".join(_cells(table.columns.to_series()).to_pylist())] if header else []
    rows = pc.binary_join_element_wise(*(_cells(column) for _, column in table.items()), tab)
    return "\n".join([*names, *rows.to_pylist(), ""])


def write_xlsx(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """Every text is stored as text, so that it stays whole and no gene name becomes a date."""
    output = io.BytesIO()
    options = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
    with pd.ExcelWriter(output, engine="xlsxwriter", engine_kwargs=options) as book:
        for name, table in sheets.items():
            if len(table) > XLSX_ROWS:
                raise InputError(f"A sheet holds {XLSX_ROWS:,} rows. Download TSV instead.")
            sheet = book.book.add_worksheet(name)
            # XlsxWriter reads "{=...}" as a formula whatever the options say.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            table.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            sheet.autofit(400)
    return output.getvalue()


def _cells(column: pd.Series) -> pa.Array:
    if not is_numeric_dtype(column):
        codes, texts = pd.factorize(column.astype("str"))
        texts = texts.str.replace(r"[\t\r\n]+", " ", regex=True)
        texts = texts.str.replace(r"^(\s*[=+\-@])", r"'\1", regex=True)
        quoted = '"' + texts.str.replace('"', '""') + '"'
        texts = texts.where(~texts.str.contains('"', regex=False), quoted)
        column = texts.array.take(codes, allow_fill=True)
    return pa.array(column, from_pandas=True).cast(pa.large_string()).fill_null("")
