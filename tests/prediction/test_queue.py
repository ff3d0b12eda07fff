import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from goanalysis.prediction.filters import Filter
from goanalysis.prediction.predictions import above
from goanalysis.prediction.queue import fold, listed, queue
from goanalysis.prediction.tables import by_source, readable
from tests.builders import MINI, TERMS, dataset, gaf, random_annotations


def cells(annotations, *rows):
    symbols, terms = list(annotations.genes["symbol"]), annotations.ontology.terms.index
    parsed = [(symbols.index(g), terms.get_loc(TERMS.get(t, t)), s) for g, t, s in rows]
    return pd.DataFrame(parsed, columns=["gene", "term", "score"])


def named(annotations, rows):
    return annotations.describe(rows)[["symbol", "term_id"]].to_numpy().tolist()


@pytest.fixture(scope="module")
def small():
    return dataset(
        gaf("P1 A cycle", "P2 B serine", "P2 B repair", "P3 C nucleolus", "P3 C kinase NOT")
    ).annotations


def test_related_terms_fold_under_the_best_and_ties_go_to_the_specific(small):
    found = queue(
        small,
        cells(
            small,
            ("A", "dna", 0.9),
            ("A", "repair", 0.8),
            ("A", "kinase", 0.70004),
            ("A", "serine", 0.70001),
            ("C", "repair", 0.6),
        ),
    )
    assert named(small, found) == [
        ["A", TERMS["dna"]],
        ["A", TERMS["serine"]],
        ["C", TERMS["repair"]],
    ]
    assert found["folded"].tolist() == [1, 1, 0]


def test_barred_and_negated_terms_are_never_suggested(small):
    barred = [
        "GO:0005515",
        "GO:0009987",
        "GO:0007049",
        "GO:0016310",
        "GO:0003674",
        "kinase",
        "serine",
    ]
    found = queue(
        small, cells(small, *[("C", term, 0.9) for term in barred], ("C", "GO:0016301", 0.5))
    )
    assert named(small, found) == [["C", "GO:0016301"]]


def test_self_binding_and_complexes_in_complexes_are_never_suggested():
    extra = (
        "[Term]\nid: GO:0042803\nname: dimer\nnamespace: molecular_function\nis_a: GO:0005515\n\n"
    )
    ontology = MINI.read_text().replace("[Typedef]", extra + "[Typedef]", 1)
    annotations = dataset(gaf("CPX-1 X cycle", database="ComplexPortal"), ontology).annotations
    proposed = cells(
        annotations, ("X", "GO:0042803", 0.9), ("X", "GO:0000307", 0.8), ("X", "nucleus", 0.7)
    )
    assert named(annotations, queue(annotations, proposed)) == [["X", TERMS["nucleus"]]]


@settings(max_examples=20)
@given(some.integers(0, 999))
def test_the_queue_is_the_naive_walk_and_lowering_the_threshold_appends(seed):
    annotations, rng = random_annotations(seed, 8, 25), np.random.default_rng(seed)
    genes, terms = np.nonzero(~annotations.propagated.toarray())
    novel = pd.DataFrame(
        {"gene": genes, "term": terms, "score": rng.permutation(1000)[: len(genes)] / 1000}
    )
    up, expected = annotations.ontology.ancestors.toarray(), []
    for row in novel.sort_values("score", ascending=False).itertuples():
        if not any(g == row.gene and (up[t, row.term] or up[row.term, t]) for g, t in expected):
            expected.append([row.gene, row.term])
    assert queue(annotations, novel)[["gene", "term"]].to_numpy().tolist() == expected
    pd.testing.assert_frame_equal(
        listed(above(fold(annotations, novel), 0.6)), queue(annotations, above(novel, 0.6))
    )


def test_an_empty_list_stays_usable(small):
    assert readable(small, queue(small, cells(small, ("A", "dna", 0.9))[:0]), links=True).empty


@pytest.mark.parametrize(
    ("wanted", "kept"),
    [
        (Filter(genes="a, p3"), [0, 1, 3]),
        (Filter(genes="(["), []),
        (Filter(term="KINASE"), [1]),
        (Filter(term="go:0006259"), [0, 2]),
        (Filter(aspect="CC"), [3]),
    ],
)
def test_filters(small, wanted, kept):
    rows = cells(
        small, ("A", "repair", 1), ("A", "kinase", 1), ("B", "dna", 1), ("C", "nucleus", 1)
    )
    assert np.flatnonzero(wanted.keeps(small, rows)).tolist() == kept


def test_cross_aspect_links_mark_what_they_imply(small):
    rows = cells(small, ("B", "GO:0016310", 1), ("A", "GO:0016310", 1), ("B", "apoptosis", 1))
    assert readable(small, rows)["implied"].tolist() == [True, False, False]


def test_suspects_carry_their_support_and_group_by_source(small):
    rows = cells(small, ("B", "repair", 0), ("A", "cycle", 0)).assign(oddness=[2.0, 1.0])
    table = readable(small, rows)
    assert table[["evidence", "source"]].to_numpy().tolist() == [["IDA", "UniProt PMID:1"]] * 2
    assert by_source(table.assign(verdict=["kept", ""]))[
        ["suspects", "verdict"]
    ].to_numpy().tolist() == [[2, ""]]
