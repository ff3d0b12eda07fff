"""An annotation file, in any layout, read against an ontology."""

import re
from collections.abc import Iterator

from goanalysis.formats import limits
from goanalysis.formats.dates import find_date, over_a_year_apart, release_date
from goanalysis.formats.layouts import find_layout
from goanalysis.formats.organisms import Organisms
from goanalysis.formats.records import read_records
from goanalysis.formats.resolver import FATES, Resolver
from goanalysis.formats.rows import Notes
from goanalysis.formats.source import Source
from goanalysis.formats.table import open_table
from goanalysis.model.annotations import Annotations
from goanalysis.model.ontology import Ontology
from goanalysis.model.report import FileReport, some

LOSSES = {
    "unknown": ("lacks", "a newer or a complete ontology"),
    "obsolete": ("has retired", "newer annotations, or an ontology of their date"),
}


def read_annotations(
    source: Source, ontology: Ontology, *, taxon: str | None = None, later: bool = False
) -> tuple[Annotations, FileReport]:
    """A `later` release is meant to be newer than the ontology, and earns no warning for that.

    Where the comments give no release date, the date of the newest row stands for it.
    """
    table, term_id = open_table(source), _term_pattern(ontology)
    layout = find_layout(table, term_id)
    if layout is None:
        raise source.error(
            f"has no term IDs like {some(ontology.terms.index[:1])}. Choose a GAF, GPAD, gene2go "
            "or GMT file, or a table with a gene and its term IDs on each line. If its terms are "
            "from another ontology, load that one with it."
        )
    # One organism's GAF may name strains or viruses beside it.
    notes, organisms = Notes(), Organisms(taxon, may_pool=layout.format.startswith("GAF"))
    resolver, stated, dates = Resolver(ontology, notes), release_date(table.preamble), set()
    for records in read_records(table, layout, term_id, organisms, notes):
        resolver.add(records)
        if not stated and "date" in records.fields:
            dates.update(records.fields["date"].unique().to_pylist())
        if len(resolver.gene_ids) > limits.GENES or resolver.n_records > limits.ANNOTATIONS:
            raise source.error(
                f"is past the limit of {limits.GENES:,} genes and {limits.ANNOTATIONS:,} "
                "annotations. Cut it down to one organism."
            )
    warnings = organisms.check(source)
    if not resolver.n_kept:
        causes = "; ".join(
            f"{note.reason} ({note.count:,})" for note in notes.finish()[:3] if note.left_out
        )
        wanted = some(sorted(resolver.lost_ids["unknown"]))
        advice = (
            f"Load an ontology that has {wanted}." if wanted else "Check that it is the right file."
        )
        raise source.error(f"has no usable annotations. Left out: {causes}. {advice}")
    annotations = resolver.finish(stated or max(map(find_date, dates), default=""))
    if not later:
        warnings += _warnings(annotations, table.preamble, resolver)
    return annotations, source.report(
        layout.format, resolver.n_kept, notes.finish(), warnings, release=annotations.release
    )


def _term_pattern(ontology: Ontology) -> re.Pattern[str]:
    prefix = ontology.terms.index[0].rpartition(":")[0]
    if prefix == "GO":
        return re.compile(r"(?:GO|\b[Gg]o)(?::\d+|[_.]\d{7})|^GO(?:BP|MF|CC)_[A-Z0-9_]+")
    if not prefix and len(ontology.terms) <= 1000:
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, ontology.terms.index))})\b")
    return re.compile(rf"\b{re.escape(prefix)}:\w+(?:\.\w+)*")


def _warnings(annotations: Annotations, comments: str, resolver: Resolver) -> Iterator[str]:
    ontology = annotations.ontology
    built_on = find_date(" ".join(re.findall(r"(?im)^!+ *go-version:(.*)", comments)))
    if over_a_year_apart(ontology.release, built_on or annotations.release):
        origin = f"were made with GO {built_on}" if built_on else f"date from {annotations.release}"
        yield (
            f"The annotations {origin}, and the ontology ({ontology.release}) is over a year "
            "older. Load an ontology of about the same date."
        )
    for fate, (fault, remedy) in LOSSES.items():
        if (share := resolver.notes.counts[FATES[fate]] / resolver.n_records) > 0.01:
            yield (
                f"The ontology {fault} the terms of {share:.1%} of the annotations "
                f"({some(sorted(resolver.lost_ids[fate]))}). Load {remedy}."
            )
    if not annotations.evidence_codes:
        yield (
            "There are no evidence codes, so leaving out IEA removes nothing: any automatic "
            "annotations stay in."
        )
    elif set(annotations.evidence_codes) == {"IEA"}:
        yield (
            "Every annotation is IEA, so similarity keeps IEA rather than be left with nothing. "
            "Results can only rest on automatic annotations."
        )
