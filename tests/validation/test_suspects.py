"""The suspects, and the two tests of them."""

import numpy as np
import pytest

from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.validation import doubts
from goanalysis.prediction.validation.protocol import later_trial
from goanalysis.prediction.validation.results import fitted
from tests.builders import TERMS, dataset, from_matrix, gaf


def test_a_misplaced_term_is_odder_than_a_rare_one():
    ticks = np.pad(np.kron(np.eye(4), np.ones((8, 4))), ((0, 0), (0, 1)))
    ticks[0, 5] = ticks[9, 16] = 1  # a term of another block, and a term of no other gene
    annotations = from_matrix(ticks)
    rows = rank_suspects(fitted(annotations, 1))
    assert rows.loc[0, ["gene", "term"]].tolist() == [0, 5]
    assert "seldom goes with the gene's other terms" in rows["reason"][0]
    assert len(rows) == ticks.sum()


def test_planting_adds_a_hundredth_of_new_pairs_with_real_terms():
    annotations = from_matrix(np.random.default_rng(0).random((600, 200)) < 0.03)
    mixed, wrong = doubts.plant(annotations)
    assert ((mixed.direct > annotations.direct) != wrong).nnz == 0
    assert wrong.multiply(annotations.propagated).nnz == 0
    assert wrong.nnz == pytest.approx(annotations.direct.nnz / 100, rel=0.1)
    assert annotations.direct.sum(axis=0)[wrong.indices].all()


def test_a_refined_term_is_not_withdrawn_and_a_lost_gene_is_not_judged():
    known = dataset(gaf("A A kinase", "A A repair", "B B cycle")).annotations
    trial = later_trial(known, dataset(gaf("A A serine")).annotations)
    factors = fitted(known, 1)
    suspects = rank_suspects(factors)
    rows = known.describe(doubts.withdrawals(trial, suspects)).set_index("term_id")
    assert rows["hit"].to_dict() == {TERMS["kinase"]: False, TERMS["repair"]: True}
    assert doubts.withdrawn_precision(trial, factors, suspects)["precision"].tolist() == [0.5] * 4


def test_errors_planted_in_yeast_are_found_twice_as_well_as_by_a_simple_rule(yeast):
    precision = doubts.planted_precision(yeast.annotations).set_index("method")["precision"]
    assert precision["suspects"] > 2 * precision["co-occurrence"] > 2 * precision["svd"]


def test_a_genes_only_term_has_nothing_against_it():
    ticks = np.pad(np.kron(np.eye(4), np.ones((8, 4))), ((0, 1), (0, 0)))
    ticks[0, 5] = ticks[32, 9] = 1
    oddness = rank_suspects(fitted(from_matrix(ticks), 1)).set_index(["gene", "term"])["oddness"]
    assert oddness[32, 9] < oddness[0, 5] - 2
