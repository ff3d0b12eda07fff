"""Groups of genes, given or cut from a clustering."""

import streamlit as st

from goanalysis.figures import genes as figures
from goanalysis.formats.lists import read_groups
from goanalysis.formats.source import Source
from goanalysis.model.arrays import Ints, Progress
from goanalysis.similarity import clusters
from goanalysis.similarity.background import Background
from goanalysis.similarity.clusters import MAX_GENES, Comparison, Tree
from goanalysis.similarity.coexpression import Coexpression
from goanalysis.similarity.groups import SIGNIFICANT, Given, Groups, describe_groups, given_groups
from goanalysis.similarity.semantics import Method, Semantics
from goanalysis.ui import controls, similarity
from goanalysis.ui.genes import inputs
from goanalysis.ui.jobs import job
from goanalysis.ui.similarity import number

EXAMPLE = (
    "Helicase MCM2 MCM3 MCM4 MCM5 MCM6 MCM7\nRibosome RPL3 RPL5 RPL10 RPS2 RPS3 RPS5\n"
    "Unrelated PGK1 PEX5 RAD52 SEC13 COX11 TAF1"
)
LAYOUT = (
    "Names alone make one group. For several, give a gene and its group on each line, or one "
    f"group on each line with its name first. Up to {MAX_GENES:,} genes."
)
SOURCES = ("The most co-expressed genes", "My own list")
SIZES = (100, 200, 500, 1000, 1500, MAX_GENES)
SUMMARY = {
    "group": "Group",
    "genes": "Genes",
    "top_term": st.column_config.TextColumn(
        "Most over-represented term", width=270, help="Empty if no term is significant."
    ),
    "fdr": number("FDR", "%.1e", "That term's p-value, corrected for all tests."),
    "common_term": st.column_config.TextColumn(
        "Most informative shared term", width=270, help="The rarest that most of the genes have."
    ),
    "coherence": number("Coherence", "%.2f", "The measure's mean over the group's pairs."),
    "random": number("Random", "%.2f", "The same in random groups of this size."),
    "z": number("z", "%.1f", "The lead over random groups, in their standard deviations."),
    "p": number("p", "%.3f", "The share of random groups, this one included, as coherent as it."),
    "correlation": number("Mean r", "%.2f", "Mean correlation over the group's pairs."),
}
TERMS = {
    "term_id": "ID",
    "term_name": "Term",
    "aspect": "Aspect",
    "genes": number("Genes", "%d", "Genes of the group that have the term."),
    "share": number("Share", "%.2f", "Of the group's genes with any term of that aspect."),
    "fold": number("Fold", "%.1f", "That share over the share among all genes."),
    "ic": number("IC", "%.2f", "Information content: the rarer the term, the higher."),
    "p": number("p", "%.1e", "The hypergeometric chance of so many genes or more."),
    "fdr": number("FDR", "%.1e", "Corrected for every term and group tested."),
}


def show(method: Method) -> None:
    meaning, profiles, given = similarity.semantics(), similarity.coexpression(), None
    row = st.container(horizontal=True, vertical_alignment="center", gap="large")
    if not profiles or SOURCES[1] == row.radio(
        "Genes to group", SOURCES, key="group-source", persist_state="session",
        label_visibility="collapsed",
    ):  # fmt: skip
        listed = inputs.list_box("groups", "Genes, or groups", layout=LAYOUT, example=EXAMPLE)
        if not (listed or inputs.fits(EXAMPLE)):
            st.write("Paste or upload genes to see how coherent they are, and what they share.")
            return
        if not listed:
            st.caption("Until you give a list, this shows the example in the box.")
        given = _given(meaning, listed or EXAMPLE, method.aspect)
        inputs.show_left_out(given.left_out, "genes-left-out")

    with row:
        comparison = _comparison(meaning, profiles, given or _choose_size(), method)
        cutting = not given or st.toggle(
            "Cut into clusters", key="group-cut", persist_state="session",
            help="Set the list's own groups aside and cluster its genes.",
        )  # fmt: skip
        weight = _choose_weight() if profiles and cutting else 1.0
        tree = _tree(comparison, weight)
        n = _choose_number(tree) if cutting else None
    background = similarity.background(meaning, method)
    groups = _groups(meaning, comparison, tree, n or given, background, None if given else profiles)
    _answer(groups, tree, circular=bool(n and weight))
    _charts(groups, tree, n)
    _summary(groups)
    _terms(groups)


def _choose_size() -> int:
    return st.select_slider(
        "Genes, at most", SIZES, 1000, key="group-genes", persist_state="session",
        help="Those most correlated with their third-closest partner, and so part of a module.",
    )  # fmt: skip


def _choose_weight() -> float:
    return st.slider(
        "Weight of function against expression", 0.0, 1.0, 0.5, 0.05,
        key="group-weight", persist_state="session",
        help="At 1 the clustering goes by annotations alone. At 0 it goes by expression alone, "
        "which makes coherence and shared terms a fair test of the clusters.",
    )  # fmt: skip


def _choose_number(tree: Tree) -> int:
    if (most := max(tree.cuts)) == 1:
        return 1
    return st.slider(
        "Clusters", 1, most, min(15, max(2, len(tree.order) // 6)),
        key=f"group-number-{most}", persist_state="session",
        help="Where the tree is cut. The silhouette helps to choose.",
    )  # fmt: skip


def _answer(groups: Groups, tree: Tree, *, circular: bool) -> None:
    p = groups.summary["p"]
    sentences = [
        f"**{(p <= SIGNIFICANT).sum()} of {len(p)}** groups are more coherent than random ones of "
        f"their size (p ≤ {SIGNIFICANT})."
    ]
    if circular:
        sentences.append("Annotations helped to form them, which flatters p.")
    if len(tree.silhouettes):
        sentences.append(f"The silhouette is highest at **{tree.silhouettes.idxmax()}** clusters.")
    st.markdown(
        " ".join(sentences),
        help="The maps show genes against genes, with each group boxed. The silhouette says how "
        "much closer in function genes are to their own cluster than to the next best.",
    )


def _charts(groups: Groups, tree: Tree, n: int | None) -> None:
    symbols = similarity.semantics().annotations.genes["symbol"]
    charts = {"similarity-map": figures.group_map(groups, symbols)}
    if groups.comparison.correlation is not None:
        charts["correlation-map"] = figures.group_map(groups, symbols, of_correlation=True)
    if len(tree.silhouettes):
        charts["silhouette"] = figures.silhouettes(tree.silhouettes, n)
    columns = st.columns([3 if name == "silhouette" else 4 for name in charts])
    for column, (name, figure) in zip(columns, charts.items(), strict=True):
        with column:
            controls.chart(figure, name)


def _summary(groups: Groups) -> None:
    genes = similarity.semantics().annotations.genes
    with controls.heading("The groups", "In the order of the maps."):
        controls.download(lambda: groups.members(genes), "group-members", "Members")
    table = groups.summary[list(SUMMARY)].dropna(axis=1, how="all")
    height = 28 * min(15, len(table)) + 38
    controls.table(table, "groups", column_config=SUMMARY, row_height=28, height=height)


def _terms(groups: Groups) -> None:
    controls.heading("What a group shares", "Terms of any aspect that two of its genes have.")
    names = groups.summary.set_index("group")["top_term"].dropna()
    name = st.selectbox(
        "Group", list(groups.rows), width=520, help="The group whose genes and terms are listed.",
        format_func=lambda name: f"{name}: {names[name]}" if name in names else name,
    )  # fmt: skip
    genes = groups.comparison.genes[groups.rows[name]]
    symbols = similarity.semantics().annotations.genes["symbol"].iloc[genes]
    st.caption(controls.escape(", ".join(symbols[:150]) + (", …" if len(symbols) > 150 else "")))
    terms = groups.terms.loc[groups.terms["group"] == name, list(TERMS)]
    if terms.empty:
        st.write("No two of its genes share a term.")
    else:
        controls.table(terms, "shared-terms", column_config=TERMS)


@job("Reading the list")
def _given(meaning: Semantics, listed: Source | str, aspect: str, progress: Progress) -> Given:
    groups = read_groups(inputs.as_source(listed), meaning.annotations.genes)
    return given_groups(meaning, groups, aspect)


@job("Finding the most co-expressed genes")
def _most_coexpressed(profiles: Coexpression, progress: Progress) -> Ints:
    return clusters.most_coexpressed(profiles, progress=progress)


@job("Comparing the genes")
def _comparison(
    meaning: Semantics,
    profiles: Coexpression | None,
    which: Given | int,
    method: Method,
    progress: Progress,
) -> Comparison:
    if isinstance(which, Given):
        return clusters.compare(meaning, profiles, which.genes, method)
    ranked = _most_coexpressed(profiles)
    genes = ranked[meaning.annotated(method.aspect)[ranked]][:which]
    return clusters.compare(meaning, profiles, genes, method)


@job("Clustering", lasting=False)
def _tree(comparison: Comparison, weight: float, progress: Progress) -> Tree:
    return clusters.cluster(comparison, weight=weight)


@job("Testing the groups", lasting=False)
def _groups(
    meaning: Semantics,
    comparison: Comparison,
    tree: Tree,
    which: Given | int,
    background: Background,
    measured: Coexpression | None,
    progress: Progress,
) -> Groups:
    """Genes that were picked by expression are tested against the `measured` ones only."""
    rows = tree.ordered(which.rows) if isinstance(which, Given) else tree.groups(which)
    universe = measured.genes if measured else None
    return describe_groups(
        meaning, comparison, rows, background, universe=universe, progress=progress
    )
