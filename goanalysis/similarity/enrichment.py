"""The terms that a group's genes share more often than chance would have it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Ints, incidence
from goanalysis.similarity.semantics import Semantics


def shared_terms(
    semantics: Semantics, groups: Mapping[str, Ints], *, universe: Ints | None = None
) -> pd.DataFrame:
    """The terms held by two or more genes of a group, the most over-represented first.

    Columns: group, term, term_id, term_name, aspect, genes (of the group that have it), share,
    fold, ic, p and fdr. p is hypergeometric, among the `universe`'s genes (by default all) that
    have a term of that aspect. fdr is Benjamini and Hochberg's, over every group and every term
    that two genes of the universe have, whether it is listed or not.
    """
    from scipy.stats import hypergeom  # Importing it takes longer than the rest of the library.

    annotations = semantics.annotations
    n_genes, terms = len(annotations.genes), annotations.ontology.terms
    everyone = np.arange(n_genes) if universe is None else universe
    sets = [*groups.values(), np.concatenate([everyone, *groups.values()])]
    owner = np.repeat(np.arange(len(sets)), [len(genes) for genes in sets])
    within = incidence(owner, np.concatenate(sets), (len(sets), n_genes)).astype(np.int32)
    held = (within @ annotations.propagated).toarray()
    sizes = np.zeros_like(held)
    for one in annotations.ontology.aspects:
        sizes[:, terms["aspect"] == one] = (within @ semantics.annotated(one))[:, None]
    tested = held[-1] >= 2
    group, term = np.nonzero((held[:-1] >= 2) & tested)
    hits, drawn, marked, total = (
        held[group, term],
        sizes[group, term],
        held[-1, term],
        sizes[-1, term],
    )
    # Many terms have the same counts, and each tail is slow.
    counts, same = np.unique([hits - 1, total, marked, drawn], axis=1, return_inverse=True)
    table = pd.DataFrame(
        {
            "group": np.array(list(groups), object)[group],
            "term": term,
            "term_id": terms.index[term],
            "term_name": terms["name"].iloc[term].array,
            "aspect": terms["aspect"].iloc[term].array,
            "genes": hits,
            "share": hits / drawn,
            "fold": hits / drawn / (marked / total),
            "ic": semantics.information.content[term],
            "p": hypergeom.sf(*counts)[same],
        }
    ).sort_values(["p", "ic"], ascending=[True, False], ignore_index=True)
    scaled = table["p"] * tested.sum() * len(groups) / np.arange(1, len(table) + 1)
    return table.assign(fdr=scaled[::-1].cummin().clip(upper=1))
