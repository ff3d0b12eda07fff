"""A list of pairs, such as interactions, judged against random pairs and its own scores."""

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats
from goanalysis.similarity.background import Background
from goanalysis.similarity.bins import Interval, Sums, scatter

UNRELATED = 75
"""The percentile up to which a pair counts as functionally unrelated."""


def judge(pairs: pd.DataFrame, background: Background, *, limit: float = UNRELATED) -> pd.DataFrame:
    """`score_pairs`' table with percentile and unrelated. An undefined pair is not unrelated."""
    percentile = background.percentiles(pairs["score"])
    return pairs.assign(percentile=percentile, unrelated=percentile <= limit)


def bin_against(
    pairs: pd.DataFrame, own: Floats, *, bins: int, interval: Interval = "genes"
) -> pd.DataFrame:
    """Mean score in equal bins of the list's `own` score, with the columns of `correlate`."""
    usable = np.isfinite(own) & pairs["score"].notna().to_numpy()
    own, pairs = own[usable].astype(float), pairs[usable]
    edges = np.histogram_bin_edges(own, bins)
    at = np.searchsorted(edges[1:-1], own + 1e-6 * np.ptp(edges), side="right")
    genes, ends = np.unique(pairs[["a", "b"]].to_numpy().T.ravel(), return_inverse=True)
    keys, scores = ends * bins + np.tile(at, 2), pairs["score"].to_numpy(float)
    counts, totals = (
        scatter(np.tile(values, 2), keys, len(genes) * bins).reshape(-1, bins)
        for values in (np.ones(len(scores)), scores)
    )
    sums = Sums(counts, totals, scatter(scores**2, at, bins))
    means = sums.means(np.arange(bins), bins, interval=interval)
    return pd.DataFrame({"bin_low": edges[:-1], "bin_high": edges[1:]}).join(means)
