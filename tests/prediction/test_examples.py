"""The bundled examples, against figures from an independent float64 implementation."""

import pytest

from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.predictions import Predictions
from goanalysis.prediction.scan import scan
from goanalysis.prediction.svd import decompose

EXPECTED = {
    ("yeast", 500): {
        "sizes": (6059, 8536, 452828),
        "energy": 0.94442,
        "threshold": 0.36,
        "errors": (11007, 3809),
        "strong": 685,
        "auc": 0.99996663,
        "top": [
            ("SGD:S000003427", "GO:0071035", 0.9211),
            ("SGD:S000005243", "GO:0071028", 0.9041),
            ("SGD:S000005604", "GO:0000480", 0.7976),
            ("SGD:S000002770", "GO:0008301", 0.766),
            ("SGD:S000005671", "GO:0000480", 0.733),
            ("SGD:S000006138", "GO:0000447", 0.7323),
            ("SGD:S000001803", "GO:0000972", 0.7244),
            ("SGD:S000006389", "GO:0034045", 0.7177),
            ("SGD:S000003745", "GO:0000956", 0.7108),
            ("SGD:S000005176", "GO:0071028", 0.7091),
        ],
    },
    ("yeast", 100): {
        "sizes": (6059, 8536, 452828),
        "energy": 0.80882,
        "threshold": 0.4,
        "errors": (65447, 12337),
        "strong": 3844,
        "auc": 0.99851756,
        "top": [
            ("SGD:S000002865", "GO:0030684", 0.9712),
            ("SGD:S000000999", "GO:0005933", 0.9394),
            ("SGD:S000006236", "GO:0005933", 0.9191),
            ("SGD:S000004715", "GO:0005935", 0.9109),
            ("SGD:S000006345", "GO:0000226", 0.8996),
            ("SGD:S000004041", "GO:0030684", 0.8954),
            ("SGD:S000001207", "GO:0006310", 0.8884),
            ("SGD:S000005215", "GO:0030864", 0.881),
            ("SGD:S000003580", "GO:0016192", 0.8808),
            ("SGD:S000005215", "GO:0030863", 0.8778),
        ],
    },
    ("human", 500): {
        "sizes": (19691, 22439, 1975476),
        "energy": 0.86697,
        "threshold": 0.37,
        "errors": (169365, 35658),
        "strong": 6070,
        "auc": 0.99976116,
        "top": [
            ("UniProtKB:Q15070", "GO:0098798", 1.0467),
            ("UniProtKB:P19022", "GO:0098978", 0.92),
            ("UniProtKB:Q9NQG6", "GO:0035639", 0.8625),
            ("UniProtKB:P02654", "GO:0055088", 0.8545),
            ("UniProtKB:Q8WXS5", "GO:0098978", 0.8329),
            ("UniProtKB:Q6ZQY3", "GO:1901605", 0.8311),
            ("UniProtKB:O94933", "GO:0098978", 0.8197),
            ("UniProtKB:Q9UMR3", "GO:0045165", 0.8158),
            ("UniProtKB:A0A286YEU6", "GO:0004930", 0.8038),
            ("UniProtKB:Q9BZC5", "GO:0004930", 0.8038),
        ],
    },
}


@pytest.mark.parametrize(("example", "rank"), EXPECTED)
def test_example(request, example, rank):
    expected, annotations = EXPECTED[example, rank], request.getfixturevalue(example).annotations
    predictions = Predictions(
        scan(decompose(annotation_matrix(annotations), rank), rank, above=0.3)
    )
    summary = predictions.summary
    assert (summary["genes"], summary["terms"], summary["ones"]) == expected["sizes"]
    assert summary["threshold"] == expected["threshold"]
    assert summary["energy"] == pytest.approx(expected["energy"], abs=1e-4)
    errors = summary["false_positives"], summary["false_negatives"]
    assert errors == pytest.approx(expected["errors"], rel=0.005)
    assert predictions.scores.curves.counts(0.5).novel == pytest.approx(
        expected["strong"], rel=0.005
    )
    assert 1 - summary["auc"] == pytest.approx(1 - expected["auc"], rel=0.1)
    best = annotations.describe(predictions.novel()[:60]).set_index(["gene_id", "term_id"])["score"]
    scores = [score for *_, score in expected["top"]]
    assert best[:10].tolist() == pytest.approx(scores, abs=0.001)
    assert [best[gene, term] for gene, term, _ in expected["top"]] == pytest.approx(
        scores, abs=0.001
    )
