"""The decomposition beside scipy's svds, each command as a process, and growth. Five minutes.

python -m benchmarks.prediction [--ontology F --annotations F]

It runs on both examples, or on the given files.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.timing import Run, run, show, timed

FOLDER = Path(__file__).parents[1] / "goanalysis" / "examples"
ONTOLOGY = FOLDER / "go_2019-01.obo.gz"
HUMAN, YEAST = FOLDER / "human_2019-01.gaf.gz", FOLDER / "yeast_2017-01.gaf.gz"


def in_process(name: str, *arguments: object) -> str:
    """What a function of this module prints. The parent stays small, so peaks are the child's."""
    code = f"import sys, benchmarks.prediction as p; p.{name}(*map(p.Path, sys.argv[1:]))"
    return run([sys.executable, "-c", code, *arguments]).output


def decompositions(ontology: Path, annotations: Path) -> None:
    """Print our seconds, those of svds in float32, and our worst score's error against float64."""
    import numpy as np
    from scipy.sparse.linalg import svds

    from benchmarks.inputs import peer_matrix
    from goanalysis.formats.load import load
    from goanalysis.prediction.matrix import annotation_matrix
    from goanalysis.prediction.svd import decompose

    model = load({"ontology": ontology, "annotations": annotations}).annotations
    plain, genes, terms = peer_matrix(model)
    ours, theirs = [], []
    for _ in range(3):
        seconds, factors = timed(lambda: decompose(annotation_matrix(model), 500))
        ours.append(seconds)
        theirs.append(timed(lambda: svds(plain.astype(np.float32), 500, rng=0))[0])
    left, values, right = svds(plain.astype(np.float64), 500, rng=0)
    own = factors.of_terms(terms, 500).T
    blocks = np.array_split(np.arange(len(genes)), len(genes) // 500)
    error = max(
        np.abs(factors.of_genes(genes[at], 500) @ own - left[at] * values @ right).max()
        for at in blocks
    )
    print(median(ours), median(theirs), error)


def write_copies(folder: Path) -> None:
    from benchmarks.inputs import copies

    for count in (1, 10):
        copies(HUMAN, count, folder / f"{count}.gaf")


def command(home: Path, *arguments: object) -> Run:
    return run([sys.executable, "-m", "goanalysis", *arguments], {"GOANALYSIS_HOME": str(home)})


def time_data_set(ontology: Path, annotations: Path, folder: Path) -> None:
    name, data = annotations.name.split(".")[0], ["--ontology", ontology]
    data += ["--annotations", annotations]
    ours, peer, error = map(float, in_process("decompositions", ontology, annotations).split())
    figures = (
        f"{ours:.2f} s, svds {peer:.1f} s ({peer / ours:.1f}x); worst score off by {error:.0e}"
    )
    show(f"{name}: decomposition at k = 500", figures)
    lines = [
        "inspect",
        "predict",
        "predict --list suspect",
        "predict --method combined",
        "validate",
    ]
    for line in lines:
        home = folder / name / line
        first, again = (command(home, *line.split(), *data) for _ in range(2))
        figures = f"{first.seconds:.1f} s ({first.seconds / peer:.2f} of svds)"
        show(f"{name}: {line}", f"{figures}, {first.megabytes:.0f} MB; again {again.seconds:.1f} s")


def time_growth(folder: Path) -> None:
    in_process("write_copies", folder)
    one, ten = (
        command(folder / "growth", "predict", "--ontology", ONTOLOGY, "--annotations", gaf)
        for gaf in (folder / "1.gaf", folder / "10.gaf")
    )
    show(
        "Ten times the human annotations: predict",
        f"{ten.seconds:.0f} s ({ten.seconds / one.seconds:.1f} times one copy), "
        f"{ten.megabytes:.0f} MB ({ten.megabytes / one.megabytes:.1f} times)",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ontology", type=Path, default=ONTOLOGY)
    parser.add_argument("--annotations", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for annotations in [arguments.annotations] if arguments.annotations else [YEAST, HUMAN]:
            time_data_set(arguments.ontology, annotations, Path(name))
        if not arguments.annotations:
            time_growth(Path(name))


if __name__ == "__main__":
    main()
