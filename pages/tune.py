"""Tune: the two sliders, and the curves that they move."""

import streamlit as st

from goanalysis.figures import tuning
from goanalysis.ui import controls, results
from goanalysis.ui.sliders import sliders
from goanalysis.ui.validation import precision_against_rank

predictions = sliders()
curves, threshold, summary = predictions.scores.curves, predictions.threshold, predictions.summary

controls.figures(
    ("Novel", f"{predictions.counts.novel:,}",
     "Cells that are not annotated and score above T. The paper takes the scores as the truth, "
     "so it calls these false negatives (FN) of the database."),
    ("Suspect", f"{predictions.counts.suspect:,}",
     "Annotated cells that score at most T: the paper's false positives (FP). Most are only rare "
     "terms, which a model of rank k cannot hold."),
    ("Confirmed", f"{predictions.counts.confirmed:,}",
     f"Annotated cells that score above T. The matrix has {summary['genes']:,} genes, "
     f"{summary['terms']:,} terms and {summary['ones']:,} annotated cells, ancestors included."),
    ("Kept energy", f"{summary['energy']:.1%}",
     "The share of the matrix's squared singular values that the first k hold."),
    ("AUC", "undefined" if curves.auc is None else f"{curves.auc:.5f}",
     "The chance that an annotated cell scores higher than another cell. It measures how well "
     "the model fits its input, not how well it predicts."),
)  # fmt: skip

left, right = st.columns(2, gap="large")
with left:
    controls.heading(
        "Errors against T",
        "Raising T turns novel cells down and more annotations suspect. The paper picks the "
        "T at which the two add up to the least. Double-click the chart to see all of it.",
    )
    controls.chart(tuning.error_curves(curves, threshold), "error-curves")
with right:
    with controls.heading(
        "ROC", "As T falls, the share of annotated cells above it against that of other cells."
    ):
        zoom = st.toggle(
            "The paper's zoom",
            value=True,
            persist_state="session",
            key="roc-zoom",
            help="End the axis at a false positive rate of 0.0018, as the paper's figure 5 does.",
        )
    controls.chart(tuning.roc_curve(curves, threshold, zoom=zoom), "roc-curve")

with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        "These curves can choose T, but they cannot choose k: they measure fit to the input, and "
        "fit always improves with k. To choose k, look at precision against k below."
    )
    controls.download(lambda: curves.errors, "errors", "Errors")
    controls.download(lambda: curves.roc, "roc", "ROC")

spectrum, distribution, strongest, precision = st.tabs(
    ["Spectrum", "Score distribution", "Strongest predictions", "Precision against k"],
    key="tune-view",
    on_change="rerun",
)
if spectrum.open:
    with spectrum:
        st.caption("How much each further pattern adds, and how much the first k hold together.")
        controls.chart(tuning.spectrum(predictions.scores.factors, predictions.rank), "spectrum")
if distribution.open:
    with distribution:
        strong = controls.setting(
            st.slider, "prediction.strong", "Top of the uncertain band, T2", 0.05, 0.99,
            step=0.01, width=400,
            help="The paper calls scores between T and T2 uncertain, and those above strong.",
        )  # fmt: skip
        n_strong = curves.counts(max(strong, threshold)).novel
        st.write(
            f"Of the novel cells, **{n_strong:,}** are strong and "
            f"**{predictions.counts.novel - n_strong:,}** uncertain."
        )
        controls.chart(tuning.score_distribution(curves, threshold, strong), "score-distribution")
if strongest.open:
    with strongest:
        cells = results.strongest_cells(predictions.scores)
        if cells.empty:
            st.info("At this k the model adds nothing to the annotations. Try a lower one.")
        else:
            st.caption("The genes and terms of the best predictions. Area shows the score.")
            controls.chart(tuning.score_map(cells, threshold), "strongest-predictions")
if precision.open:
    with precision:
        precision_against_rank()
