"""The similarity measures. Each is a function from `Pairs` to a table, listed in `MEASURES`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from goanalysis.model.arrays import Floats, Ints
from goanalysis.similarity.hierarchy import Lineage


@dataclass(frozen=True, eq=False)
class Pairs:
    """Each term of a lineage against each of `b`, all in one aspect."""

    lineage: Lineage
    b: Ints
    ic: Floats
    """Of every term, float32."""

    @property
    def a(self) -> Ints:
        return self.lineage.terms

    @cached_property
    def shared_ic(self) -> Floats:
        """The greatest IC among common ancestors, or 0 if there is none."""
        above = self.lineage.hierarchy.ontology.ancestors[self.b]
        ic = csr_array((self.ic[above.indices], above.indices, above.indptr), shape=above.shape)
        return self.lineage.greatest(ic)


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
    return np.add.outer(pairs.ic[pairs.a], pairs.ic[pairs.b]) - 2 * pairs.shared_ic


def rel(pairs: Pairs) -> Floats:
    return lin(pairs) * (1 - np.exp(-pairs.shared_ic))


def wang(pairs: Pairs) -> Floats:
    a, b = pairs.lineage.contributions, pairs.lineage.hierarchy.contributions[pairs.b]
    shared = a @ pairs.lineage.table(b.sign()) + a.sign() @ pairs.lineage.table(b)
    return shared / np.add.outer(a.sum(axis=1), b.sum(axis=1))


def edge(pairs: Pairs) -> Floats:
    return pairs.lineage.nearest(pairs.lineage.hierarchy.path_terms[pairs.b]) - 1


def simgic(pairs: Pairs) -> Floats:
    ancestors = pairs.lineage.hierarchy.ontology.ancestors
    return overlap(ancestors[pairs.a], ancestors[pairs.b], pairs.ic)


def overlap(a: csr_array, b: csr_array, ic: Floats) -> Floats:
    """Between sets of terms, the IC of the intersection over that of the union."""
    terms = np.unique(a.indices)
    both = b[:, terms] @ np.where(a[:, terms].T.toarray("C"), ic[terms, None], 0)
    own_a, own_b = (np.where(np.diff(side.indptr), side @ ic, np.nan) for side in (a, b))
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
    of_sets: Callable[[csr_array, csr_array, Floats], Floats] | None = None
    """For a measure that compares genes' propagated sets, and so combines no term pairs."""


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
        of_sets=overlap,
    ),
}
PAPER_MEASURES = ("resnik", "lin", "jiang")
