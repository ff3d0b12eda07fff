"""The combined ranking: its arithmetic against dense sums, and what it finds."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from benchmarks.releases import bare
from benchmarks.training import Sample, train
from goanalysis.model.arrays import holds
from goanalysis.prediction.combined import combined_ranking
from goanalysis.prediction.scoring.neighbours import nearest, nearest_holders
from goanalysis.prediction.scoring.products import rules
from goanalysis.prediction.scoring.regression import Regression
from goanalysis.prediction.validation.protocol import held_out_trial
from goanalysis.prediction.validation.results import fitted
from goanalysis.prediction.validation.table import validate, validation_table
from tests.builders import TERMS, dataset, from_matrix, gaf, random_annotations

KINASES = [f"K{n} KIN{n} {term}" for n in range(1, 6) for term in ("serine", "cycle")]
OTHERS = [f"R{n} RAD{n} {term}" for n in range(1, 6) for term in ("repair", "nucleolus")]


def rank(annotations):
    return annotations.describe(combined_ranking(fitted(annotations, 1)))


def test_rules_are_smoothed_shares():
    clues, held = (
        csr_array(np.array([[1], [1], [1], [0]])),
        csr_array(np.array([[1], [1], [0], [1]])),
    )
    assert rules(clues, held)[0, 0] == pytest.approx(2 / (3 + 2))
    assert rules(clues, held, own=1)[0, 0] == pytest.approx(1 / (2 + 2))


@given(st.integers(0, 1000))
@settings(max_examples=15)
def test_neighbours_and_witnesses_match_a_dense_search(seed):
    rng = np.random.default_rng(seed)
    profile, held = rng.random((12, 6)) * (rng.random((12, 6)) < 0.4), rng.random((12, 3)) < 0.3
    products = profile @ profile.T * (1 - np.eye(12))
    products[products < np.sort(products)[:, [-4]]] = 0
    found = nearest(csr_array(profile), 4)
    assert found.toarray() == pytest.approx(products)
    genes, terms = np.indices(held.shape).reshape(2, -1)
    votes = products[genes] * held.T[terms]
    expected = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    assert nearest_holders(found, csr_array(held), genes, terms).tolist() == expected.tolist()


def test_training_recovers_known_weights_and_they_survive_their_file(tmp_path):
    rng = np.random.default_rng(0)
    signals = pd.DataFrame(rng.normal(size=(20_000, 2)) * [1, 5], columns=["a", "b"])
    odds = 1.5 * signals["a"] - 0.1 * signals["b"] - 1
    hits = rng.logistic(size=len(odds)) < odds.to_numpy()
    model, constants = train([Sample(signals, hits, np.ones(len(hits)))], penalty=0)
    replace(model, constant=constants[0]).write(tmp_path / "weights.tsv")
    assert np.abs(Regression.read(tmp_path / "weights.tsv").log_odds(signals) - odds).mean() < 0.05


def test_reasons_name_the_greatest_gains_first():
    model = Regression(pd.DataFrame({"centre": 0, "scale": 1, "weight": [1, 2]}, ["a", "b"]), 0)
    signals = pd.DataFrame({"a": [1, 3, 0], "b": [1, 0.1, 0]})
    usual = pd.Series({"a": 0, "b": 0})
    reasons = model.reasons(signals, {"one": "a", "two": "b"}, usual=usual, otherwise="none")
    assert reasons.tolist() == ["Two; one", "One", "None"]


def test_the_gap_in_a_family_comes_first_with_its_chance_and_reason():
    best = rank(dataset(gaf(*KINASES, *OTHERS, "K6 KIN6 serine")).annotations).iloc[0]
    assert (best["symbol"], best["term_id"]) == ("KIN6", TERMS["cycle"])
    assert 0 < best["chance"] < 1
    assert "imilar genes have it" in best["reason"]
    assert "Nearest gene with it: KIN" in best["reason"]


def test_nothing_under_a_not_is_ranked():
    rows = rank(dataset(gaf(*KINASES, *OTHERS, "K6 KIN6 cycle", "K6 KIN6 kinase NOT")).annotations)
    assert not {TERMS["kinase"], TERMS["serine"]} & set(rows["term_id"][rows["symbol"] == "KIN6"])


def test_there_is_no_chance_without_evidence_codes_or_for_another_ontology():
    pairs = [row.split()[1:] for row in (*KINASES, *OTHERS, "K6 KIN6 serine")]
    table = dataset("".join(f"{gene}\t{TERMS[term]}\n" for gene, term in pairs)).annotations
    other = from_matrix([[1, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1]])
    other = replace(other, rows=other.rows.assign(evidence=pd.Categorical(["IDA"] * 6)))
    for rows in map(rank, (table, other)):
        assert len(rows) and rows["chance"].isna().all()


@given(st.integers(0, 1000), st.integers(1, 40), st.integers(1, 12))
@settings(max_examples=12)
def test_any_small_input_is_ranked_and_validated(seed, n_genes, n_terms):
    annotations = random_annotations(seed, n_genes, n_terms)
    rows = rank(annotations)
    assert rows["score"].is_monotonic_decreasing and rows["score"].between(0, 1).all()
    assert not holds(annotations.propagated, rows["gene"], rows["term"]).any()
    table = validation_table(fitted(annotations, 1), 1, annotations)
    # A release that changes nothing confirms nothing, and withdraws nothing.
    assert not table["precision"][table["protocol"].isin(["later", "withdrawn"])].any()


def test_it_beats_the_svd_on_hidden_yeast_annotations_from_a_bare_file(yeast):
    trial = held_out_trial(bare(yeast.annotations))
    table = validate(trial, fitted(trial.known, 1), 500).at()
    assert table["ci_low"]["combined"] > table["ci_high"]["svd"]
    assert table["precision"].idxmin() == "term-frequency"
