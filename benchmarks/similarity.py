"""Gene similarity beside go3 on two threads, and binning against expression. About ten minutes.

    python -m benchmarks.similarity [--genes N] [--large]

Nearly all of that time, and 6 GB, are go3's: fewer --genes make it quick.
--large adds a matrix of 2,000 samples, whole and with gaps, in a few minutes more.
Each figure is from a fresh process. Times start once the files are read; memory is the process's.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.reading import unpacked
from benchmarks.timing import run, show

TWO_THREADS = {"OPENBLAS_NUM_THREADS": "2", "RAYON_NUM_THREADS": "2"}
MILLION_PAIRS = 1415

OURS = """
from dataclasses import replace
import numpy as np
import pandas as pd
from goanalysis.examples import EXAMPLES
from goanalysis.formats.load import load
from goanalysis.model.expression import Expression
from goanalysis.model.matching import match_names
from goanalysis.model.settings import Similarity
from goanalysis.similarity.combine import COMBINATIONS
from goanalysis.similarity.correlate import correlate
from goanalysis.similarity.measures import MEASURES
from goanalysis.similarity.semantics import Method, semantics
data = load(FILES or EXAMPLES["yeast"])
meaning = semantics(data.annotations, exclude_evidence=())
meaning.information
"""
CHOOSE = """
symbols = data.annotations.genes["symbol"].drop_duplicates(keep=False)
annotated = data.annotations.genes["symbol"][meaning.annotated("BP")]
chosen = symbols[symbols.isin(annotated)].sample(frac=1, random_state=0)
report(list(chosen[match_names(data.annotations.genes, chosen) >= 0][:N]))
"""
SQUARE = """
genes = match_names(data.annotations.genes, GENES)
began = clock()
meaning.square(genes, Method("BP", MEASURE, COMBINE))
report(clock() - began)
"""
EVERY_METHOD = """
genes, times = match_names(data.annotations.genes, GENES), {}
for measure in MEASURES:
    for how in COMBINATIONS:
        began = clock()
        meaning.square(genes, Method("BP", measure, how))
        times[f"{measure} {how}"] = clock() - began
report(times)
"""
BINNING = """
if FILES:
    random, n = np.random.default_rng(0), len(data.annotations.genes)
    values = random.standard_normal((n, SAMPLES), np.float32)
    values[random.random(values.shape, np.float32) < GAPS] = np.nan
    rows, samples = pd.DataFrame({"gene": range(n)}), tuple(map(str, range(SAMPLES)))
    data = replace(data, expression=Expression(values, rows, samples))
began = clock()
options = Similarity(exclude_evidence=()) if FILES else Similarity()
table = correlate(data, options, aspects=["BP"] if FILES else None).table
report([clock() - began, int(table.query("aspect == 'BP' and measure == 'lin'")["pairs"].sum())])
"""
GO3 = """
import go3
go3.set_num_threads(2)
go3.load_go_terms(FILES["ontology"])
counter = go3.build_term_counter(go3.load_gaf(FILES["annotations"]))
began = clock()
go3.gene_distance_matrix(GENES, "BP", MEASURE, COMBINE, counter)
report(clock() - began)
"""


def measure(script: str, **constants: object) -> tuple:
    """What the script reports, and its peak memory."""
    start = [
        "import json",
        "from time import perf_counter as clock",
        "def report(value): print(json.dumps(value))",
        *(f"{name} = {value!r}" for name, value in constants.items()),
    ]
    done = run([sys.executable, "-c", "\n".join([*start, script])], TWO_THREADS)
    return json.loads(done.output.splitlines()[-1]), done.megabytes


def against_go3(files: dict[str, str], genes: list[str]) -> None:
    for name in ("resnik", "lin"):
        for how in ("avg", "bma"):
            task = {"FILES": files, "GENES": genes, "MEASURE": name, "COMBINE": how}
            (own, own_mb), (other, other_mb) = measure(OURS + SQUARE, **task), measure(GO3, **task)
            show(
                f"All pairs of {len(genes):,} human genes, BP, {name} {how}",
                f"{own:.2f} s, go3 {other:.1f} s ({other / own:.0f}x); "
                f"{own_mb:.0f} MB, go3 {other_mb:.0f} MB ({other_mb / own_mb:.1f}x)",
            )
    times, _ = measure(OURS + EVERY_METHOD, FILES=files, GENES=genes)
    slowest = max(times, key=times.get)
    ratio = times[slowest] / times["resnik avg"]
    show(f"Slowest of {len(times)} methods: {slowest}", f"{ratio:.1f} times resnik avg")


def binning(what: str, files: dict[str, str] | None, samples: int = 0, gaps: float = 0) -> float:
    task = {"FILES": files, "SAMPLES": samples, "GAPS": gaps}
    (seconds, pairs), megabytes = measure(OURS + BINNING, **task)
    show(f"Binning {what}", f"{pairs:,} BP pairs in {seconds:.1f} s and {megabytes:.0f} MB")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genes", type=int, default=2460)
    parser.add_argument("--large", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        obo, gaf = (unpacked(file, Path(name)) for file in ("go_2019-01.obo", "human_2019-01.gaf"))
        files = {"ontology": str(obo), "annotations": str(gaf)}
        genes, _ = measure(OURS + CHOOSE, FILES=files, N=arguments.genes)
        against_go3(files, genes)
        binning("the yeast example, nine panels", None)
        own = binning("human, three measures, 100 samples", files, 100)
        few = genes[:MILLION_PAIRS]
        other, _ = measure(GO3, FILES=files, GENES=few, MEASURE="resnik", COMBINE="avg")
        show(
            f"go3, resnik avg, {len(few) * (len(few) - 1) // 2:,} pairs",
            f"{other:.1f} s ({other / own:.1f} times that binning)",
        )
        if arguments.large:
            binning("human, 2,000 samples", files, 2000)
            binning("human, 2,000 samples, 2% missing", files, 2000, 0.02)


if __name__ == "__main__":
    main()
