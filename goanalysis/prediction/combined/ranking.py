"""From signals to a ranked list with chances and reasons."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress, silent
from goanalysis.prediction.combined.network import Network
from goanalysis.prediction.combined.signals import signal_table
from goanalysis.prediction.stages import stage
from goanalysis.prediction.svd import Factors

WEIGHTS = Path(__file__).with_name("weights.tsv")
REASONS = {
    "similar genes have it": "^similar",
    "genes of like name or origin have it": "^related",
    "goes with the gene's terms": "^(?:best|mean)_direct_terms",
    "goes with the gene's name or family": "^(?:best|mean)_(?:name|family)",
    "goes with its with/from IDs": "^best_with_from",
    "genes in its papers have it": "^best_references",
    "its partners have it": "^partners",
    "wording matches the gene's name": "^words_of_name",
    "wording matches its terms": "^words_of_terms",
    "implied by another aspect": "^implied",
    "SVD score": "^svd",
}
"""Each phrase, and the signals that it stands for."""


def combined_ranking(factors: Factors, *, progress: Progress = silent) -> pd.DataFrame:
    """gene, term, score, chance and reason of each gene's likeliest new terms, best first.

    `factors` must reach the default rank. The chance is that of the gene having the term, or a
    descendant, in a release three years later. It is NaN unless `has_chances`.
    """
    network = Network.read(WEIGHTS)
    cells, signals = signal_table(factors, progress=stage(progress, 0, 0.9))
    odds = network.log_odds(signals)
    absent = pd.Series(0.0, signals.columns)
    ranking = cells.assign(
        score=expit(odds),
        chance=expit(odds) if has_chances(factors.matrix.annotations) else np.nan,
        reason=network.reasons(signals, REASONS, usual=absent, otherwise="weak signals only"),
    )
    return ranking.iloc[np.argsort(-odds, kind="stable")].reset_index(drop=True)


def has_chances(annotations: Annotations) -> bool:
    """The chances were fitted on curated releases of GO, and say nothing about other files."""
    return annotations.ontology.is_go and bool(annotations.evidence_codes)
