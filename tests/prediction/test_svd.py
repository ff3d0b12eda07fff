import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as some

from goanalysis.model.errors import InputError
from goanalysis.prediction.lanczos import leading_eigenvectors
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.stored import stored_factors
from goanalysis.prediction.svd import decompose
from tests.builders import exact_scores, from_matrix, random_annotations


def scores_of(annotations, rank):
    factors = decompose(annotation_matrix(annotations), rank)
    genes, terms = map(np.arange, annotations.direct.shape)
    return factors.of_genes(genes, rank) @ factors.of_terms(terms, rank).T


@settings(max_examples=30)
@given(some.integers(0, 999), some.integers(1, 30), some.integers(1, 30), some.integers(1, 30))
def test_small_matrices_match_a_dense_svd(seed, n_genes, n_terms, rank):
    annotations = random_annotations(seed, n_genes, n_terms)
    rank = min(rank, annotation_matrix(annotations).max_rank)
    exact, gap = exact_scores(annotations, rank)
    assume(gap > 1e-3)
    assert np.abs(scores_of(annotations, rank) - exact).max() < 1e-4


@pytest.mark.parametrize("shape", [(2400, 1000), (1700, 1900)])
@pytest.mark.parametrize("rank", [1, 30, 120])
def test_lanczos_matches_a_dense_svd(shape, rank):
    annotations = random_annotations(1, *shape, density=0.005)
    assert min(annotation_matrix(annotations).distinct.shape) > 900
    assert np.abs(scores_of(annotations, rank) - exact_scores(annotations, rank)[0]).max() < 1e-3


@pytest.mark.parametrize(
    "spectrum",
    [
        np.r_[np.arange(20.0, 0, -1), np.zeros(1480)],
        np.r_[np.full(40, 9.0), np.linspace(5, 1, 1460)],
        np.ones(1500),
    ],
    ids=["rank-deficient", "more copies than a block", "identity"],
)
def test_awkward_spectra(spectrum):
    values, vectors = leading_eigenvectors(
        lambda block: (spectrum[:, None] * block).astype("f"), 1500, 50
    )
    assert values == pytest.approx(spectrum[:50], abs=1e-3)
    assert np.abs(vectors.T @ vectors - np.eye(50)).max() < 1e-4


def test_a_rank_above_the_true_one_copies_the_matrix():
    blocks = np.kron(np.eye(2), np.ones((4, 3)))
    assert scores_of(from_matrix(blocks), 6)[:, :6] == pytest.approx(blocks, abs=1e-5)


def test_runs_agree_and_the_cache_returns_them(tmp_path):
    matrix = annotation_matrix(random_annotations(2, 1500, 1000, density=0.005))
    first, again = stored_factors(matrix, 20, cache=tmp_path), decompose(matrix, 20)
    reopened = stored_factors(matrix, 20, cache=tmp_path, progress=pytest.fail)
    assert np.array_equal(first.gene_groups, again.gene_groups)
    assert np.array_equal(first.term_groups, reopened.term_groups)


def test_impossible_requests_are_input_errors():
    annotations = from_matrix(np.eye(3))
    with pytest.raises(InputError, match="from 1 to 3"):
        decompose(annotation_matrix(annotations), 4)
    with pytest.raises(InputError, match="No annotations are left"):
        annotation_matrix(annotations.excluding([""]))
