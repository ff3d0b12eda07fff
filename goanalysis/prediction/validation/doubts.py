"""The two tests of the suspects: planted errors, and annotations that were later withdrawn."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress, holds, silent
from goanalysis.prediction.scoring.products import Product, rules_among_others
from goanalysis.prediction.stages import stage
from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.validation.curves import precision_at, stacked
from goanalysis.prediction.validation.protocol import Trial
from goanalysis.prediction.validation.results import fitted

TOP = 500
PLANTED_SHARE = 0.01
NAMES = {
    "suspects": "Suspects",
    "svd": "Lowest SVD scores",
    "co-occurrence": "Least co-occurrence",
    "base-rate": "Any annotation",
}


def plant(annotations: Annotations, *, seed: int = 0) -> tuple[Annotations, csr_array]:
    """With 1% more direct pairs, and their cells. Each is a real row copied to a random gene."""
    rng, rows = np.random.default_rng(seed), annotations.rows
    pairs = rows.sample(frac=1, random_state=rng).drop_duplicates(["gene", "term"])
    wrong = pairs.sample(frac=PLANTED_SHARE, random_state=rng)
    wrong["gene"] = rng.choice(rows["gene"].unique(), len(wrong))
    wrong = wrong[~holds(annotations.propagated, wrong["gene"], wrong["term"])]
    mixed = replace(annotations, rows=pd.concat([rows, wrong], ignore_index=True))
    return mixed, annotations.cells(wrong)


def planted_precision(annotations: Annotations, *, progress: Progress = silent) -> pd.DataFrame:
    """For each method, the share of planted errors in its top 500, or as many as were planted."""
    mixed, wrong = plant(annotations)
    factors = fitted(mixed, 1, progress=stage(progress, 0, 0.3))
    suspects = rank_suspects(factors, progress=stage(progress, 0.3, 0.9))
    hit = holds(wrong, suspects["gene"], suspects["term"])
    return _precision(factors, suspects.assign(hit=hit), min(TOP, wrong.nnz))


def withdrawals(trial: Trial, suspects: pd.DataFrame) -> pd.DataFrame:
    """The suspects whose gene is in the later release. A `hit` has lost the term altogether."""
    rows = suspects[trial.judged[suspects["gene"]]].reset_index(drop=True)
    return rows.assign(hit=~holds(trial.confirmed, rows["gene"], rows["term"]))


def withdrawn_precision(trial: Trial, factors: Factors, suspects: pd.DataFrame) -> pd.DataFrame:
    """For each method, the share of its top 500 that the later release lacks."""
    rows = withdrawals(trial, suspects)
    return _precision(factors, rows, min(TOP, len(rows)))


def _precision(factors: Factors, suspects: pd.DataFrame, top: int) -> pd.DataFrame:
    """`precision_at` for the suspects, for two simple rules, and over all annotations."""
    direct, cells = factors.matrix.annotations.direct, suspects.sort_values(["gene", "term"])
    genes, terms, top = cells["gene"].to_numpy(), cells["term"].to_numpy(), max(top, 1)
    together = Product.of_mean(direct, rules_among_others(direct, direct))
    fit = {
        "svd": factors.scores(genes, terms, factors.matrix.default_rank),
        # A gene's only term has nothing to go with, which is not held against it.
        "co-occurrence": together.at(genes, terms) + (direct.sum(axis=1)[genes] == 1),
    }
    # Of annotations that fit equally badly, that of the commonest term has most against it.
    sizes = factors.matrix.annotations.term_sizes[terms]
    lists = {name: cells.iloc[np.lexsort((-sizes, values))] for name, values in fit.items()}
    tables = {
        name: precision_at(rows.head(top), [top])
        for name, rows in {"suspects": suspects, **lists}.items()
    }
    everything = {"top": len(cells), "precision": cells["hit"].mean(), "counted": len(cells)}
    return stacked(tables | {"base-rate": pd.DataFrame([everything])})
