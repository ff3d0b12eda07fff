"""What holds for every file: no crash, and no effect of order, repeats, line ends or packing."""

import bz2
import gzip
import lzma
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goanalysis.model.errors import InputError
from goanalysis.model.report import report_lines, report_table
from tests.builders import MINI, TERMS, gaf
from tests.formats.reading import CASES, edges, profiles, read, workbook, zipped


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(CASES.glob(pattern))]


MATRIX = "gene,a,b,c\nTP53,1,2,3\nENSG00000141510.18,3,1,2\n"
SEEDS = {
    "ontology": [
        *files("mini.obo", "0[678]-*/*.obo"),
        b'{"graphs":[{"nodes":[{"id":"GO:0006281","lbl":"x","meta":{"subsets":["a"]}}],'
        b'"edges":[{"sub":"GO:0006281","pred":"is_a","obj":"GO:0008150"}]}]}',
    ],
    "annotations": [
        *files("0[349]-*/*.gaf", "13-*/gene2go", "14-*/*.gpad"),
        b"gene,go,evidence\n1,GO:0006281,IDA\n2,GO:0005634;GO:0000278,IEA\n",
        b"GO:0006281\tDNA repair\tTP53\tBAX\nGOCC_NUCLEUS\tx\tTP53\n",
    ],
    "expression": [
        *files("2[0-4]-*/*.[cgpt]??"),
        workbook(a=[row.split(",") for row in MATRIX.split()]),
    ],
    "gpi": [
        b"!gpi-version: 1.2\nUniProtKB\tP04637\tTP53\tp53\tP53\tprotein\ttaxon:9606\tA:b\tC:d\n"
    ],
    "gene_map": [*files("19-*/mapping.tsv"), zipped(b"a,TP53\nb,BAX\n")],
}
PIECES = st.sampled_from(
    [
        b"",
        *b'\t \n \r " , ; | # ! : \\ { [Term] GO:0006281 NOT NA 1 1e999 \xff \v \xc2\xa0'.split(
            b" "
        ),
        b" ",
    ]
)


@st.composite
def damaged(draw, seeds):
    """A real file with a few spans overwritten, since random bytes alone get nowhere."""
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 4))):
        start, length = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 1, 3, 20, 9999]))
        data = data[:start] + draw(PIECES | st.binary(max_size=4)) + data[start + length :]
    return data


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("role", SEEDS)
@given(data=st.data())
def test_any_bytes_give_a_result_or_an_input_error(role, cache, data):
    content = data.draw(damaged(SEEDS[role]) | st.lists(PIECES).map(b"".join) | st.binary())
    with suppress(InputError):
        loaded = read(**{"expression": MATRIX} | {role: content}, cache=cache)
        assert len(report_table(loaded.reports)) >= len(loaded.reports)
        assert all("\n" not in line for line in report_lines(loaded.reports))
        assert loaded.expression.profiles().values.shape[1] == len(loaded.expression.samples)


@st.composite
def saved_again(draw, header, rows):
    """The same rows, shuffled and in part repeated, with any line ends and any packing."""
    rows = draw(st.permutations(rows + draw(st.lists(st.sampled_from(rows), max_size=3))))
    text = "\n".join([*header, *rows]) + draw(st.sampled_from(["", "\n", "\n\n"]))
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    pack = draw(st.sampled_from([bytes, gzip.compress, bz2.compress, lzma.compress, zipped]))
    return pack(text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))))


def knowledge(data):
    annotations = data.annotations
    parts = annotations.rows, annotations.negated, annotations.no_data
    return annotations.genes.to_dict("index"), [
        part.drop_duplicates().to_numpy().tolist() for part in parts
    ]


GENES = st.sampled_from(["TP53", "BRCA1", "CDK1", "P04637", "nan"])
TERM_IDS = st.sampled_from([*TERMS.values(), "GO:0007067", "GO:0006918", "GO:0008150"])
LAYOUTS = {
    "GAF": (
        ["!gaf-version: 2.2"],
        lambda gene, symbol, term, negated: gaf(f"{gene} {symbol} {term} {negated}").splitlines()[
            1
        ],
    ),
    "GPAD": (
        [],
        lambda gene, _, term, negated: (
            f"DB:{gene}\t{negated}\tRO:1\t{term}\tPMID:1\tECO:0000314\t\t\t2024-01-01\tDB"
        ),
    ),
    "CSV": (["gene,symbol,go,qualifier"], lambda *cells: ",".join(cells)),
    "topGO": ([], lambda gene, _, term, __: f"{gene}\t{term}, GO:0005634"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=20)
@given(
    data=st.data(), facts=st.lists(st.tuples(GENES, GENES, TERM_IDS, st.sampled_from(["", "NOT"])))
)
def test_how_annotations_are_saved_changes_nothing(layout, cache, data, facts):
    header, write = LAYOUTS[layout]
    rows = [write(*fact) for fact in [("BAX", "BAX", TERMS["repair"], ""), *facts]]
    again = read(data.draw(saved_again(header, rows)), cache=cache)
    assert knowledge(again) == knowledge(read("\n".join(header + rows), cache=cache))


VALUES = st.lists(st.floats(-99, 99, width=32).map(str) | st.just("NA"), min_size=3, max_size=3)


@settings(max_examples=40)
@given(data=st.data(), facts=st.lists(st.tuples(GENES, VALUES)))
def test_how_a_matrix_is_saved_changes_nothing(cache, data, facts):
    header, rows = ["gene,a,b,c"], ["BAX,1,2,3", *(",".join([gene, *row]) for gene, row in facts)]
    again = read(expression=data.draw(saved_again(header, rows)), cache=cache)
    assert profiles(again) == profiles(read(expression="\n".join(header + rows), cache=cache))


@settings(max_examples=20)
@given(data=st.data())
def test_how_an_ontology_is_saved_changes_nothing(data):
    header, *stanzas = MINI.read_text().split("\n\n")
    again, plain = (
        read(ontology=data.draw(saved_again([header], stanzas))).ontology,
        read().ontology,
    )
    assert again.terms.equals(plain.terms) and again.retired.equals(plain.retired)
    assert edges(again) == edges(plain)


def test_the_size_of_the_blocks_changes_nothing():
    def loaded():
        data = read(CASES / "12-shared-symbol" / "annotations.gaf", expression=matrix)
        return knowledge(data), profiles(data), report_table(data.reports).to_csv()

    matrix = "gene,a,b,c\n" + "".join(f"SEP3,{at},1,2\n\nx{at},1,2,3\n" for at in range(50))
    whole = loaded()
    with patch("goanalysis.formats.source.BLOCK", 100):
        assert loaded() == whole
