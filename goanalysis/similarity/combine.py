"""From a table of terms against terms to one of genes against genes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from goanalysis.model.arrays import Floats, Ints

COMBINATIONS = {
    "avg": "Mean of all term pairs",
    "max": "Best term pair",
    "bma": "Best matches, by gene",
    "bma-pooled": "Best matches, pooled",
}
CACHED_CELLS = 1 << 18


@dataclass(frozen=True, eq=False)
class TermSets:
    """Some genes' direct terms. A gene that has none gives NaN."""

    terms: Ints
    holds: csr_array
    """(n_genes, len(terms)), float32."""

    @classmethod
    def of(cls, direct: csr_array) -> "TermSets":
        terms = np.flatnonzero(np.bincount(direct.indices))
        return cls(terms, direct[:, terms].astype(np.float32))

    @cached_property
    def sizes(self) -> Floats:
        return np.diff(self.holds.indptr).astype(np.float32)

    def total(self, table: Floats) -> Floats:
        """For each gene, the sum of its terms' rows."""
        return self.holds @ table

    def mean(self, table: Floats) -> Floats:
        means = self.total(table)
        means /= self.sizes[:, None]
        return means

    def best(self, table: Floats, better: np.ufunc) -> Floats:
        """For each gene, the best of its terms' rows. Genes with as many terms go together."""
        table = np.ascontiguousarray(table)
        best = np.full((len(self.sizes), table.shape[1]), np.nan, np.float32)
        for size in np.unique(self.sizes[self.sizes > 0]).astype(int):
            alike = np.flatnonzero(self.sizes == size)
            terms = self.holds.indices[self.holds.indptr[alike] + np.arange(size)[:, None]]
            step = max(1, CACHED_CELLS // (size * table.shape[1]))
            for at in range(0, len(alike), step):
                best[alike[at : at + step]] = better.reduce(table[terms[:, at : at + step]])
        return best


def combine(table: Floats, a: TermSets, b: TermSets, *, how: str, least: bool) -> Floats:
    """(a's terms, b's terms) to (a's genes, b's genes). The best match may be the `least`."""
    better = np.minimum if least else np.maximum
    if how == "avg":
        return b.mean(transposed(a.mean(table))).T
    best_in_a = transposed(a.best(table, better))
    if how == "max":
        return b.best(best_in_a, better).T
    best_in_b = transposed(b.best(transposed(table), better))
    if how == "bma":
        return (b.mean(best_in_a) + transposed(a.mean(best_in_b))).T / 2
    total = b.total(best_in_a) + transposed(a.total(best_in_b))
    return (total / np.add.outer(b.sizes, a.sizes)).T


def transposed(table: Floats) -> Floats:
    """A contiguous transpose, copied in bands that stay in the processor's cache."""
    flipped = np.empty(table.shape[::-1], table.dtype)
    for at in range(0, len(table), 128):
        flipped[:, at : at + 128] = table[at : at + 128].T
    return flipped
