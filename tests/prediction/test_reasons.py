import numpy as np
import pytest

from goanalysis.examples import TOY
from goanalysis.formats.load import load
from goanalysis.model.arrays import members
from goanalysis.prediction import toy
from goanalysis.prediction.matrix import annotation_matrix
from goanalysis.prediction.reasons import Reasons
from goanalysis.prediction.svd import decompose
from goanalysis.similarity.coexpression import coexpression
from goanalysis.ui.learn.khatri import THRESHOLD
from tests.builders import exact_scores, random_annotations


@pytest.mark.parametrize("shape", [(60, 30), (30, 60)])
def test_contributions_add_up_to_the_exact_score(shape):
    annotations = random_annotations(4, *shape)
    factors = decompose(annotation_matrix(annotations), 12)
    exact = {rank: exact_scores(annotations, rank)[0] for rank in (3, 8)}
    for gene, term in [(0, 5), (3, 11), (7, 20)]:
        reasons = Reasons(factors, 8, gene, term)
        assert reasons.drivers["contribution"].sum() == pytest.approx(
            exact[8][gene, term], abs=1e-4
        )
        assert set(reasons.drivers.index) == set(members(annotations.direct, gene))
        assert reasons.score_by_rank[2] == pytest.approx(exact[3][gene, term], abs=1e-4)


def test_reasons_for_the_toy_gap():
    data = load(TOY)
    symbols, names = list(data.annotations.genes["symbol"]), list(data.ontology.terms["name"])
    factors = toy.fit(data.annotations, 4).factors
    reasons = Reasons(factors, 4, symbols.index("RPL11"), names.index("ribosome"))
    assert reasons.drivers["term_name"].tolist() == ["translation", "cytoplasm"]
    assert set(reasons.similar_genes()["symbol"]) == {"RPL3", "RPS6", "RPS9"}
    assert [names[term] for term in reasons.path] == ["ribosome", "cytoplasm", "cellular_component"]
    with_term, others = reasons.correlations(coexpression(data.expression.profiles()))
    plain = np.corrcoef(data.expression.values)[10]
    assert (with_term, others) == (
        pytest.approx(plain[11:], abs=1e-5),
        pytest.approx(plain[:10], abs=1e-5),
    )


@pytest.mark.parametrize(
    ("rank", "flaws"), [(4, {("RPL11", "ribosome"), ("BRCA2", "proteasome complex")}), (8, set())]
)
def test_the_toy_does_what_the_lesson_says(rank, flaws):
    annotations = load(TOY).annotations
    cells = toy.every_cell(annotations, toy.fit(annotations, rank))
    disputed = cells[cells["known"] != (cells["score"] > THRESHOLD)]
    assert set(zip(disputed["symbol"], disputed["term_name"], strict=True)) == flaws
