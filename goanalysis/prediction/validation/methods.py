"""The methods under test: the SVD, the combined ranking, and three baselines."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Progress, holds, silent
from goanalysis.prediction.queue import queue
from goanalysis.prediction.scan import scan
from goanalysis.prediction.scoring.clues import MAX_TERM_SHARE, Clues
from goanalysis.prediction.scoring.neighbours import nearest, profiles
from goanalysis.prediction.scoring.products import Product, by_block, rules
from goanalysis.prediction.stages import stage
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.tiles import FLOOR
from goanalysis.prediction.validation.protocol import MAX_ROWS_PER_TERM

NAMES = {
    "combined": "Combined",
    "svd": "SVD",
    "nearest-genes": "Nearest genes",
    "co-occurrence": "Co-occurrence",
    "term-frequency": "Term frequency",
}
DEPTH, SVD_DEPTH = 150_000, 600_000
"""Rows to rank, so that enough are left when those that do not count are skipped."""
NEAREST = 30


@dataclass(frozen=True, eq=False)
class Contender:
    ranking: pd.DataFrame
    """gene, term and score, best first."""
    scorer: "Product | _AtRank | _Listed | _ByTerm"
    """Its `at` scores any cells, sorted by gene, with NaN where the method has nothing to say."""


@dataclass(frozen=True, eq=False)
class _AtRank:
    factors: Factors
    rank: int

    def at(self, genes: Ints, terms: Ints) -> Floats:
        return self.factors.scores(genes, terms, self.rank)


@dataclass(frozen=True, eq=False)
class _Listed:
    scores: csr_array

    def at(self, genes: Ints, terms: Ints) -> Floats:
        return np.where(holds(self.scores, genes, terms), self.scores[genes, terms], np.nan)


@dataclass(frozen=True, eq=False)
class _ByTerm:
    scores: Floats

    def at(self, genes: Ints, terms: Ints) -> Floats:
        return self.scores[terms]


def svd(factors: Factors, rank: int, *, progress: Progress = silent) -> Contender:
    """The novel cells as the paper counts them, without regard to T."""
    annotations = factors.matrix.annotations
    # The commonest terms never count, and at a low k they have millions of high scores.
    sizes = annotations.term_sizes[factors.matrix.terms.first, None]
    rare = factors.term_groups * (sizes <= MAX_TERM_SHARE * annotations.n_annotated)
    scores = scan(replace(factors, term_groups=rare), rank, progress=progress)
    ranking = scores.novel(FLOOR, top=SVD_DEPTH)
    return Contender(ranking, _AtRank(factors, rank))


def rivals(
    annotations: Annotations, combined: pd.DataFrame, *, progress: Progress = silent
) -> dict[str, Contender]:
    """The methods that do not depend on k, given the cells of `combined_ranking`."""
    clues = Clues(annotations)
    profile = profiles(clues.all_terms, annotations.n_annotated)
    votes = nearest(profile, NEAREST, progress=stage(progress, 0, 0.4)).power(2)
    neighbours = Product.of_mean(votes, clues.held)
    together = Product.of_mean(clues.direct_terms, rules(clues.direct_terms, clues.held))
    return {
        "combined": queued(annotations, combined),
        "nearest-genes": _ranked(neighbours, annotations, stage(progress, 0.5, 0.7)),
        "co-occurrence": _ranked(together, annotations, stage(progress, 0.7, 1)),
        "term-frequency": _frequency(clues),
    }


def queued(annotations: Annotations, cells: pd.DataFrame) -> Contender:
    """The queue that Review makes of `combined_ranking`'s cells."""
    table = csr_array((cells["score"], (cells["gene"], cells["term"])), annotations.direct.shape)
    return Contender(queue(annotations, cells), _Listed(table))


def _ranked(product: Product, annotations: Annotations, progress: Progress) -> Contender:
    best = pd.DataFrame()

    def high(block: slice) -> pd.DataFrame:
        scores = product.rows(block)
        scores.data[scores.data <= (best["score"].min() if len(best) >= DEPTH else 0)] = 0
        found = (scores - scores.multiply(annotations.propagated[block])).tocoo()
        cells = {"gene": found.row + block.start, "term": found.col, "score": found.data}
        return pd.DataFrame(cells)

    for cells in by_block(high, product.left, progress):
        best = pd.concat([best, cells], ignore_index=True)
        best = best.sort_values("score", ascending=False, kind="stable").head(DEPTH)
    return Contender(best, product)


def _frequency(clues: Clues) -> Contender:
    """The commonest terms, each for more random genes than can count."""
    annotations, per_term = clues.annotations, 3 * MAX_ROWS_PER_TERM
    shares = annotations.term_sizes / annotations.n_annotated
    terms = np.flatnonzero(clues.informative)
    terms = terms[np.argsort(-shares[terms], kind="stable")].repeat(per_term)[:DEPTH]
    annotated = np.flatnonzero(annotations.annotated)
    genes = np.random.default_rng(0).choice(annotated, len(terms))
    ranking = pd.DataFrame({"gene": genes, "term": terms, "score": shares[terms]})
    return Contender(ranking, _ByTerm(shares))
