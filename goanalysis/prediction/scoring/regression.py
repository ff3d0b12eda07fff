"""A fitted logistic regression, and the text file that holds its weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats

CLIP = 4
"""Standard deviations. A file unlike those fitted on cannot push one signal further."""
CONSTANT = "(constant)"
MAX_REASONS = 3
HEADER = f"""\
# Written by benchmarks/fit.py; see docs/accuracy.md.
# log odds = the sum of weight * clip((signal - centre) / scale, -{CLIP}, {CLIP}), plus the constant
"""


@dataclass(frozen=True, eq=False)
class Regression:
    table: pd.DataFrame
    """centre, scale and weight, indexed by signal."""
    constant: float

    @classmethod
    def read(cls, path: Path) -> "Regression":
        table = pd.read_csv(path, sep="\t", comment="#", index_col=0)
        return cls(table.drop(CONSTANT), float(table.loc[CONSTANT, "weight"]))

    def write(self, path: Path) -> None:
        table = self.table.copy()
        table.loc[CONSTANT, "weight"] = self.constant
        path.write_text(HEADER + table.to_csv(sep="\t", float_format="%.3f", index_label="signal"))

    def standardised(self, signals: pd.DataFrame) -> Floats:
        centre, scale = self.table.loc[signals.columns, ["centre", "scale"]].to_numpy(np.float32).T
        return ((signals.to_numpy(np.float32) - centre) / scale).clip(-CLIP, CLIP)

    def log_odds(self, signals: pd.DataFrame) -> Floats:
        return self._sum(signals[self.table.index]) + self.constant

    def reasons(
        self, signals: pd.DataFrame, groups: Mapping[str, str], *, usual: pd.Series, otherwise: str
    ) -> pd.Series:
        """For each row, the groups of signals that add most to it, over their `usual` values.

        `groups` maps each phrase to a pattern for the names of its signals.
        """
        level = usual.to_frame().T
        gains = {
            phrase: self._sum(signals.filter(regex=names)) - self._sum(level.filter(regex=names))
            for phrase, names in groups.items()
        }
        return _greatest(gains, otherwise)

    def _sum(self, signals: pd.DataFrame) -> Floats:
        weights = self.table.loc[signals.columns, "weight"].to_numpy(np.float32)
        return self.standardised(signals) @ weights


def _greatest(gains: Mapping[str, Floats], otherwise: str) -> pd.Series:
    """For each row, the phrases whose gain is positive and near the greatest, greatest first."""
    values, phrases = np.column_stack(list(gains.values())), ["", *gains]
    order = np.argsort(-values, axis=1)[:, :MAX_REASONS]
    top = np.take_along_axis(values, order, axis=1)
    chosen = np.where((top > 1e-3) & (top >= top[:, :1] / 4), order + 1, 0)
    _, first, codes = np.unique(chosen @ len(phrases) ** np.arange(chosen.shape[1]), True, True)
    texts = ["; ".join(phrases[at] for at in row if at) or otherwise for row in chosen[first]]
    return pd.Series(pd.array([text[0].upper() + text[1:] for text in texts], "str")[codes])
