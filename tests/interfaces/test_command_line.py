import io
import json
import math
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

from goanalysis.cli import main
from tests.builders import MINI, TERMS, gaf

# Two families. Gap lacks the replication that the rest of its family has.
ROWS = [f"P{n} Dna{n} {term}" for n in range(5) for term in ("repair", "replication", "nucleus")]
ROWS += [f"Q{n} Kin{n} {term}" for n in range(4) for term in ("serine", "apoptosis")]
ROWS += ["P9 Gap repair", "P9 Gap nucleus"]
COLUMNS = ["gene_id", "symbol", "term_id", "term_name", "aspect", "score"]


@pytest.fixture
def goanalysis(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.gaf").write_text(gaf(*ROWS))

    def run(line, *, status=0):
        command, *options = line.split()
        data = [] if "--example" in line else ["--ontology", str(MINI), "--annotations", "a.gaf"]
        result = CliRunner().invoke(main, [command, *data, *options], catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


def table(result):
    return pd.read_csv(io.StringIO(result.stdout), sep="\t")


def test_inspect_prints_counts_and_keeps_the_report_apart(goanalysis):
    result = goanalysis("inspect")
    counts = json.loads(result.stdout)["annotations"]
    assert (counts["genes"], counts["pairs"], counts["negated"]) == (10, 25, 0)
    assert "25 rows kept" in result.stderr


@pytest.mark.parametrize("options", ["", "--list novel", "--method combined"])
def test_predict_finds_the_planted_gap(goanalysis, options):
    rows = table(goanalysis(f"predict --rank 2 --threshold 0.5 {options}"))
    assert list(rows)[:6] == COLUMNS
    assert rows.loc[0, ["gene_id", "term_id"]].tolist() == ["UniProtKB:P9", TERMS["replication"]]


def test_suspects_are_direct_annotations_in_order(goanalysis):
    rows = table(goanalysis("predict --list suspect --top 7"))
    assert list(rows)[:6] == COLUMNS and len(rows) == 7
    assert rows["score"].is_monotonic_decreasing
    direct = {(row.split()[1], TERMS[row.split()[2]]) for row in ROWS}
    assert set(zip(rows["symbol"], rows["term_id"], strict=True)) <= direct


def test_options_outrank_the_settings_file(goanalysis, tmp_path):
    (tmp_path / "s.json").write_text('{"prediction": {"rank": 2, "threshold": 0.9}}')
    goanalysis("predict --settings s.json --threshold 0.5 --summary out.json")
    summary = json.loads((tmp_path / "out.json").read_text())
    assert [summary[n] for n in ("rank", "threshold", "false_negatives")] == [2, 0.5, 1]


def test_similarity_of_pairs_and_of_a_list(goanalysis, tmp_path):
    (tmp_path / "pairs").write_text("Dna0\tGap\nDna0\tKin0\nDna0\tnobody\n")
    result = goanalysis("similarity --pairs pairs --aspect BP --measure resnik --combine max")
    scores = table(result)["score"]
    assert scores[0] == pytest.approx(math.log(10 / 6), abs=1e-5)
    assert scores[1] == 0 and math.isnan(scores[2])
    assert "nobody" in result.stderr
    (tmp_path / "genes").write_text("Dna0\nGap\n")
    square = table(goanalysis("similarity --genes genes --aspect CC --measure lin"))
    assert square.iloc[:, 1:].to_numpy().tolist() == [[1, 1], [1, 1]]


def test_correlate_counts_every_pair_once(goanalysis, tmp_path):
    profiles = ["Dna0\t1\t2\t3\t4", "Dna1\t2\t4\t6\t8", "Kin0\t1\t-1\t-1\t1"]
    (tmp_path / "e.tsv").write_text("\n".join(["gene\ta\tb\tc\td", *profiles]))
    rows = table(goanalysis("correlate --expression e.tsv --aspect BP --measure lin --bins 2"))
    assert rows[["bin_low", "bin_high", "pairs"]].to_numpy().tolist() == [[0, 0.5, 2], [0.5, 1, 1]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("predict --rank 0", "k must be"),
        ("predict --rank 900", "k must be from 1 to 10"),
        ("predict --threshold 3", "T must be"),
        ("predict --threshold nan", "T must be"),
        ("predict --exclude-evidence ida", "No annotations are left"),
        ("predict --annotations missing.gaf", "missing.gaf"),
        (f"predict --annotations {MINI}", "ontology"),
        ("predict --example yeast --annotations a.gaf", "either"),
        ("correlate", "--expression"),
        ("similarity --aspect BP --measure lin", "--pairs or --genes"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(goanalysis, line, cause):
    result = goanalysis(line, status=2)
    assert cause in result.stderr.splitlines()[-1]
    assert result.stdout == ""


def test_a_closed_pipe_ends_quietly():
    line = f"{sys.executable} -m goanalysis predict --example yeast --rank 5 --list novel | head -1"
    result = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert result.stdout.startswith("gene_id")
    assert "Error" not in result.stderr


def test_the_library_does_not_import_streamlit():
    code = "import sys, goanalysis, goanalysis.cli; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_question_names_the_option_that_answers_it(goanalysis, tmp_path):
    profiles = ["DNA0\t1\t2\t3\t4", "DNA1\t2\t4\t6\t9", "KIN0\t1\t0\t0\t1"]
    (tmp_path / "e.tsv").write_text("\n".join(["gene\ta\tb\tc\td", *profiles]))
    assert "Use --ignore-case." in goanalysis("inspect --expression e.tsv", status=2).stderr
    counts = json.loads(goanalysis("inspect --expression e.tsv --ignore-case --log2").stdout)
    assert counts["expression"]["matched"] == 3


def test_a_list_of_genes_may_be_a_workbook(goanalysis, tmp_path):
    pd.DataFrame({"gene": ["Dna0", "Gap"]}).to_excel(tmp_path / "genes.xlsx", index=False)
    square = table(goanalysis("similarity --genes genes.xlsx --aspect CC --measure lin"))
    assert list(square)[1:] == ["Dna0", "Gap"]


def test_rows_taken_for_comments_or_group_names_are_reported(goanalysis, tmp_path):
    (tmp_path / "a.gaf").write_text(gaf(*ROWS) + "#" + gaf("P8 New repair").splitlines()[1])
    assert "1 left out: marked as a comment (line 27)" in goanalysis("inspect").stderr
    (tmp_path / "genes").write_text("one\tDna0\tDna1\ntwo\tKin0\tKin1\n")
    result = goanalysis("similarity --genes genes --aspect BP --measure lin")
    assert "names of groups, not of genes: one, two" in result.stderr


def test_a_file_cannot_send_escape_codes_to_the_terminal(goanalysis, tmp_path):
    (tmp_path / "e.tsv").write_text("gene\ta\tb\tc\n\x1b[2Jx\t1\t2\t3\n")
    assert "names such as  [2Jx" in goanalysis("inspect --expression e.tsv").stderr
