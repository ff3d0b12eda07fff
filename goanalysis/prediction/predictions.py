"""What Khatri's method says about some annotations at one k and T."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import holds
from goanalysis.prediction.curves import Counts, score_bin
from goanalysis.prediction.queue import queue
from goanalysis.prediction.scan import Scores


@dataclass(frozen=True, eq=False)
class Predictions:
    """Its tables have gene and term positions, to which `annotations.describe` adds the names."""

    scores: Scores
    chosen_threshold: float | None = None

    @property
    def annotations(self) -> Annotations:
        return self.scores.factors.matrix.annotations

    @property
    def rank(self) -> int:
        return self.scores.rank

    @property
    def threshold(self) -> float:
        return self.chosen_threshold or self.scores.curves.best_threshold

    @property
    def counts(self) -> Counts:
        return self.scores.curves.counts(self.threshold)

    @property
    def summary(self) -> dict[str, float | None]:
        factors = self.scores.factors
        return {
            "genes": factors.matrix.shape[0],
            "terms": factors.matrix.shape[1],
            "ones": factors.matrix.ones,
            "rank": self.rank,
            "energy": float(factors.energy[self.rank - 1]),
            "threshold": self.threshold,
            "confirmed": self.counts.confirmed,
            "false_positives": self.counts.suspect,
            "false_negatives": self.counts.novel,
            "auc": self.scores.curves.auc,
        }

    def novel(self) -> pd.DataFrame:
        """Every unannotated cell above T, as the paper counts them, best first."""
        return self.scores.novel(self.threshold)

    def queue(self) -> pd.DataFrame:
        """The novel cells that a curator could act on, one for each line of descent in a gene."""
        return queue(self.annotations, self.novel())


def above(cells: pd.DataFrame, threshold: float) -> pd.DataFrame:
    return cells[score_bin(cells["score"]) > score_bin(threshold)]


def strongest(scores: Scores, *, size: int = 18) -> pd.DataFrame:
    """gene, term, score and known for all pairs of the best predictions' genes and terms."""
    annotations = scores.factors.matrix.annotations
    best = queue(annotations, scores.novel(scores.above, top=40 * size)).head(size)
    genes, terms = best["gene"].unique(), best["term"].unique()
    genes, terms = np.repeat(genes, len(terms)), np.tile(terms, len(genes))
    values = scores.factors.scores(genes, terms, scores.rank)
    known = holds(annotations.propagated, genes, terms)
    return pd.DataFrame({"gene": genes, "term": terms, "score": values, "known": known})
