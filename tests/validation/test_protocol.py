"""Which rows count, and the figures that come of them, against plain loops and hand sums."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goanalysis.model.errors import InputError
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.svd import decompose
from goanalysis.prediction.validation import methods
from goanalysis.prediction.validation.curves import curve, precision_at, probe_cells
from goanalysis.prediction.validation.protocol import counted_rows, held_out_trial, later_trial
from goanalysis.prediction.validation.results import Validation, fitted, precision_by_rank
from tests.builders import TERMS, dataset, gaf, random_annotations

FILLERS = [f"F{n} F{n} nucleus" for n in range(60)]


def ranked(annotations, *pairs):
    genes = [annotations.genes["symbol"].tolist().index(gene) for gene, _ in pairs]
    terms = annotations.ontology.terms.index.get_indexer([TERMS[term] for _, term in pairs])
    return pd.DataFrame({"gene": genes, "term": terms})


@pytest.fixture(scope="module")
def trial():
    """B changes its ID, C is gone, and D gains its term by IEA alone."""
    old = [f"{gene} {gene} nucleus" for gene in "ABCD"] + ["E E repair", "E E serine"]
    later = gaf("A A serine", "B2 B repair", "E E repair", *FILLERS)
    electronic = gaf("D D repair").split("\n", 1)[1].replace("IDA", "IEA")
    known = dataset(gaf(*old, *FILLERS)).annotations
    return later_trial(known, dataset(later + electronic).annotations)


def test_rows_count_by_the_rules(trial):
    rows = ranked(
        trial.known,
        ("A", "kinase"),  # a hit through its descendant
        ("A", "serine"),  # under the row above
        ("C", "repair"),  # not in the later release
        ("E", "nucleus"),  # held by nearly all genes
        ("E", "dna"),  # not new
        ("A", "cycle"),  # held by no gene
        ("B", "repair"),  # a hit, joined by symbol
        ("A", "repair"),  # a miss
    )
    counted = counted_rows(trial, rows)
    assert counted[["gene", "term"]].equals(rows.iloc[[0, 6, 7]].reset_index(drop=True))
    assert counted["hit"].tolist() == [True, True, False]
    assert counted["bits"].tolist() == pytest.approx([np.log2(65)] * 3)


def test_a_term_counts_ten_times(trial):
    rows = ranked(trial.known, *((f"F{n}", "repair") for n in range(12)), ("F11", "kinase"))
    assert counted_rows(trial, rows)["term"].value_counts().tolist() == [10, 1]


def test_outcomes_name_their_evidence_and_iea_can_be_ignored(trial):
    rows = ranked(trial.known, ("D", "dna"), ("A", "repair"), ("A", "kinase"))
    result = Validation.of(trial, {"svd": methods.Contender(rows, None)})
    assert result.outcomes("svd")["evidence"].tolist() == ["IEA", "", "IDA"]
    assert result.without_iea().outcomes("svd")["hit"].tolist() == [False, False, True]


def test_a_release_of_another_organism_is_refused(trial):
    with pytest.raises(InputError, match="shares no gene"):
        later_trial(trial.known, dataset(gaf("X X repair")).annotations)


def test_hiding_takes_a_tenth_of_the_direct_pairs_with_all_their_rows():
    annotations = random_annotations(0, 100, 40)
    doubled = replace(annotations, rows=pd.concat([annotations.rows] * 2, ignore_index=True))
    known = held_out_trial(doubled).known
    assert known.direct.nnz == annotations.direct.nnz - round(annotations.direct.nnz / 10)
    assert (known.direct > annotations.direct).nnz == 0
    assert (known.direct != held_out_trial(doubled).known.direct).nnz == 0


def test_a_short_list_is_divided_by_the_length_asked_for():
    rows = pd.DataFrame({"gene": [0, 1, 2], "hit": [True, False, True], "bits": [3.0, 5.0, 4.0]})
    table = precision_at(rows, [2, 10])
    assert table["precision"].tolist() == [0.5, 0.2]
    assert table["confirmed_bits"].tolist() == [3, 7]
    assert table["counted"].tolist() == [2, 3]


@pytest.mark.parametrize("n_genes", [1000, 100])
def test_the_interval_is_that_of_the_genes_not_of_the_rows(n_genes):
    genes = np.arange(1000) % n_genes
    row = precision_at(pd.DataFrame({"gene": genes, "hit": genes % 2 == 0}), [1000]).iloc[0]
    assert row["ci_high"] - row["ci_low"] == pytest.approx(2 * 1.96 * 0.5 / n_genes**0.5, rel=0.1)


@given(st.integers(0, 1000))
@settings(max_examples=10)
def test_curves_agree_with_counting_every_cell(seed):
    trial = held_out_trial(random_annotations(seed, 150, 60, density=0.02))
    scores = np.random.default_rng(seed).integers(20, size=trial.confirmed.shape).astype(float)
    new = np.outer(trial.judged, trial.countable) & ~trial.known.propagated.toarray()
    true, values = trial.confirmed.toarray()[new], scores[new]
    cells = probe_cells(trial, [])
    drawn = curve(cells, scores[cells["gene"], cells["term"]])
    expected = [
        (true[above].sum() / max(true.sum(), 1), true[above].mean(), above[~true].mean())
        for above in (values >= cut for cut in np.unique(values))
    ]
    assert len(drawn) >= 10
    assert all(np.isclose(point, expected).all(axis=1).any() for point in drawn.to_numpy())


def test_the_svd_on_the_human_example_matches_an_independent_scorer(human):
    trial = later_trial(human.annotations, human.later)
    rows = counted_rows(trial, methods.svd(fitted(trial.known, 500), 500).ranking)
    found = precision_at(rows, [1000]).iloc[0]
    assert found["precision"] == pytest.approx(0.123, abs=0.001)
    assert found["confirmed_bits"] == pytest.approx(820, abs=8)


def test_each_k_of_the_curve_scores_as_a_fit_of_that_rank_would(yeast):
    trial = held_out_trial(yeast.annotations)
    table = precision_by_rank(trial, fitted(trial.known, 500)).set_index("rank")
    alone = methods.svd(decompose(annotation_matrix(trial.known), 100), 100)
    expected = counted_rows(trial, alone.ranking)["hit"].mean()
    assert table["precision"][100] == pytest.approx(expected, abs=0.002)
    assert table["ci_high"][10] < table["ci_low"][500]
