"""The calls for notebooks and for the command line. Their tables carry IDs and names."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from goanalysis.examples import EXAMPLES
from goanalysis.formats import load as loading
from goanalysis.model.arrays import Progress, silent
from goanalysis.model.dataset import Dataset
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Prediction, Reading, Similarity
from goanalysis.prediction.combined import combined_ranking
from goanalysis.prediction.matrix import AnnotationMatrix, annotation_matrix
from goanalysis.prediction.predictions import Predictions
from goanalysis.prediction.queue import queue
from goanalysis.prediction.scan import KEPT_ABOVE, scan
from goanalysis.prediction.stored import stored_factors
from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.tables import readable
from goanalysis.prediction.validation.table import validation_table
from goanalysis.similarity import lookup, worked
from goanalysis.similarity.semantics import Method, semantics

File = str | Path
NOT_IEA = Similarity().exclude_evidence


def load(
    ontology: File,
    annotations: File,
    expression: File | None = None,
    *,
    later: File | None = None,
    gpi: File | None = None,
    gene_map: File | None = None,
    reading: Reading = loading.DEFAULTS,
    cache: File | None = None,
) -> Dataset:
    """Read local files. Given a `cache` folder, files seen before reopen from it."""
    extras = {"expression": expression, "later": later, "gpi": gpi, "gene_map": gene_map}
    files = {"ontology": ontology, "annotations": annotations, **extras}
    paths = {role: Path(file) for role, file in files.items() if file}
    return loading.load(paths, reading, cache=Path(cache) if cache else None)


def load_example(name: str) -> Dataset:
    """Yeast comes with an expression matrix, and human with a later release."""
    if name not in EXAMPLES:
        raise InputError(f"The examples are {' and '.join(EXAMPLES)}, not {name}.")
    return loading.load(EXAMPLES[name])


@dataclass(frozen=True, eq=False)
class Ranking:
    """What `predict` returns. Each part is computed when it is first asked for."""

    matrix: AnnotationMatrix
    settings: Prediction
    cache: Path | None
    progress: Progress

    @property
    def rank(self) -> int:
        return self.settings.rank or self.matrix.default_rank

    @property
    def summary(self) -> dict[str, float | None]:
        return self._svd.summary

    @property
    def errors(self) -> pd.DataFrame:
        return self._svd.scores.curves.errors

    @property
    def roc(self) -> pd.DataFrame:
        return self._svd.scores.curves.roc

    def queue(self, top: int | None = None) -> pd.DataFrame:
        """The predictions that a curator could act on, best first."""
        return self._readable(queue(self.matrix.annotations, self._cells), top)

    def novel(self, top: int | None = None) -> pd.DataFrame:
        """Every predicted cell, best first."""
        return self._readable(self._cells, top)

    def suspects(self, top: int | None = None) -> pd.DataFrame:
        """Direct annotations, the oddest first. Their score is their oddness."""
        rows = rank_suspects(self.factors(self.matrix.default_rank), progress=self.progress)
        return self._readable(rows, top).rename(columns={"oddness": "score"})

    def factors(self, rank: int) -> Factors:
        return stored_factors(self.matrix, rank, cache=self.cache, progress=self.progress)

    @cached_property
    def _cells(self) -> pd.DataFrame:
        if self.settings.method == "svd":
            return self._svd.novel()
        return combined_ranking(self.factors(self.matrix.default_rank), progress=self.progress)

    @cached_property
    def _svd(self) -> Predictions:
        factors = self.factors(self.rank)
        scores = scan(
            factors,
            factors.rank,
            above=min(KEPT_ABOVE, self.settings.threshold or 1),
            progress=self.progress,
        )
        return Predictions(scores, self.settings.threshold)

    def _readable(self, rows: pd.DataFrame, top: int | None) -> pd.DataFrame:
        table = readable(self.matrix.annotations, rows.iloc[:top])
        return table.drop(columns=["gene", "term"]).reset_index(drop=True)


def predict(
    data: Dataset,
    settings: Prediction | None = None,
    *,
    cache: File | None = None,
    progress: Progress = silent,
) -> Ranking:
    """Missing and doubtful annotations, by default as in Khatri 2005."""
    settings = settings or Prediction()
    matrix = annotation_matrix(data.annotations.excluding(settings.exclude_evidence))
    return Ranking(matrix, settings, Path(cache) if cache else None, progress)


def validate(
    data: Dataset,
    settings: Prediction | None = None,
    *,
    cache: File | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Each method's precision on held-out annotations, and on the later release if loaded."""
    ranking = predict(data, settings, cache=cache, progress=progress)
    factors = ranking.factors(max(ranking.rank, ranking.matrix.default_rank))
    return validation_table(factors, ranking.rank, data.later, progress=progress)


def gene_similarity(
    data: Dataset,
    pairs: Iterable[tuple[str, str]],
    method: Method,
    *,
    exclude_evidence: Collection[str] = NOT_IEA,
) -> pd.DataFrame:
    """gene_a, gene_b and score. Where that is undefined it is NaN, and `reason` says why."""
    names = pd.DataFrame(list(pairs), columns=["a", "b"], dtype="str")
    meaning = semantics(data.annotations, exclude_evidence=exclude_evidence)
    return lookup.score_pairs(meaning, names["a"], names["b"], method).table.drop(
        columns=["a", "b"]
    )


def similarity_matrix(
    data: Dataset,
    genes: Sequence[str],
    method: Method,
    *,
    exclude_evidence: Collection[str] = NOT_IEA,
) -> pd.DataFrame:
    """The genes against themselves, NaN where undefined."""
    meaning = semantics(data.annotations, exclude_evidence=exclude_evidence)
    return lookup.score_square(meaning, list(genes), method).table


def term_similarity(
    data: Dataset, a: str, b: str, measure: str, *, exclude_evidence: Collection[str] = NOT_IEA
) -> worked.Working:
    """The `score` of two term IDs, and the `formula` with its numbers, or why there is none."""
    meaning = semantics(data.annotations, exclude_evidence=exclude_evidence)
    return worked.term_similarity(meaning, a, b, measure=measure)
