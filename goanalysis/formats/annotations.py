"""An annotation file, in any layout, resolved against an ontology."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats import limits
from goanalysis.formats.dates import find_date, over_a_year_apart
from goanalysis.formats.evidence import go_code
from goanalysis.formats.genes import distinct_genes, gene_table
from goanalysis.formats.layouts import find_layout
from goanalysis.formats.organisms import Organisms
from goanalysis.formats.records import Records, read_records, standard_id
from goanalysis.formats.rows import Notes, Rows, mask, matches
from goanalysis.formats.source import Source
from goanalysis.formats.table import open_table
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import holds
from goanalysis.model.matching import positions
from goanalysis.model.ontology import Ontology
from goanalysis.model.report import FileReport, some

TEXT_FIELDS = ("evidence", "reference", "with_from", "assigned_by")
POSITIVE, NEGATED, NO_DATA = range(3)
NEGATION = r"(?i)(^|[|, ])NOT([|, _]|$)"
ASPECT_LETTERS = {"BP": "P", "MF": "F", "CC": "C"}
UNKNOWN_TERM = "term is not in the ontology"
FATES = {
    "unknown": (UNKNOWN_TERM, True),
    "obsolete": ("obsolete term without a replacement", True),
    "alt_id": ("alternative ID, mapped to its term", False),
    "replaced": ("obsolete term, mapped to its replacement", False),
}


def read_annotations(
    source: Source, ontology: Ontology, *, taxon: str | None = None, role: str = "annotations"
) -> tuple[Annotations, FileReport]:
    table, term_id = open_table(source), _term_pattern(ontology)
    layout = find_layout(table, term_id)
    if layout is None:
        raise source.error(
            f"has no term IDs like {ontology.terms.index[0]} in its first rows. Choose a GAF, GPAD, "
            "gene2go or GMT file, or a table with a gene and its term IDs on each line."
        )
    notes, organisms = Notes(), Organisms(taxon, may_pool=layout.format.startswith("GAF"))
    resolver = Resolver(source, ontology, notes)
    for records in read_records(table, layout, term_id, organisms, notes):
        resolver.add(records)
    warnings = organisms.check(source)
    annotations = resolver.finish(_release(table.preamble))
    warnings += _release_warnings(annotations, table.preamble, resolver)
    warnings += _evidence_warnings(annotations)
    report = FileReport(
        role,
        source.name,
        layout.format,
        source.digest,
        annotations.release,
        resolver.n_kept,
        notes.finish(),
        tuple(warnings),
    )
    return annotations, report


def _term_pattern(ontology: Ontology) -> re.Pattern[str]:
    prefix = ontology.terms.index[0].rpartition(":")[0]
    if ontology.is_go or prefix == "GO":
        return re.compile(r"(?:GO|go|Go)(?::\d+|[_.]\d{7})")
    return re.compile(rf"\b{re.escape(prefix)}:\w+" if prefix else r"[\w.-]+")


class Resolver:
    """Gathers records, block by block, so that each line is at hand when it earns a note."""

    def __init__(self, source: Source, ontology: Ontology, notes: Notes) -> None:
        self.source, self.ontology, self.notes = source, ontology, notes
        live = pd.DataFrame(
            {"term": range(len(ontology.terms)), "reason": ""}, ontology.terms.index
        )
        known = pd.concat([live, ontology.retired])
        self.successors: dict[str, list[int]] = {}
        for term_id, term in zip(known.index.tolist(), known["term"].tolist(), strict=True):
            self.successors.setdefault(term_id, []).extend([term] * (term >= 0))
        self.reasons = dict(zip(known.index.tolist(), known["reason"].tolist(), strict=True))
        self.letters = pa.array(
            ontology.terms["aspect"].map(ASPECT_LETTERS).tolist(), pa.string(), from_pandas=True
        )
        self.blocks: list[pa.Table] = []
        self.genes: list[pa.Table] = []
        self.gene_ids: set[str] = set()
        self.negations: list[tuple[Rows, pa.Table]] = []
        self.unknown: set[str] = set()
        self.n_records = self.n_unknown = self.n_kept = 0

    def add(self, records: Records) -> None:
        rows, fields = records.rows, records.fields
        gene = fields["id"].dictionary_encode()
        self.gene_ids.update(gene.dictionary.to_pylist())
        self.n_records += len(gene)
        if len(self.gene_ids) > limits.GENES or self.n_records > limits.ANNOTATIONS:
            raise self.source.error(
                f"is past the limit of {limits.GENES:,} genes and {limits.ANNOTATIONS:,} "
                "annotations. Cut it down to one organism."
            )
        self.genes.append(distinct_genes(fields))

        def note(reason: str, at: np.ndarray, left_out: bool = False) -> None:
            self.notes.add(reason, rows[np.unique(records.row[at])], left_out=left_out)

        named = fields["term"].dictionary_encode()
        ids, which = named.dictionary.to_pylist(), named.indices.to_numpy()
        ids = [term if term in self.reasons else standard_id(term) for term in ids]
        reasons = np.array([self.reasons.get(term, "unknown") for term in ids])
        for reason, (wording, left_out) in FATES.items():
            note(wording, (reasons == reason)[which], left_out)
        self.unknown.update(term for term in ids if term not in self.reasons)
        self.n_unknown += int((reasons == "unknown")[which].sum())
        successors = pa.array(
            [self.successors.get(term, []) for term in ids], pa.list_(pa.int32())
        ).take(which)
        record, term = (
            pc.list_parent_indices(successors).to_numpy(),
            successors.flatten().to_numpy(),
        )

        empty = pa.repeat("", len(gene))
        text = {field: fields.get(field, empty).dictionary_encode() for field in TEXT_FIELDS}
        codes = pa.array(map(go_code, text["evidence"].dictionary.to_pylist()), pa.string())
        evidence = codes.take(text["evidence"].indices)
        text["evidence"] = evidence.dictionary_encode()
        qualifier = fields.get("qualifier", empty).dictionary_encode()
        negated = matches(qualifier.dictionary, NEGATION)[qualifier.indices.to_numpy()][record]
        no_data = mask(pc.equal(evidence, "ND"))[record] | self.ontology.roots[term]
        kind = np.select([negated, no_data], [NEGATED, NO_DATA], POSITIVE).astype(np.int8)
        note("NOT: the gene is known to lack the term", record[negated])
        note("ND or a root term: nothing is known", record[kind == NO_DATA], True)
        note(
            "unknown ECO class, kept as its own evidence code",
            mask(pc.starts_with(evidence, "ECO:")),
        )
        if "aspect" in fields:
            differs = pc.not_equal(fields["aspect"].take(record), self.letters.take(term))
            note(
                "aspect differs from the ontology's, which is used",
                record[mask(differs.fill_null(False))],
            )
        block = pa.table({"gene": gene, **text}).take(record)
        block = block.append_column("term", [term]).append_column("kind", [kind])
        self.blocks.append(block)
        self.n_kept += len(np.unique(records.row[record[kind != NO_DATA]]))
        if negated.any():
            at = records.row[record[negated]]
            self.negations.append((Rows(rows.lines[at], rows.text.take(at)), block.filter(negated)))

    def finish(self, release: str) -> Annotations:
        if not self.n_kept:
            raise self.source.error(f"has no usable annotations. {self.why_none()}")
        genes = gene_table(pa.concat_tables(self.genes))
        table = pa.concat_tables(self.blocks).unify_dictionaries().combine_chunks()
        rows = pd.DataFrame(
            {"gene": self.gene_positions(genes, table), "term": table["term"].to_numpy()}
        )
        for field in TEXT_FIELDS:
            rows[field] = _categorical(table[field].chunk(0))
        # Sorted, so that the order of the file's lines leaves no trace.
        keys = {
            name: cells.cat.codes if name in TEXT_FIELDS else cells for name, cells in rows.items()
        }
        order = pc.sort_indices(pa.table(keys), [(name, "ascending") for name in keys]).to_numpy()
        kind = table["kind"].to_numpy()[order]
        parts = [rows.take(order[kind == k]).reset_index(drop=True) for k in range(3)]
        annotations = Annotations(self.ontology, genes, *parts, release)
        for lines, block in self.negations:
            also_positive = holds(
                annotations.direct, self.gene_positions(genes, block), block["term"]
            )
            self.notes.add(
                "NOT beside a positive row, which is kept", lines[also_positive], left_out=False
            )
        return annotations

    def why_none(self) -> str:
        counts = Counter(
            {reason: n for (reason, left_out), n in self.notes.counts.items() if left_out}
        )
        causes = "; ".join(f"{reason} ({n:,})" for reason, n in counts.most_common(3))
        advice = f" Check that the ontology is the one with {some(sorted(self.unknown))}."
        return f"Rows left out: {causes}.{advice if self.unknown else ''}"

    @staticmethod
    def gene_positions(genes: pd.DataFrame, block: pa.Table) -> np.ndarray:
        named = block["gene"].chunk(0)
        return positions(genes.index, named.dictionary.to_pandas())[named.indices.to_numpy()]


def _categorical(cells: pa.DictionaryArray) -> pd.Categorical:
    order = pc.sort_indices(cells.dictionary).to_numpy()
    categories = pd.Index(cells.dictionary.take(order).to_pandas())
    return pd.Categorical.from_codes(np.argsort(order)[cells.indices.to_numpy()], categories)


def _release(preamble: str) -> str:
    dated = re.findall(r"(?im)^!+[\w -]*(?:date|generated)[\w -]*:(.*)", preamble)
    return next(filter(None, map(find_date, dated)), "")


def _release_warnings(annotations: Annotations, preamble: str, resolver: Resolver) -> list[str]:
    warnings, ontology = [], annotations.ontology
    built_on = find_date(" ".join(re.findall(r"(?im)^!+ *go-version:(.*)", preamble)))
    if over_a_year_apart(ontology.release, built_on or annotations.release):
        origin = f"were made with GO {built_on}" if built_on else f"date from {annotations.release}"
        warnings.append(
            f"The annotations {origin}, and the ontology ({ontology.release}) is over a year "
            "older. Load an ontology of about the same date."
        )
    if (share := resolver.n_unknown / resolver.n_records) > 0.01:
        warnings.append(
            f"The ontology lacks the terms of {share:.1%} of the annotations "
            f"({some(sorted(resolver.unknown))}). Load a newer or a complete ontology."
        )
    return warnings


def _evidence_warnings(annotations: Annotations) -> list[str]:
    if not annotations.evidence_codes:
        return [
            "There are no evidence codes, so leaving out IEA removes nothing: any automatic annotations stay in."
        ]
    if set(annotations.evidence_codes) == {"IEA"}:
        return [
            "Every annotation is IEA, which similarity leaves out by default. Keep IEA in its evidence filter, or nothing is left to compare."
        ]
    return []
