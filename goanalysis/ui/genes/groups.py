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

EXAMPLE = (
    "Helicase MCM2 MCM3 MCM4 MCM5 MCM6 MCM7\nRibosome RPL3 RPL5 RPL10 RPS2 RPS3 RPS5\n"
    "Unrelated PGK1 PEX5 RAD52 SEC13 COX11 TAF1"
)
LAYOUT = (
    "Names alone make one group. For several, give a gene and its group on each line, or one "
    f"group on each line with its name first. Up to {MAX_GENES:,} genes."
)
SOURCES = ("The most co-expressed genes", "My own list")


def show(method: Method) -> None:
    meaning, profiles = similarity.semantics(), similarity.coexpression()
    source = profiles and st.radio(
        "Genes",
        SOURCES,
        horizontal=True,
        key="group-source",
        persist_state="session",
        label_visibility="collapsed",
    )
    given = None
    if source != SOURCES[0]:
        listed = inputs.list_box(
            "groups", "Genes, or groups of genes", layout=LAYOUT, example=EXAMPLE
        )
        if not (listed or inputs.fits(EXAMPLE)):
            st.write("Paste or upload genes to see how coherent they are, and what they share.")
            return
        given = _given(meaning, listed or EXAMPLE, method.aspect)
        inputs.show_left_out(given.left_out, "genes-left-out")

    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        size = 0 if given else st.select_slider(
            "Genes", [100, 200, 500, 1000, 1500, MAX_GENES], 1000, key="group-genes", persist_state="session",
            help="Those most correlated with their third-closest partner, which are in a module.",
        )  # fmt: skip
        cutting = not given or st.toggle(
            "Cut into clusters", key="group-cut", persist_state="session",
            help="Set the list's own groups aside and cluster its genes.",
        )  # fmt: skip
        comparison = _comparison(meaning, profiles, given or size, method)
        weight = 1.0 if not profiles else st.slider(
            "Expression ↔ function", 0.0, 1.0, 0.5, 0.05, key="group-weight", persist_state="session",
            help="What the clustering goes by: expression alone at 0, annotations alone at 1.",
        )  # fmt: skip
        tree = _tree(comparison, weight)
        most = max(tree.cuts)
        n = None if not cutting else most if most == 1 else st.slider(
            "Clusters", 1, most, min(15, max(2, len(tree.order) // 6), most), key=f"group-number-{most}",
            persist_state="session", help="Where the tree is cut. The silhouette below helps to choose.",
        )  # fmt: skip
    background = similarity.background(meaning, method)
    groups = _groups(meaning, comparison, tree, n or given, background, None if given else profiles)
    _summary(groups, circular=bool(n and weight))
    _charts(groups, tree, n)
    _terms(groups)


def _summary(groups: Groups, *, circular: bool) -> None:
    table, method = groups.summary, groups.comparison.method
    st.write(
        f"Groups more coherent than random ones of their size (p ≤ {SIGNIFICANT}): "
        f"**{(table['p'] <= SIGNIFICANT).sum()} of {len(table)}**."
        + (" Annotations helped to form these clusters, which flatters every p-value here: move "
           "the slider to 0 for a fair test." if circular and groups.comparison.correlation is not None
           else " Annotations formed these clusters, so the p-values only describe them." if circular else "")
    )  # fmt: skip
    number = st.column_config.NumberColumn
    columns = {
        "group": "Group",
        "genes": "Genes",
        "top_term": st.column_config.TextColumn(
            "Most over-represented term", width=270, help="Empty if no term is significant."
        ),
        "fdr": number("FDR", format="%.1e", help="That term's p-value, corrected for all tests."),
        "common_term": st.column_config.TextColumn(
            "Most informative shared term",
            width=270,
            help="The rarest term that over half of the group has.",
        ),
        "coherence": number(
            "Coherence",
            format="%.2f",
            help=f"Mean {similarity.short_name(method.measure)} value over the group's pairs.",
        ),
        "random": number("Random", format="%.2f", help="The same in random groups of this size."),
        "z": number(
            format="%.1f", help="The lead over random groups, in their standard deviations."
        ),
        "p": number(
            format="%.3f",
            help="The share of random groups that are as coherent. It cannot go below one in the number drawn.",
        ),
        "correlation": number(
            "Mean r", format="%.2f", help="Mean correlation over the group's pairs."
        )
        if groups.comparison.correlation is not None
        else None,
    }
    controls.table(
        table[list(columns)],
        "groups",
        column_config=columns,
        row_height=28,
        height=min(16, len(table) + 1) * 28 + 10,
    )


def _charts(groups: Groups, tree: Tree, n: int | None) -> None:
    genes = similarity.semantics().annotations.genes
    with controls.heading(
        "Heat map", "Genes against genes in the order of the tree, with each group boxed."
    ):
        controls.download(lambda: groups.members(genes), "group-members", "Members")
    left, right = st.columns(2, gap="large")
    with left:
        controls.chart(figures.group_map(groups, genes["symbol"]), "similarity-map")
    if groups.comparison.correlation is not None:
        with right:
            controls.chart(
                figures.group_map(groups, genes["symbol"], of_correlation=True), "correlation-map"
            )
    if len(tree.silhouettes):
        controls.heading(
            f"The semantic silhouette is highest at {tree.silhouettes.idxmax()} clusters",
            "How much closer in function genes are to their own cluster than to the next best.",
        )
        controls.chart(figures.silhouettes(tree.silhouettes, n), "silhouette")


def _terms(groups: Groups) -> None:
    controls.heading(
        "What a group shares", "Terms of every aspect that two or more of its genes have."
    )
    names = groups.summary.set_index("group")["top_term"].dropna()
    name = st.selectbox(
        "Group", list(groups.rows), width=520, help="The group whose genes and terms are listed.",
        format_func=lambda name: f"{name}: {names[name]}" if name in names else name,
    )  # fmt: skip
    genes = groups.comparison.genes[groups.rows[name]]
    symbols = similarity.semantics().annotations.genes["symbol"].iloc[genes]
    st.caption(controls.escape(", ".join(symbols[:150]) + (", …" if len(symbols) > 150 else "")))
    number = st.column_config.NumberColumn
    columns = {
        "group": None,
        "term_id": "ID",
        "term_name": "Term",
        "aspect": "Aspect",
        "genes": number("Genes", help="Genes of the group that have the term."),
        "share": number("Share", format="percent", help="Of those with any term of that aspect."),
        "fold": number("Fold", format="%.1f", help="That share over the share among all genes."),
        "ic": number("IC", format="%.2f", help="Information content: the rarer, the higher."),
        "p": number(format="%.1e", help="The hypergeometric chance of so many genes or more."),
        "fdr": number("FDR", format="%.1e", help="Corrected for every term and group tested."),
    }
    terms = groups.terms.loc[groups.terms["group"] == name, list(columns)]
    controls.table(terms, "shared-terms", column_config=columns, height=320)


@job("Reading the list")
def _given(meaning: Semantics, listed: Source | str, aspect: str, progress: Progress) -> Given:
    return given_groups(
        meaning, read_groups(inputs.as_source(listed), meaning.annotations.genes), aspect
    )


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
    genes = _most_coexpressed(profiles)
    return clusters.compare(
        meaning, profiles, genes[meaning.annotated(method.aspect)[genes]][:which], method
    )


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
