"""An expression matrix, matched with the genes of the annotations."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats.gene_map import GeneMap
from goanalysis.formats.headers import unique_names
from goanalysis.formats.matrix import Matrix
from goanalysis.formats.naming import HEADER, Naming, best_naming
from goanalysis.formats.questions import Question
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.table import NO_GENE, SPREADSHEET_DATE
from goanalysis.model.arrays import Ints, Mask
from goanalysis.model.errors import InputError
from goanalysis.model.expression import MIN_SAMPLES, Expression
from goanalysis.model.matching import IGNORING_CASE, SYNONYM, UNKNOWN
from goanalysis.model.report import FileReport, some
from goanalysis.model.settings import Reading

HIGHEST_LOG = 50
UNLOGGED = (
    "The values look like raw counts or intensities, where a few large ones decide a correlation. "
    "Consider log2(x + 1), or Spearman's correlation."
)


def match_expression(
    matrix: Matrix,
    report: FileReport,
    genes: pd.DataFrame,
    gene_map: GeneMap | None,
    reading: Reading,
) -> tuple[Expression, FileReport]:
    """`report` is the matrix's own, and comes back with the matching added."""
    naming, notes = best_naming(matrix, genes, gene_map, reading), Notes()
    if naming is None:
        raise InputError(
            f"{report.name} has no column {reading.gene_column or 'of gene names'}. Row numbers "
            "cannot stand for genes: save it with a gene ID or symbol on each row."
        )
    if naming.column == HEADER:
        matrix = _transposed(matrix, reading.samples)
    _check_samples(report.name, matrix.columns, reading)
    if not reading.ignore_case:
        _ask_about_case(report.name, naming, genes)
    gene, values = _usable(naming, matrix, notes), matrix.values
    expression = Expression(
        values,
        pd.DataFrame({"name": naming.names, "line": matrix.lines, "gene": gene}),
        matrix.columns,
        matrix.other_columns,
        gene_column=naming.column,
        genes_in_columns=naming.column == HEADER,
        unlogged=bool(np.count_nonzero(values > HIGHEST_LOG) > values.size / 1000),
    )
    report = replace(report, kept=int((gene >= 0).sum()), notes=(*report.notes, *notes.finish()))
    report = report.warning(*_warnings(expression, genes, reading))
    if reading.log2:
        values = np.maximum(values, 0)
        values += 1
        expression = replace(expression, values=np.log2(values, out=values))
    return expression, report


def _transposed(matrix: Matrix, wanted: tuple[str, ...] | None) -> Matrix:
    unlabelled = matrix.labels.empty
    labels = [f"line {line}" for line in matrix.lines] if unlabelled else matrix.labels.iloc[:, 0]
    names = pd.Index(unique_names(list(labels)))
    chosen = names.isin(names if wanted is None else wanted)
    return replace(
        matrix,
        values=np.ascontiguousarray(matrix.values[chosen].T),
        columns=tuple(names[chosen]),
        other_columns=tuple(names[~chosen]),
        lines=np.full(len(matrix.columns), matrix.header_line),
    )


def _check_samples(file: str, samples: tuple[str, ...], reading: Reading) -> None:
    if absent := sorted(set(reading.samples or ()) - set(samples)):
        raise InputError(f"{file} has no sample {some(absent)}. Choose its samples again.")
    if len(samples) < MIN_SAMPLES:
        raise InputError(
            f"{file} has too few samples ({some(samples)}). A correlation needs {MIN_SAMPLES} or "
            "more, each in a column of its own."
        )


def _ask_about_case(file: str, naming: Naming, genes: pd.DataFrame) -> None:
    matched = naming.gene >= 0
    by_case = np.flatnonzero(matched & (naming.level >= IGNORING_CASE))
    if 2 * len(by_case) > matched.sum():
        names, symbols = naming.names.iloc[by_case], genes["symbol"].iloc[naming.gene[by_case]]
        raise Question(
            f"Most names in {file} ({some(names, 2)}) match genes ({some(symbols, 2)}) only if "
            "case is ignored. It may be from another organism than the annotations. If it is "
            "from the same, choose to ignore case.",
            "ignore_case",
            {True: "It is the same organism: ignore case"},
        )


def _usable(naming: Naming, matrix: Matrix, notes: Notes) -> Ints:
    """Each row's gene, or -1 if the row is not to be used."""
    rows, values = Rows(matrix.lines, pa.array(naming.names.tolist(), pa.string())), matrix.values
    gene, level, used = naming.gene, naming.level, np.ones(len(rows), bool)

    def drop(reason: str, unusable: Mask) -> None:
        notes.add(reason, rows[unusable & used])
        used[unusable] = False

    def sharing() -> Mask:
        return used & (np.bincount(gene[used], minlength=gene.max() + 2)[gene] > 1)

    doubtful = level >= SYNONYM
    drop("no gene name", doubtful & matches(rows.text, NO_GENE))
    drop(
        "name that a spreadsheet turned into a date",
        doubtful & matches(rows.text, SPREADSHEET_DATE),
    )
    drop("row names several genes", doubtful & matches(rows.text, "///"))
    drop("name is not in the annotations", level == UNKNOWN)
    drop("name fits several genes", gene < 0)
    best = np.full(gene.max() + 2, UNKNOWN)
    np.minimum.at(best, gene[used], level[used])
    drop("another row names the gene more exactly", level > best[gene])
    repeats, at = np.zeros(len(rows), bool), np.flatnonzero(sharing())
    digests = [hashlib.sha256(values[row]).digest() for row in at]
    repeats[at] = pd.DataFrame({"name": naming.names.array[at], "values": digests}).duplicated()
    drop("repeats an earlier row", repeats)

    alone = used & ~sharing()
    few = np.count_nonzero(np.isfinite(values), axis=1) < MIN_SAMPLES
    constant = np.fmax.reduce(values, axis=1) == np.fmin.reduce(values, axis=1)
    for reason, mute in ((f"fewer than {MIN_SAMPLES}", few), ("constant", constant & ~few)):
        notes.add(f"{reason} values, which give no correlation", rows[alone & mute], left_out=False)
    notes.add("averaged with other rows of its gene", rows[used & ~alone], left_out=False)
    notes.add("matched by ignoring case", rows[used & (level >= IGNORING_CASE)], left_out=False)
    return np.where(used, gene, -1)


def _warnings(expression: Expression, genes: pd.DataFrame, reading: Reading) -> Iterator[str]:
    names, used = expression.rows["name"], expression.rows["gene"] >= 0
    if 2 * expression.n_matched < min(names.nunique(), len(genes)) and not used.all():
        symbols = genes["symbol"].iloc[:: max(1, len(genes) // 3)].head(3)
        known = (
            gene if gene == symbol else f"{symbol} ({gene})" for gene, symbol in symbols.items()
        )
        yield (
            f"{used.sum():,} of {len(used):,} rows match a gene. The matrix has names such as "
            f"{some(names[~used].unique()[:3])}, and the annotations {some(known)}. Check the "
            "organism, or add an ID map with one kind of name beside the other."
        )
    if expression.genes_in_columns and reading.genes_in_columns is None:
        yield (
            "The genes are in the columns, so each line was read as a sample. "
            f"The samples are {some(expression.samples, 3)}."
        )
    if expression.unlogged and not reading.log2:
        yield UNLOGGED
    if reading.log2 and (n_negative := np.count_nonzero(expression.values < 0)):
        yield (
            f"{n_negative:,} negative values were taken as 0 for log2(x + 1). If the values are "
            "logarithms already, turn it off."
        )
