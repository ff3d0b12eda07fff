"""The Expression page's options, and the views below its chart."""

import streamlit as st

from goanalysis.figures.correlation import aspect_label, distribution
from goanalysis.model.ontology import ASPECT_NAMES
from goanalysis.similarity.correlate import Correlation, Sample
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method
from goanalysis.ui import controls, results, session, similarity
from goanalysis.ui.controls import setting

FROM_EXPRESSION = {"IEP", "HEP"}
MISSING = {"pairwise": "Use the samples that both genes have", "zero": "Count them as 0"}
INTERVALS = {"genes": "Allow for pairs sharing genes", "pairs": "Treat pairs as independent"}
BIN_VIEW = "Inside a bin"
SAMPLES = similarity.number("Samples", "%d", "Those in which both genes have a value.")
state = st.session_state


def options() -> None:
    similarity.choose_combination()
    left, right = st.columns(2, width=560)
    with left:
        setting(
            st.radio, "similarity.correlation", "Correlation", ["pearson", "spearman"],
            format_func=str.capitalize,
            help="Spearman compares ranks, so that a few extreme values cannot decide it.",
        )  # fmt: skip
        setting(
            st.toggle, "similarity.signed", "Keep the sign",
            help="Bin r from −1 to 1. The paper's |r| puts opposite profiles with equal ones.",
        )  # fmt: skip
        excluded = set(similarity.settings().exclude_evidence)
        state["circular"] = leaving_out = excluded >= FROM_EXPRESSION
        toggled = excluded - FROM_EXPRESSION if leaving_out else excluded | FROM_EXPRESSION
        st.toggle(
            "Leave out IEP and HEP",
            key="circular",
            on_change=lambda: session.change("similarity", exclude_evidence=tuple(sorted(toggled))),
            help="Those annotations were inferred from expression, so they make this circular.",
        )
    with right:
        setting(
            st.radio, "similarity.missing", "Missing values", list(MISSING),
            format_func=MISSING.get,
            help="A pair needs three shared samples. Filling in 0 gives the paper's counts.",
        )  # fmt: skip
        setting(
            st.radio, "similarity.interval", "95% intervals", list(INTERVALS),
            format_func=INTERVALS.get,
            help="The paper treats pairs as independent. Each gene is in thousands of them, so "
            "that is far too narrow. The default leaves out one gene at a time (a jackknife).",
        )  # fmt: skip


def show_answer(result: Correlation) -> None:
    headline, label = result.headline, controls.escape(result.label.strip("|"))
    aspect = controls.escape(ASPECT_NAMES.get(headline.aspect, headline.aspect).lower())
    strong = f"No pair with {aspect} terms has |{label}| above 0.9."
    if headline.pairs:
        strong = (
            f"**{headline.pairs:,}** pairs have |{label}| above 0.9, and "
            f"**{headline.share_close:.1%}** of them lie within Jiang distance 5 in {aspect}."
        )
    rising, curves = result.rising.sum(), len(result.rising)
    verdict = "Not clearly" if not rising else "Yes" if rising >= 0.9 * curves else "In part"
    st.markdown(
        f"**{verdict}**: the top bin is more alike than chance in **{rising} of {curves}** curves. "
        + strong,
        help="A curve counts if the whole interval of its highest bin clears the dotted line. "
        "Wang and others (2004) found 1,798 yeast pairs above 0.9, and over 97.5% within 5. "
        "Today's terms are more specific and so lie further apart, which lowers the share.",
    )


def ringed_bin(result: Correlation) -> tuple[str, str, int] | None:
    return _chosen_bin(result) if state.get("expression-view") == BIN_VIEW else None


def _chosen_bin(result: Correlation) -> tuple[str, str, int]:
    """Aspect, measure and bin: the user's if they are still on offer, else the first's top bin."""
    first, bins = result.methods[0], result.settings.bins
    aspect, measure, place = state.get("chosen-bin", (None, None, 1))
    return (
        aspect if aspect in similarity.aspects() else first.aspect,
        measure if any(m.measure == measure for m in result.methods) else first.measure,
        min(int(place * bins), bins - 1),
    )


def choose_clicked_bin() -> None:
    for point in state["chart-similarity-by-correlation"]["selection"]["points"]:
        if "customdata" in point:
            _choose(*point["customdata"][:3])
            state["expression-view"] = BIN_VIEW


def show_bin(result: Correlation) -> None:
    answer = st.container()
    with st.container(horizontal=True):
        method, at = _selectors(result, with_bin=True)
    row = result.table.iloc[result.methods.index(method) * result.settings.bins + at]
    sample = result.pairs_in(method, at)
    span = f"{controls.escape(result.label)} from {row['bin_low']:.3g} to {row['bin_high']:.3g}"
    if not row["pairs"]:
        answer.write(f"No pair has {span}.")
        return
    answer.write(
        f"**{row['pairs']:,}** pairs have {span}. Their mean {MEASURES[method.measure].label} is "
        f"**{row['mean']:.3f}**, against {row['shuffled']:.3f} for random pairs."
        + ("" if sample.complete else f" Below is a random sample of {len(sample.pairs):,}.")
    )
    left, right = st.columns([1, 2], gap="large")
    with left:
        scores, random = sample.pairs["score"].to_numpy(), result.random_scores(method)
        figure = distribution(scores, random, method.aspect, method.measure, name="This bin")
        controls.chart(figure, "bin-distribution")
    with right:
        _pairs(sample, method, f"pairs-in-bin-{at + 1}")


def show_unexplained(result: Correlation) -> None:
    answer = st.container()
    with st.container(horizontal=True):
        method, _ = _selectors(result, with_bin=False)
        above = st.slider(
            f"{controls.escape(result.label)} above", 0.8, 0.99, 0.9, 0.01, key="unlike-above",
            persist_state="session", width=300,
            help="How strongly a pair must be correlated to be listed.",
        )  # fmt: skip
    sample = result.unexplained(method, above=above)
    answer.markdown(
        ("" if sample.complete else "At least ")
        + f"**{len(sample.pairs):,}** strongly correlated pairs are less alike than the average "
        "pair, so either their correlation or their annotation deserves a look."
        + ("" if sample.complete else " There are too many to keep, so these are a sample."),
        help="A correlation may rest on few samples, or on probes that cross-hybridise. If it is "
        "sound, the genes may share something that their annotations do not say yet.",
    )
    _pairs(sample, method, "coexpressed-but-unlike")


def show_tracking(result: Correlation) -> None:
    table = similarity.correlation(list(MEASURES)).tracking.dropna(subset="agreement")
    if table.empty:
        st.write("No measure varies between these pairs.")
        return
    table = table.sort_values("agreement", ascending=False)
    table["aspect"] = table["aspect"].map(aspect_label)
    table["measure"] = [MEASURES[name].label for name in table["measure"]]
    best = table.iloc[0]
    st.write(f"**{best['measure']}** ({controls.escape(best['aspect'])}) follows correlation best.")
    columns = {
        "aspect": "Aspect",
        "measure": "Measure",
        "agreement": st.column_config.ProgressColumn(
            "Agreement", format="%.3f", min_value=0, max_value=max(float(best["agreement"]), 0.01),
            help="Pearson correlation of the measure with the binned quantity, over all pairs. "
            "Distances have their sign reversed. Weakly correlated pairs dominate, so it is low.",
        ),
        "lift": similarity.number(
            "Lead of the top bin", "%.2f",
            "How much more alike the top bin is than random pairs, in standard deviations.",
        ),
    }  # fmt: skip
    controls.table(table, "measures-compared", column_config=columns)


def _choose(aspect: str, measure: str, at: int) -> None:
    """The bin is kept as a place on the axis, which outlasts a change of bins."""
    bins = similarity.settings().bins
    state["chosen-bin"] = aspect, measure, 1 if at == bins - 1 else (at + 0.5) / bins


def _selectors(result: Correlation, *, with_bin: bool) -> tuple[Method, int]:
    keys, (aspect, measure, at) = ("bin-aspect", "bin-measure", "bin-number"), _chosen_bin(result)
    bins = result.table.head(result.settings.bins)
    spans = [f"{a:.3g} to {b:.3g}" for a, b in zip(bins["bin_low"], bins["bin_high"], strict=True)]
    state.update(dict(zip(keys, (aspect, measure, spans[at]), strict=True)))

    def changed() -> None:
        _choose(state[keys[0]], state[keys[1]], spans.index(state[keys[2]]) if with_bin else at)

    measures = list(dict.fromkeys(method.measure for method in result.methods))
    selectors = [
        ("Aspect", similarity.aspects(), aspect_label, similarity.ASPECT_HELP),
        ("Measure", measures, similarity.short_name, "One of the measures drawn above."),
        ("Bin", spans, str, "The interval of correlation."),
    ]
    for key, (label, offered, name, text) in zip(keys, selectors[: 2 + with_bin], strict=False):
        st.selectbox(
            label, offered, format_func=name, key=key, on_change=changed, help=text, width=170
        )
    return Method(aspect, measure, result.settings.combine), at


def _pairs(sample: Sample, method: Method, name: str) -> None:
    genes, pairs = results.data().annotations.genes, sample.pairs
    a, b = (genes[["symbol", "name"]].iloc[pairs[side]] for side in ("gene_a", "gene_b"))
    table = pairs.assign(gene_a=a["symbol"].array, gene_b=b["symbol"].array)
    table = table.assign(name_a=a["name"].array, name_b=b["name"].array, id_a=a.index, id_b=b.index)
    columns = {
        "gene_a": "Gene A",
        "gene_b": "Gene B",
        "r": similarity.R_COLUMN,
        "samples": SAMPLES if pairs["samples"].nunique() > 1 else None,
        "score": similarity.score_column(method),
        "name_a": "Name of A",
        "name_b": "Name of B",
        "id_a": None,
        "id_b": None,
    }
    if len(table):
        sides, height = (pairs["gene_a"], pairs["gene_b"]), similarity.height(table, most=8)
        similarity.pair_table(table, name, *sides, method, column_config=columns, height=height)
