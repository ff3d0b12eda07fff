"""OBO and OBO Graphs JSON, of GO and of other ontologies."""

import gzip
import json

import obonet
import pandas as pd
import pytest

from goanalysis.examples import EXAMPLES
from goanalysis.formats.ontology import read_ontology
from goanalysis.model.errors import InputError
from tests.builders import MINI
from tests.formats.reading import REPAIR, edges, noted, pairs, read, source

OBO = "http://purl.obolibrary.org/obo/"
HPO = """format-version: 1.2
data-version: hp/releases/2024-04-26
[Term]
id: HP:0000001
name: All
[Term]
id: HP:0001250
name: Seizure
is_a: HP:0000001
[Term]
id: HP:0040283
name: Occasional
is_a: HP:0000001
[Term]
id: UBERON:0000955
name: brain
"""


def ontology_of(text):
    return read_ontology(source(text))[0]


def as_json(path):
    """An OBO file as OBO Graphs, by way of obonet."""
    graph = obonet.read_obo(path, ignore_obsolete=False)
    properties = {
        "namespace": "#hasOBONamespace",
        "alt_id": "#hasAlternativeId",
        "replaced_by": "IAO_0100001",
    }
    relations = {"is_a": "is_a", "part_of": f"{OBO}BFO_0000050"}

    def iri(term):
        return OBO + term.replace(":", "_")

    def node(term, tags):
        tags = tags | {"namespace": [tags["namespace"]]}
        values = [
            {"pred": OBO + pred, "val": value}
            for tag, pred in properties.items()
            for value in tags.get(tag, ())
        ]
        subsets = [f"{OBO}go#{name}" for name in tags.get("subset", ())]
        meta = {
            "deprecated": "is_obsolete" in tags,
            "subsets": subsets,
            "basicPropertyValues": values,
        }
        return {"id": iri(term), "lbl": tags["name"], "type": "CLASS", "meta": meta}

    content = {
        "meta": {"version": f"{OBO}go/{graph.graph['data-version']}/go.json"},
        "nodes": [node(*each) for each in graph.nodes.items()]
        + [{"id": f"{OBO}BFO_0000050", "type": "PROPERTY"}],
        "edges": [
            {"sub": iri(child), "pred": relations.get(name, f"{OBO}RO_0002211"), "obj": iri(parent)}
            for child, parent, name in graph.edges
        ],
    }
    return json.dumps({"graphs": [content]})


def test_json_gives_the_same_as_obo():
    from_obo, from_json = ontology_of(MINI), ontology_of(as_json(MINI))
    for part in ("terms", "edges", "links", "retired"):
        pd.testing.assert_frame_equal(getattr(from_json, part), getattr(from_obo, part))
    assert from_json.release == from_obo.release == "2021-12-15"


def test_the_bundled_ontology_is_as_obonet_reads_it(yeast):
    with gzip.open(EXAMPLES["yeast"]["ontology"], "rt", encoding="utf-8") as text:
        graph = obonet.read_obo(text)
    aspect = dict(graph.nodes(data="namespace"))
    assert yeast.ontology.terms["name"].to_dict() == dict(graph.nodes(data="name"))
    assert edges(yeast.ontology) == {
        (child, relation, parent)
        for child, parent, relation in graph.edges
        if relation in ("is_a", "part_of") and aspect[child] == aspect[parent]
    }


def test_stanzas_of_one_id_merge_and_escapes_are_undone():
    more = (
        f'[Term]\nid: {REPAIR}\ndef: "Mends \\"DNA\\"! Fast." [PMID:1]\n'
        'is_a: GO:0007049 {{a="b"}} ! cycle\n'
    )
    ontology = ontology_of(MINI.read_text() + more)
    assert ontology.terms.loc[REPAIR, "definition"] == 'Mends "DNA"! Fast.'
    assert {parent for child, _, parent in edges(ontology) if child == REPAIR} == {
        "GO:0006259",
        "GO:0007049",
    }


def test_an_alternative_id_is_followed_through_obsoletion_to_every_replacement():
    more = "[Term]\nid: GO:0004682\nalt_id: GO:0000001\nreplaced_by: GO:0016506\n"
    data = read("AKT1\tGO:0000001\n", ontology=MINI.read_text() + more)
    assert pairs(data) == {("AKT1", "GO:0004674"), ("AKT1", "GO:0006915")}


def test_without_namespaces_a_term_takes_the_aspect_of_its_root():
    bare = "".join(line for line in MINI.read_text().splitlines(True) if "namespace" not in line)
    assert ontology_of(bare).terms["aspect"].equals(ontology_of(MINI).terms["aspect"])


def test_another_ontology_is_one_aspect():
    table = (
        "ncbi_gene_id\tgene_symbol\thpo_id\thpo_name\tfrequency\tdisease_id\n"
        "6323\tSCN1A\tHP:0001250\tSeizure\tHP:0040283\tOMIM:607208\n"
        "7157\tTP53\tHP:0000001\tAll\t-\tOMIM:151623\n"
    )
    data = read(table, ontology=HPO)
    assert (data.ontology.aspects, data.ontology.release) == (("HP",), "2024-04-26")
    assert pairs(data) == {("SCN1A", "HP:0001250")}
    assert noted(data, "ontology", "another ontology") == [15]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"graphs": [{"nodes": [', "not valid JSON at line 1"),
        ('{"terms": []}', "not OBO Graphs"),
        ('{"graphs": ' + "[" * 100_000, "not OBO Graphs"),
        ('<?xml version="1.0"?><rdf:RDF>', "OWL or XML"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("format-version: 1.2\n", "defines no terms"),
    ],
    ids=range(6),
)
def test_an_unusable_ontology_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(ontology=text)
