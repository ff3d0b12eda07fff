"""What the Validate page shows of one trial."""

from functools import partial

import pandas as pd
import streamlit as st

from goanalysis.figures import validation as figures
from goanalysis.prediction.validation import doubts, methods
from goanalysis.prediction.validation.results import Validation
from goanalysis.ui import controls, results
from goanalysis.ui.validation import trials

column = st.column_config
share = partial(column.NumberColumn, format="percent", step=0.001)
COLUMNS = {
    "method": column.TextColumn("Method"),
    "top": column.NumberColumn("Rows", format="localized"),
    "precision": share("Precision", help="The share of the rows that are hits."),
    "ci_low": share("From", help="The low end of a 95% interval, from a bootstrap over genes."),
    "ci_high": share("To", help="The high end of that interval."),
    "confirmed_bits": column.NumberColumn(
        "Bits", format="localized", help="Summed over hits. A term of 1 gene in 1,024 is worth 10."
    ),
    "place": column.NumberColumn("Place", width=50, help="Among the rows that count."),
    "symbol": column.TextColumn("Gene", width=90),
    "term_id": column.TextColumn("Term ID", width=95),
    "term_name": column.TextColumn("Term", width=290),
    "aspect": column.TextColumn("Aspect", width=56),
    "evidence": column.TextColumn("Evidence", width=80, help="Of the rows that confirm it."),
    "reason": column.TextColumn("Reason", help="The signals that raised it most."),
    "oddness": column.NumberColumn(
        "Oddness", width=70, format="%.1f", help="How badly the term fits the rest of its gene."
    ),
}
CHANCE = (
    "The chance on Review is that of the gene having the term, or a more specific one, in GO about "
    "three years later, on any evidence. It is not the chance of being true: a true annotation "
    "may take far longer. It is an average over past releases, and how fast an organism is "
    "curated moves all chances up or down together: from 2019 to 2022 they were about right for "
    "human, and over twice too high for yeast."
)


def show_headline(result: Validation) -> None:
    left, right = st.columns([4, 3], gap="large")
    with left:
        controls.chart(figures.precision_by_length(result.precision), "precision-by-length")
    with right:
        st.caption("The top 1,000 of each method")
        top = result.at().drop(columns=["top", "counted"]).rename(methods.NAMES)
        st.dataframe(top.reset_index().round(3), hide_index=True, column_config=COLUMNS)
        controls.download(lambda: result.precision, "precision", "Every length")
        if len(short := result.at().query("counted < top")):
            ends = ", ".join(f"{methods.NAMES[m]} {n:,}" for m, n in short["counted"].items())
            st.caption(f"Some lists end sooner, and their missing rows count as misses: {ends}.")


def show_curves(result: Validation) -> None:
    curves = trials.curves(result)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "Over every unannotated cell of a term that counts, with no limit for each term or "
            "gene. The combined ranking scores only each gene's candidates, so it ends early."
        )
        controls.download(lambda: curves, "validation-curves")
    left, right = st.columns(2, gap="large")
    with left:
        controls.chart(figures.precision_recall(curves), "precision-recall")
    with right:
        controls.chart(figures.roc(curves), "validation-roc")


def show_outcomes(result: Validation) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        method = st.selectbox(
            "Method", list(result.methods), format_func=methods.NAMES.__getitem__, width=220,
            help="Whose top 1,000 to list.",
        )  # fmt: skip
        misses = st.toggle("With the unconfirmed", help="They are not false, only not annotated.")
    rows = trials.outcomes(result, method)
    codes = rows["evidence"].str.findall(r"[^, ]+").explode().value_counts()
    evidence = ", ".join(f"{code} {count}" for code, count in codes.items())
    st.write(
        f"**{rows['hit'].sum():,}** of {len(rows):,} are confirmed"
        + (f", on this evidence: {controls.escape(evidence)}." if evidence else ".")
    )
    shown = ["place", "symbol", "term_id", "term_name", "aspect", "hit", "evidence", "reason"]
    _listed(result, rows[rows["hit"] | misses], "outcomes", shown, hit="Confirmed")


def show_chances(result: Validation) -> None:
    st.caption(CHANCE)
    if result.trial.answers is not results.data().later or result.trial.ignored:
        st.info("Only a later release, with all its evidence, can check the chances.")
        return
    table = trials.calibration(result)
    if table.empty:
        st.info("The combined ranking states chances only for GO, in a file with evidence codes.")
        return
    top = trials.outcomes(result, "combined")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.write(
            f"Its top {len(top):,} rows had a mean chance of **{top['chance'].mean():.1%}**, "
            f"and **{top['hit'].mean():.1%}** are confirmed."
        )
        controls.download(lambda: table, "calibration")
    controls.chart(figures.calibration(table), "calibration")


def show_planted(result: Validation) -> None:
    table = trials.planted(results.matrix().annotations)
    found, base = table.iloc[0], table.iloc[-1]
    if not base["precision"]:
        st.info("There are too few annotations to plant errors among.")
        return
    st.markdown(
        f"With 1% wrong annotations planted, **{found['precision']:.1%}** of the top "
        f"{found['top']:,} suspects are planted ones.",
        help="Each is a real row, with its evidence and reference, copied to a random gene. Real "
        "errors are subtler, so expect to find fewer.",
    )
    _doubts(table, "planted")


def show_withdrawn(result: Validation) -> None:
    results.suspects(results.factors())  # Asked for from here, it shows its progress.
    table, rows = trials.withdrawn(result.trial, results.factors())
    found, base = table.iloc[0], table.iloc[-1]
    st.markdown(
        f"Of the top {found['top']:,} suspects, **{found['precision']:.1%}** are gone from the "
        f"later release, against **{base['precision']:.1%}** of all annotations.",
        help="Annotations also go when a term is retired or a source is dropped, so not every "
        "withdrawn one was wrong.",
    )
    _doubts(table, "withdrawn")
    shown = ["symbol", "term_id", "term_name", "aspect", "oddness", "hit", "reason"]
    _listed(result, rows, "suspect-outcomes", shown, hit="Withdrawn")


def _doubts(table: pd.DataFrame, name: str) -> None:
    named = table.assign(method=table["method"].map(doubts.NAMES)).drop(columns="counted")
    controls.table(named.round(3), name, column_config=COLUMNS, width="content")


def _listed(
    result: Validation, rows: pd.DataFrame, name: str, shown: list[str], *, hit: str
) -> None:
    """Rows of genes and terms. `hit` is what a hit is called here."""
    table = result.trial.known.describe(rows).drop(columns=["gene", "term"])
    config = COLUMNS | {"hit": column.CheckboxColumn(hit, width=80)}
    controls.table(table, name, column_order=shown, column_config=config)
