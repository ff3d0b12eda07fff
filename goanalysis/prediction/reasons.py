"""Why the model gives one gene its score for one term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, members
from goanalysis.prediction.svd import Factors
from goanalysis.prediction.tables import support
from goanalysis.similarity.coexpression import Coexpression


@dataclass(frozen=True, eq=False)
class Reasons:
    factors: Factors
    rank: int
    gene: int
    term: int

    @property
    def annotations(self) -> Annotations:
        return self.factors.matrix.annotations

    @cached_property
    def score_by_rank(self) -> Floats:
        """The score at each rank from 1 to the fitted one."""
        factors, gene, term = self.factors, np.array([self.gene]), np.array([self.term])
        return np.cumsum(
            factors.of_genes(gene, factors.rank) * factors.of_terms(term, factors.rank)
        )

    @property
    def score(self) -> float:
        return float(self.score_by_rank[self.rank - 1])

    @property
    def path(self) -> list[int]:
        """From the term up to a root, by the most specific parents, the gene's own first."""
        annotations, path = self.annotations, [self.term]
        has = set(members(annotations.propagated, self.gene))
        while parents := sorted(set(members(annotations.ontology.parents, path[-1])) - set(path)):
            path.append(int(min(parents, key=lambda t: (t not in has, annotations.term_sizes[t]))))
        return path

    @cached_property
    def holders(self) -> Ints:
        """The other genes that have the term."""
        below = np.zeros(len(self.annotations.ontology.terms), bool)
        below[self._below] = True
        genes = np.flatnonzero(self.annotations.direct @ below)
        return genes[genes != self.gene]

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """direct, term and contribution: parts that add up to the score, the greatest first.

        The score is a sum over all the gene's terms, ancestors included. Each term's part is
        shared equally among the direct annotations that bring it in.
        """
        direct = members(self.annotations.direct, self.gene)
        source, terms = self.annotations.ontology.ancestors[direct].tocoo().coords
        held, place, sharers = np.unique(terms, return_inverse=True, return_counts=True)
        target = self.factors.of_terms(np.array([self.term]), self.rank)[0]
        parts = self.factors.of_terms(held, self.rank) @ target / sharers
        table = pd.DataFrame(
            {"direct": direct[source], "term": terms, "contribution": parts[place]}
        )
        return table.sort_values("contribution", ascending=False, ignore_index=True)

    @property
    def named_contributions(self) -> pd.DataFrame:
        terms, parts = self.annotations.ontology.terms, self.contributions
        direct, through = terms.iloc[parts["direct"]], terms.iloc[parts["term"]]
        table = {
            "annotation_id": direct.index,
            "annotation_name": direct["name"].array,
            "term_id": through.index,
            "term_name": through["name"].array,
        }
        return pd.DataFrame(table).assign(contribution=parts["contribution"])

    @cached_property
    def drivers(self) -> pd.DataFrame:
        """`contributions` by direct annotation: its term_name, and the term it works `through`."""
        names = self.annotations.ontology.terms["name"].array
        groups = self.contributions.groupby("direct", sort=False)
        sums, through = groups["contribution"].sum(), groups["term"].first()
        table = pd.DataFrame(
            {"term_name": names[sums.index], "through": names[through], "contribution": sums}
        )
        return table.sort_values("contribution", ascending=False)

    def similar_genes(self, count: int = 8) -> pd.DataFrame:
        """The holders nearest to the gene (cosine in the model), and how they have the term."""
        others = self.factors.of_genes(self.holders, self.rank)
        own = self.factors.of_genes(np.array([self.gene]), self.rank)[0]
        lengths = np.sqrt(np.vecdot(others, others) * (own @ own))
        cosines = others @ own / np.maximum(lengths, 1e-12)
        nearest = np.argsort(-cosines, kind="stable")[:count]
        rows = self.annotations.rows
        rows = rows[np.isin(rows["gene"], self.holders[nearest], kind="table")]
        held = support(rows[rows["term"].isin(self._below)], ["gene"])
        genes = pd.DataFrame({"gene": self.holders[nearest], "similarity": cosines[nearest]})
        symbols = self.annotations.genes["symbol"].array[genes["gene"]]
        return genes.assign(symbol=symbols).merge(held, on="gene")

    def correlations(self, expression: Coexpression) -> tuple[Floats, Floats]:
        """The gene's correlation with each holder and with each other gene, where defined."""
        r = expression.of_genes([self.gene], expression.genes)[0]
        usable = ~np.isnan(r) & (expression.genes != self.gene)
        holds_term = np.isin(expression.genes, self.holders)
        return r[usable & holds_term], r[usable & ~holds_term]

    def sentence(self) -> str:
        drivers = [f"{d.term_name} ({d.contribution:+z.2f})" for d in self.drivers[:3].itertuples()]
        similar = [f"{g.symbol} {g.evidence}".strip() for g in self.similar_genes(3).itertuples()]
        return (
            f"Scores {self.score:.2f} at k = {self.rank}, from: {'; '.join(drivers) or 'nothing'}. "
            f"Similar genes with the term: {'; '.join(similar) or 'none'}."
        )

    @property
    def _below(self) -> Ints:
        return members(self.annotations.ontology.descendants, self.term)
