"""Fitting a `Network` to labelled rows."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from goanalysis.model.arrays import Floats, Ints
from goanalysis.prediction.combined.network import BIAS, CALIBRATION, OUTPUT, Network, standardised


def train(
    signals: pd.DataFrame,
    hits: Floats,
    weights: Floats,
    groups: Ints,
    *,
    units: int,
    penalty: float,
    steps: int = 200,
) -> Network:
    """Minimise the weighted log loss. Each group has a base rate of its own, which is not kept."""
    centre, scale = signals.mean().round(3), signals.std().clip(lower=0.05).round(3)
    z, weights = standardised(signals, centre, scale), np.float32(weights / weights.sum())
    n_signals, hits = z.shape[1], np.float32(hits)
    ends = np.cumsum([n_signals * (units + 1), units, units])

    def loss(flat: Floats) -> tuple[float, Floats]:
        first, bias, output, base = np.split(flat.astype(np.float32), ends)
        sums = z @ first.reshape(n_signals, -1)
        hidden = np.tanh(sums[:, 1:] + bias)
        odds = sums[:, 0] + hidden @ output + base[groups]
        error = (expit(odds) - hits) * weights
        back = np.column_stack([error, np.outer(error, output) * (1 - hidden**2)])
        slopes = z.T @ back, back[:, 1:].sum(axis=0), error @ hidden, np.bincount(groups, error)
        shrunk = np.concatenate([first, 0 * bias, output, 0 * base]).astype(float)
        misfit = np.sum(weights * (np.logaddexp(0, odds) - hits * odds), dtype=float)
        slope = np.concatenate([part.ravel() for part in slopes])
        return misfit + penalty * shrunk @ shrunk / 2, slope + penalty * shrunk

    start = np.random.default_rng(0).normal(0, 0.1, ends[-1] + groups.max() + 1)
    start[ends[-1] :] = np.log(weights @ hits)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    first, bias, output, base = np.split(best, ends)
    rows = [*first.reshape(n_signals, -1), [np.nan, *bias], [np.nan, *output]]
    columns = ["direct", *(f"unit{n + 1}" for n in range(units))]
    table = pd.DataFrame(rows, [*signals.columns, BIAS, OUTPUT], columns)
    table = pd.concat(
        [pd.DataFrame({"centre": centre, "scale": scale}, dtype=float), table], axis=1
    )
    table.loc[CALIBRATION, ["centre", "scale"]] = -base.mean(), 1
    return Network(table)
