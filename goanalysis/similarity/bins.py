"""Mean similarity in bins, with standard errors, from each gene's sums in finer bins."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.arrays import Floats, Ints

Interval = Literal["genes", "pairs"]
Z_95 = 1.96


@dataclass(frozen=True, eq=False)
class Sums:
    """Each pair counts under both of its genes."""

    counts: Floats
    """(n_genes, n_fine_bins)."""
    totals: Floats
    """(n_genes, n_fine_bins)."""
    squares: Floats
    """(n_fine_bins,), in which each pair counts once."""

    def means(self, groups: Ints, n_bins: int, *, interval: Interval) -> pd.DataFrame:
        """pairs, mean, ci_low, ci_high and se of each bin. `groups` gives each fine bin's bin."""
        gather = np.equal.outer(groups, np.arange(n_bins)).astype(np.float32)
        counts, totals = ((fine @ gather).astype(float) for fine in (self.counts, self.totals))
        used = counts.any(axis=1)
        counts, totals, n_genes = counts[used], totals[used], used.sum()
        pairs, total = counts.sum(axis=0) / 2, totals.sum(axis=0) / 2
        with np.errstate(invalid="ignore", divide="ignore"):
            mean = total / pairs
            if interval == "pairs":
                spread = np.maximum(self.squares @ gather - total * mean, 0)
                se = np.sqrt(spread / np.where(pairs > 1, pairs - 1, np.nan) / pairs)
            else:
                without = (total - totals) / np.where(pairs > counts, pairs - counts, np.nan)
                spread = ((without - without.sum(axis=0) / n_genes) ** 2).sum(axis=0)
                se = np.where(pairs, np.sqrt(spread * (n_genes - 1) / n_genes), np.nan)
        bounds = {"ci_low": mean - Z_95 * se, "ci_high": mean + Z_95 * se}
        return pd.DataFrame({"pairs": pairs.astype(int), "mean": mean, **bounds, "se": se})

    def trend(self, centres: Floats) -> tuple[float, float, float]:
        """Over all pairs: the mean, its standard deviation, and its correlation with `centres`."""
        pairs, total = (fine.sum(axis=0, dtype=float) / 2 for fine in (self.counts, self.totals))
        with np.errstate(invalid="ignore", divide="ignore"):
            n = pairs.sum()
            mean, offsets = total.sum() / n, centres - centres @ pairs / n
            variance = self.squares.sum() / n - mean**2
            # Less than this is the rounding of single precision.
            sd = np.sqrt(variance) if variance > 1e-6 * mean**2 else np.nan
            return mean, sd, offsets @ total / n / sd / np.sqrt(offsets**2 @ pairs / n)


def scatter(values: Floats, keys: Ints, size: int) -> Floats:
    """`np.bincount(keys, values, size)` in the values' own precision, and three times as fast."""
    ends = np.array([0, keys.size], keys.dtype)
    return csr_array((values.ravel(), keys.ravel(), ends), shape=(1, size)).toarray()[0]
