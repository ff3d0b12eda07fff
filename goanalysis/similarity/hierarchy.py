"""Paths up the ontology, and tables of terms against terms that are filled down it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from goanalysis.model.arrays import Floats, Ints
from goanalysis.model.ontology import Ontology

WANG_WEIGHTS = {"is_a": 0.8, "part_of": 0.6}


@dataclass(frozen=True, eq=False)
class Hierarchy:
    ontology: Ontology

    @cached_property
    def path_terms(self) -> csr_array:
        """From each term to each ancestor, the terms on the shortest path: its edges plus one."""
        return self._on_ancestors(1 + self._cheapest(np.ones(len(self.ontology.edges))))

    @cached_property
    def contributions(self) -> csr_array:
        """From each term to each ancestor, the greatest product of Wang's weights along a path."""
        weights = self.ontology.edges["relation"].map(WANG_WEIGHTS).to_numpy(float)
        return self._on_ancestors(np.exp(-self._cheapest(-np.log(weights))))

    @cached_property
    def steps(self) -> csr_array:
        """Parents. In a cycle no term can go first, so its terms step to all their ancestors."""
        parents, ancestors = self.ontology.parents, self.ontology.ancestors
        in_cycle = parents.multiply(self.ontology.descendants).sum(axis=1) > 0
        return parents + diags_array(in_cycle, dtype=bool, format="csr") @ ancestors

    @cached_property
    def levels(self) -> Ints:
        """The longest path to each term from the top, with a cycle as one term."""
        child, parent = self.steps.nonzero()
        n_ancestors = np.diff(self.ontology.ancestors.indptr)
        strict = n_ancestors[child] > n_ancestors[parent]
        child, parent, levels = child[strict], parent[strict], np.zeros(len(n_ancestors), int)
        while (deeper := levels[parent] >= levels[child]).any():
            np.maximum.at(levels, child[deeper], levels[parent[deeper]] + 1)
        return levels

    def _cheapest(self, edge_costs: Floats) -> Floats:
        """The least summed cost from each term to each ancestor, in the order of `ancestors`."""
        ancestors, edges = self.ontology.ancestors, self.ontology.edges
        cell = self._on_ancestors(np.arange(ancestors.nnz), dtype=np.int32)
        above = cell[edges["parent"].to_numpy()].tocoo()
        costs = np.full(ancestors.nnz, np.inf)
        costs[cell.diagonal()] = 0
        if not above.nnz:
            return costs
        below = cell[edges["child"].to_numpy()[above.row], above.col]
        source, step = above.data, edge_costs[above.row]
        while (shorter := (offer := costs[source] + step) < costs[below]).any():
            np.minimum.at(costs, below[shorter], offer[shorter])
        return costs

    def _on_ancestors(self, values: Floats | Ints, dtype: type = np.float32) -> csr_array:
        cells = self.ontology.ancestors
        return csr_array((values.astype(dtype), cells.indices, cells.indptr), shape=cells.shape)


class Lineage:
    """Some terms and all their ancestors, as the rows of tables that are filled from the top.

    What a term shares with another is the best of what it holds itself and what its parents share
    with that other. So a row costs one vector operation for each parent, however many ancestors
    the term has. Rows are in levels, and within a level by falling number of parents: then one
    operation serves the first parents of a whole level, the next its second parents, and so on.
    """

    def __init__(self, hierarchy: Hierarchy, terms: Ints) -> None:
        self.hierarchy, self.terms = hierarchy, terms
        steps, above = hierarchy.steps, np.unique(hierarchy.ontology.ancestors[terms].indices)
        levels, n_parents = hierarchy.levels[above], np.diff(steps.indptr)[above]
        order = np.lexsort((-n_parents, levels))
        self.above, levels, n_parents = above[order], levels[order], n_parents[order]
        self.row = np.full(steps.shape[0], -1)
        self.row[self.above] = np.arange(len(above))
        self.passes: list[tuple[slice, Ints]] = []
        for start, size in zip(
            *np.unique(levels, return_index=True, return_counts=True)[1:], strict=True
        ):
            for nth in range(n_parents[start]):
                rows = slice(start, start + (n_parents[start : start + size] > nth).sum())
                self.passes.append((rows, steps.indices[steps.indptr[self.above[rows]] + nth]))

    def table(self, values: csr_array, *, other: float = 0) -> Floats:
        """(len(above), n) from (n, n_terms), with `other` where that holds nothing."""
        cells, table = (
            values.tocoo(),
            np.full((len(self.above), values.shape[0]), other, np.float32),
        )
        inside = self.row[cells.col] >= 0
        table[self.row[cells.col[inside]], cells.row[inside]] = cells.data[inside]
        return table

    def greatest(self, values: csr_array) -> Floats:
        """(len(terms), n): the greatest of the values at a term's ancestors, or 0."""
        table = self.table(values)
        for rows, parents in self.passes:
            np.maximum(table[rows], table.take(self.row[parents], axis=0), out=table[rows])
        return table.take(self.row[self.terms], axis=0)

    def nearest(self, values: csr_array) -> Floats:
        """(len(terms), n): the least of value plus edges among a term's ancestors, or infinity."""
        table = self.table(values, other=np.inf)
        for (rows, parents), edges in zip(self.passes, self._edges, strict=True):
            np.minimum(table[rows], table[self.row[parents]] + edges[:, None], out=table[rows])
        return table[self.row[self.terms]]

    @cached_property
    def contributions(self) -> csr_array:
        """(len(terms), len(above))."""
        return self.hierarchy.contributions[self.terms][:, self.above]

    @cached_property
    def _edges(self) -> list[Floats]:
        paths = self.hierarchy.path_terms
        return [paths[self.above[rows], parents] - 1 for rows, parents in self.passes]
