"""Every measure and combination against its definition, on random ontologies."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from goanalysis.model.errors import InputError
from goanalysis.similarity import semantics as module
from goanalysis.similarity.combine import COMBINATIONS
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, Semantics, semantics
from tests.similarity.naive import Naive, annotations_of, random_annotations

seeded = settings(max_examples=25)


@seeded
@given(st.integers(0, 10**6), st.booleans())
def test_terms_follow_the_definitions(seed, tangled):
    annotations = random_annotations(seed, tangled=tangled, n_genes=5)
    ours, naive, terms = Semantics(annotations), Naive(annotations), [*range(16), 3]
    for measure in MEASURES:
        expected = [[naive.terms(a, b, measure) for b in terms] for a in terms]
        assert_allclose(ours.of_terms(terms, terms, measure=measure), expected, atol=1e-5)


@seeded
@given(st.integers(0, 10**6), st.booleans())
def test_genes_follow_the_definitions(seed, tangled):
    annotations = random_annotations(seed, tangled=tangled)
    naive, a, b = Naive(annotations), np.array([5, 0, 8, 5]), np.arange(9)
    methods = [Method(*each) for each in product(["BP", "MF", "all"], MEASURES, COMBINATIONS)]
    tables = dict(Semantics(annotations).tables(a, b, methods))
    for method in methods:
        how = method.aspect, method.measure, method.combine
        expected = [[naive.genes(x, y, *how) for y in b] for x in a]
        assert_allclose(tables[method], expected, atol=1e-5, err_msg=str(method))


@pytest.mark.parametrize("method", [Method("all", "lin", "bma"), Method("BP", "simgic")])
def test_block_sizes_change_nothing(method, monkeypatch):
    ours, genes = Semantics(random_annotations(1, n_genes=300, n_terms=100)), np.arange(300)
    whole = ours.of_genes(genes, genes, method)
    monkeypatch.setattr(module, "TERM_CELLS", 7000)
    monkeypatch.setattr("goanalysis.similarity.combine.BAND_CELLS", 1)
    monkeypatch.setattr(module, "STRIP_CELLS", 9000)
    square = ours.square(genes, method)
    assert_allclose(square, whole, atol=1e-5)
    assert np.array_equal(square, square.T, equal_nan=True)
    a, b = np.random.default_rng(0).integers(300, size=(2, 2000))
    assert_allclose(ours.of_pairs(a, b, method), whole[a, b], atol=1e-5)


def test_an_ontology_without_edges_compares_only_equal_terms():
    ours = Semantics(annotations_of(["HP", "HP"], [], [(0, 0), (1, 0), (2, 1)], 3))
    assert_allclose(ours.of_genes([0], [1, 2], Method("HP", "wang")), [[1, 0]])
    assert_allclose(ours.of_genes([0], [1, 2], Method("all", "edge")), [[0, np.nan]])
    with pytest.raises(InputError, match="Choose from HP, all"):
        ours.of_genes([0], [1], Method("BP"))


@pytest.mark.parametrize(
    ("evidence", "rows", "notice"),
    [
        (["IDA", "IDA", "IEA"], 2, ""),
        (["IDA", "IEA", "IEA"], 1, "only 1 of 3 genes"),
        (["IEA", "IEA", "IEP"], 2, "so it is kept"),
        (["", "", ""], 3, "no evidence codes"),
    ],
)
def test_the_evidence_filter_says_what_it_did(evidence, rows, notice):
    annotations = annotations_of(["BP"], [], [(0, 0), (1, 0), (2, 0)], 3, evidence)
    ours = semantics(annotations, exclude_evidence=["IEA", "IEP"])
    assert len(ours.annotations.rows) == rows
    assert notice in ours.notice if notice else not ours.notice


def test_a_filter_that_leaves_nothing_is_refused():
    with pytest.raises(InputError, match="leaves no annotations"):
        semantics(annotations_of(["BP"], [], [(0, 0)], 1), exclude_evidence=["IDA"])
