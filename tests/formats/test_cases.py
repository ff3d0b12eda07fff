"""The files of tests/cases: kinds of fault that break other tools, each with its right result.

Cases 15 and 16 are about similarity, and are tested with it.
"""

import numpy as np
import pytest

from goanalysis.formats.ontology import read_ontology
from goanalysis.formats.questions import Question
from goanalysis.model.arrays import members
from goanalysis.model.errors import InputError
from goanalysis.model.matching import match_names
from goanalysis.similarity.information import information_content
from goanalysis.similarity.lookup import score_pairs
from goanalysis.similarity.semantics import Method, Semantics
from tests.formats.reading import (
    CASES,
    CYCLE,
    NUCLEUS,
    REPAIR,
    edges,
    noted,
    pairs,
    profiles,
    read,
    report,
    source,
    warnings,
)

APOPTOSIS, KINASE, SERINE = "GO:0006915", "GO:0004672", "GO:0004674"
TWO_GENES = {"TP53": [1, 2, 3, 4], "BRCA1": [2, 1, 4, 3]}


def file(number, name="annotations.gaf"):
    return next(CASES.glob(f"{number:02}-*")) / name


def case(number):
    expression = file(number, "expression.tsv")
    return read(file(number), **({"expression": expression} if expression.exists() else {}))


def terms_of(data, symbol, cells):
    (gene,) = match_names(data.annotations.genes, [symbol])
    return set(data.ontology.terms.index[members(cells, gene)])


def test_an_alternative_id_is_its_term():
    data = case(1)
    assert pairs(data) == {("CDK1", CYCLE), ("CCNB1", CYCLE)}
    assert noted(data, "annotations", "alternative ID") == [4, 6]
    assert data.annotations.term_sizes[data.annotations.term_sizes > 0].tolist() == [2] * 4


def test_an_obsolete_term_follows_replaced_by_but_not_consider():
    data = case(2)
    assert pairs(data) == {("CSNK2A1", SERINE), ("BAX", APOPTOSIS)}
    assert data.ontology.terms.loc[APOPTOSIS, "aspect"] == "BP"
    assert noted(data, "annotations", "without a replacement") == [6]


def test_terms_of_a_newer_release_are_left_out_with_a_warning():
    data = case(3)
    assert pairs(data) == {("BRCA1", REPAIR)}
    assert data.annotations.n_annotated == 1
    assert noted(data, "annotations", "not in the ontology") == [6, 7]
    for fact in ("2024-01-17", "2021-12-15", "GO:0140278", "66.7%"):
        assert fact in warnings(data, "annotations")


def test_not_is_no_annotation_and_rules_out_descendants():
    data = case(4)
    assert pairs(data) == {("AKT1", SERINE)}
    negated = {("NPM1", KINASE), ("BAX", NUCLEUS), ("AKT1", SERINE)}
    assert pairs(data, data.annotations.negated) == negated
    assert noted(data, "annotations", "NOT beside a positive") == [7]
    assert terms_of(data, "NPM1", data.annotations.ruled_out) == {KINASE, SERINE}
    assert terms_of(data, "BAX", data.annotations.ruled_out) == {NUCLEUS, "GO:0005730"}


def test_only_is_a_and_part_of_within_an_aspect_propagate():
    data = case(5)
    cycle = {CYCLE, "GO:0007049", "GO:0009987", "GO:0008150"}
    expected = {
        "CDK1": cycle | {"GO:0140014"},
        "CCNB1": cycle,
        "TP53": {"GO:0051726", "GO:0008150"},
        "AKT1": {KINASE, "GO:0016301", "GO:0003674"},
    }
    assert {
        gene: terms_of(data, gene, data.annotations.propagated) for gene in expected
    } == expected


def test_a_cycle_is_survived_and_named():
    ontology, said = read_ontology(source(file(6, "ontology.obo")))
    assert ontology.ancestors.sum(axis=1).tolist() == [1, 3, 3]
    assert "cycle through GO:0045257, GO:0045281" in said.warnings[0]


def test_an_undefined_parent_is_not_a_term():
    ontology, said = read_ontology(source(file(7, "ontology.obo")))
    assert (len(ontology.terms), edges(ontology)) == (2, set())
    assert "GO:0006259" in said.notes[0].lines["text"][0]
    assert "cut off" in said.warnings[0]


def test_blank_lines_and_spacing_mean_nothing_in_obo():
    ontology, _ = read_ontology(source(file(8, "ontology.obo")))
    assert ontology.terms["aspect"].tolist() == ["BP"] * 4
    assert edges(ontology) == {
        ("GO:0006259", "is_a", "GO:0008150"),
        (REPAIR, "is_a", "GO:0006259"),
        ("GO:0006260", "part_of", "GO:0006259"),
    }


@pytest.mark.parametrize(
    ("role", "name", "cause"),
    [
        ("ontology", "empty.obo", "is empty"),
        ("ontology", "page.obo", "looks like a web page"),
        ("ontology", "swapped.obo", "looks like GAF"),
        ("annotations", "cut.gaf.gz", "is incomplete"),
    ],
)
def test_a_wrong_file_is_named_for_what_it_is(role, name, cause):
    with pytest.raises(InputError, match=f"{name} {cause}"):
        read(**{role: file(9, name)})


def test_compression_is_told_by_content():
    assert pairs(read(file(9, "gzipped.gaf"))) == {("BRCA1", REPAIR)}


def test_a_ragged_gaf_loses_only_its_broken_lines():
    data = case(10)
    assert sorted(gene for gene, _ in pairs(data)) == ["BAX", "BRCA1", "CDK1", "MCM2", "PCNA"]
    assert noted(data, "annotations", "no gene ID") == [9]
    assert noted(data, "annotations", "no term ID") == [10]
    genes = data.annotations.genes
    assert genes.loc["UniProtKB:P49736", "name"] == "\"5' end factor"
    assert genes.loc["UniProtKB:P06493", "synonyms"] == "clone #4|old!name"


def test_the_aspect_is_the_ontologys_and_nd_is_not_knowledge():
    data = case(11)
    assert noted(data, "annotations", "aspect differs") == [4]
    assert noted(data, "annotations", "ND") == [7, 8]
    content = information_content(data.annotations).content
    assert content[data.ontology.terms.index.get_loc(REPAIR)] == pytest.approx(np.log(2))
    scored = score_pairs(Semantics(data.annotations), ["NPM1"], ["BAX"], Method("BP"))
    assert np.isnan(scored.table["score"][0])


def test_a_shared_symbol_matches_neither_gene():
    data = case(12)
    genes = data.annotations.genes
    assert genes.index.tolist() == ["UniProtKB:O22456", "UniProtKB:P29382", "UniProtKB:Q9M7I9"]
    assert (data.annotations.direct.nnz, set(genes["taxon"])) == (4, {"3702"})
    assert data.expression.rows["gene"].tolist() == [-1, 1, 0]
    assert noted(data, "expression", "several genes") == [2]


@pytest.mark.parametrize("taxon", [None, "562"])
def test_organisms_of_gene2go_are_never_pooled(taxon):
    with pytest.raises(Question, match=r"9606 \(human, 4 rows\), 10090 \(mouse, 1 row\)") as asked:
        read(file(13, "gene2go"), taxon=taxon)
    assert (asked.value.option, list(asked.value.choices)) == ("taxon", ["9606", "10090"])


def test_gene2go_gives_the_chosen_organism():
    data = read(file(13, "gene2go"), taxon="9606")
    expected = {("NCBIGene:672", REPAIR), ("NCBIGene:7157", APOPTOSIS), ("NCBIGene:7157", NUCLEUS)}
    assert pairs(data, by="gene_id") == expected
    assert pairs(data, data.annotations.negated) == {("672", APOPTOSIS)}
    assert data.annotations.rows["reference"].tolist() == ["PMID:1|PMID:2", "", ""]


@pytest.mark.parametrize("name", ["v1.gpad", "v2.gpad"])
def test_both_versions_of_gpad_give_the_same(name):
    data = read(file(14, name))
    annotations = data.annotations
    assert annotations.genes.index.tolist() == ["MGI:MGI:104537", "MGI:MGI:98834"]
    assert pairs(data, annotations.negated, by="gene_id") == {("MGI:MGI:98834", KINASE)}
    assert annotations.evidence_codes == {"IDA": 1, "IEA": 1, "ECO:0009999": 1}
    assert len(noted(data, "annotations", "unknown ECO")) == 1
    assert annotations.excluding(["IEA"]).direct.nnz == 2


def test_nan_is_a_gene_and_case_tells_genes_apart():
    expected = {"nan": [1, 3, 2, 5], "na": [2, None, 1, 7], "Dl": [1, 2, 3, 4], "dl": [8, 6, 4, 2]}
    assert profiles(case(17)) == expected


def test_names_turned_into_dates_are_not_guessed():
    data = case(18)
    assert profiles(data) == {"TP53": [4, 1, 3]}
    assert noted(data, "expression", "into a date") == [2, 3, 4]


def test_ensembl_ids_need_a_map_and_lose_their_versions():
    data = case(19)
    assert profiles(data) == {}
    for example in ("0 of 4", "ENSG00000141510.18", "TP53"):
        assert example in warnings(data, "expression")
    mapped = read(file(19), expression=file(19, "expression.tsv"), gene_map=file(19, "mapping.tsv"))
    assert profiles(mapped) == {"TP53": [1, 2, 3], "BRCA1": [2, 4, 7]}


@pytest.mark.parametrize("name", ["expression.csv", "expression.tsv", "spaces.txt"])
def test_rs_header_has_no_cell_for_the_names(name):
    data = read(expression=file(20, name))
    assert (profiles(data), data.expression.samples) == (TWO_GENES, ("s1", "s2", "s3", "s4"))


def test_a_gene_takes_the_mean_of_its_probes():
    data = read(expression=file(21, "expression.tsv"))
    assert profiles(data) == {"TP53": [3, 3, 3, 5], "BRCA1": [2, 1, 4, 3]}
    assert noted(data, "expression", "averaged") == [2, 3]
    assert noted(data, "expression", "several genes") == [5]
    assert noted(data, "expression", "no gene name") == [6]


def test_constant_and_nearly_empty_rows_have_no_profile():
    data = read(expression=file(22, "expression.tsv"))
    assert profiles(data) == {"TP53": [1, 2, 3, 4, 9, 7], "BRCA1": [2, 1, 4, 3, None, None]}
    assert noted(data, "expression", "constant") == [4, 5]
    assert noted(data, "expression", "fewer than 3") == [6]


@pytest.mark.parametrize(("name", "unit"), [("semicolon.csv", 0.5), ("thousands.csv", 500)])
def test_commas_in_numbers(name, unit):
    expected = {gene: [unit * value for value in row] for gene, row in TWO_GENES.items()}
    assert profiles(read(expression=file(23, name))) == expected


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("data.cdt", "CDT"),
        ("data.pcl", "PCL"),
        ("featurecounts.txt", "featureCounts"),
        ("series_matrix.txt", "GEO series matrix"),
        ("v12.gct", "GCT 1.2"),
        ("v13.gct", "GCT 1.3"),
    ],
)
def test_what_wraps_a_matrix_is_neither_sample_nor_gene(name, kind):
    data = read(expression=file(24, name))
    assert (profiles(data), len(data.expression.rows)) == (TWO_GENES, 2)
    assert report(data, "expression").format == kind


def test_an_empty_series_matrix_points_to_the_supplementary_file():
    with pytest.raises(InputError, match="no values.*supplementary file"):
        read(expression=file(24, "empty_series_matrix.txt"))
