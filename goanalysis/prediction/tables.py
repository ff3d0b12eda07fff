"""Lists of genes and terms as people read them."""

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import holds
from goanalysis.model.links import gene_url, term_url

SUPPORT = ["evidence", "reference", "assigned_by", "with_from"]


def readable(annotations: Annotations, rows: pd.DataFrame, *, links: bool = False) -> pd.DataFrame:
    """With names, and each term's number of genes.

    Predictions say whether the ontology already implies them, and suspects what supports them.
    """
    table = annotations.describe(rows).assign(genes=annotations.term_sizes[rows["term"]])
    if "chance" in table and table["chance"].isna().all():
        table = table.drop(columns="chance")
    if "oddness" in table:
        table = table.join(_support_of(annotations, rows), on=["gene", "term"])
    else:
        table["implied"] = holds(annotations.implied, rows["gene"], rows["term"])
    if not links:
        return table
    return table.assign(
        gene_link=[gene_url(gene) for gene in table["gene_id"].tolist()],
        term_link=[term_url(term) for term in table["term_id"].tolist()],
    )


def support(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """For each group of annotation rows, their distinct evidence, references and sources."""
    groups: dict[tuple, list[dict[str, None]]] = {}
    for row in zip(*(rows[name].tolist() for name in by + SUPPORT), strict=True):
        seen = groups.setdefault(row[: len(by)], [{} for _ in SUPPORT])
        for values, text in zip(seen, row[len(by) :], strict=True):
            values[text] = None
    joined = [(*key, *(", ".join(filter(None, v)) for v in seen)) for key, seen in groups.items()]
    kinds = dict.fromkeys(by, int) | dict.fromkeys(SUPPORT, "str")
    return pd.DataFrame(joined, columns=by + SUPPORT).astype(kinds)


def has_sources(annotations: Annotations) -> bool:
    return any((annotations.rows[name] != "").any() for name in ("reference", "assigned_by"))


def by_source(suspects: pd.DataFrame) -> pd.DataFrame:
    """`readable` suspects with verdicts, counted by source. A verdict is one that all share."""
    groups = suspects.groupby("source", sort=False)
    verdicts = groups["verdict"]
    table = groups.agg(
        suspects=("gene", "size"), oddness=("oddness", "max"), evidence=("evidence", "first")
    )
    table["verdict"] = verdicts.first().where(verdicts.nunique() == 1, "")
    return table.sort_values("suspects", ascending=False, kind="stable").reset_index()


def _support_of(annotations: Annotations, pairs: pd.DataFrame) -> pd.DataFrame:
    rows = annotations.rows
    rows = rows[np.isin(rows["gene"], pairs["gene"], kind="table")]
    rows = rows[holds(annotations.cells(pairs), rows["gene"], rows["term"])]
    table = support(rows, ["gene", "term"]).set_index(["gene", "term"])
    # For an electronic annotation, with/from names the mapping that made it.
    mapping = table["with_from"].where(table["evidence"] == "IEA", "")
    source = (table["assigned_by"] + " " + table["reference"] + " " + mapping).str.strip()
    return table.assign(source=source.replace("", "not given"))
