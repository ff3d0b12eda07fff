"""Records to `Annotations`: term IDs become live terms, and rows are sorted by what they say."""

import re
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from goanalysis.formats.evidence import go_code
from goanalysis.formats.genes import distinct_genes, gene_table
from goanalysis.formats.records import Records
from goanalysis.formats.rows import Notes, Rows, joined, mask, matches
from goanalysis.model.annotations import Annotations
from goanalysis.model.arrays import Ints, Mask, holds, incidence
from goanalysis.model.matching import positions
from goanalysis.model.ontology import Ontology

TEXT_FIELDS = ("evidence", "reference", "with_from", "assigned_by")
KINDS = POSITIVE, NEGATED, NO_DATA = range(3)
NEGATION = r"(?i)(^|[|, ])NOT([|, _]|$)"
ASPECT_LETTERS = {"BP": "P", "MF": "F", "CC": "C"}
EXAMPLES = 1000
FATES = {
    "unknown": ("term is not in the ontology", True),
    "obsolete": ("obsolete term without a replacement", True),
    "alt_id": ("alternative ID, mapped to its term", False),
    "replaced": ("obsolete term, mapped to its replacement", False),
}


class Resolver:
    """Takes records block by block, so that each line is still at hand when it earns a note."""

    def __init__(self, ontology: Ontology, notes: Notes) -> None:
        self.ontology, self.notes = ontology, notes
        live = pd.DataFrame(
            {"term": range(len(ontology.terms)), "reason": "live"}, ontology.terms.index
        )
        known = pd.concat([live, ontology.retired])
        self.known = known.index.drop_duplicates()
        # The last fate and the last row of successors are for IDs that the ontology lacks.
        self.fates = pd.Categorical(
            [*known["reason"][~known.index.duplicated()].tolist(), "unknown"]
        )
        known = known[known["term"] >= 0]
        shape = len(self.fates), len(live)
        self.successors = incidence(positions(self.known, known.index), known["term"], shape)
        letters = [ASPECT_LETTERS.get(aspect) for aspect in ontology.terms["aspect"].tolist()]
        self.letters = pa.array(letters, pa.string())
        self.blocks: list[pa.Table] = []
        self.genes: list[pa.Table] = []
        self.negations: list[Rows] = []
        self.gene_ids: set[str] = set()
        self.lost_ids: dict[str, set[str]] = {"unknown": set(), "obsolete": set()}
        self.n_records = self.n_kept = 0

    def add(self, records: Records) -> None:
        rows, fields = records.rows, records.fields

        def note(reason: str, chosen: Mask, *, left_out: bool = False) -> None:
            self.notes.add(reason, rows[np.unique(record[chosen])], left_out=left_out)

        empty = pa.repeat("", len(rows))
        text = {
            f: fields.get(f, empty).dictionary_encode() for f in ("id", "qualifier", *TEXT_FIELDS)
        }
        codes = pa.array(map(go_code, text["evidence"].dictionary.to_pylist()), pa.string())
        text["evidence"] = codes.dictionary_encode().take(text["evidence"].indices)
        record, term = self._terms(rows, fields["term"])
        negated = _fits(text.pop("qualifier"), NEGATION)[record]
        no_data = _fits(text["evidence"], "^ND$")[record] | self.ontology.roots[term]
        kind = np.select([negated, no_data], [NEGATED, NO_DATA], POSITIVE).astype(np.int8)
        note("NOT: the gene is known to lack the term", negated)
        note("ND or a root term, which says that nothing is known", kind == NO_DATA, left_out=True)
        note("unknown ECO class, used as its own code", _fits(text["evidence"], "^ECO:")[record])
        if "aspect" in fields:
            written, known = fields["aspect"].take(record), self.letters.take(term)
            differs = mask(pc.not_equal(written, known).fill_null(False))
            note("aspect differs from the ontology's, which is used", differs)

        taken = {field: cells.take(record) for field, cells in text.items()}
        self.blocks.append(pa.table(taken | {"term": term, "kind": kind}))
        self.negations.append(rows.repeated(record[negated]))
        self.genes.append(distinct_genes(fields))
        self.gene_ids.update(text["id"].dictionary.to_pylist())
        self.n_records += len(rows)
        self.n_kept += np.count_nonzero(np.bincount(record[kind != NO_DATA])).item()

    def _terms(self, rows: Rows, named: pa.StringArray) -> tuple[Ints, Ints]:
        """Pairs of a record and a live term. An obsolete term may have several replacements."""
        named = named.dictionary_encode()
        ids = pd.Index(named.dictionary.to_pandas())
        at = self.known.get_indexer(ids)
        if (at < 0).any():
            at[at < 0] = self.known.get_indexer(ids[at < 0].map(self._standard_id))
        for fate, examples in self.lost_ids.items():
            if len(examples) < EXAMPLES:
                examples.update(ids[self.fates[at] == fate])
        at = at[named.indices.to_numpy()]
        for fate, (reason, left_out) in FATES.items():
            self.notes.add(reason, rows[self.fates[at] == fate], left_out=left_out)
        return self.successors[at].nonzero()

    def _standard_id(self, written: str) -> str:
        """GO_0005634, go:0005634, GO:5634 and MSigDB's GOCC_NUCLEUS are all GO:0005634."""
        if found := re.fullmatch(r"(?i)GO[:_.](\d{1,7})", written):
            return f"GO:{found[1]:0>7}"
        return self._set_names.get(written, written) if "_" in written else written

    @cached_property
    def _set_names(self) -> dict[str, str]:
        terms = self.ontology.terms
        words = terms["name"].str.upper().str.replace("[^A-Z0-9]+", "_", regex=True).str.strip("_")
        return dict(zip("GO" + terms["aspect"] + "_" + words, terms.index, strict=True))

    def finish(self, release: str) -> Annotations:
        genes = gene_table(pa.concat_tables(self.genes).to_pandas())
        table = pa.concat_tables(self.blocks).unify_dictionaries().combine_chunks()
        self.blocks.clear()
        ids = table["id"].chunk(0)
        gene = positions(genes.index, ids.dictionary.to_pandas())[ids.indices.to_numpy()]
        columns = {"gene": gene, "term": table["term"].to_numpy()}
        text = {field: _categorical(table[field].chunk(0)) for field in TEXT_FIELDS}
        # Sorted, so that the order of the file's lines leaves no trace.
        keys = pa.table(columns | {field: cells.codes for field, cells in text.items()})
        ascending = [(name, "ascending") for name in keys.column_names]
        order = pc.sort_indices(keys, ascending).to_numpy()
        rows, kinds = pd.DataFrame(columns | text), table["kind"].to_numpy()
        positive, negated, no_data = (
            rows.take(order[kinds[order] == kind]).reset_index(drop=True) for kind in KINDS
        )
        annotations = Annotations(self.ontology, genes, positive, negated, no_data, release)
        denied = rows[kinds == NEGATED]
        conflicts = joined(self.negations)[
            holds(annotations.direct, denied["gene"], denied["term"])
        ]
        self.notes.add("NOT beside a positive row, which stands", conflicts, left_out=False)
        return annotations


def _fits(cells: pa.DictionaryArray, pattern: str) -> Mask:
    return matches(cells.dictionary, pattern)[cells.indices.to_numpy()]


def _categorical(cells: pa.DictionaryArray) -> pd.Categorical:
    order = pc.sort_indices(cells.dictionary).to_numpy()
    categories = pd.Index(cells.dictionary.take(order).to_pandas())
    return pd.Categorical.from_codes(np.argsort(order)[cells.indices.to_numpy()], categories)
