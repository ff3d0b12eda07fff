"""Workbooks and ZIP archives, opened down to the one text file that they hold."""

import re
import tempfile
import zipfile
from operator import itemgetter
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum

from goanalysis.formats import limits
from goanalysis.formats.source import BLOCK, Source
from goanalysis.model.errors import InputError
from goanalysis.model.report import some

ZIP, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb" r=.([A-Z]*)(\d+)[^<>]*(?<!/)>")


def unwrap(source: Source) -> Source:
    """Any other file is returned as it is."""
    start = source.start()
    if start.startswith(OLD_WORKBOOK):
        raise source.error("is an old or password-protected Office file. Save it as xlsx or CSV.")
    if not start.startswith(ZIP):
        return source
    try:
        with zipfile.ZipFile(source.path) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not re.search(r"(^|/)(__MACOSX|\.)", member.filename)
            ]
            if "xl/workbook.xml" in archive.namelist():
                _check_workbook(source, archive)
                return _largest_sheet(source)
            if len(members) != 1:
                names = some(member.filename for member in members)
                raise source.error(
                    f"is an archive of {len(members)} files ({names}). Unpack it and choose one."
                )
            source.check_size(members[0].file_size, limits.UNPACKED)
            with archive.open(members[0]) as stream:
                return Source.of_stream(stream, source.name)
    except InputError:
        raise
    except Exception as error:  # zipfile and calamine report damage by a dozen error classes.
        raise source.error("is incomplete, damaged or encrypted. Save it again.") from error


def _check_workbook(source: Source, archive: zipfile.ZipFile) -> None:
    """A sheet is held whole, out to its furthest cell, however few cells are filled."""
    source.check_size(sum(member.file_size for member in archive.infolist()), limits.WORKBOOK)
    for name in filter(re.compile(r"xl/.*sheet.*\.xml$").match, archive.namelist()):
        columns, rows = {b"A"}, {b"1"}
        with archive.open(name) as sheet:
            while block := sheet.read(BLOCK):
                cells = FILLED_CELL.findall(block)
                columns.update(map(itemgetter(0), cells))
                rows.update(map(itemgetter(1), cells))
        last = max(columns, key=lambda letters: (len(letters), letters))
        n_columns = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(last)))
        if max(map(int, rows)) * n_columns > limits.SHEET_CELLS:
            raise source.error(
                f"has a sheet that spans over {limits.SHEET_CELLS:,} cells, which is the limit. "
                "Delete stray cells outside the table, or save it as CSV."
            )


def _largest_sheet(source: Source) -> Source:
    with source.path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    which = sheet.name + f", the largest of {len(names)}" * (len(names) > 1)
    with tempfile.TemporaryFile() as text:
        for row in sheet.iter_rows() if sheet.height else ():
            source.check_size(text.tell(), limits.UNPACKED)
            text.write(("\t".join(map(_cell_text, row)) + "\n").encode())
        text.seek(0)
        return Source.of_stream(text, source.name, sheet=which)


def _cell_text(cell: Any) -> str:
    """Whole numbers may be gene IDs, and must not gain a `.0`."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())
