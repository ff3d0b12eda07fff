"""The data and the predictions that the current settings give, each computed once."""

from contextlib import suppress
from pathlib import Path

import pandas as pd

from goanalysis.formats.load import load
from goanalysis.formats.source import Source
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress
from goanalysis.model.dataset import Dataset
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Reading, Settings
from goanalysis.prediction.combined import combined_ranking
from goanalysis.prediction.matrix import AnnotationMatrix, annotation_matrix
from goanalysis.prediction.predictions import Predictions, strongest
from goanalysis.prediction.queue import fold
from goanalysis.prediction.scan import KEPT_ABOVE, Scores, scan
from goanalysis.prediction.stored import stored_factors
from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.tiles import SPAN, Tile, span_of, tiles
from goanalysis.ui import jobs, session
from goanalysis.ui.jobs import job
from goanalysis.workspace.store import Study, Workspace

MAX_SHORTLISTED_CELLS = 10**9


def data(study: Study | None = None) -> Dataset:
    study = study or session.study()
    files = tuple(sorted(study.files.items()))
    return _data(files, study.settings.reading, session.workspace().cache(study))


def matrix() -> AnnotationMatrix:
    return _matrix(data().annotations, session.settings().prediction.exclude_evidence)


def rank() -> int:
    chosen, current = session.settings().prediction.rank, matrix()
    return min(chosen or current.default_rank, current.max_rank)


def factors(at_least: int = 1) -> Factors:
    return _factors(*_to_fit(at_least))


def _to_fit(at_least: int) -> tuple[AnnotationMatrix, int, Path | None]:
    current = matrix()
    return current, current.rank_to_fit(at_least), session.workspace().cache(session.study())


def predictions() -> Predictions:
    """At the current k and T. Idle time then goes to making every other k quick."""
    chosen = rank()
    fitted = factors(chosen)
    result = Predictions(_scores(fitted, chosen), session.settings().prediction.threshold)
    rows, columns = fitted.matrix.distinct.shape
    default = fitted.matrix.default_rank
    if rows * columns <= MAX_SHORTLISTED_CELLS:
        for served in range(fitted.rank, default if chosen > default else 0, -SPAN):
            if span := span_of(served, fitted):
                _shortlist.start(fitted, span)
    return result


def settled() -> Settings:
    """The settings, with the k and T that automatic ones come to."""
    current = predictions()
    return session.settings().changed("prediction", rank=current.rank, threshold=current.threshold)


def warm_up(workspace: Workspace) -> None:
    """Start on what the first page will need while the browser is still loading."""
    _first_page.start(workspace)


def look_ahead() -> None:
    """Start on the decomposition while the user reads the load report."""
    with suppress(InputError):
        _factors.start(*_to_fit(1))


def forget(studies: list[Study]) -> None:
    """Drop from memory whatever came from these studies' uploads."""
    uploads = {file for study in studies for file in study.uploads.items()}
    jobs.forget(lambda files: isinstance(files, tuple) and not uploads.isdisjoint(files))


@job("Choosing the strongest predictions")
def strongest_cells(scores: Scores, progress: Progress) -> pd.DataFrame:
    return scores.factors.matrix.annotations.describe(strongest(scores))


@job("Combining the signals")
def combined(factors: Factors, progress: Progress) -> pd.DataFrame:
    return combined_ranking(factors, progress=progress)


@job("Folding the combined ranking")
def combined_queue(factors: Factors, progress: Progress) -> pd.DataFrame:
    """As `fold` gives it."""
    return fold(factors.matrix.annotations, combined(factors))


@job("Ranking the suspects")
def suspects(factors: Factors, progress: Progress) -> pd.DataFrame:
    return rank_suspects(factors, progress=progress)


@job("Reading the files")
def _data(
    files: tuple[tuple[str, Source], ...], reading: Reading, cache: Path | None, progress: Progress
) -> Dataset:
    return load(dict(files), reading, cache=cache)


@job("Building the matrix")
def _matrix(
    annotations: Annotations, excluded: tuple[str, ...], progress: Progress
) -> AnnotationMatrix:
    return annotation_matrix(annotations.excluding(excluded))


@job("Decomposing the matrix")
def _factors(
    matrix: AnnotationMatrix, rank: int, cache: Path | None, progress: Progress
) -> Factors:
    return stored_factors(matrix, rank, cache=cache, progress=progress)


@job("Scoring every cell", lasting=False)
def _scores(factors: Factors, rank: int, progress: Progress) -> Scores:
    shortlist = _shortlist.peek(factors, span_of(rank, factors))
    return scan(factors, rank, above=KEPT_ABOVE, shortlist=shortlist, progress=progress)


@job("Preparing the other values of k")
def _shortlist(factors: Factors, span: tuple[int, int], progress: Progress) -> list[Tile]:
    return list(tiles(factors, *span, progress=progress))


@job("Opening the last data set")
def _first_page(workspace: Workspace, progress: Progress) -> None:
    study = next(iter(workspace.studies().values()))
    session.detached(predictions, (workspace, study))()
