"""Seeded inputs that the examples lack."""

import gzip
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from goanalysis.formats.load import load
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Ints


def peer_matrix(annotations: Annotations) -> tuple[csr_array, Ints, Ints]:
    """The matrix that svds gets, with no empty row or column, and its genes and terms."""
    genes, terms = (np.flatnonzero(annotations.propagated.sum(axis=axis)) for axis in (1, 0))
    return annotations.propagated[genes][:, terms], genes, terms


def random_expression(files: Mapping[str, Path], folder: Path) -> Path:
    """100 samples for every gene of the annotations."""
    genes = load(files).annotations.genes.index
    values = np.random.default_rng(0).normal(size=(len(genes), 100))
    table = pd.DataFrame(values, genes.rename("gene")).add_prefix("sample")
    table.to_csv(folder / "expression.tsv", sep="\t", float_format="%.3f")
    return folder / "expression.tsv"


def copies(gaf: Path, count: int, target: Path, *, seed: int = 0) -> Path:
    """A GAF's genes several times over, each time with a fifth of the rows' terms redrawn."""
    with gzip.open(gaf, "rt") as lines:
        rows = [line.split("\t") for line in lines if not line.startswith("!")]
    rng = np.random.default_rng(seed)
    with target.open("w") as file:
        for copy in range(count):
            donors = rng.integers(len(rows), size=len(rows))
            donors = np.where(rng.random(len(rows)) < 0.2, donors, np.arange(len(rows)))
            for (database, gene, symbol, *_, object_type, taxon), donor in zip(
                (row[:13] for row in rows), donors, strict=True
            ):
                names = [database, f"{gene}-{seed}-{copy}", f"{symbol}-{seed}-{copy}"]
                term, rest = rows[donor][3:9], rows[donor][13:]
                file.write("\t".join([*names, *term, "", "", object_type, taxon, *rest]))
    return target
