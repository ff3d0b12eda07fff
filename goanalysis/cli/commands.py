"""The commands that print a result."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import click

from goanalysis import api
from goanalysis.cli.inputs import FILE, LATER, Inputs, with_inputs
from goanalysis.cli.output import note, print_json, print_table, progress
from goanalysis.formats import lists
from goanalysis.formats.questions import Question
from goanalysis.formats.source import Source
from goanalysis.model.errors import InputError
from goanalysis.model.report import some
from goanalysis.similarity import correlate as correlation
from goanalysis.similarity.combine import COMBINATIONS
from goanalysis.similarity.lookup import score_pairs, score_square
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, semantics
from goanalysis.workspace.home import common_cache

MEASURE = click.Choice(list(MEASURES), case_sensitive=False)
SUMMARY = click.option(
    "--summary", type=click.File("w", lazy=False), help="Write the headline figures here, as JSON."
)
RANK = click.option(
    "--rank", type=int, metavar="K", help="Default: 500, or a tenth of the shorter side if less."
)
COMBINE = click.option(
    "--combine", type=click.Choice(list(COMBINATIONS)), help="From terms to genes. Default: avg."
)


def threshold(text: str) -> float | str:
    return text if text == "auto" else float(text)


def aspect(text: str) -> str:
    return "all" if text.lower() == "all" else text.upper()


@click.command()
@with_inputs("prediction", expression=True)
def inspect(inputs: Inputs) -> None:
    """Say what the files hold and what was left out, as JSON."""
    data = inputs.data
    annotations = data.annotations.excluding(inputs.settings.prediction.exclude_evidence)
    counts: dict[str, dict[str, Any]] = {
        "ontology": {"terms": len(data.ontology.terms), "edges": len(data.ontology.edges)},
        "annotations": {
            "genes": annotations.n_annotated,
            "pairs": annotations.direct.nnz,
            "negated": annotations.cells(annotations.negated).nnz,
            "evidence": annotations.evidence_codes,
        },
    }
    if matrix := data.expression:
        sizes = len(matrix.rows), len(matrix.samples), matrix.n_matched
        counts["expression"] = dict(zip(("rows", "samples", "matched"), sizes, strict=True))
    for file in data.reports:
        notes = [{"reason": n.reason, "rows": n.count, "left_out": n.left_out} for n in file.notes]
        about = {"format": file.format, "release": file.release, "sha256": file.digest}
        counts.setdefault(file.role, {}).update(about, notes=notes, warnings=file.warnings)
    print_json(counts, sys.stdout)


@click.command()
@with_inputs("prediction", "rank", "threshold", "method")
@RANK
@click.option(
    "--threshold", type=threshold, metavar="T|auto", help="Default: auto, the least total error."
)
@click.option(
    "--list",
    "kind",
    type=click.Choice(["queue", "novel", "suspect"]),
    default="queue",
    show_default=True,
)
@click.option(
    "--method", type=click.Choice(["svd", "combined"]), help="Default: svd, as in the paper."
)
@click.option("--top", type=click.IntRange(0), metavar="N", help="Only the first rows.")
@SUMMARY
def predict(inputs: Inputs, kind: str, top: int | None, summary: IO[str] | None) -> None:
    """Rank missing or doubtful annotations (Khatri 2005)."""
    ranking = api.predict(
        inputs.data, inputs.settings.prediction, cache=common_cache(), progress=progress
    )
    rows = {"queue": ranking.queue, "novel": ranking.novel, "suspect": ranking.suspects}[kind](top)
    if summary:
        print_json(ranking.summary, summary)
    print_table(rows.round(4))


@click.command()
@with_inputs(
    "similarity", "combine", "bins", "missing", "interval", "correlation", "signed", expression=True
)
@click.option(
    "--aspect",
    "aspects",
    type=aspect,
    metavar="BP|MF|CC|all",
    multiple=True,
    help="Default: each of the three.",
)
@click.option(
    "--measure", "measures", type=MEASURE, multiple=True, help="Default: resnik, lin and jiang."
)
@COMBINE
@click.option("--bins", type=int, metavar="N", help="Default: 5.")
@click.option("--missing", type=click.Choice(["pairwise", "zero"]), help="Default: pairwise.")
@click.option("--interval", type=click.Choice(["genes", "pairs"]), help="Default: genes.")
@click.option("--correlation", type=click.Choice(["pearson", "spearman"]), help="Default: pearson.")
@click.option("--signed/--unsigned", default=None, help="Bin r itself, not its size.")
@SUMMARY
def correlate(
    inputs: Inputs, aspects: tuple[str, ...], measures: tuple[str, ...], summary: IO[str] | None
) -> None:
    """Bin semantic similarity by expression correlation (Wang 2004)."""
    data, settings = inputs.data, inputs.settings.similarity
    if data.expression is None:
        raise InputError("Give an expression matrix with --expression.")
    result = correlation.correlate(
        data, settings, aspects=aspects, measures=measures, progress=progress
    )
    if result.notice:
        note(result.notice)
    if summary:
        print_json({"matched_genes": data.expression.n_matched, **asdict(result.headline)}, summary)
    print_table(result.table.round(8))


@click.command()
@with_inputs("similarity", "combine")
@click.option("--pairs", type=FILE, help="Two columns of genes.")
@click.option("--genes", type=FILE, help="A list of genes, for a square matrix.")
@click.option("--aspect", type=aspect, metavar="BP|MF|CC|all", required=True)
@click.option("--measure", type=MEASURE, required=True)
@COMBINE
def similarity(
    inputs: Inputs, pairs: Path | None, genes: Path | None, aspect: str, measure: str
) -> None:
    """Score pairs of genes, or a list of genes against itself."""
    annotations, settings = inputs.data.annotations, inputs.settings.similarity
    meaning = semantics(annotations, exclude_evidence=settings.exclude_evidence)
    method = Method(aspect, measure, settings.combine)
    if pairs and not genes:
        listed = lists.read_pairs(Source.of(pairs), annotations.genes)
        scored = score_pairs(meaning, listed["gene_a"], listed["gene_b"], method, progress=progress)
        table = scored.table.drop(columns=["a", "b"]).round(6)
    elif genes and not pairs:
        listed = lists.read_groups(Source.of(genes), annotations.genes)
        if len(groups := listed["group"].unique()) > 1:
            note(f"Taken as names of groups, not of genes: {some(groups)}.")
        names = list(listed["name"].unique())
        scored = score_square(meaning, names, method, progress=progress)
        table = scored.table.reset_index(allow_duplicates=True)
    else:
        raise InputError("Give either --pairs or --genes.")
    if meaning.notice:
        note(meaning.notice)
    for reason, names in scored.left_out.groupby("reason")["name"]:
        note(f"No score for {len(names):,} ({some(names)}): each {reason}.")
    print_table(table)


@click.command()
@with_inputs("prediction", "rank")
@LATER
@RANK
def validate(inputs: Inputs) -> None:
    """Measure precision on held-out annotations, and on a later release if there is one."""
    settings = inputs.settings.prediction
    table = api.validate(inputs.data, settings, cache=common_cache(), progress=progress)
    print_table(table.round(4))


ALL = [inspect, predict, correlate, similarity, validate]


def hint(error: InputError) -> str:
    """How to answer on the command line what the dashboard would ask."""
    if not isinstance(error, Question):
        return ""
    flag, first = f"--{error.option.replace('_', '-')}", next(iter(error.choices))
    return f" Use {flag}." if first is True else f" Use {flag}, as in {flag} {first}."
