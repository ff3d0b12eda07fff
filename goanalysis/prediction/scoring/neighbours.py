"""The genes most like each gene, by the clues that they share."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from goanalysis.model.arrays import Floats, Ints, Mask, Progress, holds, silent
from goanalysis.prediction.scoring.products import by_block, row_best, scale_columns, scale_rows

NEIGHBOURS = 50
RIDGE = 2.0
SKETCH = 256
WITNESSES = 10


def profiles(clues: csr_array, n_genes: int) -> csr_array:
    """Rows of length 1 in which rare clues weigh most, so that their products are cosines."""
    weighted = scale_columns(clues, np.log((n_genes + 1) / np.maximum(clues.sum(axis=0), 1)))
    return scale_rows(weighted, np.maximum(weighted.power(2).sum(axis=1), 1e-9) ** -0.5)


def nearest(profile: csr_array, count: int, *, progress: Progress = silent) -> csr_array:
    """(genes, genes): each gene's products with the `count` others that are most like it."""
    columns = profile.T.tocsr()

    def best(block: slice) -> csr_array:
        part = profile[block] @ columns
        row = np.arange(block.start, block.start + part.shape[0], dtype=part.indices.dtype)
        part.data[part.indices == np.repeat(row, np.diff(part.indptr))] = 0
        return row_best(part, count)

    return vstack([*by_block(best, profile, progress)], format="csr")


def neighbour_weights(
    clues: Sequence[csr_array], n_genes: int, *, progress: Progress = silent
) -> csr_array:
    """(genes, genes): the weights with which each gene's nearest best add up to its own clues.

    Unlike in a vote, ten neighbours that say the same count little more than one.
    """
    profile = hstack([profiles(kind, n_genes) for kind in clues], format="csr")
    # A file that lacks some kinds of clue leans the harder on the others.
    profile.data /= np.sqrt(profile.data @ profile.data / n_genes)
    found = nearest(profile, NEIGHBOURS, progress=progress)
    others, likeness, filled = _padded(found)
    sketch = _sketch(profile)

    def solved(block: slice) -> Floats:
        around = sketch[others[block]]
        around[~filled[block]] = 0
        products = around @ around.mT + RIDGE * np.eye(filled.shape[1], dtype=np.float32)
        return np.linalg.solve(products, likeness[block, :, None])[..., 0]

    weights = np.concatenate([*by_block(solved, profile)])
    return csr_array((weights[filled], found.indices, found.indptr), found.shape)


def nearest_holders(weights: csr_array, held: csr_array, genes: Ints, terms: Ints) -> Ints:
    """For each cell, the gene's weightiest neighbour that holds the term, or -1."""
    others, values, filled = _padded(row_best(weights, WITNESSES))
    ranked = np.take_along_axis(np.where(filled, others, -1), np.argsort(-values), axis=1)
    found = np.full(len(genes), -1, np.int32)
    for neighbour in ranked.T:
        asked = np.flatnonzero((found < 0) & (neighbour[genes] >= 0))
        asked = asked[holds(held, neighbour[genes[asked]], terms[asked])]
        found[asked] = neighbour[genes[asked]]
    return found


def _padded(matrix: csr_array) -> tuple[Ints, Floats, Mask]:
    """The columns and values of each row in arrays of equal width, and which places are filled."""
    counts = np.diff(matrix.indptr)
    filled = np.arange(counts.max()) < counts[:, None]
    columns, values = np.zeros(filled.shape, int), np.zeros(filled.shape, np.float32)
    columns[filled], values[filled] = matrix.indices, matrix.data
    return columns, values, filled


def _sketch(profile: csr_array) -> Floats:
    """Short dense rows with nearly the same products: each clue goes to a random column."""
    rng, width = np.random.default_rng(0), profile.shape[1]
    signs, columns = (
        rng.choice(np.array([-1, 1], np.float32), width),
        rng.integers(SKETCH, size=width),
    )
    return (profile @ csr_array((signs, (np.arange(width), columns)), (width, SKETCH))).toarray()
