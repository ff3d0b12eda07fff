"""What an export says about how it was made."""

import json
import shlex
from dataclasses import asdict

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
    """The command line that repeats a run, given its files and settings.json."""
    roles = [
        "ontology",
        "annotations",
        "gpi",
        *(["expression", "gene_map"] * (name == "correlate")),
    ]
    files = [(f"--{f.role.replace('_', '-')}", f.name) for f in data.reports if f.role in roles]
    inputs = ["--example", example] if example else [word for file in files for word in file]
    return shlex.join(["goanalysis", name, *inputs, "--settings", "settings.json"])
