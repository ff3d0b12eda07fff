"""What a file is, by its first characters, so that a wrong one can be named for what it is."""

import re

from goanalysis.formats.containers import unwrap
from goanalysis.formats.source import Source

ROLES = {
    "ontology": "an ontology",
    "annotations": "annotations",
    "gpi": "a GPI file",
    "expression": "an expression matrix",
    "gene_map": "an ID map",
    "later": "annotations",
}
AGAIN = "Download the file itself, not the page that links to it."
AS_TEXT = "Export it as text, such as TSV or CSV."
ONTOLOGY = "ontology", "Load it as the ontology."
ANNOTATIONS = "annotations", "Load it as the annotations."
# Pattern, description, the role that such a file has, and what to do with it otherwise.
SIGNS = (
    (r"(?i)\A\s*<(!doctype html|html|head|body)", "a web page", None, AGAIN),
    (r"\Aversion https://git-lfs", "a Git LFS pointer", None, AGAIN),
    (r"\A(\s*<\?xml|\s*<rdf|@prefix|Prefix\()", "OWL or XML", None, "Download it as OBO or text."),
    (r"\A%PDF|\A\{\\rtf", "a document", None, AS_TEXT),
    (r"(?s)\A.{200,257}ustar", "a tar archive", None, "Unpack it and choose one file."),
    (r"[\x00-\x08]", "a binary file", None, AS_TEXT),
    (r"(?m)^\^(SERIES|PLATFORM|SAMPLE) = ", "a GEO family file", None, "Use the series matrix."),
    (r"(?m)^\s*(format-version:|\[Term\])", "an OBO ontology", *ONTOLOGY),
    (r'\A\s*\{\s*"', "JSON", *ONTOLOGY),
    (
        r"(?im)^\W+gpi-version",
        "a GPI file",
        "gpi",
        "Load it beside the GPAD file that it describes.",
    ),
    (r"(?im)^\W+gaf-version|\tGO:\d{7}\t.*\ttaxon:\d", "GAF annotations", *ANNOTATIONS),
    (r"(?im)^\W+gpad?-version", "GPAD annotations", *ANNOTATIONS),
    (r"(?m)^#tax_id\tGeneID\tGO_ID", "gene2go annotations", *ANNOTATIONS),
)


def check_role(source: Source, role: str) -> Source:
    """The file as text, unless it is plainly something else than its role asks for."""
    source, wanted = unwrap(source), ROLES.get(role, f"a {role}")
    start = source.opening()
    if not start.strip(" \n"):
        raise source.error("is empty. Download or save it again.")
    for pattern, description, fitting, advice in SIGNS:
        if re.search(pattern, start):
            if fitting is None or ROLES[fitting] != wanted:
                raise source.error(f"looks like {description}, not {wanted}. {advice}")
            break
    return source
