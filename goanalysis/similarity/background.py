"""What similarity looks like among random genes: the yardstick for pairs and for groups."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from goanalysis.model.arrays import Floats, Progress, silent
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, Semantics

POOL = 3_000
RANDOM_PAIRS = 200_000
DRAWS = {100: 999, 400: 199, 1_000: 99, POOL: 39}
"""How many random groups are drawn, for groups of up to each size."""
TIE = 1e-5
"""Scores this close differ only by rounding."""


@dataclass(frozen=True, eq=False)
class Background:
    method: Method
    table: Floats
    """A seeded pool of annotated genes against themselves, NaN on the diagonal."""
    _nested: dict[int, Floats] = field(default_factory=dict)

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

    def group_means(self, size: int) -> Floats:
        """The mean similarity within each of some random groups of that size."""
        largest = min(limit for limit in DRAWS if limit >= min(size, POOL))
        if largest not in self._nested:
            self._nested[largest] = self._draw(min(largest, len(self.table)), DRAWS[largest])
        means = self._nested[largest][:, :size][:, -1]
        return means[~np.isnan(means)]

    def _draw(self, largest: int, draws: int) -> Floats:
        """(draws, largest). A random group's first genes are a random group of a smaller size."""
        random, means = np.random.default_rng(0), np.empty((draws, largest))
        earlier = np.tri(largest, k=-1, dtype=bool)
        for draw in range(draws):
            group = random.choice(len(self.table), largest, replace=False)
            scores = self.table.take(group[:, None] * len(self.table) + group)
            counted = earlier & ~np.isnan(scores)
            with np.errstate(invalid="ignore"):
                total = (np.fmax(scores, 0) * counted).sum(axis=1).cumsum(dtype=float)
                means[draw] = total / counted.sum(axis=1).cumsum()
        return means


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
