"""One pass over every pair of genes, which sums similarity in fine bins of correlation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, Ints, Progress, silent
from goanalysis.model.errors import InputError
from goanalysis.similarity.bins import Sums, scatter
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.semantics import Method, Semantics, strips

STRONG = 0.9
"""The paper's limit for strong co-expression."""
CLOSE = 5
"""The paper's limit for a short Jiang distance."""
ROUNDING = 3e-7
"""A correlation that is on an edge but for single precision counts as on it."""
KEPT, KEPT_HIGH, HIGH = 2_000, 25_000, 0.8
"""About how many pairs of each fine bin are kept for looking at, below and above |r| = HIGH."""
HELD_CELLS = 1 << 25


@dataclass(frozen=True, eq=False)
class Tally:
    """Fine bins are 1/`steps` wide: first those of |r| for r >= 0, then those for r < 0."""

    coexpression: Coexpression
    steps: int
    sums: dict[Method, Sums]
    strong: dict[Method, tuple[int, int]]
    """Pairs with |r| > STRONG, and those of them whose value is below CLOSE."""
    pairs: pd.DataFrame
    """gene_a, gene_b, r, fine (bin) and lot: a pair is here if its lot is below its bin's rate."""
    scores: dict[Method, Floats]
    """Of `pairs`."""
    rates: Floats
    """The share of each fine bin that `pairs` holds."""


def tally(
    semantics: Semantics,
    coexpression: Coexpression,
    methods: Sequence[Method],
    *,
    steps: int,
    seed: int = 0,
    progress: Progress = silent,
) -> Tally:
    annotated = np.any([semantics.annotated(method.aspect) for method in methods], axis=0)
    genes = coexpression.genes[annotated[coexpression.genes]]
    if len(genes) < 2:
        raise InputError(
            f"A pair needs two genes with both annotations and a varying expression profile, and "
            f"there are {len(genes)}. The load report says how many expression rows matched."
        )
    # One more bin takes the pairs that do not count.
    n, width = len(genes), 2 * steps + 1
    counts = {_defined_like(method): np.zeros((n, width), np.float32) for method in methods}
    totals = {method: np.zeros((n, width), np.float32) for method in methods}
    squares = {method: np.zeros(width) for method in methods}
    strong = {method: np.zeros(2, int) for method in methods}
    sample = _Sample(steps, methods, seed)

    for strip in strips(n, cells=HELD_CELLS // (len(methods) + 6), progress=progress):
        few, rest = genes[strip], genes[strip.start :]
        r = coexpression.of_genes(rest, few)
        r[: len(few)][~np.tri(len(few), k=-1, dtype=bool)] = np.nan
        block = _Block(strip, fine_bins(r, steps), width)
        is_strong = np.flatnonzero(np.abs(r) > STRONG + ROUNDING)
        kept = sample.draw(block, r, rest, few)
        counted = set()
        for method, table in semantics.tables(few, rest, methods):
            values = np.ascontiguousarray(table.T)
            sample.scores[method].append(values.take(kept))
            of_strong = values.take(is_strong)
            strong[method] += np.isfinite(of_strong).sum(), (of_strong < CLOSE).sum()
            if (like := _defined_like(method)) not in counted:
                counted.add(like)
                block.add(np.isfinite(values).astype(np.float32), counts[like])
            values = np.fmax(values, 0)
            block.add(values, totals[method])
            squares[method] += block.by_row(values * values).sum(axis=0, dtype=float)

    sums = {
        m: Sums(counts[_defined_like(m)][:, :-1], totals[m][:, :-1], squares[m][:-1])
        for m in methods
    }
    counts_of_strong = {m: tuple(strong[m].tolist()) for m in methods}
    return Tally(coexpression, steps, sums, counts_of_strong, *sample.result())


def fine_bins(r: Floats, steps: int) -> Ints:
    bins = np.minimum((np.abs(r) + ROUNDING) * steps, steps - 1)
    bins += (r < -ROUNDING) * np.float32(steps)
    return np.fmin(bins, 2 * steps).astype(np.int32)


def _defined_like(method: Method) -> tuple[str, bool]:
    """Methods that are defined for the same pairs share their counts."""
    return method.aspect, method.measure == "edge"


class _Block:
    """The fine bin of each pair of a later gene (a row) and a gene of the strip (a column)."""

    def __init__(self, strip: slice, bins: Ints, width: int) -> None:
        self.strip, self.bins, self.width = strip, bins, width
        starts = np.arange(len(bins), dtype=np.int32) * width
        self.row_keys, self.column_keys = bins + starts[:, None], bins + starts[: bins.shape[1]]

    def by_row(self, values: Floats) -> Floats:
        return scatter(values, self.row_keys, len(values) * self.width).reshape(-1, self.width)

    def add(self, values: Floats, sums: Floats) -> None:
        own = sums[self.strip]
        own += scatter(values, self.column_keys, own.size).reshape(own.shape)
        sums[self.strip.start :] += self.by_row(values)


class _Sample:
    """Every pair of a small fine bin, and a uniform sample of a large one."""

    def __init__(self, steps: int, methods: Sequence[Method], seed: int) -> None:
        quota = np.where(np.arange(1, steps + 1) > HIGH * steps, KEPT_HIGH, KEPT)
        self.quota = np.concatenate([quota, quota, [0]]) * min(1, 60 / steps)
        self.seen = np.zeros(len(self.quota))
        self.random = np.random.default_rng(seed)
        self.pairs: list[pd.DataFrame] = []
        self.scores: dict[Method, list[Floats]] = {method: [] for method in methods}

    @property
    def rates(self) -> Floats:
        return np.minimum(1, self.quota / np.maximum(self.seen, 1)).astype(np.float32)

    def draw(self, block: _Block, r: Floats, rows: Ints, columns: Ints) -> Ints:
        """Rates only fall as pairs are seen, so what the final rates keep is among the drawn."""
        self.seen += block.by_row(np.ones_like(r)).sum(axis=0, dtype=float)
        lots = self.random.random(r.size, np.float32)
        kept = np.flatnonzero(lots < self.rates.take(block.bins.ravel()))
        row, column = np.divmod(kept, len(columns))
        genes = {"gene_a": columns[column].astype(np.int32), "gene_b": rows[row].astype(np.int32)}
        facts = {"r": r.take(kept), "fine": block.bins.take(kept), "lot": lots[kept]}
        self.pairs.append(pd.DataFrame(genes | facts))
        return kept

    def result(self) -> tuple[pd.DataFrame, dict[Method, Floats], Floats]:
        pairs = pd.concat(self.pairs, ignore_index=True)
        kept = pairs["lot"].to_numpy() < self.rates[pairs["fine"]]
        scores = {method: np.concatenate(drawn)[kept] for method, drawn in self.scores.items()}
        return pairs[kept].reset_index(drop=True), scores, self.rates[:-1]
