"""Similarity of genes given by name, with the reason wherever there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Ints, Progress, silent
from goanalysis.model.errors import InputError
from goanalysis.model.matching import UNKNOWN, match_levels
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import ALL, Method, Semantics

MAX_SQUARE = 25_000


@dataclass(frozen=True, eq=False)
class Scored:
    table: pd.DataFrame
    left_out: pd.DataFrame
    """name and reason, for each name that cannot be compared with anything."""


def look_up(semantics: Semantics, names: Sequence[str] | pd.Series, aspect: str) -> pd.DataFrame:
    """name, gene (or -1), and reason: why it cannot be compared, or empty if it can."""
    codes, distinct = pd.factorize(pd.Series(names, dtype="str").fillna(""))
    gene, level = match_levels(semantics.annotations.genes, distinct)
    where = "" if aspect == ALL else f" {aspect}"
    reason = np.select(
        [level == UNKNOWN, gene < 0, ~semantics.annotated(aspect)[gene]],
        [
            "is not in the annotations",
            "fits several genes",
            f"has no{where} term that passes the evidence filter",
        ],
        "",
    )
    found = pd.DataFrame({"name": distinct, "gene": gene, "reason": reason})
    return found.iloc[codes].reset_index(drop=True)


def suggestions(table: pd.DataFrame, columns: Sequence[str], text: str, *, top: int = 8) -> Ints:
    """Rows of genes or terms that hold the text in one of the columns, the closest fit first."""
    found = []
    for column in columns:
        cells = table[column].reset_index(drop=True)
        fitting = cells[cells.str.contains(text.strip(), case=False, regex=False)]
        found += list(fitting.str.len().nsmallest(top).index)
    return np.array(list(dict.fromkeys(found))[:top], int)


def left_out(found: pd.DataFrame) -> pd.DataFrame:
    return found.loc[found["reason"] != "", ["name", "reason"]].drop_duplicates(ignore_index=True)


def score_pairs(
    semantics: Semantics,
    names_a: Sequence[str] | pd.Series,
    names_b: Sequence[str] | pd.Series,
    method: Method,
    *,
    progress: Progress = silent,
) -> Scored:
    """A row for each pair: gene_a and gene_b (as given), score, reason, and the genes a and b."""
    if len(names_a) != len(names_b):
        raise InputError("The two lists of genes differ in length.")
    found = look_up(semantics, [*names_a, *names_b], method.aspect)
    problem = (found["name"] + " " + found["reason"]).where(found["reason"] != "").to_numpy()
    (a, b), (of_a, of_b) = found["gene"].to_numpy().reshape(2, -1), problem.reshape(2, -1)
    reason = pd.Series(of_a, dtype="str").fillna(pd.Series(of_b, dtype="str"))
    usable, score = reason.isna().to_numpy(), np.full(len(a), np.nan)
    score[usable] = semantics.of_pairs(a[usable], b[usable], method, progress=progress)
    reason[usable & np.isnan(score)] = "they have no aspect or no ancestor in common"
    names = {"gene_a": list(names_a), "gene_b": list(names_b)}
    table = pd.DataFrame(names | {"score": score, "reason": reason.fillna(""), "a": a, "b": b})
    return Scored(table, left_out(found))


def score_square(
    semantics: Semantics, names: Sequence[str], method: Method, *, progress: Progress = silent
) -> Scored:
    """The genes against themselves, labelled as given. An unusable name's row is all NaN."""
    if len(names) > MAX_SQUARE:
        raise InputError(f"A matrix can hold {MAX_SQUARE:,} genes, and {len(names):,} were given.")
    found = look_up(semantics, names, method.aspect)
    genes = found["gene"].to_numpy()
    table = semantics.square(np.maximum(genes, 0), method, progress=progress)
    table[genes < 0] = table[:, genes < 0] = np.nan
    labels = pd.Index(names, name="gene")
    return Scored(pd.DataFrame(table, labels, list(names), copy=False), left_out(found))


def most_similar(semantics: Semantics, gene: int, method: Method) -> pd.DataFrame:
    """gene and score of every other gene that can be compared with this one, closest first."""
    others: Ints = np.flatnonzero(semantics.annotated(method.aspect))
    scores = semantics.of_genes([gene], others, method)[0]
    table = pd.DataFrame({"gene": others, "score": scores.round(5)})[others != gene].dropna()
    ascending = MEASURES[method.measure].distance
    return table.sort_values("score", ascending=ascending, kind="stable", ignore_index=True)
