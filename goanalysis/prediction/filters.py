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
        if self._names:
            of_genes = _named(genes, self._names)
        if text := self.term.strip():
            of_terms = _contain(re.escape(text), ontology.terms.index, ontology.terms["name"])
            of_terms |= ontology.under([text.upper()])
        if self.aspect:
            of_terms &= (ontology.terms["aspect"] == self.aspect).to_numpy()
        if self.max_genes:
            of_terms &= annotations.term_sizes <= self.max_genes
        return of_genes[rows["gene"]] & of_terms[rows["term"]]

    def unknown(self, annotations: Annotations) -> list[str]:
        """The first few searched names that no gene has."""
        return [name for name in self._names[:20] if not _named(annotations.genes, [name]).any()]

    @property
    def _names(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.genes)


def _named(genes: pd.DataFrame, names: list[str]) -> Mask:
    pattern = "|".join(map(re.escape, names))
    return _contain(pattern, genes.index, genes["symbol"], genes["synonyms"])


def _contain(pattern: str, *columns: pd.Series | pd.Index) -> Mask:
    return np.any([np.asarray(column.str.contains(pattern, case=False)) for column in columns], 0)
