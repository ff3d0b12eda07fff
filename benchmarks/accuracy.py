"""The figures of docs/accuracy.md, on the pairs that nothing was fitted on. About a minute.

    python -m benchmarks.accuracy [RELEASES]

RELEASES is a folder with the files of `releases.REPORTED`. Without it only the human pair, which
is bundled, is scored.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.releases import REPORTED, Pair, bare
from goanalysis import examples
from goanalysis.prediction.suspects import rank_suspects
from goanalysis.prediction.validation import doubts
from goanalysis.prediction.validation.results import fitted
from goanalysis.prediction.validation.table import validate

MEASURES = ["precision", "confirmed_bits"]


def report(pair: Pair, folder: Path) -> pd.Series:
    """Print one pair's tables, and return the combined ranking's figures over the SVD's."""
    trial = pair.trial(folder)
    factors = fitted(trial.known, 1)
    result = validate(trial, factors, factors.rank)
    stripped = replace(trial, known=bare(trial.known))
    plain = validate(stripped, fitted(stripped.known, 1), factors.rank)
    top = result.outcomes("combined")
    tables = {
        "later release": result.at(),
        "without IEA": result.without_iea().at(),
        "from a file with no references, with/from or names": plain.at().head(2),
        f"calibration (top 1,000: mean chance {top['chance'].mean():.1%})": result.calibration(),
        "planted errors": doubts.planted_precision(trial.known),
        "withdrawn": doubts.withdrawn_precision(trial, factors, rank_suspects(factors)),
    }
    for title, table in tables.items():
        print(f"\n{pair}: {title}\n{table.round(3).to_string()}", flush=True)
    figures = result.at()[MEASURES].astype(float)
    return figures.loc["combined"] / figures.loc["svd"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", type=Path, nargs="?")
    folder = parser.parse_args().releases
    pairs = REPORTED if folder else REPORTED[:1]
    gains = pd.DataFrame({str(pair): report(pair, folder or examples.FOLDER) for pair in pairs})
    gains["geometric mean"] = gains.prod(axis=1) ** (1 / len(pairs))
    print(f"\nCombined over SVD\n{gains.T.round(2).to_string()}")


if __name__ == "__main__":
    main()
