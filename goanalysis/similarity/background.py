"""What similarity looks like among random genes: the yardstick for pairs and for groups."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from goanalysis.model.arrays import Floats, Progress, silent
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, Semantics

POOL = 3_000
RANDOM_PAIRS = 200_000
TIE = 1e-5
"""Scores this close differ only by rounding."""


@dataclass(frozen=True, eq=False)
class Background:
    method: Method
    table: Floats
    """A seeded pool of annotated genes against themselves, NaN on the diagonal."""

    @cached_property
    def scores(self) -> Floats:
        """Of random pairs, ascending."""
        cells = self.table.ravel()
        if len(cells) > RANDOM_PAIRS:
            cells = np.random.default_rng(0).choice(cells, RANDOM_PAIRS)
        return np.sort(cells[~np.isnan(cells)])

    def percentiles(self, scores: ArrayLike) -> Floats:
        """The percentage of random pairs that are less alike, counting ties as half."""
        scores = np.asarray(scores, np.float32)
        below = sum(np.searchsorted(self.scores, scores + shift) for shift in (-TIE, TIE)) / 2
        share = np.where(np.isnan(scores), np.nan, below) / (len(self.scores) or np.nan)
        return 100 * (1 - share if MEASURES[self.method.measure].distance else share)

    def group_means(self, size: int, *, seed: int = 0) -> Floats:
        """The mean similarity within each of 999 random groups, or as few as 99 large ones."""
        random, n = np.random.default_rng(seed), len(self.table)
        means = np.empty(np.clip(10**7 // size**2, 99, 999))
        first, second = np.triu_indices(min(size, n), 1)
        for draw in range(len(means)):
            group = np.sort(random.choice(n, min(size, n), replace=False, shuffle=False))
            means[draw] = mean_defined(self.table.take((group * n)[first] + group[second]))
        return means[~np.isnan(means)]


def background(
    semantics: Semantics, method: Method, *, seed: int = 0, progress: Progress = silent
) -> Background:
    annotated = np.flatnonzero(semantics.annotated(method.aspect))
    pool = np.random.default_rng(seed).permutation(annotated)[:POOL]
    table = semantics.square(pool, method, progress=progress)
    np.fill_diagonal(table, np.nan)
    return Background(method, table)


def mean_defined(values: Floats) -> float:
    """Like `np.nanmean`, but silent when nothing is defined."""
    defined = values[~np.isnan(values)]
    return float(defined.mean()) if defined.size else np.nan
