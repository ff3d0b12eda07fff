"""The gene by term matrix GF of Khatri 2005, with its repeated rows and columns kept once."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Ints
from goanalysis.model.errors import InputError
from goanalysis.model.settings import MAX_RANK

PAPER_RANK = 500


@dataclass(frozen=True, eq=False)
class Twins:
    """Genes (or terms) grouped by equal rows (or columns), which get equal scores at every rank."""

    group: Ints
    """For each gene or term of the model, its group; -1 if it is not in the matrix."""
    first: Ints
    """For each group, its first member."""
    size: Ints

    @classmethod
    def of(cls, rows: csr_array) -> "Twins":
        # Two different rows share a sum of random 64-bit numbers once in 2**64.
        marks = np.random.default_rng(0).integers(2**64, size=rows.shape[1], dtype=np.uint64)
        filled = np.flatnonzero(np.diff(rows.indptr))
        sums = np.add.reduceat(marks[rows.indices], rows.indptr[filled])
        _, first, inverse, size = np.unique(sums, True, True, True)
        # Groups keep the order of the IDs, so that no result depends on the random numbers.
        order = np.argsort(first)
        group = np.full(rows.shape[0], -1, np.int32)
        group[filled] = np.argsort(order)[inverse]
        return cls(group, filled[first[order]], size[order])

    def expand(self, groups: Ints) -> tuple[Ints, Ints]:
        """Every member of the given groups, and the place in `groups` that it comes from."""
        by_group = np.argsort(self.group, kind="stable")[np.count_nonzero(self.group < 0) :]
        sizes = self.size[groups]
        source = np.repeat(np.arange(len(groups)), sizes)
        shift = np.cumsum(self.size)[groups] - np.cumsum(sizes)
        return by_group[np.arange(len(source)) + shift[source]], source


@dataclass(frozen=True, eq=False)
class AnnotationMatrix:
    """1 where a gene has a term or one of its descendants. Empty rows and columns are left out."""

    annotations: Annotations
    genes: Twins
    terms: Twins
    distinct: csr_array
    """(gene groups, term groups), boolean."""

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.genes.size.sum()), int(self.terms.size.sum())

    @property
    def ones(self) -> int:
        return int(self.annotations.propagated.nnz)

    @property
    def default_rank(self) -> int:
        return max(1, min(PAPER_RANK, min(self.shape) // 10))

    @property
    def max_rank(self) -> int:
        return min(MAX_RANK, *self.shape)

    def rank_to_fit(self, at_least: int) -> int:
        """The default rank, or the greatest if that is not enough: two fits serve every k."""
        return self.default_rank if at_least <= self.default_rank else self.max_rank


def annotation_matrix(annotations: Annotations) -> AnnotationMatrix:
    values = annotations.propagated
    if not values.nnz:
        raise InputError(
            "No annotations are left to predict from. Leave out fewer evidence codes, "
            "or check the load report."
        )
    genes, terms = Twins.of(values), Twins.of(values.T.tocsr())
    distinct = values[genes.first][:, terms.first].sorted_indices()
    return AnnotationMatrix(annotations, genes, terms, distinct)
