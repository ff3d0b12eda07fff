import io
import json
import re
import zipfile
from dataclasses import asdict
from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some

from goanalysis.examples import EXAMPLES
from goanalysis.formats.downloads import write_tsv, write_xlsx
from goanalysis.formats.drafts import draft, lacking
from goanalysis.formats.load import load
from goanalysis.formats.provenance import command
from goanalysis.formats.settings import read_settings, write_settings
from goanalysis.formats.source import Source
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Export, Settings
from goanalysis.workspace.review import exportable, standing
from tests.builders import MINI, dataset, gaf

CASE = MINI.parent / "25-export"
DAY = date(2024, 1, 1)
RISKY = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", '"=1+1"', "{=1+1}", "a\tb\n=c"]


def drafted(export, annotations=None, accepted=None, **options):
    annotations = dataset(annotations or (CASE / "annotations.gaf").read_text()).annotations
    accepted = pd.read_csv(CASE / "accepted.tsv", sep="\t") if accepted is None else accepted
    log = accepted.set_axis(["symbol", "term_id"], axis=1).assign(gene_id="old", verdict="accepted")
    return draft(annotations, exportable(standing(log, annotations)), export, day=DAY, **options)


def test_of_eleven_accepted_rows_the_four_that_go_allows_are_written():
    result = drafted(Export("PMID:1", "UniProt"))
    assert result.gaf() == (CASE / "expected.gaf").read_text()
    assert result.gpad() == (CASE / "expected.gpad").read_text()


def test_an_independent_parser_reads_the_drafts():
    from Bio.UniProt.GOA import gafiterator

    result = drafted(Export("pmid 1", "UniProt"), comments=["annotations: é\nUniProtKB\tforged"])
    rows = list(gafiterator(io.StringIO(result.gaf())))
    assert [(row["GO_ID"], row["Qualifier"], row["DB:Reference"]) for row in rows][::3] == [
        ("GO:0004674", ["enables"], ["PMID:1"]),
        ("GO:0000307", ["part_of"], ["PMID:1"]),
    ]
    assert len(rows) == 4
    assert result.gpad().isascii()


def test_what_a_plain_table_lacks_is_asked_for_and_never_invented():
    table, accepted = "g1\tGO:0006281\n", pd.DataFrame([["g1", "GO:0005634"]])
    assert lacking(dataset(table).annotations) == list(asdict(Export()))
    given = asdict(Export("7", "Lab", "MyDB", "taxon:4932", "protein"))
    for name in given:
        with pytest.raises(InputError, match="enter"):
            drafted(Export(**given | {name: ""}), table, accepted)
    line = drafted(Export(**given), table, accepted).gaf().splitlines()[-1]
    assert line.replace("\t", "|") == (
        "MyDB|g1|g1|located_in|GO:0005634|PMID:7|RCA||C|||protein|taxon:4932|20240101|Lab||"
    )


def test_no_text_becomes_a_formula_and_numbers_stay_numbers():
    table = pd.DataFrame({"=name": RISKY, "kind": pd.Categorical(RISKY), "score": -0.5})
    read = pd.read_csv(io.StringIO(write_tsv(table)), sep="\t")
    texts = [*read.columns, *read.iloc[:, 0], *read["kind"]]
    assert not [text for text in texts if re.match(r"\s*[=+\-@]", text)]
    assert read["score"].tolist() == [-0.5] * len(RISKY)
    book = write_xlsx({"Review": table})
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    assert pd.read_excel(io.BytesIO(book), engine="calamine")["=name"].tolist() == RISKY


def test_settings_survive_their_file():
    settings = (
        Settings()
        .changed("prediction", rank=7, threshold=0.4)
        .changed("reading", samples=("a", "b"))
    )
    assert read_settings(write_settings(settings)) == settings
    assert read_settings("{}") == Settings()


@given(
    some.sampled_from(
        [(section, name) for section, fields in asdict(Settings()).items() for name in fields]
    ),
    some.recursive(
        some.none() | some.booleans() | some.integers() | some.floats() | some.text(),
        some.lists,
        max_leaves=3,
    ),
)
def test_any_value_is_kept_or_refused(place, value):
    try:
        read = read_settings(json.dumps({place[0]: {place[1]: value}}))
    except InputError:
        return
    assert json.loads(write_settings(read))[place[0]][place[1]] == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"rank": 3}',
        '{"prediction": {"rank": "3"}}',
        '{"prediction": {"threshold": 2.0}}',
    ],
)
def test_wrong_settings_are_refused(text):
    with pytest.raises(InputError):
        read_settings(text)


def test_settings_made_in_python_are_checked_too():
    with pytest.raises(InputError, match="pearson or spearman"):
        Settings().changed("similarity", correlation="Spearman")
    with pytest.raises(InputError, match="svd or combined"):
        Settings().changed("prediction", method="SVD")
    chosen = Settings().changed("prediction", exclude_evidence="IEA")
    assert chosen.prediction.exclude_evidence == ("IEA",)


def test_the_command_names_only_files_that_the_user_has():
    files = {**EXAMPLES["yeast"], "annotations": Source.of_text(gaf("P1 A repair"), "my genes.gaf")}
    assert command("predict", load(files), None) == (
        "goanalysis predict --ontology example --annotations 'my genes.gaf' "
        "--settings settings.json"
    )
