"""What an export says about how it was made."""

import json
import shlex
from dataclasses import asdict

from goanalysis.examples import EXAMPLES
from goanalysis.formats.source import Source
from goanalysis.model import VERSION
from goanalysis.model.dataset import Dataset
from goanalysis.model.settings import Settings


def provenance(data: Dataset, settings: Settings) -> list[str]:
    inputs = [
        f"{file.role}: {file.name}, release {file.release or 'unknown'}, sha256 {file.digest}"
        for file in data.reports
    ]
    chosen = {"reading": asdict(settings.reading), "prediction": asdict(settings.prediction)}
    return [f"Made with goanalysis {VERSION}", *inputs, f"settings: {json.dumps(chosen)}"]


def command(name: str, data: Dataset, example: str | None) -> str:
    """The command line that repeats a run, given the user's own files and settings.json."""
    roles = ["ontology", "annotations", "gpi"] + ["expression", "gene_map"] * (name == "correlate")
    bundled = {Source.of(file).digest for file in EXAMPLES.get(example or "", {}).values()}
    ontology = Source.of(EXAMPLES["yeast"]["ontology"]).digest
    words = ["goanalysis", name, *(["--example", example] if example else [])]
    for file in data.reports:
        if file.role in roles and file.digest not in bundled:
            words += [f"--{file.role.replace('_', '-')}"]
            words += ["example" if file.digest == ontology else file.name]
    return shlex.join([*words, "--settings", "settings.json"])
