"""The truncated singular value decomposition of the annotation matrix."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from goanalysis.model.arrays import Floats, Ints, Progress, incidence, silent
from goanalysis.model.errors import InputError
from goanalysis.model.ontology import closure
from goanalysis.prediction.lanczos import leading_eigenvectors
from goanalysis.prediction.matrix import AnnotationMatrix


@dataclass(frozen=True, eq=False)
class Factors:
    """Enough to score any cell at any rank up to the fitted one.

    Scores order the candidates but are not probabilities: they can fall below 0 or exceed 1.
    """

    matrix: AnnotationMatrix
    singular_values: Floats
    gene_groups: Floats
    """(gene groups, rank): the left singular vectors, times the singular values."""
    term_groups: Floats
    """(term groups, rank): the right singular vectors."""

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def energy(self) -> Floats:
        """For each rank from 1, the kept share of the squared singular values."""
        return np.minimum(np.cumsum(self.singular_values**2) / self.matrix.ones, 1)

    def of_genes(self, genes: Ints, rank: int) -> Floats:
        """(len(genes), rank); zero for a gene that is not in the matrix."""
        return _rows(self.gene_groups, self.matrix.genes.group[genes], rank)

    def of_terms(self, terms: Ints, rank: int) -> Floats:
        """(len(terms), rank); zero for a term that is not in the matrix."""
        return _rows(self.term_groups, self.matrix.terms.group[terms], rank)

    def scores(self, genes: Ints, terms: Ints, rank: int) -> Floats:
        """The score of each gene with the term in the same place."""
        genes, terms = np.asarray(genes), np.asarray(terms)
        scores = np.empty(len(genes), np.float32)
        for start in range(0, len(genes), 1024):
            at = slice(start, start + 1024)
            scores[at] = np.vecdot(self.of_genes(genes[at], rank), self.of_terms(terms[at], rank))
        return scores


def decompose(matrix: AnnotationMatrix, rank: int, *, progress: Progress = silent) -> Factors:
    """The leading `rank` singular triplets. The result is the same on every run."""
    if not 1 <= rank <= matrix.max_rank:
        raise InputError(
            f"For these annotations k must be from 1 to {matrix.max_rank}, not {rank}."
        )
    # Weighted by the root of its group's size, one row or column stands for all its twins.
    gene_weights, term_weights = (
        np.sqrt(twins.size, dtype=np.float32)[:, None] for twins in (matrix.genes, matrix.terms)
    )
    additions, chains = _as_differences(matrix)
    forward = [
        (chains @ diags_array(term_weights[:, 0])).tocsr(),
        (diags_array(gene_weights[:, 0]) @ additions).tocsr(),
    ]
    backward = [factor.T.tocsr() for factor in reversed(forward)]
    n_rows, n_columns = matrix.distinct.shape
    tall = n_rows > n_columns
    there, back = (forward, backward) if tall else (backward, forward)
    size = min(n_rows, n_columns)
    squares, near = leading_eigenvectors(
        lambda block: _through(there + back, block), size, min(rank, size), progress=progress
    )
    values = np.sqrt(np.maximum(squares, 0))
    far = _through(there, near)
    if tall:
        left, right = far, near
    else:
        nonzero = values > 1e-4 * values[0]
        left, right = near, far
        left *= values
        right *= np.divide(1, values, out=np.zeros_like(values), where=nonzero)
    left /= gene_weights
    right /= term_weights
    if rank > size:
        values = np.pad(values, (0, rank - size))
        left, right = (np.pad(side, ((0, 0), (0, rank - size))) for side in (left, right))
    return Factors(matrix, values, left, right)


def _as_differences(matrix: AnnotationMatrix) -> tuple[csr_array, csr_array]:
    """Two matrices whose product is `matrix.distinct`, with a third of its entries between them.

    A term has every gene of its largest child. The first matrix holds only the genes that it adds,
    and the second sums those along the chain of largest children.
    """
    edges, group = matrix.annotations.ontology.edges, matrix.terms.group
    steps = pd.DataFrame({"child": group[edges["child"]], "parent": group[edges["parent"]]})
    steps = steps[(steps["child"] >= 0) & (steps["child"] != steps["parent"])]
    sizes = matrix.distinct.sum(axis=0)[steps["child"]]
    steps = steps.iloc[np.argsort(-sizes, kind="stable")].drop_duplicates("parent")
    largest = incidence(steps["child"], steps["parent"], (len(matrix.terms.size),) * 2)
    return matrix.distinct > matrix.distinct @ largest, closure(largest)


def _through(factors: list[csr_array], block: Floats) -> Floats:
    return reduce(lambda result, factor: factor @ result, factors, block)


def _rows(factors: Floats, groups: Ints, rank: int) -> Floats:
    rows = factors[groups, :rank]
    rows[groups < 0] = 0
    return rows
