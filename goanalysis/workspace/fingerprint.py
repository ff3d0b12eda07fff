"""Telling a newer release of some annotations from another data set altogether."""

from typing import Any

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import holds
from goanalysis.model.matching import join_genes, positions

SAMPLE = 300
ALIKE = 0.3
"""The least `likeness` of two releases."""


def fingerprint(annotations: Annotations) -> dict[str, Any]:
    """The organism, the release, and an even sample of the direct annotations."""
    pairs = annotations.rows[["gene", "term"]].drop_duplicates().sort_values(["gene", "term"])
    sample = annotations.describe(pairs.iloc[:: len(pairs) // SAMPLE + 1])
    columns = sample[["gene_id", "symbol", "term_id"]].to_dict("list")
    return {"taxon": _taxon(annotations), "release": annotations.release, "pairs": columns}


def likeness(stored: dict[str, Any], annotations: Annotations) -> float:
    """The share of a fingerprint's pairs that these annotations hold.

    Orthologues share symbols and most terms, so between two organisms only database IDs count.
    """
    pairs = pd.DataFrame(stored["pairs"], dtype="str").set_index("gene_id")
    genes = join_genes(pairs, annotations.genes)
    if len({stored["taxon"], _taxon(annotations)} - {""}) > 1:
        same_id = (positions(annotations.genes.index, pairs.index) >= 0) & pairs.index.str.contains(
            ":"
        )
        genes = np.where(same_id, genes, -1)
    terms = positions(annotations.ontology.terms.index, pairs["term_id"])
    found = (genes >= 0) & (terms >= 0)
    return holds(annotations.propagated, genes[found], terms[found]).sum() / max(len(pairs), 1)


def _taxon(annotations: Annotations) -> str:
    return next(iter(annotations.genes["taxon"].mode()), "")
