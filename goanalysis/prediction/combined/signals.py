"""The candidate cells of the combined ranking, and the signals that they are ranked by.

No signal names a gene, a term or an organism: each is a share, a likeness or a count.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Floats, Ints, Progress, holds, incidence, silent
from goanalysis.prediction.scoring.clues import Clues
from goanalysis.prediction.scoring.neighbours import nearest_holders, neighbour_weights
from goanalysis.prediction.scoring.products import (
    Product,
    by_block,
    entries,
    real,
    row_best,
    rules,
    scale_columns,
    scale_rows,
)
from goanalysis.prediction.stages import stage
from goanalysis.prediction.svd import Factors

LIKENESS = {
    "similar": ("direct_terms", "all_terms", "name", "family", "with_from", "references"),
    "related": ("name", "family", "with_from"),
    "same_function": ("functions", "name"),
}
"""Three kinds of neighbour, and the clues by which each is found."""
PROPOSERS = {"similar": 3, "related": 1.5, "same_function": 1.5, "best_term": 1, "best_name": 0.5}
"""The signals whose weighted sum chooses each gene's candidates."""
PER_GENE, AT_LEAST = 25, 150_000
"""The candidates for each gene, and in all, so that a small genome has a long list too."""
COMMON_WORD = 1 / 30
"""A word in more than this share of the terms' names finds no candidates."""


def signal_table(
    factors: Factors, *, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """gene, term and `witness` of each candidate, sorted by gene, and a column for each signal.

    The witness is the most similar gene that has the term, or -1.
    """
    annotations, rank = factors.matrix.annotations, factors.matrix.default_rank
    clues = Clues(annotations)
    products = _neighbours(clues, stage(progress, 0, 0.35)) | _associations(clues) | _wording(clues)
    found = _candidates(annotations, products, stage(progress, 0.45, 0.9))
    genes, terms = found.pop("gene").to_numpy(), found.pop("term").to_numpy()
    found["proposal_of_child"] = _of_best_child(annotations, genes, terms, found["proposal"])
    found["svd"] = factors.scores(genes, terms, rank)
    found["svd_coarse"] = factors.scores(genes, terms, max(rank // 5, 1))
    # The first witness of a term says more than the tenth.
    signals = np.sqrt(found.clip(lower=0)).assign(
        place_in_gene=np.log(found["proposal"].groupby(genes).rank(ascending=False)),
        place_in_term=np.log(found["proposal"].groupby(terms).rank(ascending=False)),
        **_circumstances(clues, genes, terms),
    )
    witness = nearest_holders(products["similar"].left, annotations.propagated, genes, terms)
    cells = pd.DataFrame({"gene": genes, "term": terms, "witness": witness})
    return cells, signals.astype(np.float32)


def _neighbours(clues: Clues, progress: Progress) -> dict[str, Product]:
    """How far the genes most like a gene have the term: at all, and on each kind of evidence."""
    annotations, products = clues.annotations, {}
    for done, (name, kinds) in enumerate(LIKENESS.items()):
        told = stage(progress, done / len(LIKENESS), (done + 1) / len(LIKENESS))
        shared = [getattr(clues, kind) for kind in kinds]
        weights = neighbour_weights(shared, annotations.n_annotated, progress=told)
        products[name] = Product(weights, clues.held)
    upward = scale_columns(annotations.ontology.ancestors, clues.informative).astype(bool)
    held = {kind: real(direct @ upward) for kind, direct in clues.by_evidence.items()}
    held["twice"] = real(sum(held.values()) > 1)
    for kind in ("experiment", "phylogeny", "electronic", "twice"):
        products[f"similar_{kind}"] = Product(products["similar"].left, held[kind])
    return products


def _associations(clues: Clues) -> dict[str, Product]:
    """How often the term goes with the gene's clues, and with the genes that it names."""
    by_any = rules(clues.held, clues.held)
    by_any = row_best(by_any - by_any.multiply(clues.annotations.ontology.ancestors), 50)
    products = {
        "best_term_or_ancestor": Product.of_best(clues.held, by_any),
        "partners": Product.of_mean(clues.partners, clues.held),
    }
    for kind, shared in (
        ("term", clues.direct_terms),
        ("name", clues.name),
        ("family", clues.family),
    ):
        products[f"best_{kind}"] = Product.of_best(shared, rules(shared, clues.held))
    return products


def _wording(clues: Clues) -> dict[str, Product]:
    """How much of the term's name, rare words first, is in the gene's name and in its terms'."""
    annotations, (in_genes, in_terms) = clues.annotations, clues.words
    shares = np.maximum(in_terms.sum(axis=0), 1) / np.count_nonzero(annotations.term_sizes)
    weighted = scale_columns(in_terms, -np.log(shares))
    covering = scale_rows(weighted, clues.informative / np.maximum(weighted.sum(axis=1), 1e-9))
    covering = scale_columns(covering, shares < COMMON_WORD).T.tocsr()
    return {
        "words_of_name": Product(real(in_genes), covering),
        "words_of_terms": Product(real(annotations.direct @ in_terms > 0), covering),
    }


def _candidates(
    annotations: Annotations, products: dict[str, Product], progress: Progress
) -> pd.DataFrame:
    """gene, term, proposal and each product, for each gene's most proposed new terms."""
    count = max(PER_GENE, AT_LEAST // annotations.n_annotated)
    settled = annotations.propagated + annotations.ruled_out

    def proposed(block: slice) -> pd.DataFrame:
        values = {name: product.rows(block) for name, product in products.items()}
        total = sum(values[name] * weight for name, weight in PROPOSERS.items())
        best = row_best(total - settled[block].multiply(total), count).tocoo()
        cells = {"gene": best.row + block.start, "term": best.col, "proposal": best.data}
        signals = {name: entries(rows, best.row, best.col) for name, rows in values.items()}
        return pd.DataFrame(cells | signals)

    return pd.concat(by_block(proposed, settled, progress), ignore_index=True)


def _of_best_child(annotations: Annotations, genes: Ints, terms: Ints, values: pd.Series) -> Floats:
    cells = csr_array((values**4, (genes, terms)), annotations.direct.shape)
    return Product(cells, real(annotations.ontology.parents), 4).at(genes, terms)


def _circumstances(clues: Clues, genes: Ints, terms: Ints) -> dict[str, Floats]:
    """How well, and on what evidence, the gene and the term are annotated."""
    annotations = clues.annotations
    ontology, direct, sizes = annotations.ontology, annotations.direct, annotations.term_sizes
    aspect, names = pd.factorize(ontology.terms["aspect"])
    by_aspect = real(incidence(np.arange(len(aspect)), aspect, (len(aspect), len(names))))

    def in_aspect(cells: csr_array) -> Floats:
        return (cells @ by_aspect).toarray()[genes, aspect[terms]]

    counts, evidence = direct.sum(axis=1), clues.by_evidence
    inferred = (evidence["phylogeny"] @ ontology.ancestors).sum(axis=0)
    return {
        "parent_direct": holds(direct @ ontology.parents.T, genes, terms),
        "term_function": (names == "MF")[aspect[terms]],
        "term_genes": np.log(sizes[terms]),
        "term_direct": direct.sum(axis=0)[terms] / sizes[terms],
        "term_descendants": np.log(np.diff(ontology.descendants.indptr)[terms]),
        "term_ancestors": np.log(np.diff(ontology.ancestors.indptr)[terms]),
        "term_phylogeny": inferred[terms] / (sizes[terms] + 1),
        "gene_terms": np.log(counts[genes] / np.median(counts[counts > 0])),
        "gene_terms_in_aspect": np.log1p(in_aspect(direct)),
        "gene_no_data": in_aspect(annotations.cells(annotations.no_data)) > 0,
        "gene_experiment": evidence["experiment"].sum(axis=1)[genes] / (counts[genes] + 1),
        "gene_phylogeny": evidence["phylogeny"].sum(axis=1)[genes] / (counts[genes] + 1),
    }
