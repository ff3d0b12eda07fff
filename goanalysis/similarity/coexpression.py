"""Correlation between expression profiles, on the samples that both genes have."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from goanalysis.model.arrays import Floats, Ints, Mask
from goanalysis.model.expression import MIN_SAMPLES, Profiles

CHUNK_CELLS = 1 << 17
CHUNK_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Coexpression:
    profiles: Profiles
    units: Floats
    """The profiles, centred and of length 1, with 0 where a value is missing."""
    present: Mask

    @property
    def genes(self) -> Ints:
        return self.profiles.genes

    def rows(self, genes: ArrayLike) -> Ints:
        """Each gene's row in the profiles, or -1."""
        return pd.Index(self.genes).get_indexer(np.asarray(genes))

    def of_genes(self, a: ArrayLike, b: ArrayLike) -> Floats:
        """Signed r, float32, of shape (len(a), len(b)).

        NaN where a gene has no profile, or the two share too few samples, or one is constant
        on those that they share.
        """
        if np.size(a) < np.size(b):
            # Only the first side is taken in chunks.
            return self.of_genes(b, a).T
        a, b = self.rows(a), self.rows(b)
        if not len(self.genes):
            return np.full((len(a), len(b)), np.nan, np.float32)
        whole_a, whole_b = self._whole[a], self._whole[b]
        table = self.units[a] @ self.units[b].T
        # That is right unless one of the two has gaps, and those pairs take ten times the work.
        table[~whole_a] = self._on_shared_samples(a[~whole_a], b)
        table[np.ix_(whole_a, ~whole_b)] = self._on_shared_samples(a[whole_a], b[~whole_b])
        table[a < 0] = table[:, b < 0] = np.nan
        return np.clip(table, -1, 1, out=table)

    def shared_samples(self, a: ArrayLike, b: ArrayLike) -> Ints:
        """How many samples a[i] and b[i] both have. Both must have a profile."""
        both = self._present_bits[self.rows(a)] & self._present_bits[self.rows(b)]
        return np.bitwise_count(both).sum(axis=1, dtype=int)

    @cached_property
    def _whole(self) -> Mask:
        return np.asarray(self.present.all(axis=1))

    @cached_property
    def _present_bits(self) -> Ints:
        return np.packbits(self.present, axis=1)

    def _on_shared_samples(self, a: Ints, b: Ints) -> Floats:
        table = np.empty((len(a), len(b)), np.float32)
        if table.size:
            of_b, step = self._moments(b), np.clip(CHUNK_CELLS // len(b), 128, CHUNK_ROWS)
            for at in range(0, len(a), step):
                table[at : at + step] = _pairwise(self._moments(a[at : at + step]), of_b)
        return table

    def _moments(self, rows: Ints) -> tuple[Floats, Floats, Floats]:
        # Double precision, since the variance on shared samples is a difference of sums.
        units = self.units[rows].astype(float)
        return self.present[rows].astype(float), units, units**2


def coexpression(
    profiles: Profiles, *, correlation: Literal["pearson", "spearman"] = "pearson"
) -> Coexpression:
    """For Spearman, each profile is ranked once, over all the values that it has."""
    units = np.empty(profiles.values.shape, np.float32)
    for at in range(0, len(units), CHUNK_ROWS):
        values = pd.DataFrame(profiles.values[at : at + CHUNK_ROWS], dtype=float)
        if correlation == "spearman":
            values = values.rank(axis=1)
        centred = values.sub(values.mean(axis=1), axis=0).fillna(0).to_numpy()
        units[at : at + CHUNK_ROWS] = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return Coexpression(profiles, units, ~np.isnan(profiles.values))


def _pairwise(a: tuple[Floats, Floats, Floats], b: tuple[Floats, Floats, Floats]) -> Floats:
    (has_x, x, xx), (has_y, y, yy) = a, b
    n, sum_x, sum_y = has_x @ has_y.T, x @ has_y.T, has_x @ y.T
    squares_x, squares_y = n * (xx @ has_y.T), n * (has_x @ yy.T)
    spread_x, spread_y = squares_x - sum_x**2, squares_y - sum_y**2
    defined = (n >= MIN_SAMPLES) & (spread_x > 1e-12 * squares_x) & (spread_y > 1e-12 * squares_y)
    return (n * (x @ y.T) - sum_x * sum_y) / np.sqrt(np.where(defined, spread_x * spread_y, np.nan))
