"""Finding the few cells that score above FLOOR, without ever holding the dense score matrix.

Rows and columns here are groups of twins. The matrix is walked in tiles of a few hundred rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from goanalysis.model.arrays import Floats, Ints, Progress, silent
from goanalysis.prediction.svd import Factors

FLOOR = 0.05
TILE_CELLS = 4_000_000
SPAN = 125
"""The ranks that one shortlist serves."""
STEP = 21
"""The ranks bounded at a time. Fewer make a shortlist shorter, and slower to draw up."""


@dataclass(frozen=True, eq=False)
class Tile:
    rows: Ints
    columns: Ints
    cells: Ints
    """Flat places in rows x columns: the known cells, then the others that may exceed FLOOR."""
    n_known: int
    scores: Floats
    """Of `cells`, at the middle rank of the span."""
    low: int
    left: Floats
    right: Floats
    """The factors of `rows` and `columns`, for the ranks of the span, which begins after `low`."""
    beyond: tuple[Ints, Ints]
    """Rows and columns of the known cells outside `columns`. They cannot exceed FLOOR."""

    def scores_at(self, rank: int) -> Floats:
        here, middle = rank - self.low, self.left.shape[1] // 2
        if here == middle:
            return self.scores
        between = slice(*sorted((here, middle)))
        left = self.left[:, between] * (1 if here > middle else -1)
        return self.scores + (left @ self.right[:, between].T).take(self.cells)

    def locate(self, places: Ints | slice) -> tuple[Ints, Ints]:
        """The rows and columns of some of `cells`."""
        cells = self.cells[places]
        row = cells // len(self.columns) if len(cells) else cells
        return self.rows.take(row), self.columns.take(cells - row * len(self.columns))


def span_of(rank: int, factors: Factors) -> tuple[int, int] | None:
    """The ranks that share a shortlist with this one. The lowest are quick without any."""
    low = (rank - 1) // SPAN * SPAN
    return (low, min(low + SPAN, factors.rank)) if low else None


def tiles(factors: Factors, low: int, high: int, *, progress: Progress = silent) -> Iterator[Tile]:
    """Every cell that is known, or may exceed FLOOR at some rank from `low` to `high`.

    Kept as a shortlist, the tiles give the scores at each of those ranks for the price of the
    few components that lie between it and their middle.
    """
    # A score is at most the product of its factors' lengths, however the two share the singular
    # values. With both sides sorted by length, each tile needs only the first columns.
    weights = np.maximum(factors.singular_values[:high], 1e-6).astype(np.float32)
    row_lengths = np.linalg.norm(factors.gene_groups[:, :high] / weights, axis=1)
    column_lengths = np.linalg.norm(factors.term_groups[:, :high] * weights, axis=1)
    row_order, column_order = np.argsort(-row_lengths), np.argsort(-column_lengths)
    place = np.argsort(column_order)
    right = factors.term_groups[column_order, :high]
    in_span = right[:, low:].copy()
    height = max(1, TILE_CELLS // len(right))
    for start in range(0, len(row_order), height):
        progress(start / len(row_order))
        rows = row_order[start : start + height]
        width = np.count_nonzero(column_lengths * row_lengths[rows[0]] > 0.999 * FLOOR)
        row, column = factors.matrix.distinct[rows].tocoo().coords
        inside = place[column] < width
        known = row[inside] * width + place[column[inside]]
        left = factors.gene_groups[rows, :high]
        scores, rises = _sweep(left, right[:width], low, high)
        rises.put(known, False)
        cells = np.concatenate([known, np.flatnonzero(rises)], dtype=np.int32)
        beyond = rows[row[~inside]], column[~inside]
        sides = left[:, low:].copy(), in_span[:width]
        yield Tile(
            rows, column_order[:width], cells, len(known), scores.take(cells), low, *sides, beyond
        )


def _sweep(left: Floats, right: Floats, low: int, high: int) -> tuple[Floats, np.ndarray]:
    """Scores at the middle rank, and where they may exceed FLOOR at some rank of the span."""
    anchor = (low + high) // 2
    scores = left[:, :anchor] @ right[:, :anchor].T
    rises = scores > FLOOR
    for sign, ranks in ((1, np.arange(anchor, high)), (-1, np.arange(low, anchor)[::-1])):
        reached = scores
        for start in range(0, len(ranks), STEP):
            step = ranks[start : start + STEP]
            u, v = sign * left[:, step], right[:, step]
            # Within the step a score cannot gain more than its positive terms, (uv + |uv|) / 2.
            peak = np.hstack([u / 2, abs(u) / 2]) @ np.hstack([v, abs(v)]).T
            peak += reached
            rises |= peak > FLOOR
            if start + STEP < len(ranks):
                np.matmul(u, v.T, out=peak)
                peak += reached
                reached = peak
    return scores, rises
