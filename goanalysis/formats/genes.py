"""One description for each gene, from the many rows that name it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats.rows import mask

GENE_FIELDS = ("id", "symbol", "name", "synonyms", "type", "taxon")


def distinct_genes(fields: Mapping[str, pa.StringArray]) -> pa.Table:
    """The gene fields of the rows, without repeats."""
    empty = pa.repeat("", len(fields["id"]))
    table = pa.table({field: fields.get(field, empty) for field in GENE_FIELDS})
    changes = np.any([mask(pc.not_equal(cells[1:], cells[:-1])) for cells in table.columns], axis=0)
    return table.filter(np.r_[True, changes])


def gene_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Where rows disagree, the first text in alphabetical order stands. Synonyms are pooled."""
    rows = rows.drop_duplicates()
    rows["name"] = rows["name"].replace("-", "")
    rows["taxon"] = rows["taxon"].str.replace(r"^\D*(\d*).*", r"\1", regex=True)
    rows = rows.drop_duplicates().sort_values(list(rows))
    genes = rows.drop_duplicates("id").set_index("id")
    several = rows[rows["id"].duplicated(keep=False)]
    pooled: dict[str, set[str]] = {}
    for gene, symbol, synonyms in several[["id", "symbol", "synonyms"]].to_numpy().tolist():
        pooled.setdefault(gene, set()).update([symbol, *synonyms.split("|")])
    if pooled:
        genes.loc[list(pooled), "synonyms"] = [
            "|".join(sorted(names - {""})) for names in pooled.values()
        ]
    return genes
