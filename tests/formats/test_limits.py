"""Past each limit comes a refusal that names it. The limits are lowered to keep the files small."""

import gzip
import io

import pytest
import xlsxwriter

from goanalysis.formats import limits, source
from goanalysis.model.errors import InputError
from goanalysis.model.ontology import MAX_DEPTH
from goanalysis.model.report import report_table
from tests.formats.reading import REPAIR, read, report, workbook, zipped

ROLES = ["ontology", "annotations", "expression", "gpi", "gene_map"]
MATRIX = "gene,a,b,c\n" + "TP53,1,2,3\n" * 9


def chain(length):
    return "".join(f"[Term]\nid: XO:{at}\nis_a: XO:{at - 1}\n" for at in range(length))


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("limit", ["UNPACKED", "ANY_PACKING"])
def test_an_archive_that_unpacks_to_too_much(monkeypatch, limit, role, pack):
    monkeypatch.setattr(source, "BLOCK", 2**16)
    monkeypatch.setattr(
        limits, "OBO" if (limit, role) == ("UNPACKED", "ontology") else limit, 2**20
    )
    with pytest.raises(InputError, match="unpacks to more than"):
        read(**{role: pack(b"!\n" * 2**21)})


@pytest.mark.parametrize("role", ROLES)
def test_an_endless_line(monkeypatch, role):
    monkeypatch.setattr(source, "BLOCK", 1000)
    monkeypatch.setattr(limits, "LINE", 1000)
    with pytest.raises(InputError, match="a line of over 1,000 characters"):
        read(**{role: "x" * 5000})


def test_an_ontology_that_is_one_deep_chain():
    assert read("TP53\tXO:9\n", ontology=chain(MAX_DEPTH)).ontology.ancestors.nnz == 5050
    with pytest.raises(InputError, match=f"limit of {MAX_DEPTH} levels"):
        read(ontology=chain(5000))


def test_a_workbook_with_one_stray_cell_far_away():
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "gene")
        sheet.write("XFD1048576", 1)
    with pytest.raises(InputError, match="spans over"):
        read(expression=output.getvalue())


@pytest.mark.parametrize(
    ("limit", "given"),
    [
        ("TERMS", {}),
        ("ONTOLOGY_LINES", {}),
        ("GENES", {}),
        ("ANNOTATIONS", {}),
        ("ANNOTATIONS", {"annotations": f"{REPAIR}\tDNA repair" + "\tTP53" * 9}),
        ("COLUMNS", {}),
        ("TABLE_ROWS", {"expression": MATRIX}),
        ("TABLE_ROWS", {"gene_map": MATRIX}),
        ("MATRIX_CELLS", {"expression": MATRIX}),
        ("JSON", {"ontology": '{"graphs": []}'}),
        ("JSON_VALUES", {"ontology": '{"graphs": [[], [], []]}'}),
        ("WORKBOOK", {"expression": workbook(a=[[1]])}),
    ],
)
def test_each_count(monkeypatch, limit, given):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match="limit"):
        read(**given)


def test_lines_past_those_that_the_report_keeps_are_still_counted(monkeypatch):
    monkeypatch.setattr(limits, "REPORTED_LINES", 2)
    data = read(f"TP53\t{REPAIR}\n" + "BAX\tGO:7777777\n" * 7)
    assert report(data, "annotations").notes[0].count == 7
    table = report_table(data.reports)
    assert table["text"][table["left_out"]].tolist() == ["BAX\tGO:7777777"] * 2 + ["and 5 more"]
