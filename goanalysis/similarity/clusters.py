"""Hierarchical clustering on a distance that mixes expression with semantic similarity."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, Ints, Progress, incidence, silent
from goanalysis.model.errors import InputError
from goanalysis.similarity.background import mean_defined
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import STRIP_CELLS, Method, Semantics

MAX_GENES = 2_000
MAX_CLUSTERS = 40
PARTNERS = 3


@dataclass(frozen=True, eq=False)
class Comparison:
    """Some genes against themselves."""

    genes: Ints
    method: Method
    similarity: Floats
    correlation: Floats | None

    @property
    def semantic_distance(self) -> Floats:
        """A distance as it is, and a similarity as its shortfall from the greatest one here."""
        if MEASURES[self.method.measure].distance:
            return _as_distance(self.similarity)
        return _as_distance(np.fmax.reduce(self.similarity, axis=None) - self.similarity)


@dataclass(frozen=True, eq=False)
class Tree:
    order: Ints
    """Rows of the comparison, from the first leaf to the last."""
    cuts: dict[int, Ints]
    """For each number of clusters, each row's cluster, numbered from 1 along the leaves."""
    silhouettes: pd.Series
    """Of each cut, on the semantic distance."""

    def groups(self, n: int) -> dict[str, Ints]:
        labels = self.cuts[n][self.order]
        return {f"Cluster {label}": self.order[labels == label] for label in range(1, n + 1)}

    def ordered(self, groups: Mapping[str, Ints]) -> dict[str, Ints]:
        """Other groups of rows, each in the order of the leaves."""
        return {name: self.order[np.isin(self.order, rows)] for name, rows in groups.items()}


def compare(
    semantics: Semantics, coexpression: Coexpression | None, genes: Ints, method: Method
) -> Comparison:
    if not 2 <= len(genes) <= MAX_GENES:
        raise InputError(
            f"Groups need between 2 and {MAX_GENES:,} genes that can be compared, "
            f"and there are {len(genes):,}."
        )
    correlation = coexpression.of_genes(genes, genes) if coexpression else None
    return Comparison(genes, method, semantics.square(genes, method), correlation)


def most_coexpressed(coexpression: Coexpression, *, progress: Progress = silent) -> Ints:
    """The genes, by falling correlation with their third-closest partner."""
    genes = coexpression.genes
    reach, step = np.zeros(len(genes)), max(1, STRIP_CELLS // max(1, len(genes)))
    place = min(PARTNERS + 1, len(genes))
    for at in range(0, len(genes), step):
        r = np.fmax(coexpression.of_genes(genes[at : at + step], genes), -1)
        reach[at : at + step] = np.partition(r, -place)[:, -place]
        progress(at / len(genes))
    return genes[np.argsort(-reach, kind="stable")]


def cluster(comparison: Comparison, *, weight: float) -> Tree:
    """Ward's linkage on `weight` of semantic distance and the rest of 1 - r.

    Each distance is divided by its standard deviation, so that a half and half mix is even.
    """
    from scipy.cluster import hierarchy  # Only this page needs it.

    semantic = comparison.semantic_distance
    upper = np.triu_indices(len(semantic), 1)
    parts = [(1.0, semantic[upper])]
    if comparison.correlation is not None:
        parts = [
            (weight, semantic[upper]),
            (1 - weight, _as_distance(1 - comparison.correlation)[upper]),
        ]
    mixed = sum(share * distance / (distance.std() or 1) for share, distance in parts)
    merges = hierarchy.linkage(np.sqrt(mixed), "ward")
    order = hierarchy.leaves_list(merges)
    # Ranks as heights, so that ties cannot make a cut skip a number of clusters.
    merges[:, 2] = np.arange(len(merges))
    cuts = {}
    for n in range(1, min(MAX_CLUSTERS, len(order) - 1) + 1):
        along = pd.factorize(hierarchy.fcluster(merges, len(order) - n - 1, "distance")[order])[0]
        cuts[n] = along[np.argsort(order)] + 1
    silhouettes = {n: silhouette(semantic, labels) for n, labels in cuts.items() if n > 1}
    return Tree(order, cuts, pd.Series(silhouettes, dtype=float))


def silhouette(distance: Floats, labels: Ints) -> float:
    """Rousseeuw's mean silhouette, in which a gene alone in its cluster counts as 0."""
    labels = np.unique(labels, return_inverse=True)[1]
    rows, sizes = np.arange(len(labels)), np.bincount(labels)
    sums = incidence(labels, rows, (len(sizes), len(rows))) @ distance
    inside = sums[labels, rows] / np.maximum(sizes[labels] - 1, 1)
    sums[labels, rows] = np.inf
    outside = (sums / sizes[:, None]).min(axis=0)
    widths = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-12)
    return float(np.where(sizes[labels] > 1, widths, 0).mean())


def _as_distance(table: Floats) -> Floats:
    """For clustering only, an undefined pair is taken to be as far apart as the average one."""
    distance = np.where(np.isnan(table), np.nan_to_num(mean_defined(table)), table)
    np.fill_diagonal(distance, 0)
    return distance
