"""One gene: what is known of it, what is predicted, and which genes are most like it."""

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.model.arrays import Progress
from goanalysis.model.links import gene_url, pubmed_url, term_url
from goanalysis.prediction.queue import queue
from goanalysis.prediction.tables import support
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.lookup import most_similar
from goanalysis.similarity.semantics import ALL, Method, Semantics
from goanalysis.ui import controls, results, similarity
from goanalysis.ui.genes import inputs
from goanalysis.ui.jobs import job

TERM_COLUMNS = {
    "term_name": st.column_config.TextColumn("Term", width=330),
    "aspect": "Aspect",
    "term_id": "ID",
    "link": st.column_config.LinkColumn("Look up", display_text="Open"),
}


def show(method: Method) -> None:
    box, title = st.columns([2, 3], gap="large", vertical_alignment="bottom")
    with box:
        found = inputs.name_box("one", "Gene", example=0)
    if not found:
        return
    gene = found[1]
    about = results.data().annotations.genes.iloc[gene]
    names = " · ".join(filter(None, about[["symbol", "name"]]))
    with title, controls.heading(controls.escape(names)):
        if url := gene_url(about.name):
            label = controls.escape(about.name)
            st.link_button(label, url, type="tertiary", icon=":material/open_in_new:")
    neighbours = _neighbours(similarity.semantics(), similarity.coexpression(), gene, method)
    st.write(_answer(neighbours, controls.escape(about["symbol"]), method))
    left, right = st.columns([2, 3], gap="large")
    if len(neighbours):
        with left:
            _similar(neighbours, gene, method)
    with right:
        _annotations(gene)
        _predictions(gene)


def _answer(neighbours: pd.DataFrame, symbol: str, method: Method) -> str:
    if neighbours.empty:
        where = "" if method.aspect == ALL else f" {controls.escape(method.aspect)}"
        return f"{symbol} cannot be compared: no{where} term of it passes the evidence filter."
    closest = ", ".join(f"**{controls.escape(name)}**" for name in neighbours["symbol"].head(3))
    n_first = (neighbours["score"] == neighbours["score"].iloc[0]).sum()
    tied = f" ({n_first:,} genes tie for first)" if n_first > 3 else ""
    return f"Of {len(neighbours):,} genes, the most like {symbol} are {closest}{tied}."


def _similar(neighbours: pd.DataFrame, gene: int, method: Method) -> None:
    controls.heading("Most similar genes", "Every annotated gene, the most alike first.")
    columns = {
        "symbol": "Gene",
        "score": similarity.score_column(method),
        "r": similarity.R_COLUMN,
        "name": "Name",
        "gene_id": None,
    }
    sides = np.full(len(neighbours), gene), neighbours.index
    height = similarity.height(neighbours, most=14)
    similarity.pair_table(
        neighbours, "similar-genes", *sides, method, column_config=columns, height=height
    )


def _annotations(gene: int) -> None:
    controls.heading("Annotations", "With every evidence code, whatever the filters leave out.")
    annotations = results.data().annotations
    parts = [
        support(rows[rows["gene"] == gene], ["gene", "term"]).assign(negated=negated)
        for rows, negated in ((annotations.rows, False), (annotations.negated, True))
    ]
    table = _described(pd.concat(parts, ignore_index=True)).sort_values(["aspect", "term_name"])
    table["term_name"] = table["term_name"].mask(table.pop("negated"), "NOT " + table["term_name"])
    table["pubmed"] = table["reference"].map(pubmed_url)
    columns = TERM_COLUMNS | {
        "evidence": "Evidence",
        "pubmed": st.column_config.LinkColumn("Papers", display_text="PubMed"),
    }
    order = ["term_name", "aspect", "evidence", "pubmed", "term_id", "link"]
    height = similarity.height(table, most=8)
    controls.table(table, "annotations", column_config=columns, column_order=order, height=height)


def _predictions(gene: int) -> None:
    controls.heading("Predictions", "This gene's part of the queue, at the k and T chosen on Tune.")
    predictions = results.predictions()
    novel = predictions.novel()
    table = _described(queue(predictions.annotations, novel[novel["gene"] == gene]))
    if table.empty:
        st.write(f"None above T = {predictions.threshold:g} at k = {predictions.rank}.")
        return
    columns = TERM_COLUMNS | {"score": st.column_config.NumberColumn("Score", format="%.3f")}
    order = ["term_name", "aspect", "score", "term_id", "link"]
    controls.table(table, "predictions", column_config=columns, column_order=order)


def _described(cells: pd.DataFrame) -> pd.DataFrame:
    table = results.data().annotations.describe(cells).drop(columns=["gene", "term"])
    return table.assign(link=table["term_id"].map(term_url))


@job("Comparing with every gene")
def _neighbours(
    meaning: Semantics, profiles: Coexpression | None, gene: int, method: Method, progress: Progress
) -> pd.DataFrame:
    """Indexed by gene."""
    table = most_similar(meaning, gene, method).set_index("gene")
    genes = meaning.annotations.genes.iloc[table.index]
    table.insert(0, "symbol", genes["symbol"].array)
    if profiles:
        table["r"] = profiles.of_genes([gene], table.index)[0]
    return table.assign(name=genes["name"].array, gene_id=genes.index.array)
