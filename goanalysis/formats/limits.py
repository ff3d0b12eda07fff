"""The largest input that is read. docs/formats.md states the same figures."""

UNPACKED = 4 * 2**30
PACKING = 500
"""How many times its own size a file may unpack to, once that is over `ANY_PACKING`."""
ANY_PACKING = 2**28
LINE = 16_000_000
OBO = 2**30
JSON = 2**29
JSON_VALUES = 15_000_000
WORKBOOK = 2**30
SHEET_CELLS = 30_000_000
TERMS = 250_000
ONTOLOGY_LINES = 5_000_000
GENES = 500_000
ANNOTATIONS = 25_000_000
TABLE_ROWS = 2_000_000
COLUMNS = 250_000
MATRIX_CELLS = 250_000_000
REPORTED_LINES = 100_000
