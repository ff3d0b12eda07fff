"""A logistic regression with a few hidden units, and the text file that holds its weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from goanalysis.model.arrays import Floats

CLIP = 4
"""Standard deviations. A file unlike those fitted on cannot push one signal further."""
BIAS, OUTPUT, CALIBRATION = "(bias)", "(output)", "(calibration)"
MAX_REASONS = 3
HEADER = """\
# Written by benchmarks/fit.py; see docs/accuracy.md.
# Each signal becomes z = (signal - centre) / scale, clipped to +-4.
# sum = z . direct + the sum over units of (output) * tanh((bias) + z . unit)
# log odds = (sum - centre) / scale, with the centre and scale of the row (calibration).
"""


@dataclass(frozen=True, eq=False)
class Network:
    weights: pd.DataFrame
    """centre, scale, direct and the units, for each signal, then BIAS, OUTPUT and CALIBRATION."""

    @classmethod
    def read(cls, path: Path) -> "Network":
        return cls(pd.read_csv(path, sep="\t", comment="#", index_col=0))

    def write(self, path: Path) -> None:
        table = self.weights.to_csv(sep="\t", float_format="%.3f", index_label="signal")
        path.write_text(HEADER + table)

    def log_odds(self, signals: pd.DataFrame) -> Floats:
        return self._output(self._inputs(signals))

    def chance(self, signals: pd.DataFrame) -> Floats:
        return expit(self.log_odds(signals))

    def reasons(
        self, signals: pd.DataFrame, groups: Mapping[str, str], *, usual: pd.Series, otherwise: str
    ) -> pd.Categorical:
        """For each row, the groups of signals that raise it most over their `usual` values.

        `groups` maps each phrase to a pattern for the names of its signals.
        """
        inputs, gains = self._inputs(signals), {}
        odds = self._output(inputs)
        for phrase, pattern in groups.items():
            part = signals.filter(regex=pattern)
            change = self._inputs(usual[part.columns].to_frame().T) - self._inputs(part)
            gains[phrase] = odds - self._output(inputs + change)
        return _greatest(gains, otherwise)

    def _inputs(self, signals: pd.DataFrame) -> Floats:
        """(rows, 1 + units): what these signals add to the direct sum and to each unit."""
        weights = self.weights.loc[signals.columns]
        z = standardised(signals, weights["centre"], weights["scale"])
        return z @ weights.iloc[:, 2:].to_numpy(np.float32)

    def _output(self, inputs: Floats) -> Floats:
        bias, output = self.weights.loc[[BIAS, OUTPUT]].iloc[:, 3:].to_numpy(np.float32)
        centre, scale = self.weights.loc[CALIBRATION].to_numpy(np.float32)[:2]
        return (inputs[:, 0] + np.tanh(inputs[:, 1:] + bias) @ output - centre) / scale


def standardised(signals: pd.DataFrame, centre: pd.Series, scale: pd.Series) -> Floats:
    z = signals.to_numpy(np.float32) - centre.to_numpy(np.float32)
    z /= scale.to_numpy(np.float32)
    return z.clip(-CLIP, CLIP, out=z)


def _greatest(gains: Mapping[str, Floats], otherwise: str) -> pd.Categorical:
    """For each row, the phrases whose gain is positive and near the greatest, greatest first."""
    values, phrases = np.column_stack(list(gains.values())), ["", *gains]
    order = np.argsort(-values, axis=1)[:, :MAX_REASONS]
    top = np.take_along_axis(values, order, axis=1)
    chosen = np.where((top > 0) & (top >= top[:, :1] / 3), order + 1, 0)
    _, first, codes = np.unique(chosen @ len(phrases) ** np.arange(chosen.shape[1]), True, True)
    texts = ["; ".join(phrases[at] for at in row if at) or otherwise for row in chosen[first]]
    return pd.Categorical.from_codes(codes, texts)
