"""Reading the human example beside go3, and reopening it. About a minute.

    python -m benchmarks.reading [--large]

--large adds a 60,000 by 2,000 matrix and the human GAF ten times over: 3 minutes, 2 GB of disk.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.timing import run, show

EXAMPLES = Path(__file__).parents[1] / "goanalysis" / "examples"
REPEATS = 3

# Each prints the seconds that the ontology took, and then the GAF with information content.
OURS = """
from goanalysis.formats.annotations import read_annotations
from goanalysis.formats.ontology import read_ontology
from goanalysis.formats.source import Source
from goanalysis.similarity.information import information_content
began = clock()
ontology, _ = read_ontology(Source.of(sys.argv[1]))
between = clock()
information_content(read_annotations(Source.of(sys.argv[2]), ontology)[0])
print([between - began, clock() - between])
"""
GO3 = """
import go3
began = clock()
go3.load_go_terms(sys.argv[1])
between = clock()
go3.build_term_counter(go3.load_gaf(sys.argv[2]))
print([between - began, clock() - between])
"""
LOAD = """
from pathlib import Path
from goanalysis.formats.load import load
began = clock()
load(dict(zip(("ontology", "annotations", "expression"), sys.argv[2:])), cache=Path(sys.argv[1]))
print([clock() - began])
"""


def measure(script: str, *arguments: Path, repeats: int = REPEATS) -> list[float]:
    """Medians, over fresh processes, of the printed times, the whole time and the peak memory."""
    script = f"import sys\nfrom time import perf_counter as clock\n{script}"
    runs = [run([sys.executable, "-c", script, *arguments]) for _ in range(repeats)]
    rows = [[*json.loads(one.output.splitlines()[-1]), one.seconds, one.megabytes] for one in runs]
    return [median(column) for column in zip(*rows, strict=True)]


def unpacked(name: str, folder: Path) -> Path:
    with gzip.open(EXAMPLES / f"{name}.gz") as packed, (folder / name).open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return folder / name


def against_go3(ontology: Path, gaf: Path) -> None:
    steps = ("Ontology, s", "GAF and information content, s", "Whole process, s", "Peak memory, MB")
    ours, theirs = measure(OURS, ontology, gaf), measure(GO3, ontology, gaf)
    for step, own, other in zip(steps, ours, theirs, strict=True):
        show(step, f"{own:.2f}, go3 {other:.2f} ({other / own:.1f}x)")


def reopening(what: str, cache: Path, *files: Path) -> None:
    first, _, megabytes = measure(LOAD, cache, *files, repeats=1)
    again, _, _ = measure(LOAD, cache, *files)
    show(what, f"{first:.2f} s in {megabytes:.0f} MB, again {again:.2f} s ({first / again:.1f}x)")


def write_large(gaf: Path, folder: Path) -> tuple[Path, Path]:
    """The GAF under ten sets of gene IDs, and a matrix over its symbols."""
    symbols = set()
    with (folder / "large.gaf").open("w") as large:
        for copy in range(10):
            with gaf.open() as lines:
                for cells in (line.split("\t") for line in lines if not line.startswith("!")):
                    symbols.add(cells[2])
                    large.write("\t".join([cells[0], f"{cells[1]}.{copy}", *cells[2:]]))
    names = [*sorted(symbols), *(f"unknown{at}" for at in range(60_000 - len(symbols)))]
    values = [f"{(at * 7919) % 15_013 / 1000:g}" for at in range(62_000)]
    with (folder / "large.tsv").open("w") as large:
        print("gene", *(f"s{at}" for at in range(2000)), sep="\t", file=large)
        for at, name in enumerate(names):
            print(name, "\t".join(values[at : at + 2000]), sep="\t", file=large)
    return folder / "large.gaf", folder / "large.tsv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ontology, gaf = unpacked("go_2019-01.obo", folder), unpacked("human_2019-01.gaf", folder)
        against_go3(ontology, gaf)
        reopening("Human example", folder / "human", ontology, gaf)
        yeast = EXAMPLES / "yeast_2017-01.gaf.gz", EXAMPLES / "eisen_6221x80.tsv.gz"
        reopening("Yeast example", folder / "yeast", ontology, *yeast)
        if arguments.large:
            large_gaf, matrix = write_large(gaf, folder)
            reopening("Human GAF, ten times over", folder / "human", ontology, large_gaf)
            reopening("60,000 by 2,000 matrix", folder / "human", ontology, gaf, matrix)


if __name__ == "__main__":
    main()
