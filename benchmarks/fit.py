"""Fit the weights of the combined ranking and of the suspects. About five minutes.

    python -m benchmarks.fit RELEASES [--check]

RELEASES is a folder with the files of `releases.FITTED`. With --check nothing is written: each pair
is scored by weights fitted without it, which is the figure to choose signals and constants by.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.releases import FITTED, Pair, bare
from benchmarks.timing import show
from benchmarks.training import Sample, train
from goanalysis.model.arrays import holds
from goanalysis.prediction import suspects
from goanalysis.prediction.combined import ranking
from goanalysis.prediction.combined.regression import Regression
from goanalysis.prediction.combined.signals import signal_table
from goanalysis.prediction.validation import doubts, methods
from goanalysis.prediction.validation.protocol import TOP, Trial, counted_rows
from goanalysis.prediction.validation.results import fitted

HORIZON = 3
"""The years that a chance is about."""
LONGEST_GAP = 5
"""Releases further apart say little about rates within the horizon."""
HITS_PER_TERM = 3
"""A term with more hits is weighed down to this many, since a bulk import is one event."""
CALIBRATED_ROWS = 5000
SAMPLED_ROWS = 40_000


@dataclass(frozen=True)
class Case:
    pair: Pair
    trial: Trial
    share: float
    """Its weight in the fit."""
    cells: pd.DataFrame
    signals: pd.DataFrame

    def counted(self, model: Regression, top: int) -> pd.DataFrame:
        odds = model.log_odds(self.signals)
        cells = self.cells.assign(odds=odds, score=ranking.score(odds))
        return counted_rows(self.trial, methods.queued(self.trial.known, cells).ranking, top=top)

    def sample(self) -> Sample:
        """Strong candidates weigh most, because only the top of the list is read."""
        trial, (genes, terms) = self.trial, self.cells[["gene", "term"]].to_numpy().T
        hits, counts = (
            holds(trial.confirmed, genes, terms),
            trial.judged[genes] & trial.countable[terms],
        )
        damping = HITS_PER_TERM / np.maximum(np.bincount(terms, hits), HITS_PER_TERM)[terms]
        weights = damping * self.signals["proposal"].to_numpy() ** 2
        rows = self.signals[counts], hits[counts], weights[counts]
        return Sample.drawn(*rows, size=SAMPLED_ROWS, share=self.share)


def fit_ranking(cases: Sequence[Case], bare_cases: Sequence[Case]) -> Regression:
    samples = [case.sample() for case in (*cases, *bare_cases)]
    model, _ = train(samples, penalty=0.005, rising="|".join(ranking.REASONS.values()))
    return calibrated(model, [case for case in cases if case.pair.years < LONGEST_GAP])


def calibrated(model: Regression, cases: Sequence[Case]) -> Regression:
    """Stretched and shifted to fit the top of each list. Each organism has an equal say."""
    lists = [case.counted(model, CALIBRATED_ROWS) for case in cases]
    samples = [Sample(rows[["odds"]], rows["hit"].to_numpy(), np.ones(len(rows))) for rows in lists]
    line, constants = train(samples, penalty=0)
    centre, scale, weight = line.table.loc["odds"]
    at_horizon = pd.Series(constants - np.log([case.pair.years / HORIZON for case in cases]))
    constant = at_horizon.groupby([case.pair.organism for case in cases]).mean().mean()
    table = model.table.assign(weight=model.table["weight"] * weight / scale)
    return Regression(table, constant - centre * weight / scale)


def suspect_samples(pair: Pair, trial: Trial, share: float) -> list[Sample]:
    """The planted errors and, at half their weight, the annotations that were withdrawn."""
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


def prepared(pair: Pair, trial: Trial, share: float) -> Case:
    return Case(pair, trial, share, *signal_table(fitted(trial.known, 1)))


def read(pair: Pair, folder: Path) -> Trial:
    """Without the genes that the later release lacks: human 2014 is half unreviewed entries."""
    trial = pair.trial(folder)
    rows = trial.known.rows
    return replace(trial, known=replace(trial.known, rows=rows[trial.judged[rows["gene"]]]))


def check(cases: Sequence[Case], bare_cases: Sequence[Case]) -> None:
    for case, plain in zip(cases, bare_cases, strict=True):
        model = fit_ranking(
            *([c for c in some if c.pair != case.pair] for some in (cases, bare_cases))
        )
        factors = fitted(case.trial.known, 1)
        svd = counted_rows(case.trial, methods.svd(factors, factors.rank).ranking)
        lists = {
            "SVD": svd,
            "combined": case.counted(model, TOP),
            "bare": plain.counted(model, TOP),
        }
        figures = [
            f"{name} {rows['hit'].sum() / TOP:.1%}, {rows['bits'] @ rows['hit']:,.0f} bits"
            for name, rows in lists.items()
        ]
        show(str(case.pair), "; ".join(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", type=Path)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    cases, bare_cases, doubted = [], [], []
    for pair in FITTED:
        # There are fewer human pairs than yeast pairs.
        trial, share = read(pair, options.releases), 2 if pair.organism == "human" else 1
        cases.append(prepared(pair, trial, share))
        bare_cases.append(prepared(pair, replace(trial, known=bare(trial.known)), share / 4))
        if not options.check:
            doubted += suspect_samples(pair, trial, share)
    if options.check:
        check(cases, bare_cases)
        return
    fit_ranking(cases, bare_cases).write(ranking.WEIGHTS)
    model, _ = train(doubted, penalty=1e-4, falling="|".join(suspects.REASONS.values()))
    model.write(suspects.WEIGHTS)


if __name__ == "__main__":
    main()
