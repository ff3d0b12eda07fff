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

    def inherit(self, table: Floats, terms: Ints, *, by_distance: bool = False) -> None:
        """Give each row the best of its ancestors' rows, in place.

        `table` has a row for each of `terms`, which must include their own ancestors. Best is
        greatest or, `by_distance`, least after adding one for each edge. Parents go first, so
        a term costs one vector operation for each parent, however many ancestors it has.
        """
        steps = self._steps.multiply(self.path_terms).tocsr() if by_distance else self._steps
        order = np.argsort(np.diff(self.ontology.ancestors.indptr)[terms], kind="stable")
        steps = steps[terms[order]][:, terms].tocoo()
        rows = list(table)
        links = zip(order[steps.row].tolist(), steps.col.tolist(), steps.data.tolist(), strict=True)
        for child, parent, n_terms in links:
            if by_distance:
                np.minimum(rows[child], rows[parent] + (n_terms - 1), out=rows[child])
            else:
                np.maximum(rows[child], rows[parent], out=rows[child])

    @cached_property
    def _steps(self) -> csr_array:
        """Parents. In a cycle no term can go first, so its terms step to all their ancestors."""
        parents, ancestors = self.ontology.parents, self.ontology.ancestors
        in_cycle = parents.multiply(self.ontology.descendants).sum(axis=1) > 0
        return parents + diags_array(in_cycle, dtype=bool, format="csr") @ ancestors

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
