"""An expression matrix, matched with the genes of the annotations."""

import hashlib
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats.gene_map import GeneMap
from goanalysis.formats.matrix import DESCRIBING, UNNAMED, Matrix, unique_names
from goanalysis.formats.questions import Question
from goanalysis.formats.rows import Notes, Rows, matches
from goanalysis.formats.table import NO_GENE, SPREADSHEET_DATE, are_row_numbers, plain_name
from goanalysis.model.arrays import Floats, Ints, Mask
from goanalysis.model.errors import InputError
from goanalysis.model.expression import MIN_SAMPLES, Expression
from goanalysis.model.matching import IGNORING_CASE, SYNONYM, UNKNOWN, match_levels
from goanalysis.model.report import FileReport, some
from goanalysis.model.settings import Reading

HEADER = ""
"""Stands for the header row among the columns that may name the genes."""
HIGHEST_LOG = 50


def match_expression(
    matrix: Matrix,
    report: FileReport,
    genes: pd.DataFrame,
    gene_map: GeneMap | None,
    reading: Reading,
) -> tuple[Expression, FileReport]:
    """`report` is the matrix's own, and comes back with the matching added."""
    column, names, gene, level = _best_names(matrix, report.name, genes, gene_map, reading)
    if column == HEADER:
        values, samples, others = _transposed(matrix, reading.samples)
        lines = np.full(len(names), matrix.header_line)
    else:
        values, samples, others, lines = (
            matrix.values,
            matrix.columns,
            matrix.other_columns,
            matrix.lines,
        )
    if absent := sorted(set(reading.samples or ()) - set(samples)):
        raise InputError(f"{report.name} has no sample {some(absent)}. Choose its samples again.")
    if len(samples) < MIN_SAMPLES:
        raise InputError(
            f"{report.name} has too few samples ({some(samples)}). A correlation needs "
            f"{MIN_SAMPLES} columns of numbers or more."
        )
    by_case = (gene >= 0) & (level >= IGNORING_CASE)
    if 2 * by_case.sum() > (gene >= 0).sum() and not reading.ignore_case:
        at = by_case.argmax()
        raise Question(
            f"Most names in {report.name} match only if case is ignored, such as "
            f"{some([names.iloc[at]])} with {some([genes['symbol'].iloc[gene[at]]])}. It may be from "
            "another organism than the annotations. If it is the same, choose to ignore case.",
            "ignore_case",
            {True: "It is the same organism: ignore case"},
        )
    notes = Notes()
    gene = _usable(
        Rows(lines, pa.array(names.tolist(), pa.string())), names, values, gene, level, notes
    )
    unlogged = np.count_nonzero(values > HIGHEST_LOG) > values.size / 1000
    expression = Expression(
        np.log2(np.maximum(values, 0) + 1) if reading.log2 else values,
        pd.DataFrame({"name": names, "line": lines, "gene": gene}),
        samples,
        others,
        gene_column=column,
        genes_in_columns=column == HEADER,
        unlogged=bool(unlogged),
    )
    warnings = _warnings(
        expression, genes, reading, n_negative=np.count_nonzero(values < 0) if reading.log2 else 0
    )
    return expression, replace(
        report,
        kept=int((gene >= 0).sum()),
        notes=(*report.notes, *notes.finish()),
        warnings=(*report.warnings, *warnings),
    )


def _best_names(
    matrix: Matrix, file: str, genes: pd.DataFrame, gene_map: GeneMap | None, reading: Reading
) -> tuple[str, pd.Series, Ints, Ints]:
    """The column (or `HEADER`) that names the most genes: its names, their genes and levels."""
    candidates = {
        column: names
        for column, names in matrix.labels.items()
        if reading.gene_column == column or not (reading.gene_column or _is_no_id(column, names))
    }
    header = {HEADER: pd.Series(matrix.columns, dtype="str")} if matrix.header_line else {}
    if reading.genes_in_columns:
        candidates = header
    elif (
        reading.genes_in_columns is None
        and not reading.gene_column
        and not _is_no_id("genes", header.get(HEADER))
    ):
        candidates |= header
    if candidates:
        names = pd.concat(candidates.values(), ignore_index=True)
        gene, level = gene_map.match(genes, names) if gene_map else match_levels(genes, names)
        ends = np.cumsum([len(names) for names in candidates.values()])[:-1]
        found = zip(
            candidates,
            candidates.values(),
            np.split(gene, ends),
            np.split(level, ends),
            strict=True,
        )
        # A few descriptions or samples may look like genes (na, T1, 15), but not a fifth of them.
        plausible = [
            one
            for at, one in enumerate(found)
            if 5 * _n_genes(one[2]) > min(len(one[2]), len(genes))
            or (at == 0 and (one[0] != HEADER or reading.genes_in_columns))
        ]
        if plausible:
            return max(plausible, key=lambda one: _n_genes(one[2]))
    raise InputError(
        f"{file} has no column {reading.gene_column or 'of gene names'}. Row numbers cannot stand "
        "for genes: save it with a gene ID or symbol on each row."
    )


def _is_no_id(column: str, names: pd.Series | None) -> bool:
    """Row numbers and coordinates would match thousands of NCBI gene IDs."""
    if column == "GID":
        return True
    if names is None or not names.str.fullmatch(r"[\d.;+-]*").all():
        return False
    named = not re.fullmatch(UNNAMED, plain_name(column))
    return bool(re.fullmatch(DESCRIBING, plain_name(column))) or are_row_numbers(
        names.tolist(), named=named
    )


def _n_genes(gene: Ints) -> int:
    return len(np.unique(gene[gene >= 0]))


def _transposed(
    matrix: Matrix, wanted: tuple[str, ...] | None
) -> tuple[Floats, tuple[str, ...], tuple[str, ...]]:
    labels = [names.tolist() for _, names in matrix.labels.items()]
    names = pd.Index(unique_names(labels[0] if labels else [f"line {at}" for at in matrix.lines]))
    chosen = names.isin(names if wanted is None else wanted)
    return (
        np.ascontiguousarray(matrix.values[chosen].T),
        tuple(names[chosen]),
        tuple(names[~chosen]),
    )


def _usable(
    rows: Rows, names: pd.Series, values: Floats, gene: Ints, level: Ints, notes: Notes
) -> Ints:
    """The genes, with -1 for the rows that are not to be used."""
    gene, settled = gene.copy(), np.zeros(len(gene), bool)

    def drop(reason: str, unusable: Mask) -> None:
        notes.add(reason, rows[unusable & ~settled])
        settled[unusable], gene[unusable] = True, -1

    def unknown_and(pattern: str) -> Mask:
        return (level >= SYNONYM) & matches(rows.text, pattern)

    drop("no gene name", unknown_and(NO_GENE))
    drop("name that a spreadsheet turned into a date", unknown_and(SPREADSHEET_DATE))
    drop("names several genes", unknown_and("///"))
    drop("name is not in the annotations", level == UNKNOWN)
    drop("name fits several genes", gene < 0)
    best = np.full(gene.max() + 2, UNKNOWN)
    np.minimum.at(best, gene, level)
    drop("another row names the gene more exactly", level > best[gene])
    shared = np.flatnonzero(pd.Series(gene).duplicated(keep=False) & ~settled)
    contents = pd.DataFrame(
        {
            "name": names.array[shared],
            "values": [hashlib.sha1(values[at]).digest() for at in shared],
        }
    )
    drop("repeats an earlier row", np.isin(np.arange(len(gene)), shared[contents.duplicated()]))

    alone = ~pd.Series(gene).duplicated(keep=False).to_numpy() & ~settled
    few = (~np.isnan(values)).sum(axis=1) < MIN_SAMPLES
    constant = np.fmax.reduce(values, axis=1) == np.fmin.reduce(values, axis=1)
    notes.add(f"fewer than {MIN_SAMPLES} values, so no correlation", rows[alone & few])
    notes.add("constant, so no correlation", rows[alone & constant & ~few])
    notes.add("averaged with other rows of its gene", rows[~alone & ~settled], left_out=False)
    notes.add("matched by ignoring case", rows[(level >= IGNORING_CASE) & ~settled], left_out=False)
    return gene


def _warnings(
    expression: Expression, genes: pd.DataFrame, reading: Reading, *, n_negative: int
) -> list[str]:
    warnings, rows = [], expression.rows
    if 2 * expression.n_matched < min(rows["name"].nunique(), len(genes)):
        spread = genes.iloc[:: max(1, len(genes) // 3)].head(3)
        known = (
            id_ if id_ == symbol else f"{symbol} ({id_})"
            for id_, symbol in spread["symbol"].items()
        )
        unmatched = rows.loc[(rows["gene"] < 0) & (rows["name"] != ""), "name"].drop_duplicates()
        warnings.append(
            f"{(rows['gene'] >= 0).sum():,} of {len(rows):,} rows match a gene. The matrix has "
            f"names such as {some(unmatched, 3)}, and the annotations {some(known)}. Check the "
            "organism, or add an ID map with one kind of name beside the other."
        )
    if expression.genes_in_columns and reading.genes_in_columns is None:
        warnings.append("The genes are in the columns, so each line was read as a sample.")
    if expression.unlogged and not reading.log2:
        warnings.append(
            "The values look like raw counts or intensities, where a few large ones decide a "
            "correlation. Consider log2(x + 1), or Spearman's correlation."
        )
    if n_negative:
        warnings.append(
            f"{n_negative:,} negative values were taken as 0 for log2(x + 1). If the values are "
            "logarithms already, turn it off."
        )
    return warnings
