"""Groups of genes: how coherent each is, and what its genes share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Ints, Progress, silent
from goanalysis.model.errors import InputError
from goanalysis.similarity.background import TIE, Background, mean_defined
from goanalysis.similarity.clusters import Comparison
from goanalysis.similarity.enrichment import shared_terms
from goanalysis.similarity.lookup import left_out, look_up
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Semantics

MAX_GROUPS = 200
SIGNIFICANT = 0.05


@dataclass(frozen=True, eq=False)
class Groups:
    comparison: Comparison
    rows: Mapping[str, Ints]
    """Each group's rows of the comparison, in the order for drawing. Groups may overlap."""
    summary: pd.DataFrame
    """group, genes, coherence, random, z, p, correlation, top_term, fdr and common_term.

    Coherence is the mean similarity within the group, `random` that of random groups of its
    size, and z its lead over them in their standard deviations. `top_term` is the most
    over-represented term and `common_term` the most informative that over half the genes have.
    """
    terms: pd.DataFrame
    """As from `shared_terms`."""

    def members(self, genes: pd.DataFrame) -> pd.DataFrame:
        """gene_id, symbol and group, given the annotations' `genes`."""
        listed = genes.iloc[self.comparison.genes[np.concatenate(list(self.rows.values()))]]
        names = [name for name, rows in self.rows.items() for _ in rows]
        return listed[["symbol"]].reset_index(names="gene_id").assign(group=names)


@dataclass(frozen=True, eq=False)
class Given:
    """A user's groups, without the names that cannot be compared."""

    genes: Ints
    rows: Mapping[str, Ints]
    """Each group's positions in `genes`."""
    left_out: pd.DataFrame


def given_groups(semantics: Semantics, listed: pd.DataFrame, aspect: str) -> Given:
    """From a table of name and group."""
    found = look_up(semantics, listed["name"], aspect).assign(group=listed["group"].array)
    usable = found[found["reason"] == ""].drop_duplicates(["gene", "group"])
    genes, row = np.unique(usable["gene"], return_inverse=True)
    rows = {name: row[at] for name, at in usable.groupby("group", sort=False).indices.items()}
    return Given(genes, rows, left_out(found))


def describe_groups(
    semantics: Semantics,
    comparison: Comparison,
    rows: Mapping[str, Ints],
    background: Background,
    *,
    universe: Ints | None = None,
    progress: Progress = silent,
) -> Groups:
    if len(rows) > MAX_GROUPS:
        raise InputError(f"There are {len(rows):,} groups, and the limit is {MAX_GROUPS}.")
    method = comparison.method
    genes = {name: comparison.genes[at] for name, at in rows.items()}
    terms = shared_terms(semantics, genes, universe=universe)
    sign, lines = -1 if MEASURES[method.measure].distance else 1, []
    for name, at in rows.items():
        within = tuple(at[side] for side in np.triu_indices(len(at), 1))
        line: dict[str, Any] = {
            "group": name,
            "genes": len(at),
            "coherence": mean_defined(comparison.similarity[within]),
        }
        if len(at) > 1 and len(random := background.group_means(len(at))):
            lead = sign * (line["coherence"] - random)
            line["random"], line["z"] = random.mean(), lead.mean() / (random.std() or np.nan)
            line["p"] = (1 + (~(lead > TIE)).sum()) / (1 + len(random))
        if comparison.correlation is not None:
            line["correlation"] = mean_defined(comparison.correlation[within])
        lines.append(line)
        progress(len(lines) / len(rows))
    columns = ["group", "genes", "coherence", "random", "z", "p", "correlation"]
    top = terms[terms["fdr"] < SIGNIFICANT].groupby("group").first()
    most = terms[terms["share"] > 0.5].sort_values("ic", ascending=False, kind="stable")
    named = {
        "top_term": top["term_name"],
        "fdr": top["fdr"],
        "common_term": most.groupby("group")["term_name"].first(),
    }
    summary = pd.DataFrame(lines, columns=columns).join(pd.DataFrame(named), on="group")
    return Groups(comparison, rows, summary, terms)
