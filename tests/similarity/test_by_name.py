"""Genes and terms given by name, on cases small enough to work out by hand."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from goanalysis.formats.lists import read_groups, read_pairs
from goanalysis.formats.load import load
from goanalysis.formats.source import Source
from goanalysis.model.errors import InputError
from goanalysis.model.matching import match_names
from goanalysis.similarity.combine import COMBINATIONS
from goanalysis.similarity.lookup import most_similar, score_pairs, score_square
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, Semantics, semantics
from goanalysis.similarity.worked import find_term, term_similarity, work_genes, work_terms

CASES = Path(__file__).parents[1] / "cases"
REPAIR, REPLICATION = "GO:0006281", "GO:0006260"


@pytest.fixture(scope="module")
def small():
    gaf = CASES / "15-term-similarity" / "annotations.gaf"
    return Semantics(load({"ontology": CASES / "mini.obo", "annotations": gaf}).annotations)


def arithmetic(formula):
    """The value of the numbers in a formula, which come just before its result."""
    text = formula.split(" = ")[-2].replace("×", "*").replace("−", "-")
    return eval(text, {"exp": np.exp})


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (REPLICATION, [0.287682, 0.415037, 0.810930]),
        (REPAIR, [0.693147, 1, 0]),
        ("GO:0000278", [0, 0, 2.079442]),
        ("GO:0007067", [0, 0, 2.079442]),
        ("GO:0006915", [0, np.nan, np.nan]),
        ("GO:0004672", [np.nan] * 3),
    ],
)
def test_terms_by_hand(small, other, expected):
    found = [term_similarity(small, REPAIR, other, measure=m) for m in ("resnik", "lin", "jiang")]
    assert_allclose([each.score for each in found], expected, atol=1e-6)


def test_an_undefined_term_pair_gives_its_reason(small):
    assert (
        "No gene has GO:0006915"
        in term_similarity(small, REPAIR, "GO:0006915", measure="lin").formula
    )
    assert (
        "different aspects" in term_similarity(small, REPAIR, "GO:0004672", measure="wang").formula
    )
    with pytest.raises(InputError, match="GO:0006918 is not a term"):
        term_similarity(small, REPAIR, "GO:0006918", measure="lin")


@pytest.mark.parametrize(
    ("combine", "expected"),
    [("avg", 0.707519), ("max", 1), ("bma", 0.853759), ("bma-pooled", 0.805012)],
)
def test_genes_by_hand(small, combine, expected):
    for meaning, score in ((small, expected), (semantics(small.annotations), 0.276692)):
        scored = score_pairs(meaning, ["BRCA1"], ["pcna"], Method("BP", "lin", combine))
        assert scored.table["score"][0] == pytest.approx(score, abs=1e-6)


def test_the_numbers_in_each_formula_give_its_result(small):
    ontology = small.annotations.ontology
    pair = work_terms(small, find_term(ontology, REPAIR), find_term(ontology, REPLICATION))
    assert pair.counts[["term_id", "genes", "total"]].iloc[2].tolist() == ["GO:0006259", 3, 4]
    a, b = match_names(small.annotations.genes, ["BRCA1", "PCNA"])
    methods = [Method("BP", m, how) for m in MEASURES for how in COMBINATIONS if how != "max"]
    workings = [work_genes(small, a, b, method).working for method in methods]
    for working in workings + [pair.workings[m] for m in MEASURES if m != "resnik"]:
        assert arithmetic(working.formula) == pytest.approx(working.score, abs=2e-3)
    assert work_genes(small, a, b, Method("MF")) is None


def test_unusable_names_keep_their_rows_and_are_reported(small):
    scored = score_pairs(small, ["MCM2", "AKT1", "MCM2"], ["PCNA", "MCM2", "nobody"], Method())
    assert scored.table["score"].isna().tolist() == [False, True, True]
    assert scored.table["reason"].tolist() == [
        "",
        "AKT1 has no BP term that passes the evidence filter",
        "nobody is not in the annotations",
    ]
    across = score_pairs(small, ["AKT1"], ["MCM2"], Method("all")).table
    assert "no aspect" in across["reason"][0]
    square = score_square(small, ["MCM2", "nobody", "BRCA1"], Method("BP", "lin"))
    expected = [[1, np.nan, 0.415037], [np.nan] * 3, [0.415037, np.nan, 1]]
    assert_allclose(square.table, expected, atol=1e-6)
    assert square.left_out["name"].tolist() == ["nobody"]
    assert score_pairs(small, [], [], Method()).table.empty
    assert score_square(small, [], Method()).table.empty


@pytest.mark.parametrize("measure", ["lin", "jiang"])
def test_the_most_similar_genes_come_first(small, measure):
    genes = small.annotations.genes
    ranked = most_similar(small, match_names(genes, ["MCM2"])[0], Method("BP", measure))
    assert genes["symbol"].iloc[ranked["gene"]].tolist() == ["PCNA", "BRCA1", "CDK1"]


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("nobody\tXYZ9\nMCM2\tPCNA\n", {}),
        ("gene_a,gene_b\r\nnobody,XYZ9\r\nMCM2,PCNA", {}),
        ("bait;prey;identity\nnobody;XYZ9;0,5\nMCM2;PCNA;0,25", {"identity": [0.5, 0.25]}),
        ("nobody XYZ9 7\nMCM2  PCNA 8", {"column 3": [7, 8]}),
        (
            "Screen 4\nbait\tprey\tn\n\t\t(reads)\nnobody\tXYZ9\t1,234.5\nMCM2\tPCNA\t2",
            {"n": [1234.5, 2]},
        ),
        ("nobody\tpp\tXYZ9\nMCM2\tpp\tPCNA", {}),
        ('"","protein1","protein2"\n"1","nobody","XYZ9"\n"2","MCM2","PCNA"', {"column 1": [1, 2]}),
    ],
)
def test_lists_of_pairs(small, text, own):
    pairs = read_pairs(Source.of_text(text), small.annotations.genes)
    assert pairs.to_dict("list") == {"gene_a": ["nobody", "MCM2"], "gene_b": ["XYZ9", "PCNA"]} | own


def test_a_gene_is_not_paired_with_its_other_name(small):
    genes = small.annotations.genes
    ids = dict(zip(genes["symbol"], genes.index, strict=True))
    text = f"{ids['MCM2']}\tMCM2\t{ids['PCNA']}\tPCNA\n{ids['CDK1']}\tCDK1\tU:1\tnobody"
    pairs = read_pairs(Source.of_text(text), genes)
    assert pairs.iloc[0].tolist() == [ids["MCM2"], ids["PCNA"]]
    listed = read_groups(Source.of_text(f"{ids['MCM2']},MCM2\n{ids['CDK1']},CDK1"), genes)
    assert listed["name"].tolist() == [ids["MCM2"], ids["CDK1"]]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_pairs, "MCM2\tPCNA\t1,500\nMCM2\tCDK1\t500", "column 3 that can be read in two ways"),
        (read_groups, "gene,group", "no genes"),
        (read_groups, "MCM2,PCNA,CDK1\n" * 700_000, "2,000,000 cells"),
    ],
    ids=["numbers", "heading", "length"],
)
def test_a_refusal_names_its_cause(small, read, text, message):
    with pytest.raises(InputError, match=message):
        read(Source.of_text(text), small.annotations.genes)


def test_small_numbers_are_not_taken_for_ncbi_ids():
    ids = [f"NCBIGene:{number}" for number in (1, 2, 7157, 5111)]
    genes = pd.DataFrame({"symbol": list("abcd"), "synonyms": ""}, ids)
    listed = Source.of_text("1\t7157\t5111\n2\t5111\t9999")
    assert read_pairs(listed, genes)["gene_a"].tolist() == ["7157", "5111"]
    groups = read_groups(Source.of_text("7157\t1\n5111\t1\n9999\t2"), genes)
    assert groups["group"].tolist() == ["1", "1", "2"]


@given(st.text('MCM2PNA gene1.\t,;\n"#', max_size=40))
def test_any_list_gives_a_result_or_a_message(small, text):
    for read in (read_pairs, read_groups):
        with suppress(InputError):
            listed = read(Source.of_text(text), small.annotations.genes)
            assert listed.iloc[:, :2].notna().all(axis=None)


@pytest.mark.parametrize("text", ["MCM2\nPCNA", "gene_a\tgene_b", "# only a comment"])
def test_a_list_without_pairs_is_refused(small, text):
    with pytest.raises(InputError):
        read_pairs(Source.of_text(text), small.annotations.genes)


@pytest.mark.parametrize(
    "text",
    [
        "nobody\nMCM2\nPCNA\nCDK1\nMCM2",
        "Gene symbol\nnobody\nMCM2\nPCNA\nCDK1",
        "nobody, MCM2, PCNA, CDK1",
        "nobody MCM2\nPCNA CDK1",
        "nobody, MCM2, PCNA\nCDK1",
        "gene\tlog2FC\nnobody\t1.5\nMCM2\t2.5\nPCNA\t-1\nCDK1\t0.1",
    ],
)
def test_lists_of_genes(small, text):
    names = list(read_groups(Source.of_text(text), small.annotations.genes)["name"].unique())
    assert names == ["nobody", "MCM2", "PCNA", "CDK1"]


@pytest.mark.parametrize(
    "text",
    [
        "MCM2\tS\nPCNA\tS\nCDK1\tM\nAKT1\tM",
        "cluster,gene\nS,MCM2\nS,PCNA\nM,CDK1\nM,AKT1",
        "My genes\ngene,ok,module\nMCM2,y,S\nPCNA,n,S\nCDK1,y,M\nAKT1,n,M",
        "MCM2,yeast,S\nPCNA,yeast,S\nCDK1,yeast,M\nAKT1,yeast,M",
        "S MCM2 PCNA\nM CDK1 AKT1",
        "S\tsynthesis\tMCM2\tPCNA\nM\tmitosis\tCDK1\tAKT1",
    ],
)
def test_lists_of_groups(small, text):
    groups = read_groups(Source.of_text(text), small.annotations.genes)
    assert groups.to_dict("list") == {
        "name": ["MCM2", "PCNA", "CDK1", "AKT1"],
        "group": list("SSMM"),
    }
