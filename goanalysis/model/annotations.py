"""What is known, and known not to hold, about each gene."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.arrays import Ints, Mask, incidence
from goanalysis.model.ontology import Ontology
from goanalysis.model.settings import as_tuple


@dataclass(frozen=True, eq=False)
class Annotations:
    """Everywhere in the library, a `gene` is a row position in `genes`.

    `rows`, `negated` and `no_data` have the same columns: gene and term, then the categorical
    text columns evidence, reference, with_from and assigned_by. Text that the file lacks is empty.
    """

    ontology: Ontology
    genes: pd.DataFrame
    """Every gene that the file names, indexed and sorted by ID.

    Columns: symbol (the bare ID if there is none), name, synonyms (joined by `|`), type, and
    taxon (digits).
    """
    rows: pd.DataFrame
    """Positive knowledge. Several rows may support one pair of gene and term."""
    negated: pd.DataFrame
    """NOT rows."""
    no_data: pd.DataFrame
    """ND rows and annotations to a root: somebody looked and found nothing."""
    release: str = ""

    @cached_property
    def direct(self) -> csr_array:
        """(n_genes, n_terms), true where a row says that the gene has the term."""
        return self.cells(self.rows)

    @cached_property
    def propagated(self) -> csr_array:
        """(n_genes, n_terms), true where the gene has the term or a descendant."""
        return (self.direct @ self.ontology.ancestors).sorted_indices()

    @property
    def annotated(self) -> Mask:
        """The genes with a positive annotation."""
        return np.diff(self.direct.indptr) > 0

    @property
    def n_annotated(self) -> int:
        return int(np.count_nonzero(self.annotated))

    @cached_property
    def term_sizes(self) -> Ints:
        """For each term, the number of genes that have it or a descendant."""
        return np.bincount(self.propagated.indices, minlength=len(self.ontology.terms))

    @cached_property
    def ruled_out(self) -> csr_array:
        """(n_genes, n_terms), true at and below each NOT."""
        return (self.cells(self.negated) @ self.ontology.descendants).sorted_indices()

    @cached_property
    def implied(self) -> csr_array:
        """(n_genes, n_terms), true where a link from another aspect gives the gene the term."""
        links, ancestors = self.ontology.links, self.ontology.ancestors
        across = incidence(links["child"], links["parent"], ancestors.shape)
        return (self.propagated @ (across @ ancestors)).sorted_indices()

    @cached_property
    def evidence_codes(self) -> dict[str, int]:
        """Positive rows by evidence code, commonest first. Empty if the file has no codes."""
        counts = self.rows["evidence"].value_counts()
        return {str(code): int(count) for code, count in counts.items() if code and count}

    def cells(self, rows: pd.DataFrame) -> csr_array:
        """(n_genes, n_terms), true at the gene and term of each given row."""
        return incidence(rows["gene"], rows["term"], (len(self.genes), len(self.ontology.terms)))

    def excluding(self, evidence: Collection[str]) -> "Annotations":
        """Without the positive rows of those codes. Genes keep their positions, and NOTs stay."""
        excluded = self.rows["evidence"].isin([code.upper() for code in as_tuple(evidence)])
        return replace(self, rows=self.rows[~excluded]) if excluded.any() else self

    def describe(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """A table with gene and term positions, with IDs and names put in front of its columns."""
        genes, terms = self.genes.iloc[pairs["gene"]], self.ontology.terms.iloc[pairs["term"]]
        labels = {
            "gene_id": genes.index.array,
            "symbol": genes["symbol"].array,
            "term_id": terms.index.array,
            "term_name": terms["name"].array,
            "aspect": terms["aspect"].array,
        }
        return pd.concat([pd.DataFrame(labels, index=pairs.index), pairs], axis=1)
