"""An ontology file, in either syntax, to the model."""

import numpy as np
import pandas as pd
import pyarrow as pa

from goanalysis.formats import limits, obo, obographs
from goanalysis.formats.dates import find_date
from goanalysis.formats.rows import Notes, Rows
from goanalysis.formats.source import Source
from goanalysis.model.arrays import holds, incidence
from goanalysis.model.matching import positions
from goanalysis.model.ontology import GO_ROOTS, Ontology, closure
from goanalysis.model.report import FileReport, some

NAMESPACES = {"biological_process": "BP", "molecular_function": "MF", "cellular_component": "CC"}
HIERARCHY = ("is_a", "part_of")
IMPLYING = (*HIERARCHY, "occurs_in", "capable_of", "capable_of_part_of")
RELATION_IDS = {
    "BFO:0000050": "part_of",
    "BFO:0000066": "occurs_in",
    "RO:0002215": "capable_of",
    "RO:0002216": "capable_of_part_of",
}
LONGEST_SUCCESSION = 10


def read_ontology(source: Source) -> tuple[Ontology, FileReport]:
    is_json = source.opening().lstrip().startswith("{")
    clauses, header = (obographs if is_json else obo).read_clauses(source)
    kind = "OBO Graphs JSON" if is_json else f"OBO {header.get('format-version', '')}".strip()
    if clauses.empty:
        raise source.error("defines no terms. Choose an ontology such as go-basic.obo.")
    notes = Notes()
    ontology = _build(source, clauses, header, notes)
    warnings = _check(ontology, notes)
    kept, release = len(ontology.terms), ontology.release
    return ontology, source.report(kind, kept, notes.finish(), warnings, release=release)


def _build(source: Source, clauses: pd.DataFrame, header: dict[str, str], notes: Notes) -> Ontology:
    def tagged(tag: str) -> pd.DataFrame:
        return clauses[clauses["tag"] == tag]

    def single(tag: str) -> pd.Series:
        return tagged(tag).drop_duplicates("id").set_index("id")["value"].reindex(ids).fillna("")

    stanzas = tagged("id").drop_duplicates("id").sort_values("id")
    if len(stanzas) > limits.TERMS:
        raise source.error(f"has more than {limits.TERMS:,} terms, which is the limit.")
    flags = tagged("is_obsolete")
    is_obsolete = positions(flags["id"][flags["value"].str.lower() == "true"], stanzas["id"]) >= 0
    ids = pd.Index(stanzas["id"][~is_obsolete], name="id")
    named = _relations(tagged("is_a"), tagged("relationship"))
    subsets = tagged("subset").drop_duplicates(["id", "value"]).sort_values("value")
    terms = pd.DataFrame(
        {
            "name": single("name"),
            "aspect": single("namespace").replace("", header.get("default-namespace", "")),
            "definition": single("def"),
            "subsets": _joined(subsets["id"], subsets["value"]).reindex(ids).fillna(""),
        }
    )
    terms["aspect"] = _aspects(terms["aspect"], _named_edges(terms.index, named))
    foreign = terms["aspect"] == ""
    notes.add(
        "term of another ontology, or without an aspect",
        _rows(stanzas[~is_obsolete][foreign.to_numpy()]),
    )
    terms = terms[~foreign]
    if terms.empty:
        raise source.error("has no usable terms. Choose an ontology such as go-basic.obo.")
    edges, links = _edges(terms, _named_edges(terms.index, named), notes)
    retired = _retired(
        terms.index, stanzas["id"][is_obsolete], tagged("alt_id"), tagged("replaced_by")
    )
    version = header.get("data-version", "")
    release = find_date(version) or find_date(header.get("date", "")) or version
    return Ontology(terms, edges, links, retired, release)


def _joined(keys: pd.Series, values: pd.Series) -> pd.Series:
    """The values of each key, joined by `|`."""
    groups: dict[str, list[str]] = {}
    for key, value in zip(keys.tolist(), values.tolist(), strict=True):
        groups.setdefault(key, []).append(value)
    return pd.Series(["|".join(group) for group in groups.values()], list(groups), dtype="str")


def _aspects(namespaces: pd.Series, named: pd.DataFrame) -> pd.Series:
    """GO's three aspects, or the commonest ID prefix. Terms imported from elsewhere get none."""
    prefixes = namespaces.index.to_series().str.replace(r"^[^:]*$|:.*", "", regex=True)
    prefixes = prefixes.replace("", "terms")
    main = prefixes.mode().min()
    aspects = namespaces.map(NAMESPACES).fillna("").astype("str")
    if main == "GO" and (aspects == "").any():
        is_a = named[(named["relation"] == "is_a") & (named["parent"] >= 0)]
        above = closure(incidence(is_a["child"], is_a["parent"], (len(aspects),) * 2))
        for aspect, root in GO_ROOTS.items():
            aspects[(aspects == "") & (above @ (aspects.index == root))] = aspect
    is_go = main == "GO" and (aspects != "").any()
    return aspects if is_go else prefixes.where(prefixes == main, "")


def _relations(is_a: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """The clauses by which a term implies a target."""
    relation = others["value"].str.replace(r" .*", "", regex=True).replace(RELATION_IDS)
    target = others["value"].str.replace(r"^\S+ ", "", regex=True)
    is_a = is_a.assign(relation="is_a", target=is_a["value"])
    others = others.assign(relation=relation, target=target)
    named = pd.concat([is_a, others[relation.isin(IMPLYING)]])
    return named.assign(target=named["target"].str.replace(r" .*", "", regex=True))


def _named_edges(ids: pd.Index, named: pd.DataFrame) -> pd.DataFrame:
    named = named.assign(child=positions(ids, named["id"]), parent=positions(ids, named["target"]))
    return named[named["child"] >= 0]


def _edges(
    terms: pd.DataFrame, named: pd.DataFrame, notes: Notes
) -> tuple[pd.DataFrame, pd.DataFrame]:
    hierarchical = named["relation"].isin(HIERARCHY)
    undefined = named[hierarchical & (named["parent"] < 0)]
    notes.add("edge to a parent that is undefined or obsolete", _rows(undefined))
    edges = named.loc[named["parent"] >= 0, ["child", "parent", "relation"]].drop_duplicates()
    edges = edges[edges["child"] != edges["parent"]].sort_values(list(edges), ignore_index=True)
    aspect = terms["aspect"].factorize()[0]
    within = aspect[edges["child"]] == aspect[edges["parent"]]
    hierarchy = edges[within & edges["relation"].isin(HIERARCHY)]
    return hierarchy.reset_index(drop=True), edges[~within].reset_index(drop=True)


def _retired(
    live: pd.Index, obsolete: pd.Series, alt_ids: pd.DataFrame, replacements: pd.DataFrame
) -> pd.DataFrame:
    """Follow alt_id, then replaced_by, until a live term or a dead end."""
    successors: dict[str, set[str]] = {term: set() for term in obsolete.tolist()}
    for term, successor in replacements[["id", "value"]].to_numpy().tolist():
        successors.get(term, set()).add(successor)
    merged = dict(alt_ids[["value", "id"]].to_numpy().tolist())
    successors |= {alt: {term} for alt, term in merged.items() if alt != term}
    position = {term: at for at, term in enumerate(live.tolist())}
    rows = []
    for old in sorted(successors.keys() - position.keys()):
        reached = {old}
        for _ in range(LONGEST_SUCCESSION):
            if not (waiting := {term for term in reached if term not in position}):
                break
            reached = (reached - waiting).union(*(successors.get(term, ()) for term in waiting))
        found = sorted(position[term] for term in reached if term in position)
        reason = "alt_id" if merged.get(old) in position else "replaced" if found else "obsolete"
        rows += [(old, term, reason) for term in found or [-1]]
    table = pd.DataFrame(rows, columns=["id", "term", "reason"])
    return table.astype({"id": "str", "term": int, "reason": "str"}).set_index("id")


def _check(ontology: Ontology, notes: Notes) -> tuple[str, ...]:
    warnings = []
    child, parent = ontology.edges["child"], ontology.edges["parent"]
    looped = ontology.terms.index[np.unique(child[holds(ontology.ancestors, parent, child)])]
    if len(looped):
        warnings.append(
            f"is_a and part_of edges form a cycle through {some(looped)}. "
            "The terms of a cycle count as ancestors of one another."
        )
    lost_roots = ontology.is_go and ontology.roots.sum() < len(ontology.aspects)
    if lost_roots or any(reason.startswith("edge") for reason, _ in notes.counts):
        warnings.append(
            "Some parents are not defined in this file, so annotations stop short of them. "
            "It may be a subset, or a download that was cut off."
        )
    return tuple(warnings)


def _rows(clauses: pd.DataFrame) -> Rows:
    text = clauses["id"] + " " + clauses["tag"].astype("str") + ": " + clauses["value"]
    return Rows(clauses["line"].to_numpy(), pa.array(text.tolist(), pa.string()))
