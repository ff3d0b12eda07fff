"""Small made-up data, written as files and read as a user's would be."""

from pathlib import Path

import numpy as np

from goanalysis.formats.load import load
from goanalysis.formats.source import Source

MINI = Path(__file__).parent / "cases" / "mini.obo"
TERMS = {
    "cycle": "GO:0000278",
    "repair": "GO:0006281",
    "replication": "GO:0006260",
    "dna": "GO:0006259",
    "apoptosis": "GO:0006915",
    "kinase": "GO:0004672",
    "serine": "GO:0004674",
    "nucleus": "GO:0005634",
    "nucleolus": "GO:0005730",
}


def gaf(*rows, taxon=9606, database="UniProtKB"):
    """Each row is "ID symbol term", with a term of TERMS or a GO ID, and perhaps NOT."""
    lines = ["!gaf-version: 2.2"]
    for row in rows:
        gene, symbol, term, *negated = row.split()
        relation = "|".join([*negated, "involved_in"])
        fields = [database, gene, symbol, relation, TERMS.get(term, term), "PMID:1", "IDA", "", "P"]
        lines.append(
            "\t".join([*fields, "", "", "protein", f"taxon:{taxon}", "20240101", "UniProt", "", ""])
        )
    return "\n".join(lines) + "\n"


def dataset(annotations, ontology=MINI):
    ontology = Source.of_text(ontology) if isinstance(ontology, str) else ontology
    return load({"ontology": ontology, "annotations": Source.of_text(annotations)})


def from_matrix(ticks, parents=None):
    """Annotations of genes by terms, in an ontology in which term i has the parents parents[i]."""
    parents = parents or [[] for _ in ticks[0]]
    stanzas = [
        f"[Term]\nid: XO:{term:07}\nname: t{term}\n" + "".join(f"is_a: XO:{p:07}\n" for p in above)
        for term, above in enumerate([*parents, []])  # A second top term, so that none is a root.
    ]
    rows = "".join(
        f"g{gene:05}\tXO:{term:07}\n" for gene, term in zip(*np.nonzero(ticks), strict=True)
    )
    return dataset(rows, "format-version: 1.2\n\n" + "\n".join(stanzas)).annotations


def random_annotations(seed, n_genes, n_terms, density=0.15):
    rng = np.random.default_rng(seed)
    parents = [
        set(rng.integers(0, term, rng.integers(0, 3))) if term else [] for term in range(n_terms)
    ]
    ticks = rng.random((n_genes, n_terms)) < density
    ticks[0, 0] = True
    return from_matrix(ticks[rng.integers(0, n_genes, n_genes) * (np.arange(n_genes) > 0)], parents)


def exact_scores(annotations, rank):
    """The best approximation of that rank, in float64, and the gap in the spectrum after it."""
    left, values, right = np.linalg.svd(
        annotations.propagated.toarray().astype(float), full_matrices=False
    )
    padded = np.append(values, 0)
    gap = padded[rank - 1] - padded[rank] if padded[rank] > 1e-9 else np.inf
    return left[:, :rank] * values[:rank] @ right[:rank], gap
