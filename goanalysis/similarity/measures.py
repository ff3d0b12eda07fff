"""The similarity measures. Each is a function from `Pairs` to a table, listed in `MEASURES`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from goanalysis.model.arrays import Floats, Ints
from goanalysis.similarity.hierarchy import Hierarchy


@dataclass(frozen=True, eq=False)
class Pairs:
    """Each of `a` against each of `b`, all in one aspect. Quickest when `a` is the shorter."""

    hierarchy: Hierarchy
    ic: Floats
    """Of every term, float32."""
    sets: csr_array
    """The terms that each item implies. Items are terms, or genes for a measure of whole genes."""
    a: Ints
    b: Ints

    @cached_property
    def above(self) -> Ints:
        """The terms `a` (which are distinct), then their other ancestors."""
        return np.concatenate([self.a, np.setdiff1d(self.sets[self.a].indices, self.a)])

    @cached_property
    def shared_ic(self) -> Floats:
        """The greatest IC among common ancestors, or 0 if there is none."""
        table = self.of_b(self.sets, scale=self.ic)
        self.hierarchy.inherit(table, self.above)
        return table[: len(self.a)]

    def of_b(self, values: csr_array, *, scale: Floats | None = None, other: float = 0) -> Floats:
        """(len(above), len(b)): each b's value at those terms, `other` where it has none."""
        cells = values[self.b][:, self.above].T.tocsr().tocoo()
        table = np.full(cells.shape, other, np.float32)
        table[cells.row, cells.col] = cells.data if scale is None else scale[self.above][cells.row]
        return table


def resnik(pairs: Pairs) -> Floats:
    return pairs.shared_ic


def lin(pairs: Pairs) -> Floats:
    ic_a, ic_b = pairs.ic[pairs.a], pairs.ic[pairs.b]
    table = np.add.outer(ic_a / 2, ic_b / 2)
    np.divide(pairs.shared_ic, table, out=table)
    # 0/0 arises between terms that every gene has.
    a, b = np.flatnonzero(ic_a == 0), np.flatnonzero(ic_b == 0)
    table[np.ix_(a, b)] = np.equal.outer(pairs.a[a], pairs.b[b])
    return table


def jiang(pairs: Pairs) -> Floats:
    table = np.add.outer(pairs.ic[pairs.a], pairs.ic[pairs.b])
    table -= 2 * pairs.shared_ic
    return table


def rel(pairs: Pairs) -> Floats:
    return lin(pairs) * (1 - np.exp(-pairs.shared_ic))


def wang(pairs: Pairs) -> Floats:
    weights = pairs.hierarchy.contributions
    of_a = weights[pairs.a][:, pairs.above]
    table = of_a @ pairs.of_b(pairs.sets)
    table += of_a.sign() @ pairs.of_b(weights)
    table /= np.add.outer(weights[pairs.a].sum(axis=1), weights[pairs.b].sum(axis=1))
    return table


def edge(pairs: Pairs) -> Floats:
    table = pairs.of_b(pairs.hierarchy.path_terms, other=np.inf)
    pairs.hierarchy.inherit(table, pairs.above, by_distance=True)
    return table[: len(pairs.a)] - 1


def simgic(pairs: Pairs) -> Floats:
    a, b = pairs.sets[pairs.a], pairs.sets[pairs.b]
    terms = np.unique(a.indices)
    both = b[:, terms] @ np.where(a[:, terms].T.toarray("C"), pairs.ic[terms, None], 0)
    own_a, own_b = (np.where(np.diff(side.indptr), side @ pairs.ic, np.nan) for side in (a, b))
    either = np.add.outer(own_b, own_a) - both
    # Nothing informative on either side means that both hold just the terms that every gene has.
    return np.where(either == 0, 1, np.minimum(both / either, 1)).T


@dataclass(frozen=True)
class Measure:
    label: str
    unit: str
    meaning: str
    table: Callable[[Pairs], Floats]
    distance: bool = False
    """Whether less means more alike."""
    whole_genes: bool = False
    """Whether it compares genes' propagated sets, and so needs no combination of term pairs."""


MEASURES = {
    "resnik": Measure(
        "Resnik similarity", "nats", "The information in the rarest common ancestor.", resnik
    ),
    "lin": Measure(
        "Lin similarity", "0 to 1", "Resnik, as a share of the two terms' own information.", lin
    ),
    "jiang": Measure(
        "Jiang distance", "nats", "The information that is not shared.", jiang, distance=True
    ),
    "rel": Measure(
        "Rel similarity", "0 to 1", "Lin, marked down when the common ancestor is general.", rel
    ),
    "wang": Measure(
        "Wang similarity", "0 to 1", "Shared ancestors, the nearer ones weighing more.", wang
    ),
    "edge": Measure(
        "Edge distance", "edges", "The fewest steps through a common ancestor.", edge, distance=True
    ),
    "simgic": Measure(
        "SimGIC similarity",
        "0 to 1",
        "Information in the terms that both genes have, over that in the terms of either.",
        simgic,
        whole_genes=True,
    ),
}
PAPER_MEASURES = ("resnik", "lin", "jiang")
