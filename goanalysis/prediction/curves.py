"""Errors and ROC against the threshold, from the number of cells at each score.

Khatri 2005 takes the scores as the truth. Its false positives are therefore the annotations that
score at most T (suspect), and its false negatives the other cells that score more (novel).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from goanalysis.model.arrays import Floats, Ints

THRESHOLDS = np.arange(5, 100) / 100
EDGES = np.arange(-500, 1501) / 1000
"""The top of each score bin. The first and the last bin also take what lies outside."""


def score_bin(scores: ArrayLike) -> Ints:
    """A score exceeds a threshold when its bin does. A rounding error of 1e-6 does not count."""
    bins = np.ceil(np.asarray(scores, np.float32) * np.float32(1000) + np.float32(499.999))
    return np.clip(bins, 0, len(EDGES) - 1).astype(np.intp)


@dataclass(frozen=True)
class Counts:
    confirmed: int
    novel: int
    suspect: int


@dataclass(frozen=True, eq=False)
class Curves:
    known: Floats
    """The number of annotated cells in each score bin."""
    unknown: Floats
    """The number of other cells: exact above 0.05, and from a seeded sample below."""

    def counts(self, threshold: float) -> Counts:
        cut = score_bin(threshold) + 1
        parts = self.known[cut:], self.unknown[cut:], self.known[:cut]
        return Counts(*(round(part.sum()) for part in parts))

    @cached_property
    def errors(self) -> pd.DataFrame:
        """threshold, false_positives, false_negatives and total, for each of THRESHOLDS."""
        counts = [self.counts(threshold) for threshold in THRESHOLDS]
        return pd.DataFrame(
            {
                "threshold": THRESHOLDS,
                "false_positives": [c.suspect for c in counts],
                "false_negatives": [c.novel for c in counts],
                "total": [c.suspect + c.novel for c in counts],
            }
        )

    @cached_property
    def best_threshold(self) -> float:
        """The lowest threshold with the least total error."""
        return float(THRESHOLDS[self.errors["total"].argmin()])

    @cached_property
    def roc(self) -> pd.DataFrame:
        """threshold, false_positive_rate and true_positive_rate, with annotations as the truth."""
        true, false = (
            np.cumsum(np.r_[0, cells[::-1]]) / max(cells.sum(), 1)
            for cells in (self.known, self.unknown)
        )
        thresholds = np.r_[EDGES[::-1], -np.inf]
        return pd.DataFrame(
            {"threshold": thresholds, "false_positive_rate": false, "true_positive_rate": true}
        )

    @cached_property
    def auc(self) -> float | None:
        """None if every cell is annotated."""
        area = np.trapezoid(self.roc["true_positive_rate"], self.roc["false_positive_rate"])
        return float(area) if self.unknown.any() else None

    @cached_property
    def distribution(self) -> pd.DataFrame:
        """score, known and unknown: the number of cells in the hundredth that ends at the score."""
        known, unknown = (
            np.add.reduceat(cells, np.r_[0, 1 : len(EDGES) : 10]).round()
            for cells in (self.known, self.unknown)
        )
        table = pd.DataFrame({"score": EDGES[::10], "known": known, "unknown": unknown})
        filled = np.flatnonzero(known + unknown)
        return table.iloc[filled[0] : filled[-1] + 1]
