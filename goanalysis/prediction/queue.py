"""From novel cells to the rows that a curator can act on."""

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Ints
from goanalysis.model.ontology import Ontology
from goanalysis.model.rules import objections
from goanalysis.prediction.curves import score_bin


def queue(annotations: Annotations, cells: pd.DataFrame) -> pd.DataFrame:
    """The rows of `fold` that stand for themselves, each with the number `folded` under it."""
    return listed(fold(annotations, cells))


def fold(annotations: Annotations, cells: pd.DataFrame) -> pd.DataFrame:
    """The cells (gene, term, score) that may be suggested, best first.

    The column `under` gives the row that stands for each: a better row of the same gene on an
    ancestor or descendant, or else itself. Cutting the result at a higher threshold gives what
    that threshold's cells would have given.
    """
    ontology = annotations.ontology
    broken = objections(annotations, cells["gene"], cells["term"])
    cells = cells[~np.any(list(broken.values()), axis=0)]
    genes, terms, scores = (cells[name].to_numpy() for name in ("gene", "term", "score"))
    specific_first = np.lexsort((-np.diff(ontology.ancestors.indptr), annotations.term_sizes))
    # Scores tie to four decimals, but never across one of the thresholds.
    level = np.round(scores.astype(float) * 1e4).astype(np.int64) + (score_bin(scores) + 9) // 10
    tie = np.argsort(specific_first)[terms] * len(annotations.genes) + genes
    order = np.argsort(tie - level * len(specific_first) * len(annotations.genes))
    cells = cells.iloc[order].reset_index(drop=True)
    return cells.assign(under=_representatives(ontology, genes[order], terms[order]))


def listed(folded: pd.DataFrame) -> pd.DataFrame:
    """Of a leading part of `fold`'s result, the rows that stand for themselves."""
    counts = np.bincount(folded["under"], minlength=len(folded))
    return folded.drop(columns="under").assign(folded=counts - 1)[counts > 0]


def _representatives(ontology: Ontology, genes: Ints, terms: Ints) -> Ints:
    used, terms = np.unique(terms, return_inverse=True)
    upward = ontology.ancestors[used][:, used]
    related = (upward + upward.T).tocsr()
    relatives = np.split(related.indices.astype(np.intp), related.indptr[1:-1])
    by_gene = np.argsort(genes, kind="stable")
    first_rows = np.searchsorted(genes[by_gene], genes[by_gene])
    # A claim made before the gene's first row was another gene's, so nothing needs resetting.
    claims = np.full(len(used), -1)
    claim, under = claims.data, []
    for row, (term, first) in enumerate(zip(terms[by_gene].data, first_rows.data, strict=True)):
        if claim[term] < first:
            claims[relatives[term]] = row
        under.append(claim[term])
    result = np.empty_like(by_gene)
    result[by_gene] = by_gene[under]
    return result
