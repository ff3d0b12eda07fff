import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as some

from goanalysis.prediction import tiles as tiling
from goanalysis.prediction.curves import THRESHOLDS
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.scan import scan
from goanalysis.prediction.svd import decompose
from tests.builders import exact_scores, from_matrix, random_annotations


@settings(max_examples=30)
@given(some.integers(0, 999), some.integers(4, 40), some.integers(4, 40), some.integers(1, 4))
def test_counts_and_auc_match_the_dense_scores(seed, n_genes, n_terms, rank):
    annotations = random_annotations(seed, n_genes, n_terms)
    matrix = annotation_matrix(annotations)
    rank = min(rank, matrix.max_rank)
    exact, gap = exact_scores(annotations, rank)
    assume(gap > 1e-2)
    ones = annotations.propagated.toarray()
    known, unknown = exact[ones], exact[~ones & ones.any(axis=0)]
    result = scan(decompose(matrix, rank), rank, above=0.3)
    for row in result.curves.errors.itertuples():
        low, high = row.threshold - 2e-5, row.threshold + 2e-5
        assert (known <= low).sum() <= row.false_positives <= (known <= high).sum()
        assert (unknown > high).sum() <= row.false_negatives <= (unknown > low).sum()
    for threshold in (0.1, 0.4):
        novel = result.novel(threshold)
        assert (
            len(novel)
            == result.curves.counts(threshold).novel
            == len(novel.drop_duplicates(["gene", "term"]))
        )
        assert not ones[novel["gene"], novel["term"]].any()
        assert novel["score"].to_numpy() == pytest.approx(
            exact[novel["gene"], novel["term"]], abs=1e-4
        )
        assert novel["score"].is_monotonic_decreasing
    if len(unknown):
        lead = known[:, None] - unknown
        assert (lead > 0.0011).mean() - 1e-9 <= result.curves.auc <= (lead > -0.0011).mean() + 1e-9


def test_a_shortlist_gives_the_same_counts_at_every_rank_of_its_span(monkeypatch):
    monkeypatch.setattr(tiling, "TILE_CELLS", 30_000)
    factors = decompose(annotation_matrix(random_annotations(3, 700, 500, density=0.005)), 110)
    shortlist = list(tiling.tiles(factors, 10, 110))
    assert (
        sum(len(tile.cells) for tile in shortlist) < np.prod(factors.matrix.distinct.shape) * 0.75
    )
    for rank in range(10, 111, 4):
        quick, full = (scan(factors, rank, shortlist=s).curves.errors for s in (shortlist, None))
        assert (quick - full).abs().to_numpy().max() <= 2


def test_a_withheld_annotation_ranks_first():
    blocks = np.kron(np.eye(2), np.ones((4, 3)))
    blocks[1, 2] = 0
    novel = scan(decompose(annotation_matrix(from_matrix(blocks)), 2), 2).novel(0.3)
    assert novel[["gene", "term"]].to_numpy().tolist() == [[1, 2]]


def test_ties_go_to_the_lowest_threshold_and_a_full_matrix_has_no_auc():
    curves = scan(decompose(annotation_matrix(from_matrix(np.ones((3, 2)))), 1), 1).curves
    assert (curves.best_threshold, curves.auc) == (THRESHOLDS[0], None)


def test_a_score_equal_to_the_threshold_does_not_exceed_it():
    # Rank 1 of [[1, 1, 0], [1, 0, 1]] is [[1, .5, .5], [1, .5, .5]].
    curves = scan(decompose(annotation_matrix(from_matrix([[1, 1, 0], [1, 0, 1]])), 1), 1).curves
    assert (curves.counts(0.49).novel, curves.counts(0.49).suspect) == (2, 0)
    assert (curves.counts(0.5).novel, curves.counts(0.5).suspect) == (0, 2)
