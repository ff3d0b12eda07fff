"""Expression matrices as people save them, and the matching of their rows with genes."""

import numpy as np
import pandas as pd
import pytest

from goanalysis.formats.questions import Question
from goanalysis.model.errors import InputError
from goanalysis.model.matching import join_genes, match_names
from tests.builders import gaf
from tests.formats.reading import REPAIR, noted, profiles, read, warnings, workbook

EXPECTED = {"TP53": [0.5, -1, 1234.5, 4], "BRCA1": [2, None, 0.25, 3], "CDK1": [7, 8.5, 6, 1]}
SAMPLES = ["s1", "s2", "s3", "s4"]
FRAME = pd.DataFrame(EXPECTED, SAMPLES, dtype=float).T
NAMED = FRAME.rename_axis("gene").reset_index()
ROWS = [list(NAMED), *NAMED.to_numpy().tolist()]
TSV = NAMED.to_csv(sep="\t", index=False)
GERMAN = NAMED.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n")
DESCRIBED = NAMED.assign(Länge="lang; breit", entrez_id=[7157, 672, 983], length=[900, 70, 12])
SAVED = {
    "pandas": FRAME.to_csv(),
    "pandas with row numbers": NAMED.to_csv(),
    "pandas, filtered": NAMED.set_axis([3, 70, 800]).to_csv(),
    "pandas, saved twice": NAMED.rename_axis("Unnamed: 0").reset_index().to_csv(),
    "pandas with two header rows": pd.concat({"treated": FRAME}, axis=1).to_csv(),
    "pandas, printed": FRAME.to_string(),
    "R write.table": FRAME.to_csv(sep=" ", na_rep="NA", quoting=2, index_label=False).replace(
        '"NA"', "NA"
    ),
    "R with row numbers": NAMED.set_axis([1, 2, 3]).to_csv(
        sep="\t", na_rep="NA", index_label=False
    ),
    "R write.csv2": FRAME.to_csv(sep=";", decimal=",", na_rep="NA"),
    "scientific": FRAME.to_csv(float_format="%.6E"),
    "Excel CSV UTF-8": GERMAN.encode("utf-8-sig"),
    "Excel Unicode text": TSV.replace(".", ",").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": TSV.encode("utf-16-le"),
    "Excel on Windows": DESCRIBED.to_csv(sep=";", decimal=",", index=False).encode("cp1252"),
    "Excel on an old Mac": TSV.replace("\n", "\r"),
    "Excel with sep=": f"sep=;\r\n{GERMAN}",
    "German thousands": GERMAN.replace("1234", "1.234"),
    "French thousands": GERMAN.replace("1234", "1\u202f234"),
    "Swiss thousands": NAMED.to_csv(sep=";", index=False).replace("1234", "1'234"),
    "decimal commas in quotes": NAMED.to_csv(decimal=",", index=False),
    "typographic minus": TSV.replace("-", "−"),
    "title and empty rows": f"Table S1;;;;\r\nlog2 ratios, March;;;;\r\n;;;;\r\n{GERMAN};;;;\r\n",
    "title without delimiters": f"Table S1. Expression, in three genes\n\n{TSV}\n\n"
    "Values are log2.\n",
    "title of several cells": f"Experiment\t12\tDate\t2024-01-01\n\n{TSV}",
    "empty columns": "".join(f"\t{line}\t\t\n" for line in TSV.splitlines()),
    "commented header": f"# made by a script\n#{TSV}",
    "names last": NAMED[[*SAMPLES, "gene"]].to_csv(index=False),
    "probes, then symbols": NAMED.set_axis(pd.Index(["1_at", "2_at", "3_at"], name="ID")).to_csv(),
    "descriptions": DESCRIBED.to_csv(index=False),
    "statistics": NAMED.assign(baseMean=5.5, padj=0.01, Mean=2.5, SD=1.5).to_csv(index=False),
    "detection": NAMED.assign(**{"s1.Detection Pval": 0.01, "s1 call": "P"}).to_csv(index=False),
    "genes in columns": FRAME.T.rename_axis("sample").assign(group="control").to_csv(),
    "GEO SOFT": "^DATASET = GDS1\n#ID_REF = probe\n!dataset_table_begin\n"
    + NAMED.rename(columns={"gene": "IDENTIFIER"})
    .rename_axis("ID_REF")
    .to_csv(sep="\t", na_rep="null")
    + "!dataset_table_end\n",
    "xlsx": workbook(data=ROWS),
    "xlsx with a title": workbook(
        notes=[["Read me"]],
        data=[["Table S1", *[None] * 5], [None] * 6, *([None, *row] for row in ROWS)],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_matrix_however_it_was_saved(how):
    data = read(expression=SAVED[how])
    assert (profiles(data), list(data.expression.samples)) == (EXPECTED, SAMPLES)


@pytest.mark.parametrize("corner", ["gene\t", "Systematic name\t", "\t", ""])
def test_samples_may_be_named_by_numbers(corner):
    data = read(expression=corner + "0\t10\t20\t30\n" + TSV.partition("\n")[2])
    assert (profiles(data), data.expression.samples) == (EXPECTED, ("0", "10", "20", "30"))


def test_only_the_accessions_of_a_full_soft_file_are_samples():
    text = "^DATASET = GDS1\nID_REF\tIDENTIFIER\tGSM1\tGSM2\tGSM3\tGI\n1_at\tTP53\t1\t2\t3\t400\n"
    assert profiles(read(expression=text)) == {"TP53": [1, 2, 3]}


def test_rs_header_is_noticed_when_the_last_sample_is_mostly_empty():
    data = read(expression="a,b,c,d\nTP53,1,2,3,\nBAX,3,2,1,\nCDK1,1,2,3,5\n")
    assert (data.expression.samples, profiles(data)["CDK1"]) == (tuple("abcd"), [1, 2, 3, 5])


def test_a_matrix_without_a_header_keeps_its_first_gene():
    data = read(expression=FRAME.to_csv(header=False))
    assert profiles(data) == EXPECTED
    assert "No header" in warnings(data, "expression")


def test_the_user_may_choose_the_samples_and_the_gene_column():
    text = NAMED.assign(length=[9, 5, 1], other=["BAX", "PCNA", "x"]).to_csv(index=False)
    assert "length, other" in warnings(read(expression=text), "expression")
    data = read(expression=text, samples=("s1", "s4", "length"), gene_column="other")
    assert profiles(data) == {"BAX": [0.5, 4, 9], "PCNA": [2, 3, 5]}


def test_an_ambiguous_number_is_put_to_the_user():
    text = "gene\ta\tb\tc\nTP53\t1,500\t500\t20\n"
    with pytest.raises(Question, match="1,500 beside 500"):
        read(expression=text)
    assert profiles(read(expression=text, decimal=".")) == {"TP53": [1500, 500, 20]}
    assert profiles(read(expression=text, decimal=",")) == {"TP53": [1.5, 500, 20]}


def test_the_decimal_mark_may_first_appear_far_down():
    text = "gene;a;b;c\n" + "none;0;0;0\n" * 20_000 + "TP53;0,5;1,5;2\n"
    assert profiles(read(expression=text)) == {"TP53": [0.5, 1.5, 2]}


def test_cells_that_are_not_numbers_are_missing_and_reported():
    data = read(expression=f"{TSV}BAX\t1\t-Inf\t2\t3\nPCNA\t1\t2\tfailed\t3\nMCM2\t1\t2\t3\t4\t5\n")
    assert profiles(data) == EXPECTED | {"BAX": [1, None, 2, 3], "PCNA": [1, 2, None, 3]}
    assert noted(data, "expression", "not a finite number") == [5, 6]
    assert noted(data, "expression", "more cells") == [7]


def test_counts_are_noticed_and_can_be_logged():
    counts = "gene,a,b,c\nTP53,0,7,1023\n"
    assert "log2(x + 1)" in warnings(read(expression=counts), "expression")
    logged = read(expression=counts, log2=True)
    assert (profiles(logged), warnings(logged, "expression")) == ({"TP53": [0, 3, 10]}, "")


def test_missing_values_become_zero_before_rows_are_averaged():
    data = read(expression="gene,a,b,c\nTP53,2,,4\nTP53,4,6,8\n")
    assert profiles(data) == {"TP53": [3, 6, 6]}
    assert profiles(data, "zero") == {"TP53": [3, 3, 6]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("gene,a,b\nTP53,1,2\n", "too few samples"), ("gene,a,b,c\n", "no table of numbers")],
)
def test_an_unusable_matrix_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(expression=text)


ENTREZ = "".join(f"{gene}\t{REPAIR}\n" for gene in (1, 2, 3, 672, 983, 7157))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("heading", ["", "X", "id"])
def test_row_numbers_are_never_ncbi_ids(first, heading):
    numbered = FRAME.set_axis(pd.RangeIndex(first, first + 3, name=heading))
    with pytest.raises(InputError, match="Row numbers cannot stand for genes"):
        read(ENTREZ, expression=numbered.to_csv())
    data = read(ENTREZ, expression=numbered.assign(gene=[7157, 672, 983]).to_csv())
    assert profiles(data) == dict(zip(["7157", "672", "983"], EXPECTED.values(), strict=True))


def test_ncbi_ids_may_be_the_row_names():
    assert set(profiles(read(ENTREZ, expression=FRAME.set_axis([7157, 672, 983]).to_csv()))) == {
        "7157",
        "672",
        "983",
    }


def test_mouse_symbols_match_human_genes_only_with_consent():
    mouse = FRAME.rename(index=str.capitalize).to_csv()
    with pytest.raises(Question, match="another organism"):
        read(expression=mouse)
    assert profiles(read(expression=mouse, ignore_case=True)) == EXPECTED
    assert noted(read(expression=TSV.replace("CDK1", "Cdk1")), "expression", "ignoring case") == [4]


def test_a_gene_takes_only_its_rows_of_the_best_level():
    data = read(expression="gene,a,b,c\nTP53,9,9,1\nP04637,1,2,3\nUniProtKB:P04637,3,4,5\n")
    assert profiles(data) == {"TP53": [2, 3, 4]}
    assert noted(data, "expression", "more exactly") == [2]


def test_genes_without_a_positive_row_still_claim_their_names():
    annotations = gaf("P1 TP53 repair", "P2 TP53 repair NOT", "P3 CDK1 GO:0008150", "P4 Cdk1 cycle")
    data = read(annotations, expression=TSV)
    assert data.expression.rows["gene"].tolist() == [-1, -1, 2]


def genes(*rows):
    return pd.DataFrame(rows, columns=["id", "symbol", "synonyms"]).set_index("id")


def test_the_first_level_that_knows_a_name_decides():
    known = genes(
        ("DB:A", "B", "C|twice|ENSG00000141510.2"),
        ("DB:B", "C", "twice|Y110A7A.1"),
        ("DB:X", "TWICE", "b"),
    )
    expected = {"B": 1, "C": 1, "b": 2, "c": 1, "twice": -1, "Twice": 2, "db:a": 0, "": -1}
    expected |= {"ENSG00000141510.18": 0, "Y110A7A.1": 1, "Y110A7A.10": -1, "Y110A7A": -1}
    assert dict(zip(expected, match_names(known, expected), strict=True)) == expected


def test_releases_are_joined_by_id_and_else_by_unique_symbol():
    old = genes(("A:1", "a", ""), ("A:2", "b", ""), ("A:3", "c", ""))
    later = genes(("A:1", "b2", ""), ("B:2", "b", ""), ("B:3", "c", ""), ("B:4", "c", ""))
    assert join_genes(old, later).tolist() == [0, 1, -1]


@pytest.mark.parametrize("order", [["probe", "symbol"], ["symbol", "probe"]])
def test_an_id_map_in_either_order_leaves_out_what_it_gives_two_genes(order):
    table = pd.DataFrame({"probe": ["p1", "p2", "p2", "p3"], "symbol": ["TP53", "BAX", "PCNA", ""]})
    matrix = FRAME.set_axis(["p1", "p2", "p3"]).to_csv()
    data = read(expression=matrix, gene_map=table[order].to_csv())
    assert profiles(data) == {"TP53": EXPECTED["TP53"]}
    assert noted(data, "expression", "several genes") == [3]


def test_the_yeast_example(yeast):
    assert (yeast.expression.values.shape, yeast.expression.n_matched) == ((6221, 80), 5650)
    assert np.isfinite(yeast.expression.values).all()
