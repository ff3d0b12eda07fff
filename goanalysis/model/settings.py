"""Every choice that changes a result, as the dashboard saves it and `--settings` reads it."""

from dataclasses import dataclass, field
from typing import Literal

from goanalysis.model.expression import Missing

MAX_RANK = 1000


@dataclass(frozen=True)
class Reading:
    """How files are read. None leaves the choice to the file's content."""

    taxon: str | None = None
    samples: tuple[str, ...] | None = None
    genes_in_columns: bool | None = None
    log2: bool = False
    ignore_case: bool = False
    """Consent to match expression rows when most of them need their case ignored."""


@dataclass(frozen=True)
class Prediction:
    exclude_evidence: tuple[str, ...] = ()
    rank: int | None = None
    """k. None is 500, or a tenth of the matrix's shorter side if that is less."""
    threshold: float | None = None
    """T. None is the lowest value with the least total error."""
    strong: float = 0.5
    """T2, the top of the uncertain band."""
    method: Literal["svd", "combined"] = "svd"


@dataclass(frozen=True)
class Similarity:
    exclude_evidence: tuple[str, ...] = ("IEA",)
    combine: Literal["avg", "max", "bma", "bma-pooled"] = "avg"
    bins: int = 5
    missing: Missing = "pairwise"
    interval: Literal["genes", "pairs"] = "genes"
    correlation: Literal["pearson", "spearman"] = "pearson"
    signed: bool = False


@dataclass(frozen=True)
class Settings:
    reading: Reading = field(default_factory=Reading)
    prediction: Prediction = field(default_factory=Prediction)
    similarity: Similarity = field(default_factory=Similarity)
