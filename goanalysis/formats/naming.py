"""Which of an expression table's columns names the genes, or whether its header does."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.formats.gene_map import GeneMap
from goanalysis.formats.headers import DESCRIBING, UNNAMED
from goanalysis.formats.matrix import Matrix
from goanalysis.formats.table import are_row_numbers, plain_name
from goanalysis.model.arrays import Ints
from goanalysis.model.matching import match_levels
from goanalysis.model.settings import Reading

HEADER = ""


@dataclass(frozen=True, eq=False)
class Naming:
    column: str
    """`HEADER` if the genes are in columns."""
    names: pd.Series
    gene: Ints
    level: Ints

    @property
    def n_genes(self) -> int:
        return len(np.unique(self.gene[self.gene >= 0]))


def best_naming(
    matrix: Matrix, genes: pd.DataFrame, gene_map: GeneMap | None, reading: Reading
) -> Naming | None:
    """The first column that could name genes, unless another names many more of them."""
    candidates = _candidates(matrix, reading)
    if not candidates:
        return None
    pooled = pd.concat(candidates.values(), ignore_index=True)
    gene, level = gene_map.match(genes, pooled) if gene_map else match_levels(genes, pooled)
    plausible, start = [], 0
    for column, names in candidates.items():
        part = np.s_[start : start + len(names)]
        naming = Naming(column, names, gene[part], level[part])
        is_default = start == 0 and (column != HEADER or reading.genes_in_columns)
        # A few descriptions or samples may look like genes (na, T1, 15), but not a fifth of them.
        if is_default or 5 * naming.n_genes > min(len(names), len(genes)):
            plausible.append(naming)
        start += len(names)
    return max(plausible, key=lambda naming: naming.n_genes, default=None)


def _candidates(matrix: Matrix, reading: Reading) -> dict[str, pd.Series]:
    header = {HEADER: pd.Series(matrix.columns, dtype="str")} if matrix.header_line else {}
    columns = dict(matrix.labels.items())
    if reading.genes_in_columns:
        return header
    if reading.gene_column:
        return {name: cells for name, cells in columns.items() if name == reading.gene_column}
    if reading.genes_in_columns is None:
        columns |= header
    return {name: cells for name, cells in columns.items() if _may_be_genes(name, cells)}


def _may_be_genes(column: str, cells: pd.Series) -> bool:
    """Row numbers and coordinates would match thousands of NCBI gene IDs."""
    if not cells.str.fullmatch(r"[\d.;+-]*").all():
        return column != "GID"
    heading = plain_name(column)
    named = not re.fullmatch(UNNAMED, heading)
    return not (re.fullmatch(DESCRIBING, heading) or are_row_numbers(cells.tolist(), named=named))
