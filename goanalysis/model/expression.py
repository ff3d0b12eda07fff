"""An expression matrix as read, and its rows gathered into one profile for each gene."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, Ints, incidence

Missing = Literal["pairwise", "zero"]
MIN_SAMPLES = 3
SAMPLES_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class Expression:
    values: Floats
    """(n_rows, n_samples), float32, NaN where missing."""
    rows: pd.DataFrame
    """For each row: name, line, and gene (-1 where the row is not used)."""
    samples: tuple[str, ...]
    other_columns: tuple[str, ...] = ()
    """The file's columns that are not taken as samples."""
    gene_column: str = ""
    """The one of `other_columns` that names the genes. Empty if the genes are in columns."""
    genes_in_columns: bool = False
    unlogged: bool = False
    """Whether the values in the file look like raw counts or intensities."""

    @property
    def n_matched(self) -> int:
        return int(self.rows.loc[self.rows["gene"] >= 0, "gene"].nunique())

    def profiles(self, missing: Missing = "pairwise") -> "Profiles":
        """Each gene's mean row, without the genes that are constant or have too few values."""
        used = np.flatnonzero(self.rows["gene"] >= 0)
        genes, owner = np.unique(self.rows["gene"].to_numpy()[used], return_inverse=True)
        gather = incidence(owner, np.arange(len(used)), (len(genes), len(used))).astype(float)
        means = np.empty((len(genes), len(self.samples)), np.float32)
        # In float64, so that the order of rows leaves no trace, and a few samples at a time.
        for start in range(0, len(self.samples), SAMPLES_AT_ONCE):
            part = np.s_[start : start + SAMPLES_AT_ONCE]
            values = self.values[used, part]
            present = ~np.isnan(values)
            counts = gather @ (present | (missing == "zero"))
            with np.errstate(invalid="ignore"):
                means[:, part] = gather @ np.where(present, values, 0) / counts
        varies = np.fmax.reduce(means, axis=1) > np.fmin.reduce(means, axis=1)
        usable = varies & (np.isfinite(means).sum(axis=1) >= MIN_SAMPLES)
        return Profiles(genes[usable], means[usable], self.samples)


@dataclass(frozen=True, eq=False)
class Profiles:
    genes: Ints
    """Ascending."""
    values: Floats
    """(len(genes), n_samples), NaN where missing."""
    samples: tuple[str, ...]
