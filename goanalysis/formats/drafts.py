"""Accepted predictions as draft annotations, in GAF 2.2 and GPAD 2.0."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import incidence
from goanalysis.model.errors import InputError
from goanalysis.model.ontology import Ontology, closure
from goanalysis.model.rules import COMPLEX
from goanalysis.model.settings import Export

EVIDENCE = ("RCA", "ECO:0000245")
RELATIONS = {
    "MF": ("enables", "RO:0002327", "F"),
    "BP": ("acts_upstream_of_or_within", "RO:0002264", "P"),
    "CC": ("located_in", "RO:0001025", "C"),
    "complex": ("part_of", "BFO:0000050", "C"),
}
PREFIX = r"[A-Za-z][A-Za-z0-9_.-]*"
FORMS = {
    "reference": (r"PMID:[0-9]+|GO_REF:0000123", "the reference, as PMID: and its number"),
    "assigned_by": (PREFIX, "your group's name as GO has it registered, without spaces"),
    "database": (PREFIX, "the database of the gene IDs, such as UniProtKB"),
    "taxon": (r"[0-9]+", "the organism's NCBI taxon number, such as 9606"),
    "object_type": (r"[A-Za-z][A-Za-z0-9_: -]*", "the type of the genes, such as protein"),
}


@dataclass(frozen=True, eq=False)
class Draft:
    rows: pd.DataFrame
    reference: str
    assigned_by: str
    day: date
    comments: tuple[str, ...]

    def gaf(self) -> str:
        lines = (
            [*row.id.split(":", 1), row.symbol, row.relation, row.term_id, self.reference]
            + [EVIDENCE[0], "", row.aspect, row.name, row.synonyms, row.type, f"taxon:{row.taxon}"]
            + [f"{self.day:%Y%m%d}", self.assigned_by, "", ""]
            for row in self.rows.itertuples()
        )
        return self._file("gaf-version: 2.2", lines)

    def gpad(self) -> str:
        lines = (
            [row.id, "", row.relation_id, row.term_id, self.reference, EVIDENCE[1], "", ""]
            + [str(self.day), self.assigned_by, "", ""]
            for row in self.rows.itertuples()
        )
        return self._file("gpad-version: 2.0", lines)

    def _file(self, version: str, lines: Iterable[list[str]]) -> str:
        header = [version, f"generated-by: {self.assigned_by}", f"date-generated: {self.day}"]
        header += [text.encode("unicode_escape").decode() for text in self.comments]
        body = ["\t".join(re.sub(r"\s", " ", field) for field in line) for line in lines]
        return "".join(f"{line}\n" for line in [*(f"!{text}" for text in header), *body])


def lacking(annotations: Annotations) -> list[str]:
    """The fields of `Export` that drafts from these annotations need."""
    genes = annotations.genes
    gaps = {
        "database": ~genes.index.str.match(f"{PREFIX}:."),
        "taxon": genes["taxon"] == "",
        "object_type": genes["type"] == "",
    }
    return ["reference", "assigned_by", *(name for name, gap in gaps.items() if gap.any())]


def draft(
    annotations: Annotations,
    pairs: pd.DataFrame,
    export: Export,
    *,
    day: date,
    comments: Iterable[str] = (),
) -> Draft:
    """Annotations for the genes and terms of `pairs`, with GO's default relations."""
    ontology = annotations.ontology
    if not ontology.is_go:
        raise InputError("GAF and GPAD hold GO terms only. Use the review table.")
    given = _checked(export, lacking(annotations))
    genes = annotations.genes.iloc[pairs["gene"]].reset_index(names="id")
    bare = ~genes["id"].str.match(f"{PREFIX}:.")
    genes.loc[bare, "id"] = given["database"] + ":" + genes.loc[bare, "id"]
    if len(unfit := genes["id"][~genes["id"].str.fullmatch(r"[!-{}~]+")]):
        raise InputError(
            f"{unfit.iloc[0]} cannot be a GAF or GPAD ID, which is ASCII without spaces or |. "
            "Defer that gene's rows, or use the review table."
        )
    terms = ontology.terms.iloc[pairs["term"]]
    kinds = np.where(_complexes(ontology)[pairs["term"]], "complex", terms["aspect"])
    relations = pd.DataFrame(
        [RELATIONS[k] for k in kinds], columns=["relation", "relation_id", "aspect"]
    )
    rows = genes.replace({"taxon": {"": given["taxon"]}, "type": {"": given["object_type"]}})
    rows = rows.join(relations).assign(term_id=terms.index)
    return Draft(rows, given["reference"], given["assigned_by"], day, tuple(comments))


def _checked(export: Export, needed: list[str]) -> dict[str, str]:
    given = {name: getattr(export, name).strip() for name in FORMS}
    given["reference"] = re.sub(r"(?i)^(pmid\W*)?(?=[0-9]+$)", "PMID:", given["reference"])
    given["taxon"] = re.sub(r"(?i)^(ncbi)?taxon:", "", given["taxon"])
    given["database"] = given["database"].removesuffix(":")
    for name in needed:
        pattern, meaning = FORMS[name]
        if not re.fullmatch(pattern, given[name]):
            raise InputError(f"For GAF and GPAD, enter {meaning}.")
    return given


def _complexes(ontology: Ontology) -> np.ndarray:
    """By `is_a` alone: a part of a complex need not be one."""
    edges = ontology.edges[ontology.edges["relation"] == "is_a"]
    kinds = closure(incidence(edges["child"], edges["parent"], ontology.parents.shape))
    return kinds @ ontology.among([COMPLEX])
