"""One pair of terms or of genes, worked out step by step."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from goanalysis.model.arrays import Floats, Ints, members
from goanalysis.model.errors import InputError
from goanalysis.model.ontology import Ontology
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, Semantics

UNLINKED = "Two of the terms have no common ancestor."


@dataclass(frozen=True)
class Working:
    score: float
    """NaN where undefined."""
    formula: str
    """In plain text, first in symbols and then with its numbers; or why there is no score."""


@dataclass(frozen=True, eq=False)
class TermPair:
    a: int
    b: int
    ancestor: int | None
    """The most informative common ancestor."""
    counts: pd.DataFrame
    """role, term_id, term_name, genes, total and ic, of a, b and the ancestor."""
    workings: dict[str, Working]
    """By measure."""


@dataclass(frozen=True, eq=False)
class GenePair:
    """In one aspect."""

    terms_a: Ints
    """Like `terms_b`, with those first that the other gene matches best."""
    terms_b: Ints
    table: Floats
    """(len(terms_a), len(terms_b))."""
    working: Working
    closest: tuple[int, int]
    """The best pair of terms, and of two different ones if there is such a pair."""
    meeting: Ints
    """For each term, the most informative ancestor that the other gene implies too."""


def find_term(ontology: Ontology, term_id: str) -> int:
    """The term of a name, or of an ID, which may be an alternative or a replaced one."""
    term_id = term_id.strip()
    if term_id in ontology.terms.index:
        return int(ontology.terms.index.get_loc(term_id))
    if len(named := np.flatnonzero(ontology.terms["name"].str.lower() == term_id.lower())) == 1:
        return int(named[0])
    successors = set(ontology.retired["term"][ontology.retired.index == term_id]) - {-1}
    if len(successors) != 1:
        raise InputError(f"{term_id} is not a term of this ontology, and no one term replaces it.")
    return int(successors.pop())


def term_similarity(semantics: Semantics, id_a: str, id_b: str, *, measure: str) -> Working:
    a, b = (find_term(semantics.annotations.ontology, term_id) for term_id in (id_a, id_b))
    return _term_working(semantics, a, b, measure)


def work_terms(semantics: Semantics, a: int, b: int) -> TermPair:
    ontology, information = semantics.annotations.ontology, semantics.information
    ancestor = _best_ancestor(semantics, [a], [b])
    terms = [a, b] if ancestor is None else [a, b, ancestor]
    counts = {
        "role": ["a", "b", "common ancestor"][: len(terms)],
        "term_id": ontology.terms.index[terms],
        "term_name": ontology.terms["name"].iloc[terms].array,
        "genes": information.genes[terms],
        "total": information.total[terms],
        "ic": information.content[terms],
    }
    workings = {measure: _term_working(semantics, a, b, measure) for measure in MEASURES}
    return TermPair(a, b, ancestor, pd.DataFrame(counts), workings)


def work_genes(semantics: Semantics, a: int, b: int, method: Method) -> GenePair | None:
    """None if either gene has no term in the aspect, which must be a single one."""
    terms_a, terms_b = (members(semantics.direct[method.aspect], gene) for gene in (a, b))
    if not (len(terms_a) and len(terms_b)):
        return None
    measure = MEASURES[method.measure]
    table = semantics.of_terms(terms_a, terms_b, measure=method.measure)
    sign = -1 if measure.distance else 1
    likeness = np.where(np.isnan(table), -np.inf, sign * table)
    rows, columns = (np.argsort(-likeness.max(axis=side), kind="stable") for side in (1, 0))
    terms_a, terms_b, best_first = terms_a[rows], terms_b[columns], np.ix_(rows, columns)
    table, likeness = table[best_first], likeness[best_first]
    distinct = np.where(np.equal.outer(terms_a, terms_b), -np.inf, likeness)
    row, column = np.unravel_index(distinct.argmax(), table.shape)
    steps = _combining(table, sign * likeness.max(axis=1), sign * likeness.max(axis=0), method)
    if measure.of_sets:
        steps = _overlap(semantics, terms_a, terms_b)
    score = float(semantics.of_genes([a], [b], method)[0, 0])
    working = Working(score, UNLINKED if np.isnan(score) else f"{steps} = {score:.3f}")
    meeting = {_best_ancestor(semantics, [term], terms_b) for term in terms_a}
    meeting |= {_best_ancestor(semantics, terms_a, [term]) for term in terms_b}
    closest = int(terms_a[row]), int(terms_b[column])
    return GenePair(
        terms_a, terms_b, table, working, closest, np.array(list(meeting - {None}), int)
    )


def _combining(table: Floats, best_of_a: Floats, best_of_b: Floats, method: Method) -> str:
    return {
        "avg": f"sum of the table / its cells = {table.sum():.3f} / {table.size}",
        "max": "the best cell of the table",
        "bma": "(mean of the rows' best + mean of the columns' best) / 2 = "
        f"({best_of_a.mean():.3f} + {best_of_b.mean():.3f}) / 2",
        "bma-pooled": "(sum of the rows' best + sum of the columns' best) / (rows + columns) = "
        f"({best_of_a.sum():.3f} + {best_of_b.sum():.3f}) / ({len(best_of_a)} + {len(best_of_b)})",
    }[method.combine]


def _term_working(semantics: Semantics, a: int, b: int, measure: str) -> Working:
    score = float(semantics.of_terms([a], [b], measure=measure)[0, 0])
    if np.isnan(score):
        return Working(score, _why_undefined(semantics, a, b, measure))
    ic, ancestor = semantics.information.content, _best_ancestor(semantics, [a], [b])
    shared = f"{0 if ancestor is None else ic[ancestor]:.3f}"
    own = f"{ic[a]:.3f} + {ic[b]:.3f}"
    steps = {
        "resnik": lambda: "IC(ancestor)",
        "lin": lambda: f"2 × IC(ancestor) / (IC(a) + IC(b)) = 2 × {shared} / ({own})",
        "jiang": lambda: f"IC(a) + IC(b) − 2 × IC(ancestor) = {own} − 2 × {shared}",
        "rel": lambda: (
            f"Lin × (1 − exp(−IC(ancestor))) = 2 × {shared} / ({own}) × (1 − exp(−{shared}))"
        ),
        "wang": lambda: _weights(semantics, a, b),
        "edge": lambda: _edges(semantics, a, b),
        "simgic": lambda: _overlap(semantics, np.array([a]), np.array([b])),
    }.get(measure, lambda: MEASURES[measure].label)
    return Working(score, f"{steps()} = {score:.3f}")


def _why_undefined(semantics: Semantics, a: int, b: int, measure: str) -> str:
    terms = semantics.annotations.ontology.terms
    if terms["aspect"].iloc[a] != terms["aspect"].iloc[b]:
        return "The terms belong to different aspects."
    if measure == "edge":
        return UNLINKED
    unused = dict.fromkeys(terms.index[t] for t in (a, b) if not semantics.information.genes[t])
    return f"No gene has {' or '.join(unused)}, so there is no information content to go by."


def _common(semantics: Semantics, a: ArrayLike, b: ArrayLike) -> Ints:
    ancestors = semantics.annotations.ontology.ancestors
    return np.intersect1d(ancestors[a].indices, ancestors[b].indices)


def _best_ancestor(semantics: Semantics, a: ArrayLike, b: ArrayLike) -> int | None:
    """Of equally informative ones, the deepest."""
    common = _common(semantics, a, b)
    depth = np.diff(semantics.annotations.ontology.ancestors.indptr)[common]
    order = np.lexsort((-depth, semantics.information.genes[common]))
    return int(common[order[0]]) if len(common) else None


def _weights(semantics: Semantics, a: int, b: int) -> str:
    weights = semantics.hierarchy.contributions[[a, b]]
    shared, whole = weights[:, _common(semantics, [a], [b])].sum(axis=1), weights.sum(axis=1)
    return (
        "weight of common ancestors / weight of all ancestors = "
        f"({shared[0]:.3f} + {shared[1]:.3f}) / ({whole[0]:.3f} + {whole[1]:.3f})"
    )


def _edges(semantics: Semantics, a: int, b: int) -> str:
    up = semantics.hierarchy.path_terms[[a, b]][:, _common(semantics, [a], [b])].toarray() - 1
    from_a, from_b = up[:, up.sum(axis=0).argmin()]
    return f"edges up from a + edges down to b = {from_a:.0f} + {from_b:.0f}"


def _overlap(semantics: Semantics, terms_a: Ints, terms_b: Ints) -> str:
    ancestors, ic = semantics.annotations.ontology.ancestors, semantics.information.content
    a, b = ancestors[terms_a].indices, ancestors[terms_b].indices
    both, either = np.intersect1d(a, b), np.union1d(a, b)
    return (
        f"IC of the {len(both)} terms that both imply / IC of the {len(either)} that either does = "
        f"{ic[both].sum():.3f} / {ic[either].sum():.3f}"
    )
