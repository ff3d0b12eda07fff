"""The yeast example against figures computed independently, goatools, and known biology."""

import gzip
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from goatools import semantic
from goatools.obo_parser import GODag
from goatools.semsim.termwise.wang import SsWang
from numpy.testing import assert_allclose

from goanalysis.examples import EXAMPLES
from goanalysis.model.settings import Similarity
from goanalysis.similarity.background import background
from goanalysis.similarity.clusters import cluster, compare, most_coexpressed
from goanalysis.similarity.correlate import coexpression_of, correlate
from goanalysis.similarity.groups import describe_groups
from goanalysis.similarity.semantics import Method, semantics


@pytest.fixture(scope="module")
def meaning(yeast):
    return semantics(yeast.annotations)


@pytest.fixture(scope="module")
def terms(meaning):
    """Used process terms: some at random, and all that one gene implies, which are close kin."""
    random, direct = np.random.default_rng(0), meaning.direct["BP"]
    gene = meaning.annotations.genes["symbol"].tolist().index("MCM2")
    related = meaning.annotations.ontology.ancestors[direct[[gene]].indices].indices
    used = [random.choice(np.unique(pool), 25, replace=False) for pool in (direct.indices, related)]
    return np.unique(used)


def goatools_ontology(folder, *, part_of_as_is_a):
    """Straight from the bundled file, without the edges that leave biological process."""
    text = gzip.decompress(EXAMPLES["yeast"]["ontology"].read_bytes()).decode()
    stanzas = [stanza for stanza in text.split("\n\n") if "namespace: biological_process" in stanza]
    inside = {re.search(r"id: (\S+)", stanza)[1] for stanza in stanzas}

    def edge(line):
        kind = "is_a:" if part_of_as_is_a else "relationship: part_of"
        return f"{kind} {line[2]}\n" if line[1] == "part_of" and line[2] in inside else ""

    text = re.sub(r"relationship: (\S+) (\S+).*\n", edge, "\n\n".join(stanzas) + "\n\n")
    (folder / "go.obo").write_text(f"format-version: 1.2\n\n{text}")
    return GODag(str(folder / "go.obo"), optional_attrs={"relationship"}, prt=None)


def test_the_nine_panels_and_the_headline(yeast):
    expected = pd.read_csv(Path(__file__).with_name("yeast_bins.tsv"), sep="\t")
    result = correlate(yeast)
    place = ["aspect", "measure", "bin_low"]
    pd.testing.assert_frame_equal(result.table[place], expected[place])
    assert_allclose(result.table["pairs"], expected["pairs"], rtol=1e-3)
    assert_allclose(result.table["mean"], expected["mean"], atol=1e-3)
    assert_allclose(result.table["se"], expected["se_genes"], rtol=0.02)
    by_pairs = replace(result, settings=Similarity(interval="pairs"))
    assert_allclose(by_pairs.table["se"], expected["se_pairs"], rtol=0.02)
    assert result.headline.pairs == 1383
    assert result.headline.share_close == pytest.approx(0.5083, abs=1e-3)


def test_information_measures_agree_with_goatools(meaning, terms, tmp_path):
    dag, ids = (
        goatools_ontology(tmp_path, part_of_as_is_a=True),
        meaning.annotations.ontology.terms.index,
    )
    cells = pd.DataFrame(dict(zip(["gene", "term"], meaning.direct["BP"].nonzero(), strict=True)))
    counts = semantic.TermCounts(
        dag, {gene: set(ids[rows["term"]]) for gene, rows in cells.groupby("gene")}
    )
    ic = [semantic.get_info_content(term, counts) for term in ids[terms]]
    assert_allclose(meaning.information.content[terms], ic, atol=1e-9)
    peers = {"resnik": semantic.resnik_sim, "lin": semantic.lin_sim, "rel": semantic.schlicker_sim}
    for measure, peer in peers.items():
        expected = [[peer(a, b, dag, counts) for b in ids[terms]] for a in ids[terms]]
        assert_allclose(meaning.of_terms(terms, terms, measure=measure), expected, atol=1e-5)


def test_wang_agrees_with_goatools(meaning, terms, tmp_path):
    ids = list(meaning.annotations.ontology.terms.index[terms])
    peer = SsWang(ids, goatools_ontology(tmp_path, part_of_as_is_a=False), {"part_of"})
    expected = [[peer.get_sim(a, b) for b in ids] for a in ids]
    assert_allclose(meaning.of_terms(terms, terms, measure="wang"), expected, atol=1e-5)


@pytest.mark.parametrize("weight", [0, 0.5])
def test_the_ribosome_and_the_proteasome_come_out(yeast, meaning, weight):
    profiles, method = coexpression_of(yeast, Similarity()), Method()
    genes = most_coexpressed(profiles)
    comparison = compare(meaning, profiles, genes[meaning.annotated("BP")[genes]][:1000], method)
    rows = cluster(comparison, weight=weight).groups(15)
    groups = describe_groups(meaning, comparison, rows, background(meaning, method))
    for name in ("cytosolic ribosome", "proteasome complex"):
        best = groups.terms[groups.terms["term_name"] == name].iloc[0]
        assert best["fdr"] < 1e-15 and best["share"] > 0.35
        assert groups.summary.set_index("group").loc[best["group"], "p"] <= 0.005
