"""A set of files to a `Dataset`."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from goanalysis.formats.annotations import read_annotations
from goanalysis.formats.cache import Cache
from goanalysis.formats.expression import match_expression
from goanalysis.formats.gene_map import GeneMap, read_gene_map
from goanalysis.formats.gpi import Gpi, describe_genes, read_gpi
from goanalysis.formats.matrix import Matrix, read_matrix
from goanalysis.formats.ontology import read_ontology
from goanalysis.formats.recognition import ROLES, check_role
from goanalysis.formats.redundancy import ANCESTORS_LISTED, lists_ancestors, without_ancestors
from goanalysis.formats.source import Source
from goanalysis.model.annotations import Annotations
from goanalysis.model.dataset import Dataset
from goanalysis.model.errors import InputError
from goanalysis.model.ontology import Ontology
from goanalysis.model.report import FileReport, Note
from goanalysis.model.settings import Reading

Model = TypeVar("Model")
DEFAULTS = Reading()


def load(
    files: Mapping[str, Path | Source], reading: Reading = DEFAULTS, *, cache: Path | None = None
) -> Dataset:
    """Read the files, given by role: ontology and annotations, and any of the other `ROLES`.

    Each file is kept, parsed, in the folder `cache`. Raises `InputError`, which is a `Question`
    if a choice in `reading` would settle it.
    """
    if not {"ontology", "annotations"} <= files.keys() <= ROLES.keys():
        raise InputError(
            f"An ontology and annotations are needed. The roles are {', '.join(ROLES)}."
        )
    loader = _Loader({role: Source.of(file) for role, file in files.items()}, Cache(cache), {})
    reports = loader.reports
    ontology = loader.read("ontology", Ontology, read_ontology)
    gpi = loader.read("gpi", Gpi, read_gpi) if "gpi" in files else None

    def annotations_of(role: str) -> Annotations:
        options = {"ontology": ontology, "taxon": reading.taxon, "later": role == "later"}
        read = loader.read(role, Annotations, read_annotations, **options)
        if gpi:
            read, reports[role] = describe_genes(read, reports[role], gpi)
        return read

    annotations, expression = annotations_of("annotations"), None
    if reading.most_specific:
        annotations, reports["annotations"] = without_ancestors(annotations, reports["annotations"])
    elif lists_ancestors(annotations):
        reports["annotations"] = reports["annotations"].warning(ANCESTORS_LISTED)
    gene_map = loader.read("gene_map", GeneMap, read_gene_map) if "gene_map" in files else None
    if "expression" in files:
        matrix = loader.read(
            "expression", Matrix, read_matrix, samples=reading.samples, decimal=reading.decimal
        )
        expression, reports["expression"] = match_expression(
            matrix, reports["expression"], annotations.genes, gene_map, reading
        )
    later = annotations_of("later") if "later" in files else None
    if later and later.release and later.release <= annotations.release:
        reports["later"] = reports["later"].warning(
            f"This release is not later than the annotations ({annotations.release}), so it "
            "cannot confirm predictions. Check that the two files are not swapped."
        )
    return Dataset(annotations, expression, later, tuple(reports[r] for r in ROLES if r in files))


@dataclass(frozen=True)
class _Loader:
    sources: Mapping[str, Source]
    cache: Cache
    reports: dict[str, FileReport]

    def read(
        self,
        role: str,
        kind: type[Model],
        reader: Callable[..., tuple[Model, FileReport]],
        **options: Any,
    ) -> Model:
        """The model of one file, from the cache if it is there."""
        source, shared = self.sources[role], {k: v for k, v in options.items() if k == "ontology"}
        choices = options | {name: self.sources[name].digest for name in shared}
        key = [_version(), kind.__name__, source.digest, choices]
        if entry := self.cache.get(key):
            notes = [_restore(Note, entry, f"note{at}") for at in range(entry["notes"])]
            report = _restore(FileReport, entry, "report", notes=tuple(notes))
            model = _restore(kind, entry, "model", **shared)
        else:
            model, report = reader(check_role(source, role), **options)
            entry = _parts(model, "model", *shared) | _parts(report, "report", "notes")
            for at, note in enumerate(report.notes):
                entry |= _parts(note, f"note{at}")
            self.cache.put(key, entry | {"notes": len(report.notes)})
        self.reports[role] = replace(report, role=role, name=source.name, digest=source.digest)
        return model


def _parts(value: Any, prefix: str, *without: str) -> dict[str, Any]:
    names = (field.name for field in fields(value) if field.name not in without)
    return {f"{prefix}.{name}": getattr(value, name) for name in names}


def _restore(kind: type[Model], entry: dict[str, Any], prefix: str, **given: Any) -> Model:
    for name, value in entry.items():
        if name.startswith(f"{prefix}."):
            given[name.partition(".")[2]] = tuple(value) if isinstance(value, list) else value
    return kind(**given)


@cache
def _version() -> str:
    """A digest of the readers' code, so that no change to them can meet a stale cache."""
    package = Path(__file__).parents[1]
    modules = sorted([*package.glob("formats/*.py"), *package.glob("model/*.py")])
    return hashlib.sha256(b"".join(map(Path.read_bytes, modules))).hexdigest()
