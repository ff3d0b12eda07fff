import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from goanalysis.formats.load import load
from goanalysis.model.errors import InputError
from goanalysis.workspace.database import StoreError
from goanalysis.workspace.decisions import DecisionLog
from goanalysis.workspace.home import bytes_in, workspace_folder
from goanalysis.workspace.review import standing
from goanalysis.workspace.store import Workspace
from tests.builders import gaf
from tests.workspace.conftest import pairs, upload

ROWS = ["P1 A cycle", "P2 B repair", "P3 C nucleus"]
EXPRESSION = "gene\ts1\ts2\ts3\nA\t1\t2\t4\nB\t3\t1\t2\n"
VERSION_1 = Path(__file__).parent / "version-1"


def test_an_unused_workspace_offers_the_examples_and_leaves_no_trace(workspace, home):
    assert list(workspace.studies()) == ["yeast", "human"]
    assert not home.exists()


def test_files_and_settings_come_back(workspace):
    study = upload(workspace, gaf(*ROWS), expression=EXPRESSION)
    study = replace(study, settings=study.settings.changed("prediction", rank=2, threshold=0.4))
    workspace.save(study)
    assert next(iter(Workspace(workspace.folder).studies().values())) == study


def test_a_newer_release_joins_its_study_and_replaces_the_file(workspace):
    first = upload(workspace, gaf(*ROWS), expression=EXPRESSION)
    workspace.save(workspace.studies()["human"])
    newer = upload(workspace, gaf("Q1 A cycle", "Q2 B repair", "Q2 B kinase"))
    assert (newer.id, newer.uploads["expression"]) == (first.id, first.uploads["expression"])
    assert not first.uploads["annotations"].path.exists()


@pytest.mark.parametrize(
    ("other", "apart"),
    [
        (gaf("M1 A cycle", "M2 B repair", "M3 C nucleus", taxon=10090), False),
        (gaf("P1 A kinase", "P2 B apoptosis", "P3 C kinase"), False),
        (gaf(*ROWS), True),
    ],
    ids=["orthologues", "same names, other content", "on request"],
)
def test_other_annotations_start_their_own_study(workspace, other, apart):
    first, second = upload(workspace, gaf(*ROWS)), upload(workspace, other, apart=apart)
    assert set(workspace.studies()) == {first.id, second.id, "yeast", "human"}
    assert first.id != second.id
    assert first.uploads["annotations"].path.exists()


def test_a_wrong_file_changes_nothing(workspace):
    upload(workspace, gaf(*ROWS))
    before = workspace.studies()
    with pytest.raises(InputError):
        upload(workspace, ontology="<!DOCTYPE html><html></html>")
    assert workspace.studies() == before


def test_deleting_leaves_no_file_decision_or_cache(workspace):
    kept, study = upload(workspace, gaf("Z1 Z kinase")), upload(workspace, gaf(*ROWS))
    DecisionLog(workspace, study.id).decide(pairs("P1 A repair"), "accepted", "a secret")
    assert bytes_in(workspace.folder / "cache")
    workspace.delete_study(study)
    left = b"".join(path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file())
    assert b"a secret" not in left
    assert b"P2" not in left
    assert load(kept.files).annotations.direct.nnz == 1
    workspace.delete()
    assert not workspace.folder.exists()


def test_visitors_have_a_quota_each_and_together(monkeypatch, workspace):
    monkeypatch.setenv("GOANALYSIS_QUOTA_MB", "1")
    monkeypatch.setenv("GOANALYSIS_TOTAL_QUOTA_MB", "1.5")
    one, other = (Workspace(workspace_folder(token)) for token in ("one", "other"))
    one.add_file("a", b"a" * 900_000)
    with pytest.raises(StoreError, match="your workspace may hold 1 MB"):
        one.add_file("b", b"b" * 200_000)
    with pytest.raises(StoreError, match="this server may hold 1.5 MB"):
        other.add_file("c", b"c" * 900_000)
    assert workspace.add_file("owner", b"d" * 3_000_000).path.exists()


def test_a_file_name_is_never_a_path(workspace):
    assert workspace.add_file("../../outside", b"text").path.parent == workspace.folder / "files"


def test_version_1_opens_whole(workspace):
    """The folder was written by release 0.1.0. Never write it again."""
    shutil.copytree(VERSION_1 / "workspace", workspace.folder)
    study = next(iter(workspace.studies().values()))
    data, log = load(study.files, study.settings.reading), DecisionLog(workspace, study.id)
    assert (data.annotations.direct.nnz, data.expression.n_matched) == (3, 2)
    assert (study.settings.prediction.rank, study.settings.export.assigned_by) == (2, "MyLab")
    expected = [["A", "accepted", "seen in a paper"], ["B", "disputed", ""]]
    assert (
        standing(log.read(), data.annotations)[["symbol", "verdict", "note"]].to_numpy().tolist()
        == expected
    )
    assert upload(workspace, gaf(*ROWS, "P4 D cycle")).id == study.id
    empty = DecisionLog(workspace, "empty")
    empty.restore((VERSION_1 / "decisions.json").read_bytes(), data.annotations)
    assert empty.read()[["symbol", "verdict", "note"]].to_numpy().tolist() == expected


def test_a_later_schema_is_refused_untouched(workspace):
    upload(workspace, gaf(*ROWS))
    with closing(sqlite3.connect(workspace.folder / "workspace.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer goanalysis"):
        workspace.studies()


def test_a_new_release_keeps_the_chosen_organism_and_the_later_release(workspace):
    human = gaf(*(f"P{n} A{n} repair" for n in range(6)))
    mouse = gaf("M1 Mouse cycle", taxon=10090)
    first = upload(workspace, human + mouse, later=human)
    workspace.save(replace(first, settings=first.settings.changed("reading", taxon="9606")))
    second = upload(workspace, human + gaf("P7 A7 cycle") + mouse)
    assert (second.id, second.settings.reading.taxon) == (first.id, "9606")
    assert second.uploads["later"].path.exists()


def test_an_older_release_replaces_nothing(workspace):
    text = gaf(*(f"P{n} A{n} repair" for n in range(6)))
    newer = upload(workspace, text)
    older = upload(workspace, text.replace("20240101", "20100101"))
    assert older.id != newer.id
    assert workspace.studies()[newer.id].uploads["annotations"].path.read_text() == text
