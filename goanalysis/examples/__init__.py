"""The bundled data sets. CREDITS.md names their sources and what was changed."""

from pathlib import Path

FOLDER = Path(__file__).parent

EXAMPLES = {
    "yeast": {
        "ontology": FOLDER / "go_2019-01.obo.gz",
        "annotations": FOLDER / "yeast_2017-01.gaf.gz",
        "expression": FOLDER / "eisen_6221x80.tsv.gz",
    },
    "human": {
        "ontology": FOLDER / "go_2019-01.obo.gz",
        "annotations": FOLDER / "human_2019-01.gaf.gz",
        "later": FOLDER / "human_2022-09.gaf.gz",
    },
}

TOY = {
    "ontology": FOLDER / "toy.obo",
    "annotations": FOLDER / "toy_annotations.tsv",
    "expression": FOLDER / "toy_expression.tsv",
}
"""For the Learn page. RPL11 lacks the ribosome, BRCA2 is wrongly in the proteasome, and the
expression values are invented."""
