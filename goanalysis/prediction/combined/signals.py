"""The candidate cells of the combined ranking, and the signals that they are ranked by.

No signal names a gene, a term or an organism: each is a share, a likeness or a count.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array, hstack, vstack

from goanalysis.model.arrays import Floats, Ints, Progress, holds, incidence, silent
from goanalysis.prediction.combined.clues import Clues
from goanalysis.prediction.combined.products import (
    Product,
    blocks,
    nearest,
    profiles,
    real,
    rebuilding_weights,
    rules,
    scale_columns,
    scale_rows,
    strongest,
)
from goanalysis.prediction.stages import stage
from goanalysis.prediction.svd import Factors

NEIGHBOURS = 50
RIDGE = 2.0
LIKENESS = {
    "similar": {"direct_terms": 15, "all_terms": 20, "name": 22, "family": 10, "with_from": 25, "references": 8},
    "related": {"name": 40, "family": 20, "with_from": 40},
}  # fmt: skip
"""Two kinds of neighbour, and the percentage of likeness that each kind of clue makes up."""
PROPOSERS = {"similar": 4, "related": 2, "best_direct_terms": 1, "best_name": 0.5, "best_with_from": 0.5, "implied": 0.5}  # fmt: skip
"""The signals whose weighted sum chooses each gene's candidates."""
PER_GENE, AT_LEAST = 25, 150_000
"""The candidates for each gene, and in all, so that a small genome has a long list too."""


def signal_table(
    factors: Factors, *, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The gene and term of each candidate, sorted by gene, and a column for each signal."""
    annotations, rank = factors.matrix.annotations, factors.matrix.default_rank
    clues = Clues(annotations)
    products = _neighbours(clues, stage(progress, 0, 0.35)) | _associations(clues)
    genes, terms, proposal = _candidates(clues, products, stage(progress, 0.4, 0.55))
    signals = {"proposal": proposal}
    for done, (name, product) in enumerate(products.items()):
        progress(0.55 + 0.4 * done / len(products))
        signals[name] = product.at(genes, terms)
    signals["svd"] = factors.scores(genes, terms, rank)
    signals["svd_coarse"] = factors.scores(genes, terms, max(rank // 5, 1))
    signals |= circumstances(clues, genes, terms) | _standing(clues, genes, terms, proposal)
    return pd.DataFrame({"gene": genes, "term": terms}), pd.DataFrame(signals, dtype=np.float32)


def _neighbours(clues: Clues, progress: Progress) -> dict[str, Product]:
    """How far the genes most like a gene have the term: at all, and on each kind of evidence."""
    annotations, products = clues.annotations, {}
    upward = scale_columns(annotations.ontology.ancestors, clues.informative).astype(bool)
    held = {kind: real(direct @ upward) for kind, direct in clues.by_evidence.items()}
    held["twice"] = real(sum(held.values()) > 1)
    for done, (name, shares) in enumerate(LIKENESS.items()):
        parts = [
            profiles(getattr(clues, c), annotations.n_annotated) * share**0.5
            for c, share in shares.items()
        ]
        profile = hstack(parts, format="csr")
        # A file that lacks some kinds of clue leans the harder on the others.
        profile.data /= np.sqrt(profile.data @ profile.data / annotations.n_annotated)
        found = nearest(profile, NEIGHBOURS, progress=stage(progress, done / 2, (done + 1) / 2))
        weights = rebuilding_weights(profile, found, ridge=RIDGE)
        products[name] = Product(weights, clues.held)
        products[f"{name}_nearest"] = Product(found.power(6), clues.held, 6)
        for kind in ("experiment", "phylogeny", "electronic", "twice"):
            products[f"{name}_{kind}"] = Product(weights, held[kind])
    return products


def _associations(clues: Clues) -> dict[str, Product]:
    """How often the term goes with the gene's clues, and what names and links say."""
    annotations, products = clues.annotations, {}
    for name in ("direct_terms", "name", "family", "with_from", "references"):
        found = getattr(clues, name)
        shares = rules(found, clues.held)
        products[f"best_{name}"] = Product.of_best(found, shares)
        if name in ("direct_terms", "name"):
            products[f"mean_{name}"] = Product.of_mean(found, shares)
    products["partners"] = Product.of_mean(clues.partners, clues.held)
    in_genes, in_terms = clues.words
    uses = np.maximum(in_terms.sum(axis=0), 1)
    rarity = np.log(np.count_nonzero(annotations.term_sizes) / uses)
    weighted = scale_columns(in_terms, rarity)
    covering = scale_rows(weighted, clues.informative / np.maximum(weighted.sum(axis=1), 1e-9))
    covering = scale_columns(covering, rarity > np.log(30)).T.tocsr()
    products["words_of_name"] = Product(real(in_genes), covering)
    products["words_of_terms"] = Product(real(annotations.direct @ in_terms > 0), covering)
    products["implied"] = Product(
        real(annotations.implied), diags_array(np.float32(clues.informative), format="csr")
    )
    return products


def _candidates(
    clues: Clues, products: dict[str, Product], progress: Progress
) -> tuple[Ints, Ints, Floats]:
    annotations, parts = clues.annotations, []
    count = max(PER_GENE, AT_LEAST // annotations.n_annotated)
    settled = annotations.propagated + annotations.ruled_out
    for block in blocks(settled, progress):
        total = sum(products[name].rows(block) * weight for name, weight in PROPOSERS.items())
        parts.append(strongest(total - total.multiply(settled[block]), count))
    found = vstack(parts, format="csr").tocoo()
    return found.row, found.col, found.data


def circumstances(clues: Clues, genes: Ints, terms: Ints) -> dict[str, Floats]:
    """How well, and on what evidence, the gene and the term are annotated."""
    annotations = clues.annotations
    ontology, direct, sizes = annotations.ontology, annotations.direct, annotations.term_sizes
    aspect, names = pd.factorize(ontology.terms["aspect"])
    by_aspect = real(incidence(np.arange(len(aspect)), aspect, (len(aspect), len(names))))

    def in_aspect(cells: csr_array) -> Floats:
        return (cells @ by_aspect).toarray()[genes, aspect[terms]]

    counts = direct.sum(axis=1)
    signals = {
        "function": (names == "MF")[aspect[terms]],
        "component": (names == "CC")[aspect[terms]],
        "term_genes": np.log(sizes[terms]),
        "term_share": np.log(sizes[terms] / annotations.n_annotated),
        "term_direct": direct.sum(axis=0)[terms] / sizes[terms],
        "term_descendants": np.log(np.diff(ontology.descendants.indptr)[terms]),
        "term_ancestors": np.log(np.diff(ontology.ancestors.indptr)[terms]),
        "gene_terms": np.log(counts[genes] / np.median(counts[counts > 0])),
        "gene_terms_in_aspect": np.log1p(in_aspect(direct)),
        "gene_no_data": in_aspect(annotations.cells(annotations.no_data)) > 0,
    }
    for kind, cells in clues.by_evidence.items():
        signals[f"term_{kind}"] = (cells @ ontology.ancestors).sum(axis=0)[terms] / (
            sizes[terms] + 1
        )
        signals[f"gene_{kind}"] = cells.sum(axis=1)[genes] / (counts[genes] + 1)
    return signals


def _standing(clues: Clues, genes: Ints, terms: Ints, proposal: Floats) -> dict[str, Floats]:
    """How near the term is to the gene's own, and how the cell compares with other candidates."""
    annotations = clues.annotations
    ontology, held, sizes = annotations.ontology, annotations.propagated, annotations.term_sizes
    proposed = csr_array((proposal, (genes, terms)), held.shape)
    cell, above = ontology.ancestors[terms].nonzero()
    has = holds(held, genes[cell], above)
    nearest_held = np.full(len(genes), annotations.n_annotated)
    np.minimum.at(nearest_held, cell[has], sizes[above[has]])
    by_gene, by_term = (pd.Series(proposal).groupby(side) for side in (genes, terms))
    return {
        "share_of_ancestor": sizes[terms] / nearest_held,
        "new_ancestors": np.log(np.bincount(cell[~has], minlength=len(genes))),
        "proposal_of_child": Product(proposed.power(4), real(ontology.parents), 4).at(genes, terms),
        "place_in_gene": np.log(by_gene.rank(ascending=False)),
        "place_in_term": np.log(by_term.rank(ascending=False)),
        "proposals_of_gene": np.log1p(proposed.power(2).sum(axis=1)[genes]),
        "proposals_of_term": np.log1p(proposed.power(2).sum(axis=0)[terms] / sizes[terms]),
    }
