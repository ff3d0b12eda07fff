"""The drawing of terms in their ontology."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from goanalysis.figures.graph import Mark, term_graph
from tests.similarity.naive import Naive, random_annotations


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.booleans())
def test_every_ancestor_is_drawn_once_and_above_its_descendants(seed, tangled):
    annotations = random_annotations(seed, tangled=tangled)
    naive, terms = Naive(annotations), [14, 12, 15]
    dots = term_graph(annotations.ontology, terms, [Mark("x", terms, "red")]).data[-1]
    drawn = sorted(naive.implied(terms))
    assert len(set(zip(dots.x, dots.y, strict=True))) == len(drawn)
    assert np.all((dots.x > 0) & (dots.x < 110))
    layer = dict(zip(drawn, dots.y, strict=True))
    for term in drawn:
        for above in naive.implied([term]):
            assert layer[above] < layer[term] or term in naive.implied([above])


def test_names_stay_text():
    ontology = random_annotations(0).ontology
    ontology.terms["name"] = "<a href='x'>y</a>"
    figure = term_graph(ontology, [4], [Mark("<i>", [4], "red")], notes={4: "<u>"})
    texts = str([(trace.name, trace.text, trace.hovertext) for trace in figure.data])
    assert "&lt;a" in texts and not any(tag in texts for tag in ("<a", "<i>", "<u>"))
