"""Every protocol and method in one table, for scripts."""

import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress, silent
from goanalysis.prediction.combined import combined_ranking
from goanalysis.prediction.stages import stage
from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.validation import doubts, methods
from goanalysis.prediction.validation.curves import stacked
from goanalysis.prediction.validation.protocol import TOP, Trial, held_out_trial, later_trial
from goanalysis.prediction.validation.results import Validation, fitted

TOPS = (100, TOP)


def validation_table(
    factors: Factors, rank: int, later: Annotations | None = None, *, progress: Progress = silent
) -> pd.DataFrame:
    """protocol, then the columns of `Validation.precision`, with the SVD at `rank`.

    Predictions are put to held-out, later and later-without-iea, and suspects to planted and
    withdrawn. `factors` must reach both `rank` and the default rank.
    """
    annotations, tables = factors.matrix.annotations, {}
    # Before the long work, so that a release of another organism is refused at once.
    real = None if later is None else later_trial(annotations, later)
    hidden, share = held_out_trial(annotations), 0.5 if real else 1
    refitted = fitted(hidden.known, rank)
    tables["held-out"] = _tops(validate(hidden, refitted, rank, stage(progress, 0, 0.8 * share)))
    tables["planted"] = doubts.planted_precision(
        annotations, progress=stage(progress, 0.8 * share, share)
    )
    if real:
        result = validate(real, factors, rank, stage(progress, 0.5, 0.9))
        tables["later"], tables["later-without-iea"] = _tops(result), _tops(result.without_iea())
        suspects = rank_suspects(factors, progress=stage(progress, 0.9, 1))
        tables["withdrawn"] = doubts.withdrawn_precision(real, factors, suspects)
    return stacked(tables, "protocol")


def validate(trial: Trial, factors: Factors, rank: int, progress: Progress = silent) -> Validation:
    """Put every method to the trial. `factors` are those of what it knows."""
    cells = combined_ranking(factors, progress=stage(progress, 0, 0.7))
    rivals = methods.rivals(trial.known, cells, progress=stage(progress, 0.7, 0.9))
    svd = methods.svd(factors, min(rank, factors.rank), progress=stage(progress, 0.9, 1))
    return Validation.of(trial, {"svd": svd, **rivals})


def _tops(result: Validation) -> pd.DataFrame:
    return result.precision[result.precision["top"].isin(TOPS)]
