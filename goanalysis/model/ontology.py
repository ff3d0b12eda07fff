"""An ontology's live terms, the edges that annotations flow along, and GO's rules about them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from goanalysis.model.arrays import Mask, incidence
from goanalysis.model.errors import InputError

GO_ROOTS = {"BP": "GO:0008150", "MF": "GO:0003674", "CC": "GO:0005575"}
ASPECT_NAMES = {"BP": "Biological process", "MF": "Molecular function", "CC": "Cellular component"}
UNINFORMATIVE_BINDING = ("GO:0005488", "GO:0005515")
MAX_DEPTH = 100
MAX_ANCESTORS = 20_000_000


@dataclass(frozen=True, eq=False)
class Ontology:
    """Everywhere in the library, a `term` is a row position in `terms`."""

    terms: pd.DataFrame
    """Live terms, indexed and sorted by ID: name, aspect, definition, subsets (joined by `|`).

    GO's aspects are BP, MF and CC. Another ontology is one aspect, named by its ID prefix.
    """
    edges: pd.DataFrame
    """child, parent, relation: the `is_a` and `part_of` edges within one aspect."""
    links: pd.DataFrame
    """child, parent, relation: edges across aspects by which the child implies the parent."""
    retired: pd.DataFrame
    """Indexed by alternative or obsolete ID, a row for each successor: term (or -1), reason."""
    release: str = ""

    @cached_property
    def is_go(self) -> bool:
        return bool(self.terms["aspect"].isin(list(GO_ROOTS)).any())

    @cached_property
    def aspects(self) -> tuple[str, ...]:
        present = sorted(self.terms["aspect"].unique())
        return tuple(a for a in GO_ROOTS if a in present) or tuple(present)

    @cached_property
    def parents(self) -> csr_array:
        """(n_terms, n_terms), true from a term to each of its parents."""
        return incidence(self.edges["child"], self.edges["parent"], (len(self.terms),) * 2)

    @cached_property
    def ancestors(self) -> csr_array:
        """(n_terms, n_terms), true from a term to itself and to each of its ancestors."""
        return closure(self.parents)

    @cached_property
    def descendants(self) -> csr_array:
        """(n_terms, n_terms), true from a term to itself and to each of its descendants."""
        return self.ancestors.T.tocsr()

    @cached_property
    def roots(self) -> Mask:
        """GO's three roots, or the top term of another ontology if it has only one."""
        if self.is_go:
            return self.among(GO_ROOTS.values())
        tops = np.diff(self.parents.indptr) == 0
        return tops & (tops.sum() == 1)

    @cached_property
    def suggestible(self) -> Mask:
        """The terms that GO's rules allow a curator to annotate directly."""
        barred = self.terms["subsets"].str.contains("gocheck_", regex=False).to_numpy(bool)
        return ~(barred | self.roots | self.among(UNINFORMATIVE_BINDING))

    def among(self, term_ids: Iterable[str]) -> Mask:
        return self.terms.index.isin(list(term_ids))

    def under(self, term_ids: Iterable[str]) -> Mask:
        """The given terms and their descendants."""
        return self.ancestors @ self.among(term_ids)


def closure(parents: csr_array) -> csr_array:
    """All that each node reaches, itself included. Cycles are harmless."""
    reached = frontier = eye_array(parents.shape[0], dtype=bool, format="csr")
    n_parents = np.diff(parents.indptr).astype(np.int64)
    for _ in range(MAX_DEPTH + 1):
        if reached.nnz + n_parents[frontier.indices].sum() > MAX_ANCESTORS:
            break
        frontier = (frontier @ parents) > reached
        if not frontier.nnz:
            return reached.sorted_indices()
        reached = reached + frontier
    raise InputError(
        f"The ontology is past the limit of {MAX_DEPTH} levels and {MAX_ANCESTORS:,} pairs of a "
        "term and an ancestor. GO has under 20 levels: check the is_a and part_of lines."
    )
