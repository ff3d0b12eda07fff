"""The definitions, written as plainly as possible, and random data sets to try them on."""

import math
from functools import cache
from statistics import fmean

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.dataset import Dataset
from goanalysis.model.expression import Expression
from goanalysis.model.ontology import Ontology

DISTANCES = {"jiang", "edge"}


def annotations_of(aspects, edges, pairs, n_genes, evidence="IDA"):
    """From each term's aspect, (child, parent, relation) and (gene, term)."""
    ids = [f"GO:9{term:06}" for term in range(len(aspects))]
    terms = pd.DataFrame({"name": ids, "aspect": aspects, "definition": "", "subsets": ""}, ids)
    edges = pd.DataFrame(edges, columns=["child", "parent", "relation"])
    edges = edges.astype({"child": int, "parent": int})
    retired = pd.DataFrame({"term": [], "reason": []})
    names = [f"g{gene:03}" for gene in range(n_genes)]
    genes = pd.DataFrame({"symbol": names, "name": "", "synonyms": ""}, names)
    rows = pd.DataFrame(pairs, columns=["gene", "term"], dtype=int).assign(evidence=evidence)
    return Annotations(Ontology(terms, edges, edges[:0], retired), genes, rows, rows[:0], rows[:0])


def random_annotations(seed, *, n_genes=9, n_terms=16, tangled=False):
    """Two aspects. A tangled ontology has cycles and several top terms."""
    random = np.random.default_rng(seed)
    edges = set()
    for child in range(2, n_terms):
        for _ in range(random.integers(not tangled, 3)):
            parent = random.choice(range(child % 2, n_terms if tangled else child, 2))
            edges.add((child, int(parent), str(random.choice(["is_a", "part_of"]))))
    pairs = zip(*(random.integers(n, size=3 * n_genes) for n in (n_genes, n_terms)), strict=True)
    return annotations_of(["BP", "MF"] * (n_terms // 2), sorted(edges), list(pairs), n_genes)


def with_expression(annotations, values):
    rows = pd.DataFrame({"name": "", "line": 0, "gene": range(len(values))})
    samples = tuple(map(str, range(len(values[0]))))
    return Dataset(annotations, Expression(np.array(values, np.float32), rows, samples), None, ())


class Naive:
    def __init__(self, annotations):
        self.aspect = list(annotations.ontology.terms["aspect"])
        self.edges = list(annotations.ontology.edges.itertuples(index=False))
        self.direct = [set() for _ in annotations.genes.index]
        for gene, term in zip(annotations.rows["gene"], annotations.rows["term"], strict=True):
            self.direct[gene].add(term)
        self.paths, self.ic, self.terms = cache(self.paths), cache(self.ic), cache(self.terms)

    def paths(self, term, visited=()):
        """(ancestor, edges, weight) of every upward path."""
        found = [(term, 0, 1.0)]
        for child, parent, relation in self.edges:
            if child == term and parent not in (term, *visited):
                factor = 0.8 if relation == "is_a" else 0.6
                above = self.paths(parent, (term, *visited))
                found += [(top, steps + 1, weight * factor) for top, steps, weight in above]
        return found

    def implied(self, terms):
        return {top for term in terms for top, _, _ in self.paths(term)}

    def ic(self, term):
        having = sum(term in self.implied(terms) for terms in self.direct)
        total = sum(any(self.aspect[t] == self.aspect[term] for t in ts) for ts in self.direct)
        return -math.log(having / total) if having else math.nan

    def overlap(self, a, b):
        a, b = self.implied(a), self.implied(b)
        either = sum(map(self.ic, a | b))
        return sum(map(self.ic, a & b)) / either if either else 1

    def terms(self, a, b, measure):
        if self.aspect[a] != self.aspect[b]:
            return math.nan
        common = self.implied([a]) & self.implied([b])
        if measure == "edge":
            lengths = [m + n for x, m, _ in self.paths(a) for y, n, _ in self.paths(b) if x == y]
            return min(lengths, default=math.nan)
        if measure == "wang":
            of_a, of_b = (
                {top: weight for top, _, weight in sorted(self.paths(t), key=lambda p: p[2])}
                for t in (a, b)
            )
            return sum(of_a[c] + of_b[c] for c in common) / sum([*of_a.values(), *of_b.values()])
        shared, own = np.max([0, *map(self.ic, common)]), self.ic(a) + self.ic(b)
        lin = 2 * shared / own if own else float(a == b)
        return {
            "resnik": shared,
            "lin": lin,
            "jiang": own - 2 * shared,
            "rel": lin * (1 - math.exp(-shared)),
            "simgic": self.overlap([a], [b]),
        }[measure]

    def genes(self, a, b, aspect, measure, combine):
        if aspect == "all":
            each = [self.genes(a, b, one, measure, combine) for one in set(self.aspect)]
            return fmean([score for score in each if not math.isnan(score)] or [math.nan])
        of_a, of_b = ([t for t in self.direct[g] if self.aspect[t] == aspect] for g in (a, b))
        if not (of_a and of_b):
            return math.nan
        if measure == "simgic":
            return self.overlap(of_a, of_b)
        table = np.array([[self.terms(x, y, measure) for y in of_b] for x in of_a], float)
        best = np.fmin if measure in DISTANCES else np.fmax
        rows, columns = best.reduce(table, axis=1), best.reduce(table, axis=0)
        return {
            "avg": table.mean(),
            "max": best.reduce(rows),
            "bma": (rows.mean() + columns.mean()) / 2,
            "bma-pooled": np.mean([*rows, *columns]),
        }[combine]
