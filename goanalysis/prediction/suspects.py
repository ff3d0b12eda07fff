"""Direct annotations that fit the rest of what is known about their gene worst.

The weights were fitted to tell real annotations from ones moved to a random gene. A rare term has
little to contradict it, so rarity alone does not make an annotation odd.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Progress, silent
from goanalysis.prediction.combined.clues import Clues
from goanalysis.prediction.combined.network import Network
from goanalysis.prediction.combined.products import Product, real, rules, scale_columns
from goanalysis.prediction.svd import Factors

WEIGHTS = Path(__file__).with_name("suspects.tsv")
REASONS = {
    "seldom goes with the gene's other terms": "^(?:best|mean)_terms",
    "the gene lacks what usually comes with it": "^companions_(?:held|share)",
    "genes of like name lack it": "^best_(?:name|family)",
    "far from the gene's other terms in the ontology": "^ancestors",
    "low SVD score": "^svd",
}
"""Each phrase, and the signals that it stands for."""


def rank_suspects(factors: Factors, *, progress: Progress = silent) -> pd.DataFrame:
    """gene, term, oddness and reason of every direct annotation, the oddest first.

    Oddness is a log odds ratio: 0 is as likely on a random gene as on a right one, and each unit
    makes the random gene 2.7 times likelier. `factors` must reach the default rank.
    """
    network = Network.read(WEIGHTS)
    cells, signals = suspect_signals(factors, progress=progress)
    table = cells.assign(
        oddness=network.log_odds(signals),
        reason=network.reasons(signals, REASONS, usual=signals.mean(), otherwise="fits the gene"),
    )
    return table.sort_values("oddness", ascending=False, kind="stable", ignore_index=True)


def suspect_signals(
    factors: Factors, *, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The gene and term of each direct annotation, and a column for each signal.

    An annotation is never its own witness: counts leave out its gene, and the gene's clues leave
    out its term.
    """
    annotations, rank = factors.matrix.annotations, factors.matrix.default_rank
    direct, sizes = annotations.direct, annotations.term_sizes
    genes, terms = direct.nonzero()
    products, signals = _witnesses(Clues(annotations)), {}
    for done, (name, product) in enumerate(products.items()):
        progress(done / len(products))
        signals[name] = np.sqrt(product.at(genes, terms))
    signals["companions_share"] = signals["companions_held"] / (signals["companions"] + 0.1)
    signals["svd"] = factors.scores(genes, terms, max(rank // 5, 1))
    signals |= _redundancy(annotations, genes, terms)
    for name in ("mean_terms", "companions_share", "ancestors_shared", "best_name"):
        # Some terms fit none of their genes, and then a poor fit says nothing.
        values = signals[name]
        others = np.bincount(terms, values)[terms] - values
        signals[f"usual_{name}"] = others / np.bincount(terms)[terms]
    counts = direct.sum(axis=1)
    signals["term_genes"] = np.log(sizes[terms])
    signals["term_direct"] = np.log(direct.sum(axis=0)[terms])
    signals["term_share"] = np.log(sizes[terms] / annotations.n_annotated)
    signals["gene_terms"] = np.log(counts[genes] / counts[counts > 0].mean())
    signals["gene_other_terms"] = 1 / counts[genes]
    return pd.DataFrame({"gene": genes, "term": terms}), pd.DataFrame(signals, dtype=np.float32)


def _witnesses(clues: Clues) -> dict[str, Product]:
    """How the term goes with the gene's other terms and its name, among the other genes."""
    annotations = clues.annotations
    direct = annotations.direct
    held = scale_columns(annotations.propagated, direct.sum(axis=0) > 0)
    itself = eye_array(direct.shape[1], format="csr")
    given_other, with_term = (rules(direct, side, own=1) for side in (held, direct))
    given_other, with_term = (r - r.multiply(itself) for r in (given_other, with_term))
    rarity = np.log(annotations.n_annotated / np.maximum(direct.sum(axis=0), 1))
    companions = real(scale_columns(with_term.power(2), rarity).T.tocsr())
    everyone = csr_array(np.ones((direct.shape[0], 1), np.float32))
    return {
        "best_terms": Product.of_best(direct, real(given_other)),
        "mean_terms": Product.of_mean(direct, given_other),
        "companions_held": Product(real(direct), companions),
        "companions": Product(everyone, csr_array(companions.sum(axis=0)[None])),
        "best_name": Product.of_best(clues.name, rules(clues.name, held, own=1)),
        "best_family": Product.of_best(clues.family, rules(clues.family, held, own=1)),
    }


def _redundancy(annotations: Annotations, genes: Ints, terms: Ints) -> dict[str, Floats]:
    """How far the gene's other annotations say the same, or come from the same source."""
    ancestors, sizes = annotations.ontology.ancestors, annotations.term_sizes
    information = np.log(annotations.n_annotated / np.maximum(sizes, 1))
    cell, above = ancestors[terms].nonzero()
    shared = (real(annotations.direct) @ real(ancestors)).sorted_indices()[genes[cell], above] > 1
    nearest = np.zeros(len(genes))
    np.maximum.at(nearest, cell[shared], information[above[shared]])
    return {
        "ancestors_information": nearest,
        "ancestors_shared": (nearest + 0.1) / (information[terms] + 0.1),
    }
