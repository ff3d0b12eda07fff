"""The trials of the loaded data, each computed once. A change of k redoes only the SVD's part."""

import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.validation import doubts, methods
from goanalysis.prediction.validation.protocol import Trial, held_out_trial, later_trial
from goanalysis.prediction.validation.results import Validation, fitted, precision_by_rank
from goanalysis.ui import results
from goanalysis.ui.jobs import job


def validation(later: Annotations | None, *, without_iea: bool = False) -> Validation:
    """At the current k: against the later release, or with none against hidden annotations."""
    trial, rank = _trial(results.matrix().annotations, later), results.rank()
    default = _factors(trial, 1)
    # Asked for from here, each step shows its own progress.
    results.combined(default)
    _rivals(default)
    result = _validation(trial, default, _factors(trial, rank), rank)
    return _without_iea(result) if without_iea else result


def by_rank(trial: Trial | None = None) -> pd.DataFrame:
    """The SVD's precision over the whole range of k, by default on hidden annotations."""
    matrix = results.matrix()
    trial = trial or _trial(matrix.annotations, None)
    return _by_rank(trial, _factors(trial, matrix.max_rank))


@job("Drawing the curves")
def curves(result: Validation, progress: Progress) -> pd.DataFrame:
    return result.curves(progress=progress)


@job("Finding the evidence")
def outcomes(result: Validation, method: str, progress: Progress) -> pd.DataFrame:
    return result.outcomes(method)


@job("Checking the chances")
def calibration(result: Validation, progress: Progress) -> pd.DataFrame:
    return result.calibration()


@job("Planting errors and looking for them")
def planted(annotations: Annotations, progress: Progress) -> pd.DataFrame:
    return doubts.planted_precision(annotations, progress=progress)


@job("Looking for withdrawn annotations")
def withdrawn(
    trial: Trial, factors: Factors, progress: Progress
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each method's precision, and the top suspects with their fate."""
    suspects = results.suspects(factors)
    rows = doubts.withdrawals(trial, suspects).head(doubts.TOP)
    return doubts.withdrawn_precision(trial, factors, suspects), rows


def _factors(trial: Trial, at_least: int) -> Factors:
    matrix = results.matrix()
    if trial.known is matrix.annotations:
        return results.factors(at_least)
    return _refitted(trial.known, matrix.rank_to_fit(at_least))


@job("Setting up the test")
def _trial(annotations: Annotations, later: Annotations | None, progress: Progress) -> Trial:
    return held_out_trial(annotations) if later is None else later_trial(annotations, later)


@job("Refitting without the hidden annotations")
def _refitted(known: Annotations, rank: int, progress: Progress) -> Factors:
    return fitted(known, rank, progress=progress)


@job("Running the baselines")
def _rivals(factors: Factors, progress: Progress) -> dict[str, methods.Contender]:
    return methods.rivals(factors.matrix.annotations, results.combined(factors), progress=progress)


@job("Counting the hits")
def _validation(
    trial: Trial, default: Factors, factors: Factors, rank: int, progress: Progress
) -> Validation:
    svd = methods.svd(factors, min(rank, factors.rank), progress=progress)
    return Validation.of(trial, {"svd": svd, **_rivals(default)})


@job("Counting the hits without IEA")
def _without_iea(result: Validation, progress: Progress) -> Validation:
    return result.without_iea()


@job("Trying each k")
def _by_rank(trial: Trial, factors: Factors, progress: Progress) -> pd.DataFrame:
    return precision_by_rank(trial, factors, progress=progress)
