"""Array types and the few sparse-matrix idioms that every layer uses."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Progress = Callable[[float], None]
"""Called with the share of the work that is done, from 0 to 1."""


def silent(share: float) -> None:
    """The default `Progress`."""


def incidence(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """A boolean matrix that is true at the given cells, which may repeat."""
    at = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.ones(len(at[0]), bool), at), shape=shape)


def members(matrix: csr_array, row: int) -> Ints:
    """The columns that one row holds."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def holds(matrix: csr_array, rows: ArrayLike, columns: ArrayLike) -> Mask:
    """Whether each (row, column) cell is set."""
    rows, columns = np.asarray(rows), np.asarray(columns)
    return matrix[rows, columns] != 0 if len(rows) else np.zeros(0, bool)
