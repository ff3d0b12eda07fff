"""Narrowing a list of genes and terms down to what a curator is looking for."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Mask


@dataclass(frozen=True)
class Filter:
    genes: str = ""
    """Parts of symbols, IDs or synonyms, separated by commas or spaces."""
    term: str = ""
    """Part of a name, or an ID, which brings its descendants along."""
    aspect: str | None = None
    max_genes: int | None = None
    """Specificity: the most genes that a term may have."""

    def keeps(self, annotations: Annotations, rows: pd.DataFrame) -> Mask:
        ontology, genes = annotations.ontology, annotations.genes
        of_genes, of_terms = np.ones(len(genes), bool), np.ones(len(ontology.terms), bool)
        if wanted := re.findall(r"[^\s,;]+", self.genes):
            of_genes = _contain(
                "|".join(map(re.escape, wanted)), genes.index, genes["symbol"], genes["synonyms"]
            )
        if text := self.term.strip():
            of_terms = _contain(re.escape(text), ontology.terms.index, ontology.terms["name"])
            of_terms |= ontology.under([text.upper()])
        if self.aspect:
            of_terms &= (ontology.terms["aspect"] == self.aspect).to_numpy()
        if self.max_genes:
            of_terms &= annotations.term_sizes <= self.max_genes
        return of_genes[rows["gene"]] & of_terms[rows["term"]]


def _contain(pattern: str, *columns: pd.Series | pd.Index) -> Mask:
    return np.any([np.asarray(column.str.contains(pattern, case=False)) for column in columns], 0)
