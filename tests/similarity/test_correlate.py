"""Correlation and its bins against a list of every pair."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from goanalysis.model.errors import InputError
from goanalysis.model.settings import Similarity
from goanalysis.similarity import tally
from goanalysis.similarity.correlate import coexpression_of, correlate
from goanalysis.similarity.semantics import Method
from tests.similarity.naive import Naive, annotations_of, random_annotations, with_expression

NAN = np.nan


def random_dataset(seed, *, n_genes=24, gaps=0.2, tangled=False):
    random = np.random.default_rng(seed)
    values = random.normal(size=(n_genes, 7))
    values[random.random(values.shape) < gaps] = NAN
    return with_expression(random_annotations(seed, n_genes=n_genes, tangled=tangled), values)


def every_pair(dataset, options, aspect, measure):
    values = pd.DataFrame(dataset.expression.values.T, dtype=float)
    r = (values.fillna(0) if options.missing == "zero" else values).corr(min_periods=3).to_numpy()
    naive = Naive(dataset.annotations)
    rows = [
        (a, b, r[a, b], naive.genes(a, b, aspect, measure, options.combine))
        for a, b in combinations(range(len(r)), 2)
    ]
    pairs = pd.DataFrame(rows, columns=["a", "b", "r", "score"]).dropna()
    share = (pairs["r"] + 1) / 2 if options.signed else pairs["r"].abs()
    return pairs.assign(bin=np.minimum(share * options.bins, options.bins - 1).astype(int))


def jackknife(pairs, genes):
    without = [pairs.loc[(pairs["a"] != g) & (pairs["b"] != g), "score"].mean() for g in genes]
    return np.sqrt((len(genes) - 1) * np.var(without))


@settings(max_examples=30)
@given(
    st.integers(0, 10**6),
    st.builds(
        Similarity,
        combine=st.sampled_from(["avg", "bma"]),
        bins=st.sampled_from([1, 3, 5, 7]),
        missing=st.sampled_from(["pairwise", "zero"]),
        interval=st.sampled_from(["genes", "pairs"]),
        signed=st.booleans(),
    ),
    st.sampled_from(["BP", "MF", "all"]),
    st.sampled_from(["resnik", "edge"]),
)
def test_bins_follow_the_definitions(seed, options, aspect, measure):
    dataset = random_dataset(seed, tangled=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tally, "HELD_CELLS", 1200)
        table = correlate(dataset, options, aspects=[aspect], measures=[measure]).table
    pairs = every_pair(dataset, options, aspect, measure)
    genes = np.unique(pairs[["a", "b"]])
    for at, row in table.iterrows():
        inside = pairs[pairs["bin"] == at]
        se = inside["score"].sem() if options.interval == "pairs" else jackknife(inside, genes)
        mean = inside["score"].mean()
        assert row["pairs"] == len(inside)
        assert_allclose([row["mean"], row["ci_high"]], [mean, mean + 1.96 * se], atol=1e-3)


def test_pairs_tracking_and_headline_agree_with_every_pair():
    dataset, options, method = random_dataset(3, n_genes=60), Similarity(), Method("BP", "jiang")
    result, pairs = correlate(dataset, options), every_pair(dataset, options, "BP", "jiang")

    def listed(sample):
        assert sample.complete
        return sorted(zip(sample.pairs["gene_a"], sample.pairs["gene_b"], strict=True))

    def of(chosen):
        return list(zip(pairs["a"][chosen], pairs["b"][chosen], strict=True))

    strength, score = pairs["r"].abs(), pairs["score"]
    assert listed(result.pairs_in(method, 3)) == of(pairs["bin"] == 3)
    inside, present = result.pairs_in(method, 3).pairs, ~np.isnan(dataset.expression.values)
    shared = present[inside["gene_a"]] & present[inside["gene_b"]]
    assert inside["samples"].tolist() == shared.sum(axis=1).tolist()
    odd = (strength > 0.83) & (score > score.mean())
    assert listed(result.unexplained(method, above=0.83)) == of(odd) != []
    assert result.headline.pairs == (strength > 0.9).sum()
    assert result.headline.share_close == pytest.approx((score[strength > 0.9] < 5).mean())
    row = result.tracking.set_index(["aspect", "measure"]).loc["BP", "jiang"]
    lift = (score.mean() - score[pairs["bin"] == 4].mean()) / score.std(ddof=0)
    assert_allclose(row, [-score.corr(strength), lift], atol=2e-3)


def test_a_large_bin_gives_a_uniform_sample(monkeypatch):
    monkeypatch.setattr(tally, "KEPT", 100)
    monkeypatch.setattr(tally, "HELD_CELLS", 100_000)
    result = correlate(random_dataset(0, n_genes=400, gaps=0), aspects=["BP"], measures=["lin"])
    sample = result.pairs_in(Method("BP", "lin"), 0)
    assert not sample.complete and 2000 < len(sample.pairs) < 2600  # 24 fine bins
    assert sample.pairs["score"].mean() == pytest.approx(result.table["mean"][0], abs=0.02)
    # The first of two genes drawn at random lies a third of the way along.
    assert sample.pairs["gene_a"].mean() == pytest.approx(400 / 3, abs=15)


def test_the_shuffled_level_is_what_shuffling_gives():
    annotations = annotations_of(["BP"] * 2, [], [(gene, gene % 2) for gene in range(40)], 40)
    random = np.random.default_rng(0)
    values = random.normal(size=(2, 12))[np.arange(40) % 2] + random.normal(size=(40, 12)) / 4

    def top_bin(rows):
        return correlate(with_expression(annotations, rows), measures=["lin"]).table.iloc[-1]

    real = top_bin(values)
    shuffled = np.mean([top_bin(random.permutation(values))["mean"] for _ in range(30)])
    assert real["mean"] == 1
    for rows, rising in ((values, True), (np.sort(values, axis=0), False)):
        result = correlate(with_expression(annotations, rows), measures=["lin", "jiang"])
        assert result.rising.tolist() == [rising] * 2
    assert real["shuffled"] == pytest.approx(19 / 39) == pytest.approx(shuffled, abs=0.02)


def test_a_correlation_on_an_edge_goes_to_the_upper_bin():
    annotations = annotations_of(["BP"], [], [(gene, 0) for gene in range(5)], 5)
    values = [[1, 2, 3, 4, 9, 7], [2, 1, 4, 3, NAN, NAN], [0] * 6, [0.1] * 6, [1, 5] + [NAN] * 4]
    table = correlate(with_expression(annotations, values), measures=["lin"]).table
    assert list(table["pairs"]) == [0, 0, 0, 1, 0]
    assert table["ci_low"].isna().all() and table["mean"].isna().sum() == 4


def test_a_profile_that_is_constant_where_shared_has_no_correlation():
    values = [[0.1, 0.1, 0.1, 7], [1, 2, 4, NAN], [1e6 + 1, 1e6 + 2, 1e6 + 4, NAN]]
    dataset = with_expression(random_annotations(0), values)
    r = coexpression_of(dataset, Similarity()).of_genes([1], [0, 2, 8])
    assert_allclose(r, [[NAN, 1, NAN]], atol=1e-6)


def test_whole_profiles_and_ones_with_gaps_mix():
    dataset = random_dataset(1, gaps=0.08)
    expected = pd.DataFrame(dataset.expression.values.T).corr(min_periods=3).to_numpy()
    few, every = [5, 0, 9, 2], np.arange(24)
    profiles = coexpression_of(dataset, Similarity())
    assert_allclose(profiles.of_genes(few, every), expected[few], atol=1e-5)
    assert_allclose(profiles.of_genes(every, every), expected, atol=1e-5)


def test_spearman_ranks_ties_evenly():
    values = np.random.default_rng(0).integers(5, size=(9, 20)) ** 3
    dataset = with_expression(random_annotations(0), values)
    ours = coexpression_of(dataset, Similarity(correlation="spearman")).of_genes(range(9), range(9))
    assert_allclose(ours, pd.DataFrame(values.T).corr("spearman"), atol=1e-6)


def test_other_bins_come_from_the_same_pass():
    dataset, options = random_dataset(5), Similarity(bins=12, signed=True, interval="pairs")
    regrouped = replace(correlate(dataset), settings=options)
    pd.testing.assert_frame_equal(regrouped.table, correlate(dataset, options).table)


def test_what_is_missing_is_named():
    dataset = random_dataset(0)
    with pytest.raises(InputError, match="needs an expression matrix"):
        correlate(replace(dataset, expression=None))
    with pytest.raises(InputError, match="there are 0"):
        correlate(with_expression(dataset.annotations, [[1, 1, 1]] * 3))
    with pytest.raises(InputError, match="between 1 and"):
        correlate(dataset, Similarity(bins=0))
