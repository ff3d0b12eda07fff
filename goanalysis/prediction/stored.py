"""Decompositions kept on disk, by the content of their matrix."""

import hashlib
from pathlib import Path

from goanalysis.formats.cache import Cache
from goanalysis.model.arrays import Progress, silent
from goanalysis.prediction.matrix import AnnotationMatrix
from goanalysis.prediction.svd import Factors, decompose

FIELDS = ("singular_values", "gene_groups", "term_groups")


def stored_factors(
    matrix: AnnotationMatrix, rank: int, *, cache: Path | None, progress: Progress = silent
) -> Factors:
    """As `decompose`, but at once if `cache` has seen the matrix at this rank."""
    digest = hashlib.sha256()
    for part in (
        matrix.distinct.indptr,
        matrix.distinct.indices,
        matrix.genes.size,
        matrix.terms.size,
    ):
        digest.update(part.data)
    kept, key = Cache(cache), f"factors-1-{rank}-{digest.hexdigest()}"
    if found := kept.get(key):
        return Factors(matrix, *(found[name] for name in FIELDS))
    factors = decompose(matrix, rank, progress=progress)
    kept.put(key, {name: getattr(factors, name) for name in FIELDS})
    return factors
