"""An expression matrix, matched with the genes of the annotations."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats.matrix import Matrix
from goanalysis.formats.questions import Question
from goanalysis.formats.rows import Notes, Rows
from goanalysis.formats.source import Source
from goanalysis.formats.table import are_row_numbers
from goanalysis.model.arrays import Floats, Ints
from goanalysis.model.expression import MIN_SAMPLES, Expression
from goanalysis.model.matching import IGNORING_CASE, LEVELS, UNKNOWN, match_levels
from goanalysis.model.report import FileReport, some
from goanalysis.model.settings import Reading


def match_expression(
    source: Source, matrix: Matrix, genes: pd.DataFrame, reading: Reading
) -> tuple[Expression, FileReport]:
    names = matrix.labels.iloc[:, 0]
    gene, level = match_levels(genes, names)
    best = np.full(len(genes) + 1, UNKNOWN)
    np.minimum.at(best, gene, level)
    gene = np.where(level == best[gene], gene, -1)
    rows = pd.DataFrame({"name": names, "line": matrix.lines, "gene": gene})
    report = FileReport(
        "expression",
        source.name,
        matrix.format,
        source.digest,
        "",
        int((gene >= 0).sum()),
        matrix.notes,
    )
    return Expression(matrix.values, rows, matrix.columns, matrix.other_columns), report
