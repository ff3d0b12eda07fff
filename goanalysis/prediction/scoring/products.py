"""Scores that are a product of two sparse matrices, and the matrices that go into them.

A clue is anything that genes can share: a term, a word of the name, a reference.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array, vstack

from goanalysis.model.arrays import Floats, Ints, Progress, silent

T = TypeVar("T")

BLOCK = 512
"""Rows multiplied at a time. No product is ever held whole."""
THREADS = min(os.cpu_count() or 1, 4)
SMOOTHING = 2
"""Genes without the term that are added to each clue's, so that one of one is not certainty."""
WEAKEST_RULE = 0.04


@dataclass(frozen=True, eq=False)
class Product:
    """The cells of (left @ right) ** (1 / root).

    With `right` raised to the same power beforehand, a high root is nearly a maximum.
    """

    left: csr_array
    right: csr_array
    root: int = 1

    @classmethod
    def of_best(cls, left: csr_array, right: csr_array) -> "Product":
        """Roughly the greatest entry of `right` among the rows that `left` selects."""
        return cls(real(left), right.power(4), 4)

    @classmethod
    def of_mean(cls, left: csr_array, right: csr_array) -> "Product":
        """The mean of the rows of `right` that `left` selects, and of one row of zeros."""
        return cls(scale_rows(left, 1 / (1 + left.sum(axis=1))), real(right))

    def rows(self, rows: slice) -> csr_array:
        block = self.left[rows] @ self.right
        block.data **= 1 / self.root
        return block

    def at(self, rows: Ints, columns: Ints) -> Floats:
        """The given cells, whose rows must be sorted."""

        def cells(block: slice) -> Floats:
            at = slice(*np.searchsorted(rows, [block.start, block.stop]))
            if at.stop == at.start:
                return np.zeros(0, np.float32)
            return (self.left[block] @ self.right)[rows[at] - block.start, columns[at]]

        return np.concatenate([*by_block(cells, self.left)]) ** (1 / self.root)


def by_block(
    work: Callable[[slice], T], matrix: csr_array, progress: Progress = silent
) -> Iterator[T]:
    """The result for each block of the matrix's rows, in order. Sparse products free the GIL."""
    blocks = [slice(start, start + BLOCK) for start in range(0, matrix.shape[0] or 1, BLOCK)]
    with ThreadPoolExecutor(THREADS) as pool:
        for done in range(0, len(blocks), THREADS):
            progress(done / len(blocks))
            yield from pool.map(work, blocks[done : done + THREADS])


def entries(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    return matrix[rows, columns] if len(rows) else np.zeros(0, np.float32)


def real(matrix: csr_array) -> csr_array:
    return matrix.astype(np.float32, copy=False)


def scale_rows(matrix: csr_array, weights: ArrayLike) -> csr_array:
    return diags_array(np.asarray(weights, np.float32)) @ real(matrix)


def scale_columns(matrix: csr_array, weights: ArrayLike) -> csr_array:
    return real(matrix) @ diags_array(np.asarray(weights, np.float32))


def row_best(matrix: csr_array, count: int) -> csr_array:
    """Each row's `count` greatest entries, if they are positive."""
    kept = matrix.data > 0
    for start, stop in pairwise(matrix.indptr.tolist()):
        if stop - start > count:
            kept[start:stop][np.argpartition(matrix.data[start:stop], -count)[:-count]] = False
    at = np.flatnonzero(kept)
    starts = np.searchsorted(at, matrix.indptr).astype(matrix.indices.dtype)
    return csr_array((matrix.data[at], matrix.indices[at], starts), matrix.shape).sorted_indices()


def rules(clues: csr_array, held: csr_array, *, own: int = 0) -> csr_array:
    """(clues, terms): the smoothed share of a clue's genes that hold the term.

    With `own` 1, for asking about a gene that holds the term, that gene is not counted.
    """
    genes_of, held = real(clues.T.tocsr()), real(held)

    def shares(block: slice) -> csr_array:
        part = genes_of[block] @ held
        others = np.diff(genes_of[block].indptr) - own + SMOOTHING
        part.data = (part.data - own) / np.repeat(others.astype(np.float32), np.diff(part.indptr))
        part.data[part.data < WEAKEST_RULE] = 0
        part.eliminate_zeros()
        return part.copy()

    return vstack([*by_block(shares, genes_of)], format="csr")


def rules_among_others(direct: csr_array, held: csr_array) -> csr_array:
    """(terms, terms): `rules` for a gene that holds both terms, but none from a term to itself."""
    shares = rules(direct, held, own=1)
    return real(shares - diags_array(shares.diagonal()))
