"""A matrix small enough to edit by hand and to see whole, for teaching."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Ints, holds, members
from goanalysis.model.dataset import Dataset
from goanalysis.model.ontology import Ontology
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.scan import Scores, scan
from goanalysis.prediction.svd import decompose


def outline(ontology: Ontology) -> Ints:
    """The terms with each before its descendants, as in a table of contents."""
    depth, names = np.diff(ontology.ancestors.indptr), ontology.terms["name"].to_numpy()

    def path(term: int) -> list[str]:
        return [names[t] for t in sorted(members(ontology.ancestors, term), key=depth.__getitem__)]

    return np.array(sorted(range(len(names)), key=path))


def ticked(data: Dataset, ticks: Collection[tuple[int, int]]) -> Dataset:
    """The data set with just these pairs of gene and term as its annotations."""
    rows = data.annotations.rows.iloc[[0] * len(ticks)].reset_index(drop=True)
    rows[["gene", "term"]] = np.array(sorted(ticks), np.int32).reshape(-1, 2)
    return replace(data, annotations=replace(data.annotations, rows=rows))


def fit(annotations: Annotations, rank: int) -> Scores:
    matrix = annotation_matrix(annotations)
    factors = decompose(matrix, matrix.max_rank)
    return scan(factors, min(rank, factors.rank))


def every_cell(annotations: Annotations, scores: Scores | None = None) -> pd.DataFrame:
    """Each gene with each term: its names, whether it is known and direct, and its score.

    `pattern` is the last singular triplet's part in that score.
    """
    genes, terms = np.meshgrid(np.arange(len(annotations.genes)), outline(annotations.ontology))
    cells = pd.DataFrame({"gene": genes.ravel(), "term": terms.ravel()})
    for name, matrix in (("known", annotations.propagated), ("direct", annotations.direct)):
        cells[name] = holds(matrix, cells["gene"], cells["term"])
    if scores:
        cells["score"] = scores.factors.scores(cells["gene"], cells["term"], scores.rank)
        before = scores.factors.scores(cells["gene"], cells["term"], scores.rank - 1)
        cells["pattern"] = cells["score"] - before
    return annotations.describe(cells)
