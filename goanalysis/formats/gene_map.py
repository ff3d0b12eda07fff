"""A table that translates an expression matrix's names into names that the annotations know."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from goanalysis.formats.rows import Notes
from goanalysis.formats.source import Source
from goanalysis.formats.table import are_row_numbers, open_table
from goanalysis.model.arrays import Ints
from goanalysis.model.matching import UNKNOWN, match_levels, positions, unversioned
from goanalysis.model.report import FileReport

MAX_COLUMNS = 20


@dataclass(frozen=True, eq=False)
class GeneMap:
    cells: pd.DataFrame

    def match(self, genes: pd.DataFrame, names: pd.Series) -> tuple[Ints, Ints]:
        """As `match_levels`, but a name goes by its translation if that is a gene's.

        The columns may come in any order: names are looked up in the one that holds most of them.
        """
        gene, level = match_levels(genes, names)
        names, columns = unversioned(names), [cells for _, cells in self.cells.items()]
        held = [(positions(cells[cells != ""], names) >= 0).sum() for cells in columns]
        keys = columns.pop(int(np.argmax(held)))
        target, target_level = max(
            (match_levels(genes, cells) for cells in columns),
            key=lambda found: (found[0] >= 0).sum(),
        )
        known = pd.DataFrame({"key": keys, "gene": target, "level": target_level})
        known = known[(target_level < UNKNOWN) & (keys != "")]
        known = known[known["level"] == known.groupby("key")["level"].transform("min")]
        known = known.drop_duplicates()
        known["gene"] = known["gene"].mask(known["key"].duplicated(keep=False), -1)
        at = positions(known["key"], names)
        gene[at >= 0], level[at >= 0] = known[["gene", "level"]].to_numpy()[at[at >= 0]].T
        return gene, level


def read_gene_map(source: Source) -> tuple[GeneMap, FileReport]:
    table, notes = open_table(source), Notes()
    width = min(max(map(len, table.head)), MAX_COLUMNS)
    if width < 2:
        raise source.error(
            "has one column. Put each name of the matrix beside a name in the annotations."
        )
    numbered = width > 2 and are_row_numbers([row[0] for row in table.head[1:]], named=True)
    cells = table.frame({str(at): at for at in range(numbered, width)}, 2, notes).apply(unversioned)
    return GeneMap(cells), source.report("ID map", len(cells), notes.finish())
