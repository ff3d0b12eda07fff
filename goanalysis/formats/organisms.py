"""Keeping the rows of one organism."""

import re
from collections import Counter

import numpy as np

from goanalysis.formats.questions import Question
from goanalysis.formats.rows import Notes, Rows
from goanalysis.formats.source import Source
from goanalysis.model.report import counted, some

NAMES = {
    "9606": "human",
    "10090": "mouse",
    "10116": "rat",
    "7955": "zebrafish",
    "7227": "fruit fly",
    "6239": "C. elegans",
    "559292": "budding yeast",
    "4896": "fission yeast",
    "284812": "fission yeast",
    "3702": "Arabidopsis",
    "511145": "E. coli K-12",
}


def taxon_id(cell: str) -> str:
    """The first number: in `taxon:a|taxon:b`, b is the organism that a interacts with."""
    return found[0] if (found := re.search(r"\d+", cell)) else ""


class Organisms:
    """Counts the rows of each taxon. `may_pool` lets several pass when none was chosen."""

    def __init__(self, chosen: str | None, *, may_pool: bool) -> None:
        self.chosen = None if chosen is None else taxon_id(chosen) or chosen
        self.may_pool = may_pool
        self.counts: Counter[str] = Counter()

    def keep(self, rows: Rows, column: int, notes: Notes) -> Rows:
        cells = rows.column(column).dictionary_encode()
        taxa, at = list(map(taxon_id, cells.dictionary.to_pylist())), cells.indices.to_numpy()
        for taxon, count in zip(taxa, np.bincount(at).tolist(), strict=True):
            self.counts.update({taxon: count} if taxon else {})
        if self.chosen:
            others = np.array([taxon != self.chosen for taxon in taxa], bool)
            return notes.drop("another organism", rows, others[at])
        return rows if self.may_pool or len(self.counts) < 2 else rows[:0]

    def check(self, source: Source) -> list[str]:
        """Warnings, once every row is counted."""
        labels = {
            taxon: f"{taxon} ({NAMES[taxon] + ', ' if taxon in NAMES else ''}{counted(n, 'row')})"
            for taxon, n in sorted(self.counts.items(), key=lambda item: (-item[1], item[0]))
        }
        present = some(labels.values(), 8)
        if self.chosen and labels and self.chosen not in labels:
            problem = f"has no rows for taxon {self.chosen}. Choose one that it has: {present}."
        elif self.chosen or len(labels) < 2:
            return []
        elif self.may_pool:
            return [
                f"Rows of {len(labels):,} taxa are used together: {present}. Choose one taxon if "
                "they are different organisms."
            ]
        else:
            problem = f"holds {len(labels):,} organisms. Choose one by its taxon: {present}."
        raise Question(f"{source.name} {problem}", "taxon", labels)
