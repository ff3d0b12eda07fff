"""What the files say about each gene, as boolean matrices from genes to things they share."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import pandas as pd
from scipy.sparse import csr_array, hstack

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Mask, incidence
from goanalysis.prediction.scoring.products import scale_columns, scale_rows

EVIDENCE = {
    "experiment": ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP"),
    "phylogeny": ("IBA",),
    "electronic": ("IEA",),
    "similarity": ("ISS", "ISO", "ISA", "ISM"),
    "screen": ("HTP", "HDA", "HMP", "HGI", "HEP", "RCA"),
    "statement": ("TAS", "NAS", "IC"),
}
INTERACTIONS = ("IPI", "IGI")
"""Their with/from names a partner, where that of other codes names a relative or a domain."""
FAMILIES = (r"^([A-Z]{2,})", r"^(.{2,}?[A-Z])\d+[A-Z]?$", r"^(.{3,}).$")
"""SLC6A15 is of the families SLC, SLC6A and SLC6A1."""
MAX_TERM_SHARE = 0.05
"""A term that more genes hold says too little to be worth predicting."""
FEW_GENES, MANY_GENES = 10, 1000


@dataclass(frozen=True, eq=False)
class Clues:
    annotations: Annotations

    @cached_property
    def limit(self) -> float:
        """The most genes that a term worth suggesting has."""
        return max(MAX_TERM_SHARE * self.annotations.n_annotated, FEW_GENES)

    @cached_property
    def informative(self) -> Mask:
        sizes = self.annotations.term_sizes
        return (sizes > 0) & (sizes <= self.limit) & self.annotations.ontology.suggestible

    @cached_property
    def held(self) -> csr_array:
        """(n_genes, n_terms), 1 where the gene has an informative term or a descendant."""
        return scale_columns(self.annotations.propagated, self.informative)

    @cached_property
    def by_evidence(self) -> dict[str, csr_array]:
        """The direct annotations with each kind of evidence."""
        rows, cells = self.annotations.rows, self.annotations.cells
        return {kind: cells(rows[rows["evidence"].isin(codes)]) for kind, codes in EVIDENCE.items()}

    @cached_property
    def direct_terms(self) -> csr_array:
        return self._shared(self.annotations.direct)

    @cached_property
    def all_terms(self) -> csr_array:
        return self._shared(self.annotations.propagated)

    @cached_property
    def functions(self) -> csr_array:
        return scale_columns(self.all_terms, self.annotations.ontology.terms["aspect"] == "MF")

    @cached_property
    def name(self) -> csr_array:
        """Words and pairs of words."""
        words = _words(self.annotations.genes["name"])
        return self._shared(_items(words.map(lambda w: w + [" ".join(p) for p in pairwise(w)])))

    @cached_property
    def family(self) -> csr_array:
        """Stems of the symbol and of its synonyms."""
        genes = self.annotations.genes
        symbols = genes["symbol"].str.upper()
        stems = pd.concat([symbols.str.extract(stem) for stem in FAMILIES], axis=1).fillna("")
        former = genes["synonyms"].str.upper().str.findall(r"(?:^|\|)([A-Z]{3,})\d")
        return self._shared(hstack([_items(pd.Series(stems.to_numpy().tolist())), _items(former)]))

    @cached_property
    def with_from(self) -> csr_array:
        rows = self.annotations.excluding(INTERACTIONS).rows
        texts, identifiers = self._cited(rows, "with_from")
        return self._shared(texts @ _items(identifiers))

    @cached_property
    def references(self) -> csr_array:
        texts, identifiers = self._cited(self.annotations.rows, "reference")
        return self._shared(texts @ _items(identifiers))

    @cached_property
    def partners(self) -> csr_array:
        """(n_genes, n_genes), true where either names the other in with/from."""
        genes = self.annotations.genes.index
        texts, identifiers = self._cited(self.annotations.rows, "with_from")
        named = identifiers.explode()
        gene = genes.get_indexer(named)
        shape = len(identifiers), len(genes)
        links = texts @ incidence(named.index[gene >= 0], gene[gene >= 0], shape)
        return links + links.T

    @cached_property
    def words(self) -> tuple[csr_array, csr_array]:
        """Of the genes' names and of the terms' names, in the same columns."""
        genes, terms = self.annotations.genes, self.annotations.ontology.terms
        both = _items(_words(pd.concat([genes["name"], terms["name"]])))
        return both[: len(genes)], scale_rows(both[len(genes) :], self.annotations.term_sizes > 0)

    def _cited(self, rows: pd.DataFrame, column: str) -> tuple[csr_array, pd.Series]:
        """Which genes have each distinct text of the column, and the IDs in each text."""
        texts = rows[column].cat
        shape = len(self.annotations.genes), len(texts.categories)
        identifiers = pd.Series(texts.categories, dtype="str").str.findall(r"[^|,\s]+")
        return incidence(rows["gene"], texts.codes, shape), identifiers

    def _shared(self, clues: csr_array) -> csr_array:
        """Without the clues that link no two annotated genes, or too many to say anything."""
        clues = scale_rows(clues.tocsr(), self.annotations.annotated)
        genes = clues.sum(axis=0)
        return scale_columns(clues, (genes > 1) & (genes <= min(self.limit, MANY_GENES)))


def _words(texts: pd.Series) -> pd.Series:
    return texts.str.lower().str.findall(r"[a-z0-9]{2,}")


def _items(lists: pd.Series) -> csr_array:
    """A row for each list and a column for each distinct item."""
    items = lists.reset_index(drop=True).explode().dropna()
    items = items[items != ""]
    codes, distinct = pd.factorize(items)
    return incidence(items.index, codes, (len(lists), max(len(distinct), 1)))
