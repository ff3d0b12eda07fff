"""Direct annotations that fit the rest of what is known about their gene worst.

The weights were fitted to find planted errors and annotations that were later withdrawn. A rare
term has little to contradict it, so rarity alone does not make an annotation odd.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Progress, holds, silent
from goanalysis.prediction.scoring.clues import Clues
from goanalysis.prediction.scoring.products import (
    Product,
    real,
    rules,
    rules_among_others,
    scale_columns,
)
from goanalysis.prediction.scoring.regression import Regression
from goanalysis.prediction.svd import Factors

WEIGHTS = Path(__file__).with_name("suspects.tsv")
REASONS = {
    "it seldom goes with the gene's other terms": "^(?:best|mean)_terms",
    "the gene lacks what usually comes with it": "^companions_share",
    "genes of like name lack it": "^best_(?:name|family)",
    "it is far from the gene's other terms in the ontology": "^ancestors",
    "its references are few, or say nothing else about the gene": "^source",
    "it has no experimental evidence": "^evidence",
    "a coarse SVD scores it low": "^svd",
}
"""Each phrase, and the signals that it stands for. None of them has a positive weight."""


def rank_suspects(factors: Factors, *, progress: Progress = silent) -> pd.DataFrame:
    """gene, term, oddness and reason of every direct annotation, the oddest first.

    Oddness is about 0 for an ordinary annotation, and each unit multiplies the odds of an error by
    2.7. `factors` must reach the default rank.
    """
    model = Regression.read(WEIGHTS)
    cells, signals = suspect_signals(factors, progress=progress)
    table = cells.assign(
        oddness=model.log_odds(signals),
        reason=model.reasons(signals, REASONS, usual=signals.mean(), otherwise="it fits the gene"),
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
    direct, clues = annotations.direct, Clues(annotations)
    genes, terms = direct.nonzero()
    products, signals = _witnesses(clues), {}
    for done, (name, product) in enumerate(products.items()):
        progress(done / len(products))
        signals[name] = np.sqrt(product.at(genes, terms))
    signals["companions"] = np.sqrt(products["companions_held"].right.sum(axis=0))[terms]
    signals["companions_share"] = signals.pop("companions_held") / (signals["companions"] + 0.1)
    signals["svd"] = factors.scores(genes, terms, max(rank // 5, 1))
    signals |= _redundancy(annotations, genes, terms)
    for name in ("mean_terms", "companions_share", "ancestors_shared"):
        # Some terms fit none of their genes, and then a poor fit says nothing.
        values = signals[name]
        others = np.bincount(terms, values)[terms] - values
        signals[f"usual_{name}"] = others / np.bincount(terms)[terms]
    # With few other terms there is little to fit, and a poor fit says little.
    counts = direct.sum(axis=1)[genes]
    signals |= {"gene_terms": 1 / counts, "gene_only_term": counts == 1}
    signals |= _sources(clues, genes, terms)
    return pd.DataFrame({"gene": genes, "term": terms}), pd.DataFrame(signals, dtype=np.float32)


def _witnesses(clues: Clues) -> dict[str, Product]:
    """How the term goes with the gene's other terms and its name, among the other genes."""
    annotations = clues.annotations
    direct = annotations.direct
    held = scale_columns(annotations.propagated, direct.sum(axis=0) > 0)
    given_other, with_term = (rules_among_others(direct, side) for side in (held, direct))
    rarity = np.log(annotations.n_annotated / np.maximum(direct.sum(axis=0), 1))
    companions = real(scale_columns(with_term.power(2), rarity).T.tocsr())
    return {
        "best_terms": Product.of_best(direct, given_other),
        "mean_terms": Product.of_mean(direct, given_other),
        "companions_held": Product(real(direct), companions),
        "best_name": Product.of_best(clues.name, rules(clues.name, held, own=1)),
        "best_family": Product.of_best(clues.family, rules(clues.family, held, own=1)),
    }


def _redundancy(annotations: Annotations, genes: Ints, terms: Ints) -> dict[str, Floats]:
    """How far the gene's other annotations say the same."""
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


def _sources(clues: Clues, genes: Ints, terms: Ints) -> dict[str, Floats]:
    """How many references support the annotation, and whether others of the gene cite one."""
    rows = clues.annotations.rows[["gene", "term", "reference"]].drop_duplicates()
    shared = rows.duplicated(["gene", "reference"], keep=False) | (rows["reference"] == "")
    pairs = shared.groupby([rows["gene"], rows["term"]])
    return {
        "source_count": np.log(pairs.size().to_numpy()),
        "source_shared": pairs.any().to_numpy(),
        "evidence_experiment": holds(clues.by_evidence["experiment"], genes, terms),
    }
