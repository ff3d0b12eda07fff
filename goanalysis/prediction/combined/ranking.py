"""From signals to a ranked list with chances and reasons."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Progress, silent
from goanalysis.prediction.combined.signals import signal_table
from goanalysis.prediction.scoring.regression import Regression
from goanalysis.prediction.svd import Factors

WEIGHTS = Path(__file__).with_name("weights.tsv")
REASONS = {
    "similar genes have it": "^similar",
    "it is common in the gene's family or with its domains": "^(?:related|best_name|best_family)",
    "it is common with the gene's molecular function": "^same_function",
    "it goes with the gene's terms": "^best_term",
    "genes named in with/from have it": "^partners",
    "its wording matches the gene's name": "^words_of_name",
    "its wording matches the gene's terms": "^words_of_terms",
    "it refines one of the gene's terms": "^parent_direct",
    "the SVD, or a coarser one, supports it": "^svd",
}
"""Each phrase, and the signals that it stands for. None of them has a negative weight."""


def combined_ranking(factors: Factors, *, progress: Progress = silent) -> pd.DataFrame:
    """gene, term, score, chance and reason of each gene's likeliest new terms, best first.

    `factors` must reach the default rank. The score only orders the rows. The chance is that of
    the gene having the term, or a descendant, three years later; it is NaN unless `has_chances`.
    """
    annotations, model = factors.matrix.annotations, Regression.read(WEIGHTS)
    cells, signals = signal_table(factors, progress=progress)
    odds, witness = model.log_odds(signals), cells.pop("witness")
    absent = pd.Series(0.0, signals.columns)
    reasons = model.reasons(signals, REASONS, usual=absent, otherwise="weak signals only")
    symbols = pd.Series(annotations.genes["symbol"].array[witness.to_numpy()])
    ranking = cells.assign(
        score=score(odds),
        chance=expit(odds) if has_chances(annotations) else np.nan,
        reason=reasons + (". Nearest gene with it: " + symbols).where(witness >= 0, ""),
    )
    return ranking.iloc[np.argsort(-odds, kind="stable")].reset_index(drop=True)


def score(log_odds: Floats) -> Floats:
    """Between 0 and 1 like the SVD's, and spread so that few rows tie at four decimals."""
    return expit(log_odds / 2)


def has_chances(annotations: Annotations) -> bool:
    """The chances were fitted on curated releases of GO, and say nothing about other files."""
    return annotations.ontology.is_go and bool(annotations.evidence_codes)
