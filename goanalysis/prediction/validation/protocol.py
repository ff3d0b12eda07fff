"""The two tests of a ranking, and the rules by which its rows count in either."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Mask, holds, incidence, members
from goanalysis.model.errors import InputError
from goanalysis.model.matching import join_genes
from goanalysis.prediction.scoring.clues import MAX_TERM_SHARE

TOP = 1000
HIDDEN_SHARE = 0.1
MAX_ROWS_PER_TERM = 10
"""So that one bulk import cannot decide the result."""


@dataclass(frozen=True, eq=False)
class Trial:
    """What a method may see, and what its predictions are checked against."""

    known: Annotations
    answers: Annotations
    successors: Ints
    """For each known gene, its position among the genes of `answers`; -1 if it is not there."""
    ignored: tuple[str, ...] = ()
    """Evidence codes that confirm nothing. A gene with no others is a miss, not absent."""

    @cached_property
    def judged(self) -> Mask:
        """The genes that have annotations on both sides."""
        answered = np.append(self.answers.annotated, False)
        return answered[self.successors] & self.known.annotated

    @cached_property
    def term_shares(self) -> Floats:
        return self.known.term_sizes / max(self.known.n_annotated, 1)

    @cached_property
    def countable(self) -> Mask:
        """The terms whose predictions count."""
        informative = (self.term_shares > 0) & (self.term_shares <= MAX_TERM_SHARE)
        return informative & self.known.ontology.suggestible

    @cached_property
    def confirmed(self) -> csr_array:
        """(known genes, n_terms), true where the answers give the gene the term or a descendant."""
        genes = np.flatnonzero(self.judged)
        shape = len(self.known.genes), len(self.answers.genes)
        joined = incidence(genes, self.successors[genes], shape)
        return (joined @ self.answers.excluding(self.ignored).propagated).sorted_indices()


def later_trial(known: Annotations, later: Annotations) -> Trial:
    """Predictions are checked against a later release, read against the same ontology."""
    annotated = np.flatnonzero(later.annotated)
    joined = join_genes(known.genes, later.genes.iloc[annotated])
    trial = Trial(known, later, np.append(annotated, -1)[joined])
    if not trial.judged.any():
        raise InputError(
            "The later release shares no gene with the annotations, by ID or by symbol. "
            "Check that both are of the same organism."
        )
    return trial


def held_out_trial(annotations: Annotations, *, seed: int = 0) -> Trial:
    """A tenth of the direct pairs are hidden, each with every row that supports it."""
    rows = annotations.rows
    pair = rows.groupby(["gene", "term"]).ngroup().to_numpy()
    n_pairs = annotations.direct.nnz
    hidden = np.random.default_rng(seed).permutation(n_pairs) < round(HIDDEN_SHARE * n_pairs)
    known = replace(annotations, rows=rows[~hidden[pair]])
    return Trial(known, annotations, np.arange(len(annotations.genes)))


def counted_rows(trial: Trial, ranking: pd.DataFrame, *, top: int = TOP) -> pd.DataFrame:
    """The first `top` rows of a best-first ranking that count, with their `bits` and `hit`.

    A row is skipped if its gene is not judged, its term is not countable or has had its ten rows,
    or the gene already has a counted row on an ancestor or descendant.
    """
    genes, terms = ranking["gene"].to_numpy(), ranking["term"].to_numpy()
    novel = ~holds(trial.known.propagated, genes, terms)
    places = np.flatnonzero(novel & trial.judged[genes] & trial.countable[terms])
    ancestors = trial.known.ontology.ancestors
    listed: dict[int, set[int]] = defaultdict(set)
    implied: dict[int, set[int]] = defaultdict(set)
    rows_of: Counter[int] = Counter()
    kept: list[int] = []
    for place, gene, term in zip(
        *(a.tolist() for a in (places, genes[places], terms[places])), strict=True
    ):
        if rows_of[term] == MAX_ROWS_PER_TERM or term in implied[gene]:
            continue
        above = members(ancestors, term).tolist()
        if listed[gene].isdisjoint(above):
            listed[gene].add(term)
            implied[gene].update(above)
            rows_of[term] += 1
            kept.append(place)
            if len(kept) == top:
                break
    bits = -np.log2(trial.term_shares[terms[kept]])
    hit = holds(trial.confirmed, genes[kept], terms[kept])
    return ranking.iloc[kept].assign(bits=bits, hit=hit).reset_index(drop=True)
