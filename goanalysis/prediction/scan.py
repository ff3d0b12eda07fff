"""One pass over the scores at one rank, and all that any threshold needs from it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, Ints, Progress, silent
from goanalysis.prediction.curves import EDGES, Curves, score_bin
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.tiles import FLOOR, Tile, tiles

TAIL = int(score_bin(FLOOR)) + 1
"""The number of score bins up to FLOOR."""
SAMPLE = 64
KEPT_ABOVE = 0.2
"""Novel cells below this are many, and seldom wanted."""


@dataclass(frozen=True, eq=False)
class Scores:
    factors: Factors
    rank: int
    curves: Curves
    above: float
    """The lowest threshold whose novel cells were kept."""
    cells: tuple[Ints, Ints, Floats]
    """Their gene groups, term groups and scores."""

    def novel(
        self, threshold: float, *, top: int | None = None, progress: Progress = silent
    ) -> pd.DataFrame:
        """gene, term and score of the unannotated cells above the threshold, best first."""
        if threshold < self.above:
            deeper = scan(self.factors, self.rank, above=threshold, progress=progress)
            return deeper.novel(threshold, top=top)
        rows, columns, scores = self.cells
        chosen = np.flatnonzero(score_bin(scores) > score_bin(threshold))
        if top is not None and 0 < top < len(chosen):
            chosen = chosen[scores[chosen] >= np.partition(scores[chosen], -top)[-top]]
        chosen = chosen[np.argsort(-scores[chosen])]
        genes, source = self.factors.matrix.genes.expand(rows[chosen])
        terms, again = self.factors.matrix.terms.expand(columns[chosen][source])
        novel = {"gene": genes[again], "term": terms, "score": scores[chosen][source][again]}
        return pd.DataFrame(novel).iloc[:top]


def scan(
    factors: Factors,
    rank: int,
    *,
    above: float = FLOOR,
    shortlist: Iterable[Tile] | None = None,
    progress: Progress = silent,
) -> Scores:
    """Count the cells at each score, and keep the novel ones that exceed `above`.

    A `shortlist` of tiles whose span holds the rank gives the same result sooner.
    """
    matrix = factors.matrix
    known, unknown, kept = np.zeros(len(EDGES)), np.zeros(len(EDGES)), []
    for tile in shortlist or tiles(factors, rank, rank, progress=progress):
        scores = tile.scores_at(rank)
        annotated = slice(tile.n_known)
        known += _tally(factors, *tile.locate(annotated), scores[annotated])
        rows, columns = tile.beyond
        low = np.vecdot(factors.gene_groups[rows, :rank], factors.term_groups[columns, :rank])
        known += _tally(factors, rows, columns, low)
        places = tile.n_known + np.flatnonzero(scores[tile.n_known :] > FLOOR)
        cells = (*tile.locate(places), scores.take(places))
        unknown += _tally(factors, *cells)
        high = np.flatnonzero(cells[2] > above)
        kept.append([part.take(high) for part in cells])
    in_tail = matrix.shape[0] * matrix.shape[1] - matrix.ones - unknown[TAIL:].sum()
    shape = np.maximum(_tail(factors, rank) * (in_tail + known[:TAIL].sum()) - known[:TAIL], 1e-12)
    unknown[:TAIL] = shape / shape.sum() * in_tail
    rows, columns, scores = map(np.concatenate, zip(*kept, strict=True))
    cells = rows.astype(np.int32), columns.astype(np.int32), scores
    return Scores(factors, rank, Curves(known, unknown), above, cells)


def _tally(factors: Factors, rows: Ints, columns: Ints, scores: Floats) -> Floats:
    twins = factors.matrix.genes.size.take(rows) * factors.matrix.terms.size.take(columns)
    return np.bincount(score_bin(scores).ravel(), twins.ravel(), len(EDGES)).astype(float)


def _tail(factors: Factors, rank: int) -> Floats:
    """How the cells up to FLOOR are spread over its bins: from all, or from random squares."""
    genes, terms = factors.matrix.genes, factors.matrix.terms
    if len(genes.size) * len(terms.size) <= SAMPLE**3:
        scores = factors.gene_groups[:, :rank] @ factors.term_groups[:, :rank].T
        places = np.indices(scores.shape)
        counts = _tally(factors, places[0], places[1], scores)
    else:
        rng = np.random.default_rng(0)
        rows, columns = (
            rng.choice(t.group[t.group >= 0], (SAMPLE, SAMPLE)) for t in (genes, terms)
        )
        scores = factors.gene_groups[rows, :rank] @ factors.term_groups[columns, :rank].mT
        counts = np.bincount(score_bin(scores).ravel(), minlength=len(EDGES)).astype(float)
    return counts[:TAIL] / max(counts[:TAIL].sum(), 1)
