"""One HTML file that tells a whole run, and opens without a network."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from goanalysis.figures import tuning
from goanalysis.figures.correlation import binned
from goanalysis.formats.provenance import command
from goanalysis.formats.settings import write_settings
from goanalysis.model import VERSION
from goanalysis.model.dataset import Dataset
from goanalysis.model.report import report_lines
from goanalysis.model.settings import Settings
from goanalysis.prediction.predictions import Predictions, strongest
from goanalysis.prediction.tables import readable
from goanalysis.similarity.correlate import Correlation

TOP = 50
COMBINED = (
    "The listed predictions were ranked by a model that combines such scores with the genes' other "
    "terms, names and references, and that was fitted on earlier pairs of GO releases."
)
HEADINGS = {
    "symbol": "Gene",
    "gene_id": "Gene ID",
    "term_name": "Term",
    "term_id": "Term ID",
    "aspect": "Aspect",
    "score": "Score",
    "chance": "Chance",
    "reason": "Reason",
    "verdict": "Decision",
    "note": "Note",
    "status": "Out of date",
}


@dataclass(frozen=True, eq=False)
class Run:
    title: str
    example: str | None
    """The name of the bundled example, if the annotations are its own."""
    data: Dataset
    settings: Settings
    predictions: Predictions
    ranking: pd.DataFrame
    """The queue of the chosen method."""
    decisions: pd.DataFrame
    correlation: Correlation | None


def html_report(run: Run) -> str:
    predictions, curves = run.predictions, run.predictions.scores.curves
    threshold, summary = predictions.threshold, predictions.summary
    charts = {
        "Errors against T": tuning.error_curves(curves, threshold),
        "ROC": tuning.roc_curve(curves, threshold),
        "Spectrum": tuning.spectrum(predictions.scores.factors, predictions.rank),
        "Score distribution": tuning.score_distribution(
            curves, threshold, run.settings.prediction.strong
        ),
    }
    cells = predictions.annotations.describe(strongest(predictions.scores))
    wide = {"Strongest predictions": tuning.score_map(cells, threshold)} if len(cells) else {}
    files = [(file.role, file.name, file.release, file.digest) for file in run.data.reports]
    combined = run.settings.prediction.method == "combined"
    texts = {
        **{name: f"{value:,}" for name, value in summary.items() if value is not None},
        "title": run.title,
        "version": VERSION,
        "energy": f"{summary['energy']:.1%}",
        "auc": "undefined" if curves.auc is None else f"{curves.auc:.5f}",
        "method": "the combined ranking" if combined else "the SVD",
        "combined_methods": COMBINED if combined else "",
        "evidence": _evidence(run.settings.prediction.exclude_evidence),
        "similarity_methods": _similarity_methods(run.correlation),
        "load_report": "\n".join(report_lines(run.data.reports)),
        "settings": write_settings(run.settings),
        "commands": "\n".join(
            command(name, run.data, run.example)
            for name in ["predict", *(["correlate"] if run.correlation else [])]
        ),
    }
    markup = {
        "plotly": get_plotlyjs(),
        "inputs": _table(pd.DataFrame(files, columns=["Role", "File", "Release", "SHA-256"])),
        "charts": _charts(charts),
        "map": _charts(wide),
        "predictions": _table(_labelled(readable(predictions.annotations, run.ranking[:TOP]))),
        "decisions": _table(_labelled(run.decisions)),
        "expression": _charts(
            {"Similarity against correlation": binned(run.correlation)} if run.correlation else {}
        ),
    }
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    return template.substitute({name: escape(text) for name, text in texts.items()} | markup)


def _evidence(excluded: tuple[str, ...]) -> str:
    return (
        f"without the evidence codes {', '.join(excluded)}"
        if excluded
        else "of every evidence code"
    )


def _similarity_methods(result: Correlation | None) -> str:
    if result is None:
        return ""
    chosen = result.settings
    errors = (
        "by a jackknife over genes" if chosen.interval == "genes" else "taking pairs as independent"
    )
    return (
        f"Semantic similarity used annotations {_evidence(chosen.exclude_evidence)}, and combined "
        f"the scores of two genes' terms by the rule {chosen.combine}. It was averaged in "
        f"{chosen.bins} bins of {result.label} as in Wang et al. (2004), with 95% intervals "
        f"{errors}. {result.notice}"
    )


def _labelled(table: pd.DataFrame) -> pd.DataFrame:
    table = table.drop(columns="score") if "chance" in table else table
    return table[[name for name in HEADINGS if name in table]].rename(columns=HEADINGS)


def _table(table: pd.DataFrame) -> str:
    if table.empty:
        return "<p>None.</p>"
    with pd.option_context("display.max_colwidth", None):
        return table.to_html(index=False, border=0, float_format="{:.3f}".format, na_rep="")


def _charts(figures: Mapping[str, go.Figure]) -> str:
    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "toImageButtonOptions": {"format": "svg"},
    }
    return "".join(
        f"<figure><figcaption>{title}</figcaption>"
        f"{figure.to_html(config=config, include_plotlyjs=False, full_html=False)}</figure>"
        for title, figure in figures.items()
    )
