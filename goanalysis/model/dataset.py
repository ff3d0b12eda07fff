"""The files of one analysis, read and matched with one another."""

from dataclasses import dataclass

from goanalysis.model.annotations import Annotations
from goanalysis.model.expression import Expression
from goanalysis.model.ontology import Ontology
from goanalysis.model.report import FileReport


@dataclass(frozen=True, eq=False)
class Dataset:
    annotations: Annotations
    """With every evidence code: each analysis applies its own filter."""
    expression: Expression | None
    later: Annotations | None
    """A later release of the annotations, read against the same ontology."""
    reports: tuple[FileReport, ...]

    @property
    def ontology(self) -> Ontology:
        return self.annotations.ontology
