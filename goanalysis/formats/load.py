"""A set of files to a `Dataset`."""

from collections.abc import Mapping
from pathlib import Path

from goanalysis.formats.annotations import read_annotations
from goanalysis.formats.expression import match_expression
from goanalysis.formats.matrix import read_matrix
from goanalysis.formats.ontology import read_ontology
from goanalysis.formats.source import Source
from goanalysis.model.dataset import Dataset
from goanalysis.model.settings import Reading

DEFAULTS = Reading()


def load(
    files: Mapping[str, Path | Source], reading: Reading = DEFAULTS, *, cache: Path | None = None
) -> Dataset:
    sources = {role: Source.of(file) for role, file in files.items()}
    ontology, report = read_ontology(sources["ontology"])
    reports = [report]
    annotations, report = read_annotations(sources["annotations"], ontology, taxon=reading.taxon)
    reports.append(report)
    expression = later = None
    if source := sources.get("expression"):
        expression, report = match_expression(
            source, read_matrix(source), annotations.genes, reading
        )
        reports.append(report)
    if source := sources.get("later"):
        later, report = read_annotations(source, ontology, taxon=reading.taxon, role="later")
        reports.append(report)
    return Dataset(annotations, expression, later, tuple(reports))
