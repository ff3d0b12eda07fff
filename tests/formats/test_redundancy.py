from goanalysis.formats.load import load
from goanalysis.formats.redundancy import ANCESTORS_LISTED
from goanalysis.formats.source import Source
from goanalysis.model.settings import Reading
from tests.builders import MINI, TERMS, dataset


def eggnog(specific, **reading):
    """One gene with a term and all its ancestors but the root."""
    own = dataset(f"g\t{specific}\n").annotations
    listed = own.propagated.toarray()[0] & ~own.ontology.roots
    terms = ",".join(own.ontology.terms.index[listed])
    text = f"#query\tseed_ortholog\tDescription\tGOs\ng\t4932.Y\tA repair enzyme\t{terms}\n"
    files = {"ontology": MINI, "annotations": Source.of_text(text)}
    return load(files, Reading(**reading)), listed.sum()


def test_listed_ancestors_are_noticed_and_can_be_left_out():
    whole, n_listed = eggnog(TERMS["repair"])
    assert whole.annotations.direct.nnz == n_listed > 2
    assert ANCESTORS_LISTED in whole.reports[1].warnings
    assert whole.annotations.genes["name"].tolist() == ["A repair enzyme"]

    pruned, _ = eggnog(TERMS["repair"], most_specific=True)
    kept = pruned.annotations.describe(pruned.annotations.rows)
    assert kept["term_id"].tolist() == [TERMS["repair"]]
    assert (pruned.annotations.propagated != whole.annotations.propagated).nnz == 0
    assert (pruned.reports[1].kept, pruned.reports[1].notes[0].count) == (1, n_listed - 1)
    assert ANCESTORS_LISTED not in pruned.reports[1].warnings


def test_specific_terms_earn_no_warning():
    data = dataset(f"g\t{TERMS['repair']}\ng\t{TERMS['replication']}\n")
    assert ANCESTORS_LISTED not in data.reports[1].warnings
