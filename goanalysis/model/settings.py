"""Every choice that changes a result, as the dashboard saves it and `--settings` reads it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, get_args, get_origin

from goanalysis.model.errors import InputError
from goanalysis.model.expression import Missing

MAX_RANK = 1000


@dataclass(frozen=True)
class Section:
    def __post_init__(self) -> None:
        """A mistyped choice must not pass for another, nor a word for a list of its letters."""
        for each in fields(self):
            value, choices = getattr(self, each.name), get_args(each.type)
            if get_origin(each.type) is Literal and value not in choices:
                raise InputError(f"{each.name} must be {' or '.join(choices)}, not {value!r}.")
            if get_origin(each.type) is tuple:
                object.__setattr__(self, each.name, as_tuple(value))


def as_tuple(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@dataclass(frozen=True)
class Reading(Section):
    """How files are read. None leaves the choice to the file's content."""

    taxon: str | None = None
    most_specific: bool = False
    """Leave out annotations to an ancestor of another term of the same gene."""
    samples: tuple[str, ...] | None = None
    genes_in_columns: bool | None = None
    gene_column: str | None = None
    decimal: Literal[".", ","] | None = None
    log2: bool = False
    ignore_case: bool = False
    """Consent to match expression rows when most of them need their case ignored."""


@dataclass(frozen=True)
class Prediction(Section):
    exclude_evidence: tuple[str, ...] = ()
    rank: int | None = None
    """k. None is 500, or a tenth of the matrix's shorter side if that is less."""
    threshold: float | None = None
    """T. None is the lowest value with the least total error."""
    strong: float = 0.5
    """T2, the top of the uncertain band."""
    method: Literal["svd", "combined"] = "svd"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.rank or 0, Integral) or not isinstance(self.threshold or 0, Real):
            raise InputError("k is a whole number and T a number. None makes either automatic.")
        if self.rank is not None and not 1 <= self.rank <= MAX_RANK:
            raise InputError(f"k must be from 1 to {MAX_RANK:,}, not {self.rank}.")
        for name, value in (("T", self.threshold), ("T2", self.strong)):
            if value is not None and not (0.05 <= value <= 0.99 and round(value, 3) == value):
                raise InputError(
                    f"{name} must be from 0.05 to 0.99, with at most three decimals, not {value}."
                )


@dataclass(frozen=True)
class Similarity(Section):
    exclude_evidence: tuple[str, ...] = ("IEA",)
    combine: Literal["avg", "max", "bma", "bma-pooled"] = "avg"
    bins: int = 5
    missing: Missing = "pairwise"
    interval: Literal["genes", "pairs"] = "genes"
    correlation: Literal["pearson", "spearman"] = "pearson"
    signed: bool = False
    measures: tuple[str, ...] = ("resnik", "lin", "jiang")
    """Those that are binned against correlation."""
    aspect: str | None = None
    """On the Genes page, like `measure`. None is the ontology's first."""
    measure: str = "resnik"


@dataclass(frozen=True)
class Export:
    """What a draft annotation needs from the curator. The last three only fill gaps in the file."""

    reference: str = ""
    assigned_by: str = ""
    database: str = ""
    taxon: str = ""
    object_type: str = ""


@dataclass(frozen=True)
class Settings:
    reading: Reading = field(default_factory=Reading)
    prediction: Prediction = field(default_factory=Prediction)
    similarity: Similarity = field(default_factory=Similarity)
    export: Export = field(default_factory=Export)

    def changed(self, section: str, **values: Any) -> "Settings":
        return replace(self, **{section: replace(getattr(self, section), **values)})
