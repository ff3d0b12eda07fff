"""Every method put to one trial, and the tables that come of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress, holds, silent
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.stages import stage
from goanalysis.prediction.svd import Factors, decompose
from goanalysis.prediction.validation import methods
from goanalysis.prediction.validation.curves import curve, precision_at, probe_cells, stacked
from goanalysis.prediction.validation.methods import Contender
from goanalysis.prediction.validation.protocol import TOP, Trial, counted_rows

LENGTHS = (20, 30, 50, 70, 100, 150, 200, 300, 400, 500, 700, TOP, 1500, 2000, 3000, 4000, 5000)
RANKS = (1, 2, 5, 10, 25, 50, 100, 150, 200, 300, 400, 500, 750, 1000)
CHANCE_EDGES = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 1)


@dataclass(frozen=True, eq=False)
class Validation:
    trial: Trial
    methods: Mapping[str, Contender]
    counted: Mapping[str, pd.DataFrame]
    """Each method's `counted_rows`, up to the greatest of LENGTHS."""

    @classmethod
    def of(cls, trial: Trial, tested: Mapping[str, Contender]) -> "Validation":
        ordered = {name: tested[name] for name in methods.NAMES if name in tested}
        counted = {
            name: counted_rows(trial, m.ranking, top=LENGTHS[-1]) for name, m in ordered.items()
        }
        return cls(trial, ordered, counted)

    def without_iea(self) -> "Validation":
        """The same rows, which only evidence other than IEA can confirm."""
        return Validation.of(replace(self.trial, ignored=("IEA",)), self.methods)

    @cached_property
    def precision(self) -> pd.DataFrame:
        """method, top, precision, ci_low, ci_high, confirmed_bits and counted, at LENGTHS."""
        return stacked({name: precision_at(rows, LENGTHS) for name, rows in self.counted.items()})

    def at(self, top: int = TOP) -> pd.DataFrame:
        """`precision` at one of LENGTHS, indexed by method."""
        return self.precision[self.precision["top"] == top].set_index("method")

    def curves(self, *, progress: Progress = silent) -> pd.DataFrame:
        """method, recall, precision and false_positive_rate, over every cell that could count."""
        cells = probe_cells(self.trial, [method.ranking for method in self.methods.values()])
        genes, terms, found = cells["gene"].to_numpy(), cells["term"].to_numpy(), {}
        for done, (name, method) in enumerate(self.methods.items()):
            progress(done / len(self.methods))
            found[name] = curve(
                cells, method.scorer.at(genes, terms) if len(cells) else np.zeros(0)
            )
        return stacked(found)

    def outcomes(self, method: str) -> pd.DataFrame:
        """The first TOP rows with their `place`, and the `evidence` that confirms each, if any."""
        rows = self.counted[method].head(TOP)
        trial, hits = self.trial, rows[rows["hit"]]
        asked = pd.DataFrame({"gene": trial.successors[hits["gene"]], "asked": hits["term"]})
        found = asked.reset_index().merge(trial.answers.excluding(trial.ignored).rows, on="gene")
        found = found[holds(trial.known.ontology.ancestors, found["term"], found["asked"])]
        codes = found["evidence"].astype("str").groupby(found["index"])
        evidence = codes.agg(lambda some: ", ".join(sorted(set(some) - {""})))
        return rows.assign(place=rows.index + 1, evidence=evidence.reindex(rows.index).fillna(""))

    def calibration(self) -> pd.DataFrame:
        """The combined ranking's rows in bands of chance: rows, mean chance, share confirmed."""
        rows = self.counted["combined"]
        bands = rows.groupby(pd.cut(rows["chance"], CHANCE_EDGES), observed=True)
        table = [
            {"chance": band["chance"].mean(), **precision_at(band, [len(band)]).iloc[0]}
            for _, band in bands
        ]
        columns = ["top", "chance", "precision", "ci_low", "ci_high"]
        return pd.DataFrame(table, columns=columns).rename(columns={"top": "rows"})


def fitted(annotations: Annotations, rank: int, *, progress: Progress = silent) -> Factors:
    """Factors that reach both `rank`, where the matrix allows it, and the default rank."""
    matrix = annotation_matrix(annotations)
    return decompose(
        matrix, min(max(rank, matrix.default_rank), matrix.max_rank), progress=progress
    )


def precision_by_rank(
    trial: Trial, factors: Factors, *, progress: Progress = silent
) -> pd.DataFrame:
    """rank, and the SVD's `precision_at` TOP, for ranks spread up to that of `factors`."""
    ranks = [rank for rank in RANKS if factors.rank / 100 <= rank < factors.rank] + [factors.rank]
    table = {}
    for done, rank in enumerate(ranks):
        told = stage(progress, done / len(ranks), (done + 1) / len(ranks))
        ranking = methods.svd(factors, rank, progress=told).ranking
        table[rank] = precision_at(counted_rows(trial, ranking), [TOP])
    return stacked(table, "rank")
