"""Decisions set against today's files, which may be newer than those they were made on."""

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import holds
from goanalysis.model.links import gene_url, term_url
from goanalysis.model.matching import join_genes, positions
from goanalysis.model.ontology import Ontology
from goanalysis.model.rules import objections
from goanalysis.prediction.reasons import Reasons
from goanalysis.prediction.svd import Factors
from goanalysis.workspace.decisions import KIND


def standing(
    log: pd.DataFrame, annotations: Annotations, unfiltered: Annotations | None = None
) -> pd.DataFrame:
    """The latest decision on each gene and term, with its kind, gene, term and status.

    The status is empty while the decision still applies. gene and term are -1 where the files no
    longer have them, and the IDs are then the old ones. An annotation that an evidence filter
    hides is still in `unfiltered`, and so not withdrawn.
    """
    ontology = annotations.ontology
    genes = join_genes(log.set_index("gene_id"), annotations.genes)
    terms = _successors(ontology, log["term_id"])
    decided = log.assign(
        kind=log["verdict"].map(KIND),
        gene=genes,
        term=terms,
        gene_id=log["gene_id"].mask(genes >= 0, annotations.genes.index.array[genes]),
        symbol=log["symbol"].mask(genes >= 0, annotations.genes["symbol"].array[genes]),
        term_id=log["term_id"].mask(terms >= 0, ontology.terms.index.array[terms]),
        term_name=ontology.terms["name"].array.take(terms, allow_fill=True, fill_value=""),
        aspect=ontology.terms["aspect"].array.take(terms, allow_fill=True, fill_value=""),
    ).drop_duplicates(["kind", "gene_id", "term_id"], keep="last", ignore_index=True)
    genes, terms = decided["gene"].to_numpy(), decided["term"].to_numpy()
    predicted = (decided["kind"] == "prediction").to_numpy()
    changes = {
        "the gene is not in these annotations": genes < 0,
        "the term is obsolete or unknown": terms < 0,
        "since annotated": predicted & holds(annotations.propagated, genes, terms),
        "since withdrawn": ~predicted & ~holds((unfiltered or annotations).direct, genes, terms),
        **{rule: predicted & at for rule, at in objections(annotations, genes, terms).items()},
    }
    return decided.assign(status=np.select(list(changes.values()), list(changes), ""))


def as_recorded(pairs: pd.DataFrame, annotations: Annotations) -> pd.DataFrame:
    """A shared symbol gets its ID, lest a later release join the decision to the other gene."""
    symbols = annotations.genes["symbol"]
    shared = pairs["symbol"].isin(symbols[symbols.duplicated()])
    return pairs.assign(
        symbol=pairs["symbol"].mask(shared, pairs["symbol"] + " " + pairs["gene_id"])
    )


def with_verdicts(rows: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """Rows of gene and term, with the verdict and note that each has among `standing` decisions."""
    decided = decided[(decided["gene"] >= 0) & (decided["term"] >= 0)]
    known, wanted = (
        t["gene"].to_numpy(np.int64) << 32 | t["term"].to_numpy() for t in (decided, rows)
    )
    at = pd.Index(known).get_indexer(wanted)
    texts = {
        n: decided[n].array.take(at, allow_fill=True, fill_value="") for n in ("verdict", "note")
    }
    return rows.assign(**texts)


def exportable(decided: pd.DataFrame) -> pd.DataFrame:
    """The accepted predictions that may become annotations."""
    return decided[(decided["verdict"] == "accepted") & (decided["status"] == "")]


def review_table(decided: pd.DataFrame, factors: Factors, rank: int) -> pd.DataFrame:
    """`standing` decisions for a colleague to read, with today's reasons and links."""
    reasons = [
        Reasons(factors, rank, row.gene, row.term).sentence()
        if min(row.gene, row.term) >= 0
        else ""
        for row in decided.itertuples()
    ]
    columns = ["gene_id", "symbol", "term_id", "term_name", "aspect", "kind", "verdict", "note"]
    return decided[[*columns, "status", "decided", "basis"]].assign(
        reasons=reasons,
        gene_link=decided["gene_id"].map(gene_url),
        term_link=decided["term_id"].map(term_url),
    )


def _successors(ontology: Ontology, term_ids: pd.Series) -> np.ndarray:
    """A decision follows a merge or a single replacement, but does not choose among several."""
    terms = positions(ontology.terms.index, term_ids)
    retired = ontology.retired["term"][~ontology.retired.index.duplicated(keep=False)]
    return np.where(terms >= 0, terms, retired.reindex(term_ids, fill_value=-1))
