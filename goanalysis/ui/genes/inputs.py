"""Choosing a method, a gene or a term, and giving a list."""

from contextlib import suppress

import numpy as np
import pandas as pd
import streamlit as st

from goanalysis.figures.correlation import aspect_label
from goanalysis.formats.source import Source
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Progress
from goanalysis.model.errors import InputError
from goanalysis.model.matching import match_names
from goanalysis.similarity.lookup import suggestions
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method
from goanalysis.similarity.worked import find_term
from goanalysis.ui import controls, results, session, similarity
from goanalysis.ui.jobs import job

VIEWS = ("One gene", "A pair", "List of pairs", "Groups")
EXAMPLE_GENES = ("MCM2", "ORC1")
state = st.session_state


def key(name: str) -> str:
    """What is typed about one data set does not carry over to another."""
    return f"genes-{name}-{session.study().id}"


def follow_link() -> None:
    """Open what another page linked to: ?gene=, and perhaps other=, aspect= and measure=."""
    link = {
        name: st.query_params.pop(name, None) for name in ("gene", "other", "aspect", "measure")
    }
    if link["other"]:
        state[key("a")], state[key("b")] = (
            _readable(link[side] or "") for side in ("gene", "other")
        )
        state["genes-view"] = VIEWS[1]
    elif link["gene"]:
        state[key("one")], state["genes-view"] = _readable(link["gene"]), VIEWS[0]
    if link["aspect"] in similarity.aspects() and link["measure"] in MEASURES:
        session.change("similarity", aspect=link["aspect"], measure=link["measure"])


def choose_view() -> str:
    state.setdefault("genes-view", VIEWS[0])
    st.segmented_control(
        "Look at", VIEWS, required=True, key="genes-view", persist_state="session",
        help="A gene and its neighbours, two genes or terms worked out, a list of pairs such as "
        "interactions, or groups such as clusters.",
    )  # fmt: skip
    return state["genes-view"]


def choose_method() -> Method:
    options, aspects = similarity.settings(), similarity.aspects()
    aspect = options.aspect if options.aspect in aspects else aspects[0]
    measure = options.measure if options.measure in MEASURES else Method.measure
    controls.setting(
        st.selectbox, "similarity.aspect", "Aspect", aspects, value=aspect, width=140,
        format_func=aspect_label, help=similarity.ASPECT_HELP,
    )  # fmt: skip
    controls.setting(
        st.selectbox, "similarity.measure", "Measure", list(MEASURES), value=measure, width=190,
        format_func=lambda name: MEASURES[name].label, help=similarity.MEASURE_HELP,
    )  # fmt: skip
    similarity.choose_combination(width=290, disabled=bool(MEASURES[measure].of_sets))
    return Method(aspect, measure, options.combine)


def name_box(name: str, label: str, *, example: int, terms: bool = False) -> tuple[str, int] | None:
    """("gene" or "term", its position), or None after offering what the user may have meant."""
    annotations = results.data().annotations
    if key(name) not in state:
        state[key(name)] = _example(annotations, example)
    text = st.text_input(
        label, key=key(name), persist_state="session", max_chars=300,
        help="A gene's symbol, ID or synonym" + (", or a term's ID or name." if terms else "."),
    ).strip()  # fmt: skip
    if (gene := _gene(annotations, text)) >= 0:
        return "gene", gene
    ontology = annotations.ontology
    if terms:
        with suppress(InputError):
            return "term", find_term(ontology, text)
    if text:
        st.warning(
            f"“{controls.escape(text)}” does not name one {'gene or term' if terms else 'gene'}."
        )
        genes = annotations.genes
        _offer(name, genes.iloc[suggestions(genes, ["symbol", "synonyms", "name"], text)])
        if terms:
            _offer(name, ontology.terms.iloc[suggestions(ontology.terms, ["name"], text, top=5)])
    return None


def list_box(name: str, label: str, *, layout: str, example: str) -> Source | str:
    """What was last pasted or uploaded. Empty if nothing was."""
    held = key(f"{name}-file")

    def uploaded() -> None:
        file = state[key(f"{name}-upload")]
        state[held] = file and Source.of_stream(file, file.name)

    left, right = st.columns([3, 2], gap="medium")
    text = left.text_area(
        label, key=key(name), persist_state="session", placeholder=example, help=layout, height=120,
        on_change=lambda: state.pop(held, None),
    )  # fmt: skip
    right.file_uploader("Or upload it", key=key(f"{name}-upload"), on_change=uploaded, help=layout)
    if state.get(held):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"Showing {controls.escape(state[held].name)}.", width="content")
            st.button("Close it", type="tertiary", on_click=lambda: state.pop(held, None))
    return state.get(held) or text.strip()


def as_source(listed: Source | str) -> Source:
    return Source.of_text(listed) if isinstance(listed, str) else listed


def fits(example: str) -> bool:
    """Whether the loaded annotations know most genes of an example list."""
    return _known_share(results.data().annotations, example) > 0.5


def show_left_out(left_out: pd.DataFrame, name: str) -> None:
    if len(left_out):
        with st.expander(
            f"Names that cannot be compared: {len(left_out):,}", icon=":material/warning:"
        ):
            controls.table(left_out, name, column_config={"name": "Name", "reason": "Reason"})


def _offer(name: str, candidates: pd.DataFrame) -> None:
    def take(identifier: str) -> None:
        state[key(name)] = _readable(identifier)

    with st.container(gap=None):
        for identifier, row in candidates.iterrows():
            label = f"{row.get('symbol', identifier)} · {row['name'][:60] or identifier}"
            st.button(
                controls.escape(label), key=f"offer-{name}-{identifier}", type="tertiary",
                icon=":material/arrow_forward:", on_click=take, args=(identifier,),
            )  # fmt: skip


def _readable(identifier: str) -> str:
    """A gene's symbol if that leads back to it."""
    annotations = results.data().annotations
    gene = _gene(annotations, identifier)
    symbol = annotations.genes["symbol"].iloc[gene]
    return symbol if gene >= 0 and _gene(annotations, symbol) == gene else identifier


def _example(annotations: Annotations, nth: int) -> str:
    if _gene(annotations, EXAMPLE_GENES[nth]) >= 0:
        return EXAMPLE_GENES[nth]
    annotated = np.flatnonzero(similarity.semantics().annotated(similarity.aspects()[0]))
    return _readable(
        annotations.genes.index[annotated[nth % len(annotated)] if len(annotated) else 0]
    )


@job("Finding the gene")
def _gene(annotations: Annotations, name: str, progress: Progress) -> int:
    return int(match_names(annotations.genes, [name])[0])


@job("Finding the genes")
def _known_share(annotations: Annotations, text: str, progress: Progress) -> float:
    return float((match_names(annotations.genes, text.split()) >= 0).mean())
