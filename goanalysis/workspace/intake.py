"""Which study new files go to. Nothing is changed until they have been read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from goanalysis.formats.source import Source
from goanalysis.model.dataset import Dataset
from goanalysis.workspace.store import Study, Workspace

EXPRESSION_CHOICES: dict[str, Any] = {
    **dict.fromkeys(["samples", "genes_in_columns", "gene_column", "decimal"]),
    **dict.fromkeys(["log2", "ignore_case"], False),
}


def take_in(
    workspace: Workspace,
    current: Study,
    files: Mapping[str, Source | None],
    reading: Mapping[str, Any],
    *,
    load: Callable[[Study], Dataset],
    apart: bool = False,
) -> Study:
    """Give the current study these files (None removes one) and reading choices, and save it.

    New annotations go to the study that they are a release of, or else start one of their own:
    so decisions follow a data set through its releases, and never reach another.
    """
    target = current
    if annotations := files.get("annotations"):
        staged = dict(current.uploads if current.is_example else {})
        if "ontology" not in files:
            ontology = current.files["ontology"]
            staged["ontology"] = workspace.add_file(ontology.name, ontology.path.read_bytes())
        trial = _with(Study("", "", staged), files, reading)
        known = workspace.study_for(load(trial).annotations, annotations.name, apart=apart)
        target = replace(known, uploads={**staged, **known.uploads})
    changed = _with(target, files, reading)
    workspace.save(changed, load(changed).annotations)
    workspace.tidy(*target.uploads.values(), *current.uploads.values())
    return changed


def _with(study: Study, files: Mapping[str, Source | None], reading: Mapping[str, Any]) -> Study:
    uploads = {role: file for role, file in {**study.uploads, **files}.items() if file}
    choices = {**(EXPRESSION_CHOICES if "expression" in files else {}), **reading}
    return replace(study, uploads=uploads, settings=study.settings.changed("reading", **choices))
