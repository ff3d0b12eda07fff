"""A list of pairs, such as interactions, each set against random pairs."""

import pandas as pd
import streamlit as st

from goanalysis.figures.correlation import binned_list, distribution
from goanalysis.formats.lists import read_pairs
from goanalysis.formats.source import Source
from goanalysis.model.arrays import Progress
from goanalysis.similarity.background import Background, mean_defined
from goanalysis.similarity.lookup import Scored, score_pairs
from goanalysis.similarity.pair_lists import UNRELATED, bin_against, judge
from goanalysis.similarity.semantics import Method, Semantics
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import inputs
from goanalysis.ui.jobs import job

EXAMPLE = "MCM2 MCM3\nRAD51 RAD52\nRPL3 RPL5\nORC1 CDC6\nMSH2 MLH1\nPEX5 RAD52\nPGK1 ORC2"
LAYOUT = (
    "Two genes on each line, apart by a tab, comma or space. Any further column of numbers, such "
    "as sequence identity, can be plotted against. A line of headings is optional."
)
REASON = st.column_config.TextColumn("Why undefined", width=380)


def show(method: Method) -> None:
    listed = inputs.list_box("pairs", "Pairs of genes", layout=LAYOUT, example=EXAMPLE)
    if not (listed or inputs.fits(EXAMPLE)):
        st.write("Paste or upload pairs of genes to see which are functionally related.")
        return
    meaning = similarity.semantics()
    scored, own = _scored(meaning, listed or EXAMPLE, method)
    background = similarity.background(meaning, method)
    answer, (left, right) = st.container(), st.columns([2, 1], gap="large")
    with right:
        limit = st.slider(
            "Flag pairs up to percentile", 5, 95, UNRELATED, 5,
            key="unrelated-limit", persist_state="session",
            help="This is also the percentage of random pairs that would be flagged.",
        )  # fmt: skip
        table = judge(scored.table, background, limit=limit)
        scores = table["score"].dropna().to_numpy()
        figure = distribution(
            scores, background.scores, method.aspect, method.measure, name="The list"
        )
        controls.chart(figure, "list-distribution")
    with answer:
        undefined = len(table) - len(scores)
        st.write(
            ("" if listed else "In this example, ")
            + f"**{table['unrelated'].sum():,} of {len(scores):,}** pairs look functionally "
            f"unrelated: they are less alike than the best {100 - limit}% of random pairs."
            + (f" Another {undefined:,} cannot be compared." if undefined else "")
        )
        inputs.show_left_out(scored.left_out, "pairs-left-out")
    with left:
        _table(table, own, method)
    if len(own.columns) and len(scores):
        _against_own_score(table, own, background)


def _table(table: pd.DataFrame, own: pd.DataFrame, method: Method) -> None:
    columns = {
        "gene_a": "Gene A",
        "gene_b": "Gene B",
        "score": similarity.score_column(method),
        "percentile": st.column_config.ProgressColumn(
            "Percentile", format="%.1f", min_value=0, max_value=100,
            help="The percentage of random pairs that are less alike. Ties count half.",
        ),
        "unrelated": st.column_config.TextColumn("Flag", width=80, help="By the slider's limit."),
        "reason": REASON if table["score"].isna().any() else None,
    }  # fmt: skip
    flags = table["unrelated"].map({True: "unrelated", False: ""})
    shown = table[list(columns)].assign(unrelated=flags).join(own, rsuffix=" (given)")
    shown["reason"] = shown.pop("reason")
    similarity.pair_table(
        shown, "scored-pairs", table["a"], table["b"], method, column_config=columns
    )


def _against_own_score(table: pd.DataFrame, own: pd.DataFrame, background: Background) -> None:
    controls.heading(
        "Against the list's own score",
        "Mean similarity in equal bins of a column of the list, with 95% intervals.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        name = st.selectbox("Column", own.columns, width=250, help="The numbers to bin by.")
        bins = st.slider(
            "Bins", 2, 30, 5, key="list-bins", persist_state="session",
            help="How many equal intervals the column's range is cut into.",
        )  # fmt: skip
        rows = bin_against(
            table, own[name].to_numpy(), bins=bins, interval=similarity.settings().interval
        )
        controls.download(lambda: rows, "similarity-by-score")
    method, level = background.method, mean_defined(background.scores)
    controls.chart(
        binned_list(rows, method.aspect, method.measure, x=name, level=level), "similarity-by-score"
    )


@job("Comparing the pairs", lasting=False)
def _scored(
    meaning: Semantics, listed: Source | str, method: Method, progress: Progress
) -> tuple[Scored, pd.DataFrame]:
    """Also the list's own columns of numbers."""
    own = read_pairs(inputs.as_source(listed), meaning.annotations.genes)
    names = own.pop("gene_a"), own.pop("gene_b")
    return score_pairs(meaning, *names, method, progress=progress), own
