"""OBO Graphs JSON, as the same clauses that an OBO file gives."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from goanalysis.formats import limits
from goanalysis.formats.source import Source

PROPERTIES = {
    "hasOBONamespace": "namespace",
    "hasAlternativeId": "alt_id",
    "IAO:0100001": "replaced_by",
}
UNUSED = ("synonyms", "xrefs", "comments", "logicalDefinitionAxioms")


def read_clauses(source: Source) -> tuple[pd.DataFrame, dict[str, str]]:
    """Clauses (id, tag, value, line) and header tags. JSON gives no line numbers: all are 0."""
    source.measure(limits.JSON)
    with source.opened() as file:
        text = file.read()
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise source.error(f"is past the limit of {limits.JSON_VALUES:,} JSON values. Use OBO.")
    try:
        graphs = json.loads(text, object_hook=_pruned)["graphs"]
        clauses = [clause for graph in graphs for clause in _clauses(graph)]
        version = str((graphs[0].get("meta") or {}).get("version", ""))
        table = pd.DataFrame(clauses, columns=["id", "tag", "value"], dtype="str")
    except json.JSONDecodeError as error:
        raise source.error(
            f"is not valid JSON at line {error.lineno:,}. It may be cut off: download it again."
        ) from error
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise source.error(
            "is JSON, but not OBO Graphs. Choose an ontology such as go-basic.json or go-basic.obo."
        ) from error
    return table.dropna().assign(line=0), {"data-version": version}


def _pruned(node: dict[str, Any]) -> dict[str, Any]:
    for key in UNUSED:
        node.pop(key, None)
    return node


def _clauses(graph: dict[str, Any]) -> Iterator[tuple[str, str, str | None]]:
    for node in graph.get("nodes") or ():
        if node.get("type") not in ("CLASS", None) or "#" in node["id"]:
            continue
        term, meta = _short(node["id"]), node.get("meta") or {}
        yield term, "id", term
        yield term, "name", node.get("lbl")
        yield term, "def", (meta.get("definition") or {}).get("val")
        if meta.get("deprecated"):
            yield term, "is_obsolete", "true"
        for subset in meta.get("subsets") or ():
            yield term, "subset", _short(subset)
        for value in meta.get("basicPropertyValues") or ():
            if tag := PROPERTIES.get(_short(value["pred"])):
                yield term, tag, _short(value["val"])
    for edge in graph.get("edges") or ():
        child = _short(edge.get("sub") or edge["subj"])
        yield child, "relationship", f"{_short(edge['pred'])} {_short(edge['obj'])}"


def _short(iri: str) -> str:
    """.../obo/GO_0008150 is GO:0008150, and .../go#goslim_yeast is goslim_yeast."""
    if "#" in iri:
        return iri.rpartition("#")[2]
    return iri.rpartition("/")[2].replace("_", ":", 1) if "/" in iri else iri
