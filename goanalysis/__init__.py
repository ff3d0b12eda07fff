"""Predict, review and compare Gene Ontology annotations. docs/scripting.md is the guide."""

from goanalysis.api import (
    gene_similarity,
    load,
    load_example,
    predict,
    similarity_matrix,
    term_similarity,
    validate,
)
from goanalysis.model import VERSION as __version__
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Prediction, Reading, Similarity
from goanalysis.similarity.correlate import correlate
from goanalysis.similarity.semantics import Method

__all__ = [
    "InputError",
    "Method",
    "Prediction",
    "Reading",
    "Similarity",
    "__version__",
    "correlate",
    "gene_similarity",
    "load",
    "load_example",
    "predict",
    "similarity_matrix",
    "term_similarity",
    "validate",
]
