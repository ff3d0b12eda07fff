"""Similarity of terms and of genes under one set of annotations, computed in bounded blocks."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Mask, Progress, silent
from goanalysis.model.errors import InputError
from goanalysis.similarity.combine import COMBINATIONS, TermSets, combine, transposed
from goanalysis.similarity.hierarchy import Hierarchy, Lineage
from goanalysis.similarity.information import Information, information_content
from goanalysis.similarity.measures import MEASURES, Pairs

ALL = "all"
"""The aspect that stands for the mean over the aspects that both genes have."""
TERM_CELLS = 1 << 25
STRIP_CELLS = 1 << 23


@dataclass(frozen=True)
class Method:
    """How two genes are compared."""

    aspect: str = "BP"
    measure: str = "resnik"
    combine: str = "avg"


@dataclass(frozen=True, eq=False)
class Semantics:
    """Every table from here is float32, with NaN where the similarity is undefined."""

    annotations: Annotations
    """After the evidence filter."""
    notice: str = ""
    """What the user should know about that filter's effect, if anything."""

    @cached_property
    def information(self) -> Information:
        return information_content(self.annotations)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.annotations.ontology)

    @cached_property
    def direct(self) -> dict[str, csr_array]:
        """For each aspect, (n_genes, n_terms), true at the genes' direct terms in it."""
        rows, ontology = self.annotations.rows, self.annotations.ontology
        inside = {a: (ontology.terms["aspect"] == a).to_numpy() for a in ontology.aspects}
        pairs = rows[["gene", "term"]]
        return {a: self.annotations.cells(pairs[inside[a][pairs["term"]]]) for a in inside}

    def aspects(self, aspect: str) -> tuple[str, ...]:
        """The ontology's aspects that a choice of aspect stands for."""
        require("aspect", aspect, [*self.direct, ALL])
        return tuple(self.direct) if aspect == ALL else (aspect,)

    def annotated(self, aspect: str) -> Mask:
        """The genes that have a term in the aspect."""
        return np.any([np.diff(self.direct[a].indptr) for a in self.aspects(aspect)], axis=0)

    def of_terms(self, a: ArrayLike, b: ArrayLike, *, measure: str) -> Floats:
        """(len(a), len(b)). Terms of different aspects cannot be compared."""
        require("measure", measure, MEASURES)
        a, b = np.asarray(a, int), np.asarray(b, int)
        with np.errstate(invalid="ignore", divide="ignore"):
            table = MEASURES[measure].table(Pairs(Lineage(self.hierarchy, a), b, self._ic))
        aspect = self.annotations.ontology.terms["aspect"]
        alike = np.equal.outer(aspect.iloc[a].to_numpy(), aspect.iloc[b].to_numpy())
        return np.where(alike & np.isfinite(table), table, np.nan)

    def of_genes(self, a: ArrayLike, b: ArrayLike, method: Method) -> Floats:
        """(len(a), len(b)). Quickest when `a` is the shorter."""
        return next(self.tables(np.asarray(a, int), np.asarray(b, int), [method]))[1]

    def square(self, genes: Ints, method: Method, *, progress: Progress = silent) -> Floats:
        """The genes against themselves. Only one triangle is computed."""
        table = np.empty((len(genes), len(genes)), np.float32)
        for strip in strips(len(genes), cells=STRIP_CELLS, progress=progress):
            rest = slice(strip.start, None)
            block = self.of_genes(genes[strip], genes[rest], method)
            table[rest, strip] = block.T
            # Mirrored within the strip too, since rounding differs between a pair's two orders.
            upper = np.less.outer(*map(np.arange, block.shape))
            np.copyto(table[strip, rest], transposed(block.T), where=upper)
        return table

    def of_pairs(self, a: Ints, b: Ints, method: Method, *, progress: Progress = silent) -> Floats:
        """a[i] against b[i]."""
        scores = np.empty(len(a), np.float32)
        firsts, row = np.unique(a, return_inverse=True)
        for start in range(0, len(firsts), 256):
            at = np.flatnonzero((start <= row) & (row < start + 256))
            partners, column = np.unique(b[at], return_inverse=True)
            table = self.of_genes(firsts[start : start + 256], partners, method)
            scores[at] = table[row[at] - start, column]
            progress(min(1, (start + 256) / len(firsts)))
        return scores

    def tables(
        self, a: Ints, b: Ints, methods: Sequence[Method]
    ) -> Iterator[tuple[Method, Floats]]:
        """`of_genes` by several methods, which share what they can."""
        for method in methods:
            require("measure", method.measure, MEASURES)
            require("way to combine terms", method.combine, COMBINATIONS)
        parts = {
            m: [Method(x, m.measure, m.combine) for x in self.aspects(m.aspect)] for m in methods
        }
        needed = dict.fromkeys(part for listed in parts.values() for part in listed)
        done: dict[Method, Floats] = {}
        for aspect, how in dict.fromkeys((part.aspect, part.combine) for part in needed):
            alike = [part for part in needed if (part.aspect, part.combine) == (aspect, how)]
            done |= self._in_aspect(a, b, alike)
        for method, listed in parts.items():
            yield method, mean_of_defined([done[part] for part in listed]).T

    def _in_aspect(self, a: Ints, b: Ints, methods: list[Method]) -> dict[Method, Floats]:
        """(len(b), len(a)), by methods that differ only in their measure."""
        direct = self.direct[methods[0].aspect]
        of_a = TermSets(direct[a])
        of_b = of_a if np.array_equal(a, b) else TermSets(direct[b])
        if not (len(of_a.terms) and len(of_b.terms)):
            return {method: np.full((len(b), len(a)), np.nan, np.float32) for method in methods}
        if len(a) > 1 and max(len(a) * len(of_b.terms), len(b) * len(of_a.terms)) > TERM_CELLS:
            halves = [self._in_aspect(half, b, methods) for half in np.array_split(a, 2)]
            return {method: np.hstack([half[method] for half in halves]) for method in methods}
        tables, by_terms = {}, {}
        with np.errstate(invalid="ignore", divide="ignore"):
            for method in methods:
                if of_sets := MEASURES[method.measure].of_sets:
                    implied = self._implied[method.aspect]
                    tables[method] = of_sets(implied[a], implied[b], self._ic).T
                else:
                    by_terms[method] = MEASURES[method.measure]
            if measures := list(by_terms.values()):
                how = methods[0].combine
                combined = combine(self.hierarchy, self._ic, of_a, of_b, measures, how=how)
                tables |= zip(by_terms, combined, strict=True)
        for table in tables.values():
            table[np.isinf(table)] = np.nan
        return tables

    @cached_property
    def _ic(self) -> Floats:
        return self.information.content.astype(np.float32)

    @cached_property
    def _implied(self) -> dict[str, csr_array]:
        return {a: held @ self.annotations.ontology.ancestors for a, held in self.direct.items()}


def semantics(
    annotations: Annotations, *, exclude_evidence: Collection[str] = ("IEA",)
) -> Semantics:
    """Apply the evidence filter. IEA is kept after all if there would be nothing without it."""
    kept, notice = annotations.excluding(exclude_evidence), ""
    before, after = (each.rows["gene"].nunique() for each in (annotations, kept))
    if exclude_evidence and not annotations.evidence_codes:
        notice = "These annotations have no evidence codes, so none, not even IEA, can be left out."
    elif not after:
        kept = annotations.excluding(set(exclude_evidence) - {"IEA"})
        notice = (
            "Leaving out IEA would leave no annotations, so it is kept. "
            "These similarities rest on electronic annotations that no curator has reviewed."
        )
    elif after < before / 2:
        notice = (
            f"Leaving out {', '.join(sorted(exclude_evidence))} leaves annotations for only "
            f"{after:,} of {before:,} genes. Exclude fewer evidence codes to compare the others."
        )
    if kept.rows.empty:
        raise InputError("The evidence filter leaves no annotations. Exclude fewer codes.")
    return Semantics(kept, notice)


def strips(n: int, *, cells: int, progress: Progress = silent) -> Iterator[slice]:
    """Runs of rows that cover a triangle, each taken against itself and all later rows."""
    start = 0
    while start < n:
        stop = min(n, start + max(1, cells // (n - start)))
        yield slice(start, stop)
        progress(1 - ((n - stop) / n) ** 2)
        start = stop


def mean_of_defined(tables: Sequence[Floats]) -> Floats:
    if len(tables) == 1:
        return tables[0]
    # Similarities are never negative, so fmax turns NaN into 0 and leaves the rest.
    total = sum(np.fmax(table, 0) for table in tables)
    defined = sum((table == table).view(np.uint8) for table in tables)
    with np.errstate(invalid="ignore"):
        return np.divide(total, defined)


def require(what: str, choice: str, offered: Collection[str]) -> None:
    if choice not in offered:
        raise InputError(f"Unknown {what} '{choice}'. Choose from {', '.join(offered)}.")
