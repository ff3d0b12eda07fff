"""GPI: the symbols, names and synonyms that a GPAD file lacks."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from goanalysis.formats.dates import release_date
from goanalysis.formats.genes import GENE_FIELDS, gene_table
from goanalysis.formats.layouts import positions_of
from goanalysis.formats.rows import Notes, matches
from goanalysis.formats.source import Source
from goanalysis.formats.table import open_table
from goanalysis.model.annotations import Annotations
from goanalysis.model.matching import positions
from goanalysis.model.report import FileReport, some

GPI_1_2 = positions_of("db id symbol name synonyms type taxon parent xrefs")
GPI_1_1 = positions_of("id symbol name synonyms type taxon parent xrefs")
GPI_2 = positions_of("id symbol name synonyms type taxon - parent - xrefs")
TYPES = {
    "PR:000000001": "protein",
    "SO:0000704": "gene",
    "SO:0001217": "protein_coding_gene",
    "SO:0001263": "ncRNA_gene",
    "SO:0000655": "ncRNA",
    "GO:0032991": "protein_complex",
}


@dataclass(frozen=True, eq=False)
class Gpi:
    genes: pd.DataFrame
    """Like `Annotations.genes`, with the parent of each isoform."""


def read_gpi(source: Source) -> tuple[Gpi, FileReport]:
    """The version is told by where the taxon stands, so the header may be missing."""
    table, notes = open_table(source), Notes()
    with_taxa = [at for at in (5, 6) if matches(table.first.column(at), "(?i)^(NCBI)?taxon:").any()]
    namespace = re.search(r"(?im)^!+ *namespace: *(\S+)", table.preamble)
    if not with_taxa:
        raise source.error(
            "has no column of taxa. Choose the GPI file that comes with the GPAD file."
        )
    version, columns = (
        ("1.2", GPI_1_2) if 6 in with_taxa else ("1.1", GPI_1_1) if namespace else ("2.0", GPI_2)
    )
    rows = table.frame(columns, columns["taxon"] + 1, notes)
    rows["symbol"] = rows["symbol"].mask(rows["symbol"] == "", rows["id"])
    if version != "2.0":
        rows["id"] = rows.get("db", namespace[1] if namespace else "") + ":" + rows["id"]
    # Cross-references serve as synonyms. A bare number would be taken for an NCBI gene ID.
    xrefs = rows["xrefs"].str.replace(r"(^|\|)[^:|]*:([^\d|])", r"\1\2", regex=True)
    rows["synonyms"] = (rows["synonyms"] + "|" + xrefs).str.strip("|")
    rows["type"] = rows["type"].replace(TYPES)
    genes = gene_table(rows[[*GENE_FIELDS, "parent"]])
    release = release_date(table.preamble)
    return Gpi(genes), source.report(f"GPI {version}", len(rows), notes.finish(), release=release)


def describe_genes(
    annotations: Annotations, report: FileReport, gpi: Gpi
) -> tuple[Annotations, FileReport]:
    """With the GPI's descriptions, and each isoform's rows given to its parent, as in GAF."""
    own, warnings = annotations.genes, []
    parents = gpi.genes["parent"].reindex(own.index).fillna("")
    is_isoform = parents.str.fullmatch(r"[^|]+") & (parents != own.index)
    ids = parents.where(is_isoform, own.index.to_series())
    described = pd.concat([gpi.genes[own.columns], own, own.set_axis(pd.Index(ids))])
    kept = pd.Index(ids.drop_duplicates().sort_values(), name="id")
    genes = described.iloc[positions(described.index, kept)].set_axis(kept)
    moved = positions(kept, ids)
    if is_isoform.any():
        warnings.append(f"{is_isoform.sum():,} isoforms count as their parents in the GPI file.")
    if len(absent := kept[positions(gpi.genes.index, kept) < 0]):
        warnings.append(
            f"The GPI file lacks {len(absent):,} of the {len(kept):,} genes ({some(absent)}). "
            f"It has {some(gpi.genes.index)}."
        )

    def regrouped(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.assign(gene=moved[rows["gene"]])
        return rows.iloc[np.lexsort((rows["term"], rows["gene"]))].reset_index(drop=True)

    annotations = replace(
        annotations,
        genes=genes,
        rows=regrouped(annotations.rows),
        negated=regrouped(annotations.negated),
        no_data=regrouped(annotations.no_data),
    )
    return annotations, report.warning(*warnings)
