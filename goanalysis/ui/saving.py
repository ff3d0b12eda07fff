"""The report and the other downloads that every page offers."""

import streamlit as st

from goanalysis.figures.report import Run, html_report
from goanalysis.formats.settings import write_settings
from goanalysis.prediction.queue import listed
from goanalysis.ui import controls, results, session, similarity
from goanalysis.workspace.decisions import DecisionLog
from goanalysis.workspace.review import standing


def save_menu() -> None:
    controls.save(
        "Report",
        session.detached(_report),
        "goanalysis-report.html",
        type="tertiary",
        help="One HTML file that opens offline: inputs, settings, charts, top predictions, "
        "decisions, methods, and the command that repeats the run.",
    )
    with st.popover("More", type="tertiary"):
        controls.save(
            "Settings",
            session.detached(lambda: write_settings(session.settings())),
            "settings.json",
            help="Every choice made here, for the command line's --settings.",
        )
        st.radio(
            "Save charts as",
            ["PNG", "SVG"],
            key="image_format",
            horizontal=True,
            help="Point at a chart and click its camera button.",
        )


def _report() -> str:
    study, data, predictions = session.study(), results.data(), results.predictions()
    combined = study.settings.prediction.method == "combined"
    log = DecisionLog(session.workspace(), study.id).read()
    profiles = similarity.coexpression()
    measures = study.settings.similarity.measures
    run = Run(
        title=study.title,
        example=study.id if study.is_example else None,
        data=data,
        settings=results.settled(),
        predictions=predictions,
        ranking=listed(results.combined_queue(results.factors()))
        if combined
        else predictions.queue(),
        decisions=standing(log, predictions.annotations, data.annotations),
        correlation=similarity.correlation(measures)
        if profiles and len(profiles.genes) > 1
        else None,
    )
    return html_report(run)
