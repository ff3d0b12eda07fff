"""The pairs of releases that the rankings are fitted on, and those that they are reported on."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from goanalysis import examples
from goanalysis.formats.load import load
from goanalysis.model.annotations import Annotations
from goanalysis.prediction.validation.protocol import Trial, later_trial


@dataclass(frozen=True)
class Pair:
    """Files are named like go_2019-01.obo.gz and yeast_2019-02.gaf.gz."""

    organism: str
    old: str
    later: str
    ontology: str

    def __str__(self) -> str:
        return f"{self.organism} {self.old} to {self.later}"

    @property
    def years(self) -> float:
        return (pd.Timestamp(self.later) - pd.Timestamp(self.old)).days / 365.25

    def trial(self, folder: Path) -> Trial:
        """From the files in the folder, or else the bundled ones."""
        names = {
            "ontology": f"go_{self.ontology}",
            "annotations": f"{self.organism}_{self.old}",
            "later": f"{self.organism}_{self.later}",
        }
        data = load({role: _find(name, folder) for role, name in names.items()})
        assert data.later
        return later_trial(data.annotations, data.later)


FITTED = [
    Pair("yeast", "2003-03", "2010-01", "2002-12"),
    Pair("yeast", "2010-01", "2012-01", "2012-01"),
    Pair("yeast", "2012-01", "2015-01", "2012-01"),
    Pair("yeast", "2015-01", "2017-01", "2014-10"),
    Pair("yeast", "2017-01", "2019-02", "2019-01"),
    Pair("human", "2005-05", "2014-10", "2005-05"),
    Pair("human", "2014-10", "2019-01", "2014-10"),
]
REPORTED = [
    Pair("human", "2019-01", "2022-09", "2019-01"),
    Pair("yeast", "2019-02", "2022-01", "2019-01"),
]


def bare(annotations: Annotations) -> Annotations:
    """With no references, with/from, symbols, synonyms or gene names."""
    genes, nothing = annotations.genes, pd.Categorical([""] * len(annotations.rows))
    return replace(
        annotations,
        genes=genes.assign(
            symbol=genes.index.str.replace(r".*:", "", regex=True), name="", synonyms=""
        ),
        rows=annotations.rows.assign(reference=nothing, with_from=nothing),
    )


def _find(name: str, folder: Path) -> Path:
    for found in (*folder.glob(f"{name}.*"), *examples.FOLDER.glob(f"{name}.*")):
        return found
    raise SystemExit(f"{folder} has no file {name}.*")
