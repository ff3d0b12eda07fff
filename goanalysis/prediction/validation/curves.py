"""Precision with its interval, and the precision-recall and ROC curves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, holds, incidence
from goanalysis.prediction.validation.protocol import Trial

RESAMPLES = 1000
EXACT_ROWS, SAMPLED_CELLS = 100_000, 300_000
CURVE_POINTS = 400


def precision_at(counted: pd.DataFrame, tops: Sequence[int]) -> pd.DataFrame:
    """For each list length: precision, its 95% interval, confirmed bits and the rows counted.

    Precision is hits over the length asked for, so a list that runs out is not flattered. A gene's
    rows come true together, so the bootstrap resamples genes and not rows.
    """
    gene, distinct = pd.factorize(counted["gene"])
    hit, lengths = counted["hit"].to_numpy(float), np.asarray(tops)
    inside = np.arange(len(counted))[:, None] < lengths
    of_gene = incidence(gene, np.arange(len(gene)), (len(distinct), len(gene))).astype(float)
    draws = np.random.default_rng(0).poisson(1, (RESAMPLES, len(distinct))).astype(float)
    hits, rows = (draws @ (of_gene @ part) for part in (inside * hit[:, None], inside))
    filled = inside.sum(axis=0)
    low, high = np.quantile(hits / np.maximum(rows, 1), [0.025, 0.975], axis=0) * filled / lengths
    table = pd.DataFrame(
        {"top": lengths, "precision": hit @ inside / lengths, "ci_low": low, "ci_high": high}
    )
    if "bits" in counted:
        bits = hit * counted["bits"].to_numpy() @ inside
        table["confirmed_bits"] = pd.array(np.rint(bits), "Int64")
    return table.assign(counted=filled)


def stacked(tables: Mapping[Any, pd.DataFrame], key: str = "method") -> pd.DataFrame:
    """One table, whose first column `key` says which part each row is from."""
    return pd.concat(tables, names=[key, None]).reset_index(0).reset_index(drop=True)


def probe_cells(trial: Trial, rankings: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """gene, term, hit and weight: a sample that stands for all the cells that could count.

    It has every confirmed cell, and the top of each ranking, so the curves are exact where
    methods differ most. The other cells are sampled, and weighted to make up for it.
    """
    known, shape = trial.known.propagated, trial.known.propagated.shape
    genes, terms = np.flatnonzero(trial.judged), np.flatnonzero(trial.countable)
    listed = (trial.known.cells(rows.head(EXACT_ROWS)) for rows in rankings)
    certain = sum(listed, trial.confirmed)
    total = len(genes) * len(terms)
    drawn = np.random.default_rng(0).choice(total, min(total, SAMPLED_CELLS), replace=False)
    row, column = np.divmod(drawn, max(len(terms), 1))
    gene, term = ((certain + incidence(genes[row], terms[column], shape)) > known).nonzero()
    cells = pd.DataFrame({"gene": gene, "term": term})[trial.judged[gene] & trial.countable[term]]
    return cells.assign(
        hit=holds(trial.confirmed, cells["gene"], cells["term"]),
        weight=np.where(
            holds(certain, cells["gene"], cells["term"]), 1, total / max(len(drawn), 1)
        ),
    )


def curve(cells: pd.DataFrame, scores: Floats) -> pd.DataFrame:
    """recall, precision and false_positive_rate as the cut-off falls over `probe_cells`.

    Tied cells enter together. The curve stops short where a method gives no score (NaN).
    """
    order = np.argsort(-scores)[: np.count_nonzero(~np.isnan(scores))]
    hit, weight = cells["hit"].to_numpy(), cells["weight"].to_numpy()
    ends = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    true, false = (np.cumsum((weight * side)[order])[ends] for side in (hit, ~hit))
    kept = np.unique(np.searchsorted(true + false, _depths(true + false)))
    return pd.DataFrame(
        {
            "recall": true / max(weight @ hit, 1),
            "precision": true / (true + false),
            "false_positive_rate": false / max(weight @ ~hit, 1),
        }
    ).iloc[kept]


def _depths(reached: Floats) -> Floats:
    """List lengths to draw at: even on a log scale, from where precision stops being noise."""
    if not len(reached):
        return reached
    return np.geomspace(min(50, reached[-1]), reached[-1], CURVE_POINTS).clip(max=reached[-1])
