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
    "term_name": st.column_config.TextColumn("Term", width=290),
    "aspect": "Aspect",
    "term_id": "ID",
    "link": st.column_config.LinkColumn("Look up", display_text="Open"),
}


def show(method: Method) -> None:
    if not (found := inputs.name_box("one", "Gene", example=0)):
        return
    gene, annotations = found[1], results.data().annotations
    about = annotations.genes.iloc[gene]
    with controls.heading(controls.escape(" · ".join(filter(None, about[["symbol", "name"]])))):
        if url := gene_url(about.name):
            st.link_button(
                controls.escape(about.name), url, type="tertiary", icon=":material/open_in_new:"
            )
    answer = st.empty()
    left, right = st.columns(2, gap="large")
    with left:
        controls.heading("Most similar genes", "Every annotated gene, the most alike first.")
        answer.write(_similar(gene, controls.escape(about["symbol"]), method))
    with right:
        controls.heading("Annotations", "With every evidence code, whatever the filters leave out.")
        _annotations(gene)
        _predictions(gene)


def _similar(gene: int, symbol: str, method: Method) -> str:
    table = _neighbours(similarity.semantics(), similarity.coexpression(), gene, method)
    if table.empty:
        where = "" if method.aspect == ALL else f" {controls.escape(method.aspect)}"
        return f"{symbol} cannot be compared: no{where} term of it passes the evidence filter."
    columns = {
        "symbol": "Gene",
        "score": similarity.score_column(method),
        "r": similarity.R_COLUMN,
        "name": "Name",
        "gene_id": None,
    }
    partners = table.index
    similarity.pair_table(
        table,
        "similar-genes",
        np.full(len(table), gene),
        partners,
        method,
        column_config=columns,
        height=560,
    )
    best = table["score"] == table["score"].iloc[0]
    closest = ", ".join(f"**{controls.escape(name)}**" for name in table["symbol"].head(3))
    tied = f" ({best.sum():,} genes tie for first)" if best.sum() > 3 else ""
    return f"Of {len(table):,} genes, the most like {symbol} are {closest}{tied}."


def _annotations(gene: int) -> None:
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
    controls.table(
        table,
        "annotations",
        column_config=columns,
        column_order=order,
        height=min(280, 38 + 35 * len(table)),
    )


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
