"""Opening files, and reopening them from the cache."""

import numpy as np
import pytest

from goanalysis.formats import load as loading
from goanalysis.formats.cache import Cache
from goanalysis.model.errors import InputError
from goanalysis.model.report import report_table
from tests.builders import MINI
from tests.formats.reading import CASES, HUMAN, pairs, profiles, read, zipped

FILES = {
    "annotations": CASES / "18-excel-dates" / "annotations.gaf",
    "expression": CASES / "18-excel-dates" / "expression.tsv",
}


def outcome(data):
    return pairs(data), profiles(data), report_table(data.reports).to_csv()


def test_files_seen_before_are_not_parsed_again(tmp_path, monkeypatch):
    first = read(**FILES, cache=tmp_path)
    for reader in ("read_ontology", "read_annotations", "read_matrix"):
        monkeypatch.setattr(loading, reader, None)
    assert outcome(read(**FILES, cache=tmp_path)) == outcome(first)


def test_cached_annotations_are_not_used_with_another_ontology_or_taxon(tmp_path):
    read(cache=tmp_path)
    shifted = MINI.read_text() + "[Term]\nid: GO:0000001\nis_a: GO:0008150\n"
    assert pairs(read(ontology=shifted, cache=tmp_path)) == pairs(read())
    with pytest.raises(InputError, match="no rows for taxon 10090"):
        read(taxon="10090", cache=tmp_path)


def test_a_damaged_cache_only_costs_time(tmp_path):
    first = read(**FILES, cache=tmp_path)
    for path in tmp_path.glob("*.cached"):
        path.write_bytes(path.read_bytes().replace(b"TP53", b"XXXX").replace(b"GO:", b"XX:"))
    assert outcome(read(**FILES, cache=tmp_path)) == outcome(first)


def test_the_store_stays_within_its_size(tmp_path):
    cache = Cache(tmp_path, max_bytes=20_000)
    for key in range(5):
        cache.put(key, {"values": np.zeros(1000)})
    assert sum(cache.get(key) is not None for key in range(5)) == 2


def test_an_archive_must_hold_one_file():
    assert pairs(read(zipped(HUMAN, ["a.gaf", "__MACOSX/._a.gaf"]))) == pairs(read())
    with pytest.raises(InputError, match=r"2 files \(a.gaf, b.gaf\)"):
        read(zipped(HUMAN, ["a.gaf", "b.gaf"]))


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="absent.gaf cannot be opened"):
        read(tmp_path / "absent.gaf")
