"""The options that say which data and settings a command works on."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from goanalysis.cli.output import note
from goanalysis.examples import EXAMPLES
from goanalysis.formats.load import load
from goanalysis.formats.recognition import ROLES
from goanalysis.formats.settings import MAX_BYTES, read_settings
from goanalysis.model.dataset import Dataset
from goanalysis.model.errors import InputError
from goanalysis.model.report import report_lines
from goanalysis.model.settings import Settings
from goanalysis.workspace.home import common_cache

FILE = click.Path(dir_okay=False, path_type=Path)
OPTIONS = [
    click.option("--example", type=click.Choice(list(EXAMPLES)), help="A bundled data set."),
    click.option("--ontology", type=FILE, help='OBO, OBO Graphs JSON, or "example".'),
    click.option(
        "--annotations", type=FILE, help="GAF, GPAD, gene2go, GMT, or a table of genes and terms."
    ),
    click.option(
        "--exclude-evidence",
        metavar="CODE,...|none",
        help="By default IEA for similarity, and none for prediction.",
    ),
    click.option("--taxon", metavar="N", help="The organism to take from a file that has several."),
    click.option("--most-specific", flag_value=True, default=None, help="Drop listed ancestors."),
    click.option("--gpi", type=FILE, help="The symbols for a GPAD file."),
    click.option("--gene-map", type=FILE, help="Two columns: expression IDs, and annotated names."),
    click.option(
        "--settings", type=click.File("rb"), help="The settings.json that the dashboard saves."
    ),
]
EXPRESSION_OPTIONS = [
    click.option("--expression", type=FILE, help="A matrix of genes by samples."),
    click.option("--log2/--no-log2", default=None, help="Take log2(x + 1) of its values."),
    click.option("--decimal", type=click.Choice(".,"), help="Its decimal mark, if in doubt."),
    click.option("--ignore-case", flag_value=True, default=None, help="In matching its genes."),
]
READING = ("taxon", "most_specific", "log2", "decimal", "ignore_case")
"""The options that set the field of that name in `Reading`."""
LATER = click.option("--later", type=FILE, help="A later release of the annotations.")


@dataclass(frozen=True)
class Inputs:
    data: Dataset
    settings: Settings


def with_inputs(
    section: str, *settable: str, expression: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add OPTIONS to a command, which then gets `Inputs` in their place.

    Its `settable` options, where given, override the fields of that name in a section of the
    settings. All is checked before any file is read.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(
            example: str | None,
            exclude_evidence: str | None,
            settings: Any,
            **options: Any,
        ) -> None:
            chosen = read_settings(settings.read(MAX_BYTES)) if settings else Settings()
            given = {name: options.pop(name) for name in settable}
            given = {name: None if v == "auto" else v for name, v in given.items() if v is not None}
            codes = tuple(re.findall(r"[^\s,]+", (exclude_evidence or "").upper()))
            if exclude_evidence is not None:
                given["exclude_evidence"] = () if codes == ("NONE",) else codes
            chosen = chosen.changed(section, **given)
            reading = {name: v for name in READING if (v := options.pop(name, None)) is not None}
            chosen = chosen.changed("reading", **reading)
            files = {role: options.pop(role) for role in ROLES if role in options}
            data = _load(example, files, chosen)
            if absent := set(codes) - {"NONE", *data.annotations.evidence_codes}:
                note(f"No annotation has the evidence code {', '.join(sorted(absent))}.")
            command(Inputs(data, chosen), **options)

        for option in reversed(OPTIONS + EXPRESSION_OPTIONS if expression else OPTIONS):
            run = option(run)
        return run

    return decorate


def _load(example: str | None, files: dict[str, Path | None], settings: Settings) -> Dataset:
    """Of an example, only the files whose roles the command has."""
    bundled = EXAMPLES[example] if example else {}
    if example and files["annotations"]:
        raise InputError("Give either --example, or --ontology and --annotations.")
    if files["ontology"] == Path("example"):
        files["ontology"] = EXAMPLES["yeast"]["ontology"]
    paths = {role: path for role, file in files.items() if (path := file or bundled.get(role))}
    if not {"ontology", "annotations"} <= paths.keys():
        raise InputError("Give --ontology and --annotations, or --example yeast or human.")
    data = load(paths, settings.reading, cache=common_cache())
    for line in report_lines(data.reports):
        note(line)
    return data
