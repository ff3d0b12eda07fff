"""Tables that list each term's ancestors beside it, as eggNOG-mapper's do."""

from dataclasses import replace

import pandas as pd

from goanalysis.formats import limits
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Mask, holds
from goanalysis.model.report import FileReport, Note

PROPAGATED = 0.6
"""The share of rows on an ancestor of another row. Curated files stay far below it."""
ANCESTORS_LISTED = (
    "The file lists each term's ancestors too. Predictions are the same either way, but broad "
    "terms flatten the similarity of genes. Consider keeping only the most specific terms."
)


def lists_ancestors(annotations: Annotations) -> bool:
    """Only tools' tables do, and those have no evidence codes."""
    least = PROPAGATED * len(annotations.rows)
    return not annotations.evidence_codes and _implied(annotations).sum() > least


def without_ancestors(
    annotations: Annotations, report: FileReport
) -> tuple[Annotations, FileReport]:
    """Each gene's most specific terms. Propagation gives the others back."""
    implied = _implied(annotations)
    if not implied.any():
        return annotations, report
    shown = annotations.describe(annotations.rows[implied][: limits.REPORTED_LINES])
    lines = pd.DataFrame({"line": 0, "text": shown["gene_id"] + " " + shown["term_id"]})
    note = Note("ancestor of another term of the gene", int(implied.sum()), True, lines)
    report = replace(report, kept=report.kept - note.count, notes=(note, *report.notes))
    return replace(annotations, rows=annotations.rows[~implied]), report


def _implied(annotations: Annotations) -> Mask:
    ontology, rows = annotations.ontology, annotations.rows
    # On a cycle, terms are each other's ancestors, and all of them stay.
    above = ontology.ancestors > ontology.descendants
    return holds((annotations.direct @ above).sorted_indices(), rows["gene"], rows["term"])
