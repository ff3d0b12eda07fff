import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from goanalysis.model.errors import InputError
from goanalysis.workspace.database import StoreError
from goanalysis.workspace.decisions import DecisionLog
from goanalysis.workspace.review import as_recorded, exportable, standing
from tests.builders import TERMS, dataset, gaf
from tests.workspace.conftest import pairs


@pytest.fixture(scope="module")
def old():
    return dataset(gaf("P1 A cycle", "P2 B cycle", "P3 C cycle")).annotations


def verdicts(log, annotations):
    return standing(log.read(), annotations)[["symbol", "verdict"]].to_numpy().tolist()


def test_the_latest_decision_counts_and_undo_brings_back_the_one_before(log, old):
    assert verdicts(log, old) == []
    log.decide(pairs("P1 A repair"), "deferred")
    log.decide(pairs("P1 A repair", "P2 B repair"), "accepted", "a note")
    assert verdicts(log, old) == [["A", "accepted"], ["B", "accepted"]]
    log.undo(log.last_batch()[0])
    assert verdicts(log, old) == [["A", "deferred"]]
    assert DecisionLog(log.workspace, "another").read().empty


def test_decisions_meet_a_newer_release(log):
    log.decide(
        pairs(
            "P1 A dna",
            "P2 B repair",
            "P3 C repair",
            "P4 D repair",
            "P5 E repair",
            "P3 C GO:0007067",
            "P3 C GO:0006918",
        ),
        "accepted",
    )
    log.decide(pairs("P1 A cycle"), "disputed")
    newer = gaf(
        "P1 A repair", "P2 B cycle", "P2 B dna NOT", "Q3 C nucleus", "Q5 E cycle", "Q6 E cycle"
    )
    decided = standing(log.read(), dataset(newer).annotations)
    lost = "the gene is not in these annotations"
    assert decided["status"].tolist() == [
        "since annotated",
        "negated by a NOT",
        "",
        lost,
        lost,
        "",
        "the term is obsolete or unknown",
        "since withdrawn",
    ]
    assert exportable(decided)[["gene_id", "term_id"]].to_numpy().tolist() == [
        ["UniProtKB:Q3", TERMS["repair"]],
        ["UniProtKB:Q3", TERMS["cycle"]],
    ]
    assert decided["gene_id"][3] == "UniProtKB:P4"


def test_a_file_restores_decisions_but_overrides_no_later_one(log, old):
    log.decide(pairs("P1 A repair", "P2 B repair"), "accepted", "naïve\tnote\n=1")
    saved = log.write_file(old).encode()
    elsewhere = DecisionLog(log.workspace, "elsewhere")
    elsewhere.decide(pairs("P2 B repair"), "rejected")
    assert elsewhere.restore(saved, old) == (1, 1)
    assert elsewhere.restore(saved, old) == (0, 2)
    assert verdicts(elsewhere, old) == [["B", "rejected"], ["A", "accepted"]]
    assert elsewhere.read()["note"].iloc[-1] == "naïve\tnote\n=1"
    with pytest.raises(InputError, match="another data set"):
        elsewhere.restore(saved, dataset(gaf("M1 A cycle", "M2 B cycle", taxon=10090)).annotations)


@pytest.mark.parametrize(
    "change",
    [
        {"decisions": 1},
        {"decisions": [{}]},
        {"fingerprint": {"pairs": []}},
        {"fingerprint": 3},
        {"goanalysis_decisions": 2},
    ],
)
def test_a_damaged_file_restores_nothing(log, old, change):
    log.decide(pairs("P1 A repair"), "accepted")
    damaged, other = (
        json.dumps(json.loads(log.write_file(old)) | change),
        DecisionLog(log.workspace, "other"),
    )
    with pytest.raises(InputError):
        other.restore(damaged.encode(), old)
    assert other.read().empty


def test_two_tabs_at_once_lose_nothing(log):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: log.decide(pairs(f"P{n} G{n} repair"), "accepted"), range(40)))
    assert log.read()["gene_id"].nunique() == 40


WRITER = """
from tests.workspace.conftest import *
log = DecisionLog(Workspace(workspace_folder(None)), "study")
rows = pairs(*(f"P{n} G{n} repair" for n in range(2000)))
for number in range(500):
    log.decide(rows, "accepted", str(number))
    print(number, flush=True)
"""


def test_a_kill_in_mid_write_keeps_what_was_confirmed_and_no_half_batch(log, pytestconfig):
    journal = log.workspace.folder / "workspace.sqlite-journal"
    with subprocess.Popen(
        [sys.executable, "-c", WRITER], stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath
    ) as writer:
        confirmed = [writer.stdout.readline() for _ in range(3)]
        while not journal.exists():
            assert writer.poll() is None
        writer.kill()
        confirmed += writer.stdout.readlines()
    sizes = log.read()["note"].value_counts()
    assert set(sizes) == {2000}
    assert {number.strip() for number in confirmed} <= set(sizes.index)


def test_a_full_disk_is_said_and_loses_nothing(log, old):
    log.decide(pairs("P1 A repair"), "accepted")
    resource = pytest.importorskip("resource")
    limits, handler = (
        resource.getrlimit(resource.RLIMIT_FSIZE),
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, limits[1]))
    try:
        with pytest.raises(StoreError, match="Not saved"):
            log.decide(pairs("P2 B repair"), "accepted", "x" * 100_000)
        with pytest.raises(StoreError, match="Not saved"):
            log.workspace.add_file("large", b"x" * 100_000)
        assert verdicts(log, old) == [["A", "accepted"]]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert not list(log.workspace.folder.glob("files/*"))


def test_a_decision_never_passes_to_another_gene_that_shared_its_symbol(log):
    before = dataset(gaf("P1 S repair", "P2 S repair")).annotations
    log.decide(as_recorded(pairs("P1 S nucleus"), before), "rejected")
    log.decide(as_recorded(pairs("P2 S nucleus"), before), "accepted")
    decided = standing(log.read(), dataset(gaf("P1 S repair")).annotations)
    assert decided[["gene_id", "verdict", "status"]].to_numpy().tolist() == [
        ["UniProtKB:P1", "rejected", ""],
        ["UniProtKB:P2", "accepted", "the gene is not in these annotations"],
    ]


def test_rows_decided_together_keep_their_notes_unless_given_one(log):
    both = pairs("P1 A nucleus", "P2 B nucleus").assign(note=["first", "second"])
    log.decide(both, "deferred")
    log.decide(both, "accepted", "all")
    assert log.read()["note"].tolist() == ["first", "second", "all", "all"]


def test_an_evidence_filter_withdraws_nothing(log):
    annotations = dataset(gaf("P1 A repair")).annotations
    log.decide(pairs("P1 A repair"), "disputed")
    assert standing(log.read(), annotations.excluding("ida"), annotations)["status"][0] == ""
    assert standing(log.read(), annotations.excluding("ida"))["status"][0] == "since withdrawn"
