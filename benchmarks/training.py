"""Fitting a `Regression` to labelled rows from several releases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from goanalysis.model.arrays import Floats, Mask
from goanalysis.prediction.scoring.regression import Regression


@dataclass(frozen=True)
class Sample:
    """Rows that share a base rate."""

    signals: pd.DataFrame
    hits: Mask
    weights: Floats

    @classmethod
    def drawn(
        cls, signals: pd.DataFrame, hits: Mask, weights: Floats, *, size: int, share: float
    ) -> "Sample":
        """About `size` rows, and more of the hits, whose weights then add up to `share`."""
        odds = np.minimum(1, np.where(hits, 10, 1) * weights * size / weights.sum())
        kept = np.random.default_rng(0).random(len(hits)) < odds
        weights = (weights / odds)[kept]
        return cls(signals[kept], hits[kept], weights * share / weights[hits[kept]].sum())


def train(
    samples: Sequence[Sample], *, penalty: float, rising: str = "^$", falling: str = "^$"
) -> tuple[Regression, Floats]:
    """The ridge regression with no constant, and each sample's own constant.

    Signals whose names match `rising` get no negative weight, and `falling` no positive one.
    """
    signals = pd.concat([sample.signals for sample in samples])
    hits = np.concatenate([sample.hits for sample in samples])
    weights = np.concatenate([sample.weights for sample in samples])
    groups = np.repeat(np.arange(len(samples)), [len(sample.hits) for sample in samples])
    table = pd.DataFrame({"centre": signals.mean(), "scale": signals.std().clip(lower=0.05)})
    model = Regression(table.astype(float).round(3), 0)
    z, weights = model.standardised(signals).astype(float), weights / weights.sum()

    def loss(values: Floats) -> tuple[float, Floats]:
        slopes, constants = np.split(values, [len(table)])
        odds = z @ slopes + constants[groups]
        error = (expit(odds) - hits) * weights
        misfit = weights @ (np.logaddexp(0, odds) - hits * odds)
        gradient = np.append(error @ z + penalty * slopes, np.bincount(groups, error))
        return misfit + penalty * slopes @ slopes / 2, gradient

    low = np.where(table.index.str.contains(rising), 0, -np.inf)
    high = np.where(table.index.str.contains(falling), 0, np.inf)
    bounds = [*zip(low, high, strict=True), *[(None, None)] * len(samples)]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-10).x
    slopes, constants = np.split(best, [len(table)])
    return replace(model, table=model.table.assign(weight=slopes)), constants
