"""Pairs and groups against random ones, shared terms, and clustering, on planted patterns."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import false_discovery_control, fisher_exact

from goanalysis.figures import genes as figures
from goanalysis.model.settings import Similarity
from goanalysis.similarity.background import background
from goanalysis.similarity.clusters import Comparison, cluster, compare, silhouette
from goanalysis.similarity.correlate import coexpression_of
from goanalysis.similarity.enrichment import shared_terms
from goanalysis.similarity.groups import Groups, describe_groups, given_groups
from goanalysis.similarity.pair_lists import bin_against, judge
from goanalysis.similarity.semantics import Method, Semantics
from tests.similarity.naive import Naive, annotations_of, random_annotations, with_expression

GENES = np.arange(24)
PLANTED = Semantics(
    annotations_of(["BP"] * 4, [(t, 3, "is_a") for t in range(3)], [(g, g % 3) for g in GENES], 24)
)
"""Three functions of eight genes each: 84 of the 276 pairs share one."""


@pytest.mark.parametrize(("measure", "scores"), [("lin", [1, 0]), ("edge", [0, 2])])
def test_percentiles_count_ties_as_half(measure, scores):
    pairs = pd.DataFrame({"score": [*scores, np.nan]})
    judged = judge(pairs, background(PLANTED, Method("BP", measure)))
    assert_allclose(judged["percentile"], [100 * (192 + 42) / 276, 100 * 96 / 276, np.nan])
    assert judged["unrelated"].tolist() == [False, True, False]


def test_a_list_is_binned_by_its_own_score():
    own = np.array([0, 10, 20, 50, 100, np.nan, 70])
    scores = [1, 2, 6, 4, 8, 9, np.nan]
    pairs = pd.DataFrame({"a": range(7), "b": range(10, 17), "score": scores})
    table = bin_against(pairs, own, bins=2, interval="pairs")
    expected = [[0, 50, 3, 3, np.sqrt(7 / 3)], [50, 100, 2, 6, 2]]
    assert_allclose(table[["bin_low", "bin_high", "pairs", "mean", "se"]], expected)


def test_random_groups_follow_the_distribution_of_all_groups():
    meaning, method = Semantics(random_annotations(2, n_genes=14)), Method("all", "lin", "bma")
    genes = np.flatnonzero(meaning.annotated("all"))
    table = meaning.square(genes, method)
    groups = combinations(range(len(genes)), 5)
    every = [np.nanmean([table[pair] for pair in combinations(group, 2)]) for group in groups]
    drawn = background(meaning, method).group_means(5)
    assert drawn.mean() == pytest.approx(np.mean(every), rel=0.02)
    assert drawn.std() == pytest.approx(np.std(every), rel=0.1)


@pytest.mark.parametrize("measure", ["lin", "jiang"])
def test_only_the_planted_group_is_coherent(measure):
    members = {"planted": [0, 3, 6, 9, 12, 12], "mixed": [0, 1, 2, 4, 5, 99], "alone": [7]}
    rows = [(f"g{gene:03}", name) for name, genes in members.items() for gene in genes]
    given = given_groups(PLANTED, pd.DataFrame(rows, columns=["name", "group"]), "BP")
    method = Method("BP", measure)
    comparison = compare(PLANTED, None, given.genes, method)
    groups = describe_groups(PLANTED, comparison, given.rows, background(PLANTED, method))
    summary = groups.summary.set_index("group")
    assert given.left_out["name"].tolist() == ["g099"]
    assert summary["genes"].tolist() == [5, 5, 1]
    assert summary["p"]["planted"] < 0.02 and summary["p"]["mixed"] == 1
    assert summary["top_term"].dropna().to_dict() == {"planted": "GO:9000000"}
    assert np.isnan(summary["coherence"]["alone"])


def test_shared_terms_agree_with_fishers_test():
    annotations = random_annotations(4, n_genes=60)
    naive, groups = Naive(annotations), {"x": np.arange(12), "y": np.arange(8, 30)}
    table = shared_terms(Semantics(annotations), groups, universe=np.arange(50))
    expected = {}
    for name, group in groups.items():
        for term, aspect in enumerate(naive.aspect):
            counts = np.zeros((2, 2), int)
            for gene, terms in enumerate(naive.direct[:50]):
                if aspect in {naive.aspect[t] for t in terms}:
                    counts[int(gene not in group), int(term not in naive.implied(terms))] += 1
            if counts[:, 0].sum() >= 2:
                listed = counts[0, 0] >= 2
                expected[name, term] = fisher_exact(counts, "greater").pvalue if listed else 1
    p = pd.Series(expected)
    fdr = pd.Series(false_discovery_control(p), p.index)
    table = table.set_index(["group", "term"])
    assert set(p.index[p < 1]) <= set(table.index)
    assert_allclose(table["p"], p[table.index])
    assert_allclose(table["fdr"], fdr[table.index])


def test_the_weight_moves_the_clustering_from_expression_to_function():
    random = np.random.default_rng(0)
    values = random.normal(size=(2, 30))[GENES // 12] + random.normal(size=(24, 30)) / 5
    profiles = coexpression_of(with_expression(PLANTED.annotations, values), Similarity())
    comparison = compare(PLANTED, profiles, GENES, Method("BP", "lin"))

    def cut(weight, n):
        return sorted(
            sorted(rows) for rows in cluster(comparison, weight=weight).groups(n).values()
        )

    assert cut(0, 2) == GENES.reshape(2, 12).tolist()
    assert cut(1, 3) == GENES.reshape(8, 3).T.tolist()
    assert cut(0.5, 6) == sorted(GENES.reshape(2, 4, 3).transpose(0, 2, 1).reshape(6, 4).tolist())
    by_function = cluster(comparison, weight=1)
    assert by_function.silhouettes.idxmax() == 3 and by_function.silhouettes[3] == 1
    assert [labels.max() for labels in by_function.cuts.values()] == list(range(1, 24))


def test_silhouette_by_hand():
    points = np.array([0, 1, 5.0])
    distance = np.abs(np.subtract.outer(points, points))
    assert silhouette(distance, np.array([1, 1, 2])) == pytest.approx((4 / 5 + 3 / 4 + 0) / 3)


def test_a_large_map_shows_the_means_of_its_squares(monkeypatch):
    monkeypatch.setattr(figures, "MAP_CELLS", 2)
    values = np.float32([[1, 2, 4], [2, 3, np.nan], [4, np.nan, 8]])
    rows = {"a": np.array([0, 1]), "overlapping": np.array([1, 2])}
    summary = pd.DataFrame({"group": list(rows), "top_term": None})
    groups = Groups(Comparison(np.arange(3), Method(), values, None), rows, summary, summary)
    assert_allclose(figures.group_map(groups, pd.Series(list("xyz"))).data[0].z, [[2, 3], [3, 5.5]])
