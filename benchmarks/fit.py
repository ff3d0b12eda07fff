"""Fit the weights of the combined ranking and of the suspects. About five minutes.

    python -m benchmarks.fit RELEASES

RELEASES is a folder with the files of `releases.FITTED`. First each pair is scored by weights
fitted without it. Those are the figures to choose signals and constants by.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.releases import FITTED, Pair, bare
from benchmarks.timing import show
from benchmarks.training import Sample, train
from goanalysis.model.arrays import holds
from goanalysis.prediction import suspects
from goanalysis.prediction.combined import ranking
from goanalysis.prediction.combined.signals import signal_table
from goanalysis.prediction.scoring.regression import Regression
from goanalysis.prediction.validation import doubts, methods
from goanalysis.prediction.validation.protocol import TOP, Trial, counted_rows, held_out_trial
from goanalysis.prediction.validation.results import fitted

HORIZON = 3
"""The years that a chance is about."""
LONGEST_GAP = 5
"""Releases further apart say little about rates within the horizon."""
HITS_PER_TERM = 3
"""A term with more hits is weighed down to this many, since a bulk import is one event."""
CALIBRATED_ROWS = 5000
SAMPLED_ROWS = 40_000
SHARES = {"yeast": 1, "human": 2}
"""The weight of a pair in the fit. There are fewer human ones."""


@dataclass(frozen=True)
class Case:
    trial: Trial
    cells: pd.DataFrame
    signals: pd.DataFrame

    def counted(self, model: Regression, top: int) -> pd.DataFrame:
        odds = model.log_odds(self.signals)
        cells = self.cells.assign(odds=odds, score=ranking.score(odds))
        return counted_rows(self.trial, methods.queued(self.trial.known, cells).ranking, top=top)

    def sample(self, share: float) -> Sample:
        """Strong candidates weigh most, because only the top of the list is read."""
        trial, (genes, terms) = self.trial, self.cells[["gene", "term"]].to_numpy().T
        hits, counts = (
            holds(trial.confirmed, genes, terms),
            trial.judged[genes] & trial.countable[terms],
        )
        damping = HITS_PER_TERM / np.maximum(np.bincount(terms, hits), HITS_PER_TERM)[terms]
        weights = damping * self.signals["proposal"].to_numpy() ** 2
        rows = self.signals[counts], hits[counts], weights[counts]
        return Sample.drawn(*rows, size=SAMPLED_ROWS, share=share)


@dataclass(frozen=True)
class Cases:
    """What one pair of releases teaches."""

    pair: Pair
    later: Case
    bare: Case
    hidden: Case

    @classmethod
    def of(cls, pair: Pair, trial: Trial) -> "Cases":
        trials = trial, replace(trial, known=bare(trial.known)), held_out_trial(trial.known)
        return cls(pair, *(Case(each, *signal_table(fitted(each.known, 1))) for each in trials))

    @cached_property
    def samples(self) -> list[Sample]:
        """The later release weighs most. The others keep the weights fit for other files."""
        share = SHARES[self.pair.organism]
        return [
            self.later.sample(share),
            self.bare.sample(share / 4),
            self.hidden.sample(share / 4),
        ]


def fit_ranking(pairs: Sequence[Cases]) -> Regression:
    samples = [sample for cases in pairs for sample in cases.samples]
    model, _ = train(samples, penalty=0.005, rising="|".join(ranking.REASONS.values()))
    return calibrated(model, [cases for cases in pairs if cases.pair.years < LONGEST_GAP])


def calibrated(model: Regression, pairs: Sequence[Cases]) -> Regression:
    """Stretched and shifted to fit the top of each list. Each organism has an equal say."""
    lists = [cases.later.counted(model, CALIBRATED_ROWS) for cases in pairs]
    samples = [Sample(rows[["odds"]], rows["hit"].to_numpy(), np.ones(len(rows))) for rows in lists]
    line, constants = train(samples, penalty=0)
    centre, scale, weight = line.table.loc["odds"]
    at_horizon = pd.Series(constants - np.log([cases.pair.years / HORIZON for cases in pairs]))
    constant = at_horizon.groupby([cases.pair.organism for cases in pairs]).mean().mean()
    table = model.table.assign(weight=model.table["weight"] * weight / scale)
    return Regression(table, constant - centre * weight / scale)


def suspect_samples(pair: Pair, trial: Trial) -> list[Sample]:
    """The planted errors and, at half their weight, the annotations that were withdrawn."""
    share = SHARES[pair.organism]
    mixed, wrong = doubts.plant(trial.known, seed=1)
    cells, signals = suspects.suspect_signals(fitted(mixed, 1))
    planted, even = holds(wrong, cells["gene"], cells["term"]), np.ones(len(cells))
    samples = [
        Sample.drawn(signals, planted, np.where(planted, 5, even), size=SAMPLED_ROWS, share=share)
    ]
    if pair.years < LONGEST_GAP:
        real = trial.judged[cells["gene"]] & ~planted
        gone = ~holds(trial.confirmed, cells["gene"], cells["term"])
        rows = signals[real], gone[real], even[real]
        samples.append(Sample.drawn(*rows, size=SAMPLED_ROWS, share=share / 2))
    return samples


def read(pair: Pair, folder: Path) -> Trial:
    """Where the releases share IDs, without the genes whose ID is gone.

    Half of human 2014 is unreviewed fragments. Joined by symbol to the whole protein, they would
    be easy hits.
    """
    trial = pair.trial(folder)
    rows, lasting = trial.known.rows, trial.known.genes.index.isin(trial.answers.genes.index)
    if not lasting.any():
        return trial
    return replace(trial, known=replace(trial.known, rows=rows[lasting[rows["gene"]]]))


def check(pairs: Sequence[Cases]) -> None:
    for cases in pairs:
        model = fit_ranking([others for others in pairs if others is not cases])
        factors = fitted(cases.later.trial.known, 1)
        lists = {
            "SVD": counted_rows(cases.later.trial, methods.svd(factors, factors.rank).ranking),
            "combined": cases.later.counted(model, TOP),
            "bare": cases.bare.counted(model, TOP),
        }
        figures = [
            f"{name} {rows['hit'].sum() / TOP:.1%}, {rows['bits'] @ rows['hit']:,.0f} bits"
            for name, rows in lists.items()
        ]
        show(str(cases.pair), "; ".join(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", type=Path)
    options = parser.parse_args()
    pairs = [Cases.of(pair, read(pair, options.releases)) for pair in FITTED]
    check(pairs)
    fit_ranking(pairs).write(ranking.WEIGHTS)
    doubted = [sample for c in pairs for sample in suspect_samples(c.pair, c.later.trial)]
    model, _ = train(doubted, penalty=1e-4, falling="|".join(suspects.REASONS.values()))
    model.write(suspects.WEIGHTS)


if __name__ == "__main__":
    main()
