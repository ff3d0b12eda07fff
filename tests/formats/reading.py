"""Loading made-up files, and their results in terms that a test can spell out."""

import io
import zipfile
from pathlib import Path

import pandas as pd

from goanalysis.formats.load import load
from goanalysis.formats.source import Source
from goanalysis.model.settings import Reading
from tests.builders import MINI, TERMS, gaf

CASES = MINI.parent
REPAIR, NUCLEUS, CYCLE = TERMS["repair"], TERMS["nucleus"], TERMS["cycle"]
HUMAN = gaf(
    *("P04637 TP53 apoptosis", "P38398 BRCA1 repair", "P06493 CDK1 cycle"),
    *("P12004 PCNA repair", "Q07812 BAX apoptosis", "P49736 MCM2 replication"),
)


def source(content, name="file"):
    if isinstance(content, Path):
        return Source.of(content)
    data = content.encode() if isinstance(content, str) else content
    return Source.of_stream(io.BytesIO(data), name)


def read(annotations=HUMAN, *, ontology=MINI, cache=None, **given):
    """Files are paths, text or bytes. Other keywords are fields of `Reading`."""
    files = {"ontology": ontology, "annotations": annotations}
    files |= {
        role: given.pop(role)
        for role in ("expression", "gpi", "gene_map", "later")
        if role in given
    }
    return load(
        {role: source(file, role) for role, file in files.items()}, Reading(**given), cache=cache
    )


def pairs(data, rows=None, *, by="symbol"):
    annotations = data.annotations
    table = annotations.describe(annotations.rows if rows is None else rows)
    return set(zip(table[by], table["term_id"], strict=True))


def profiles(data, missing="pairwise"):
    """Each gene's values by its symbol, with None for a missing one."""
    found = data.expression.profiles(missing)
    table = pd.DataFrame(found.values.astype(float).round(4)).astype(object)
    symbols = data.annotations.genes["symbol"].iloc[found.genes]
    return dict(zip(symbols, table.where(table.notna(), None).to_numpy().tolist(), strict=True))


def edges(ontology):
    ids = ontology.terms.index
    return {
        (ids[child], relation, ids[parent]) for child, parent, relation in ontology.edges.values
    }


def report(data, role):
    return next(report for report in data.reports if report.role == role)


def noted(data, role, words):
    """The lines of the one note whose reason has these words."""
    (note,) = (note for note in report(data, role).notes if words in note.reason)
    return note.lines["line"].tolist()


def warnings(data, role):
    return "\n".join(report(data, role).warnings)


def zipped(data, names=("data.txt",)):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def workbook(**sheets):
    """Each sheet is a list of rows."""
    output = io.BytesIO()
    with pd.ExcelWriter(output, engine="xlsxwriter") as book:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)
    return output.getvalue()
