"""From a table of terms against terms to one of genes against genes."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from goanalysis.model.arrays import Floats, Ints
from goanalysis.similarity.hierarchy import Hierarchy, Lineage
from goanalysis.similarity.measures import Measure, Pairs

COMBINATIONS = {
    "avg": "Mean of all term pairs",
    "max": "Best term pair",
    "bma": "Best matches, by gene",
    "bma-pooled": "Best matches, pooled",
}
BAND_CELLS = 1 << 22
"""Terms are compared in bands that stay in the processor's cache. No whole table is ever held."""
GATHERED_CELLS = 1 << 17


class TermSets:
    """Some genes' direct terms. A gene that has none gives NaN."""

    def __init__(self, direct: csr_array) -> None:
        self.terms = np.flatnonzero(np.bincount(direct.indices))
        self.holds = direct[:, self.terms].astype(np.float32)
        self.sizes = np.diff(self.holds.indptr).astype(np.float32)

    def mean(self, table: Floats) -> Floats:
        """For each gene, the mean of its terms' rows."""
        means = self.holds @ table
        means /= self.sizes[:, None]
        return means

    def best(self, table: Floats, measure: Measure) -> Floats:
        """For each gene, the best of its terms' rows."""
        better = np.minimum if measure.distance else np.maximum
        best = np.full((len(self.sizes), table.shape[1]), np.nan, np.float32)
        for genes, terms in self._by_size:
            step = max(1, GATHERED_CELLS // (len(terms) * table.shape[1]))
            for at in range(0, len(genes), step):
                rows = table.take(terms[:, at : at + step], axis=0)
                best[genes[at : at + step]] = better.reduce(rows)
        return best

    @cached_property
    def _by_size(self) -> list[tuple[Ints, Ints]]:
        """Genes with about as many terms, and a column of terms for each, padded with repeats."""
        held, sizes = self.holds, np.diff(self.holds.indptr)
        groups: list[tuple[Ints, Ints]] = []
        classes = np.where(sizes, np.log(np.maximum(sizes, 1)) // np.log(1.2), -1)
        for size_class in np.unique(classes[classes >= 0]):
            genes = np.flatnonzero(classes == size_class)
            nth = np.arange(sizes[genes].max())[:, None] % sizes[genes]
            groups.append((genes, held.indices[held.indptr[genes] + nth]))
        return groups


def combine(
    hierarchy: Hierarchy,
    ic: Floats,
    a: TermSets,
    b: TermSets,
    measures: Sequence[Measure],
    *,
    how: str,
) -> list[Floats]:
    """For each measure, b's genes against a's."""

    def towards(these: TermSets, those: TermSets) -> list[Floats]:
        """Each of those terms against each of these genes, then gathered into those genes."""
        lineage = Lineage(hierarchy, these.terms)
        shape, step = (
            (len(those.terms), len(these.sizes)),
            max(32, BAND_CELLS // len(lineage.above)),
        )
        halfway = [np.empty(shape, np.float32) for _ in measures]
        for at in range(0, len(those.terms), step):
            pairs = Pairs(lineage, those.terms[at : at + step], ic)
            for measure, half in zip(measures, halfway, strict=True):
                band = measure.table(pairs)
                half[at : at + step] = (
                    these.mean(band) if how == "avg" else these.best(band, measure)
                ).T
        if how == "max":
            return list(map(those.best, halfway, measures))
        return list(map(those.mean, halfway))

    forward = towards(a, b)
    if how in ("avg", "max"):
        return forward
    backward = forward if a is b else towards(b, a)
    share = 0.5 if how == "bma" else b.sizes[:, None] / np.add.outer(b.sizes, a.sizes)
    return [
        share * of_b + (1 - share) * transposed(of_a)
        for of_b, of_a in zip(forward, backward, strict=True)
    ]


def transposed(table: Floats) -> Floats:
    """A contiguous transpose, copied in bands that stay in the processor's cache."""
    flipped = np.empty(table.shape[::-1], table.dtype)
    for at in range(0, len(table), 128):
        flipped[:, at : at + 128] = table[at : at + 128].T
    return flipped
