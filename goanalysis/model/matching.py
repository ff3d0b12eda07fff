"""Finding the genes that names stand for."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.model.arrays import Ints

LEVELS = ("ID", "symbol", "synonym", "ID, any case", "symbol, any case", "synonym, any case")
SYNONYM, IGNORING_CASE = 2, 3
UNKNOWN = len(LEVELS)
ENSEMBL_VERSION = r"^(ENS[A-Z]*[GTP]\d{11})\.\d+$"
FLOAT_ID = r"^(\d+)\.0$"
"""A numeric ID, as pandas writes it once its column has a gap."""


def match_names(genes: pd.DataFrame, names: Iterable[str]) -> Ints:
    """The gene of each name, or -1 where none fits, or several do."""
    return match_levels(genes, names)[0]


def match_levels(genes: pd.DataFrame, names: Iterable[str]) -> tuple[Ints, Ints]:
    """The gene of each name (or -1), and the first of `LEVELS` that knows it (or `UNKNOWN`)."""
    asked = unversioned(pd.Series(list(names), dtype="str").str.strip())
    gene, level = np.full(len(asked), -1), np.full(len(asked), UNKNOWN)
    known = _known_names(genes)
    for at in range(len(LEVELS)):
        waiting = np.flatnonzero(level == UNKNOWN)
        if not len(waiting):
            break
        keys, wanted = known[at % IGNORING_CASE], asked.iloc[waiting]
        if at >= IGNORING_CASE:
            keys, wanted = keys.str.upper(), wanted.str.upper()
        first, last = positions(keys, wanted), positions(keys[::-1], wanted)
        found = first >= 0
        # Keys are in the order of their genes, so one gene owns a name if it is first and last.
        owner, last_owner = keys.index[first[found]], keys.index[::-1][last[found]]
        gene[waiting[found]] = np.where(owner == last_owner, owner, -1)
        level[waiting[found]] = at
    return gene, level


def join_genes(old_genes: pd.DataFrame, later_genes: pd.DataFrame) -> Ints:
    """Each old gene's position among the later ones: by ID, else by unique symbol, else -1."""
    by_id = positions(later_genes.index, old_genes.index)
    symbols = later_genes["symbol"]
    by_symbol = positions(symbols.mask(symbols.duplicated(keep=False)), old_genes["symbol"])
    return np.where(by_id >= 0, by_id, by_symbol)


def positions(known: pd.Index | pd.Series, wanted: pd.Index | pd.Series) -> Ints:
    """Where each wanted text first occurs among the known, or -1."""
    known, wanted = (pa.array(texts.array, pa.large_string()) for texts in (known, wanted))
    return np.asarray(pc.index_in(wanted, known).fill_null(-1))


def unversioned(names: pd.Series) -> pd.Series:
    """Other suffixes stay: Y110A7A.1 and Y110A7A.10 are different genes."""
    return names.str.replace(f"{ENSEMBL_VERSION}|{FLOAT_ID}", r"\1\2", regex=True)


def _known_names(genes: pd.DataFrame) -> list[pd.Series]:
    """IDs (with and without their database), symbols and synonyms, each indexed by gene."""
    genes = genes.reset_index(names="id")
    bare = genes["id"].str.replace(r"^[^:]*:", "", regex=True)
    ids = pd.concat([genes["id"], bare]).sort_index()
    synonyms = genes["synonyms"].str.split("|").explode().astype("str").str.strip()
    return [unversioned(names[names != ""]) for names in (ids, genes["symbol"], synonyms)]
