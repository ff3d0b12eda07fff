"""Similarity against expression correlation over all pairs of genes (Wang and others, 2004)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from goanalysis.model.arrays import Floats, Ints, Mask, Progress, silent
from goanalysis.model.dataset import Dataset
from goanalysis.model.errors import InputError
from goanalysis.model.settings import Similarity, as_tuple
from goanalysis.similarity.coexpression import Coexpression, coexpression
from goanalysis.similarity.measures import MEASURES, PAPER_MEASURES
from goanalysis.similarity.semantics import Method, Semantics, semantics
from goanalysis.similarity.tally import ROUNDING, Tally, tally

STEPS = 60
BIN_COUNTS = (2, 3, 4, 5, 6, 10, 12, 15, 20, 30)
"""These divide STEPS, so one pass over the pairs serves them all."""
MAX_BINS = 200


@dataclass(frozen=True)
class Headline:
    """The pairs with |r| > 0.9, and the share of them whose Jiang distance is below 5."""

    aspect: str
    pairs: int
    share_close: float | None


@dataclass(frozen=True, eq=False)
class Sample:
    pairs: pd.DataFrame
    """gene_a, gene_b, r, samples (shared) and score, the most strongly correlated first."""
    complete: bool
    """Whether these are all such pairs, and not a random sample of them."""


@dataclass(frozen=True, eq=False)
class Correlation:
    semantics: Semantics
    settings: Similarity
    methods: tuple[Method, ...]
    tallies: tuple[Tally, ...]
    """The passes that hold the sums of `methods`, and perhaps of others."""

    @property
    def notice(self) -> str:
        return self.semantics.notice

    @property
    def label(self) -> str:
        """What is binned, for an axis."""
        name = f"{self.settings.correlation.capitalize()} r"
        return name if self.settings.signed else f"|{name}|"

    @cached_property
    def table(self) -> pd.DataFrame:
        """aspect, measure, bin_low, bin_high, pairs, mean, ci_low, ci_high, se and shuffled.

        `shuffled` is the mean over all pairs, which is what a bin can expect when the
        expression profiles are dealt to the genes at random.
        """
        n, parts = self.settings.bins, []
        edges = np.linspace(-1 if self.settings.signed else 0, 1, n + 1).round(12)
        for method in self.methods:
            sums = self._tally(method).sums[method]
            means = sums.means(self._groups, n, interval=self.settings.interval)
            panel = {"aspect": method.aspect, "measure": method.measure}
            bins = pd.DataFrame(panel | {"bin_low": edges[:-1], "bin_high": edges[1:]})
            parts.append(bins.join(means).assign(shuffled=sums.trend(self._centres)[0]))
        return pd.concat(parts, ignore_index=True)

    @property
    def headline(self) -> Headline:
        method = headline_method(self.semantics, self.settings)
        pairs, close = self._tally(method).strong[method]
        return Headline(method.aspect, pairs, close / pairs if pairs else None)

    @property
    def rising(self) -> Mask:
        """For each curve with pairs, whether its top bin beats chance by its whole interval."""
        top = self._top
        distance = [MEASURES[name].distance for name in top.index.get_level_values("measure")]
        below, above = top["ci_high"] < top["shuffled"], top["ci_low"] > top["shuffled"]
        return np.where(distance, below, above)

    @cached_property
    def tracking(self) -> pd.DataFrame:
        """How well each method follows correlation. Higher is better, for distances too.

        `agreement` is its Pearson correlation with |r| (or r) over all pairs. `lift` is the
        lead of the highest bin that has pairs over the shuffled level, in standard deviations.
        """
        top, rows = self._top["mean"], []
        for method in self.methods:
            mean, sd, agreement = self._tally(method).sums[method].trend(self._centres)
            lift = (top.get((method.aspect, method.measure), np.nan) - mean) / sd
            sign = -1 if MEASURES[method.measure].distance else 1
            rows.append((method.aspect, method.measure, sign * agreement, sign * lift))
        return pd.DataFrame(rows, columns=["aspect", "measure", "agreement", "lift"])

    def pairs_in(self, method: Method, bin_: int) -> Sample:
        """The pairs of one bin, counted from 0. A sample of them is uniform."""
        held, inside = self._tally(method), self._groups == bin_
        rate = held.rates[inside].min()
        kept = inside[held.pairs["fine"]] & (held.pairs["lot"].to_numpy() < rate)
        return self._sample(method, kept, complete=rate == 1)

    def random_scores(self, method: Method) -> Floats:
        """Of a uniform sample of all pairs."""
        held = self._tally(method)
        scores = held.scores[method][held.pairs["lot"].to_numpy() < held.rates.min()]
        return scores[~np.isnan(scores)]

    def unexplained(self, method: Method, *, above: float) -> Sample:
        """The pairs correlated `above` a limit, yet less alike than the average pair."""
        held = self._tally(method)
        mean, scores = held.sums[method].trend(self._centres)[0], held.scores[method]
        unlike = scores > mean if MEASURES[method.measure].distance else scores < mean
        r = held.pairs["r"].to_numpy()
        correlated = (r if self.settings.signed else np.abs(r)) > above + ROUNDING
        reached = self._centres + 0.5 / held.steps > above + ROUNDING
        return self._sample(method, unlike & correlated, complete=all(held.rates[reached] == 1))

    def _sample(self, method: Method, kept: Mask, *, complete: bool) -> Sample:
        held = self._tally(method)
        kept = kept & ~np.isnan(held.scores[method])
        pairs = held.pairs.loc[kept, ["gene_a", "gene_b", "r"]]
        pairs["samples"] = held.coexpression.shared_samples(pairs["gene_a"], pairs["gene_b"])
        pairs["score"] = held.scores[method][kept]
        return Sample(
            pairs.sort_values("r", key=np.abs, ascending=False, ignore_index=True), bool(complete)
        )

    def _tally(self, method: Method) -> Tally:
        return next(held for held in self.tallies if method in held.sums)

    @cached_property
    def _top(self) -> pd.DataFrame:
        """Each method's highest bin that has pairs."""
        filled, method = self.table[self.table["pairs"] > 0], ["aspect", "measure"]
        return filled.drop_duplicates(method, keep="last").set_index(method)

    @cached_property
    def _centres(self) -> Floats:
        steps = self.tallies[0].steps
        centres = (np.arange(steps) + 0.5) / steps
        return np.concatenate([centres, -centres if self.settings.signed else centres])

    @cached_property
    def _groups(self) -> Ints:
        shares = (self._centres + 1) / 2 if self.settings.signed else self._centres
        return (shares * self.settings.bins).astype(int)


def correlate(
    dataset: Dataset,
    settings: Similarity | None = None,
    *,
    aspects: Sequence[str] | None = None,
    measures: Sequence[str] | None = None,
    progress: Progress = silent,
) -> Correlation:
    """By default each aspect on its own, by the measures of `settings`."""
    settings = settings or Similarity()
    meaning = semantics(dataset.annotations, exclude_evidence=settings.exclude_evidence)
    aspects = as_tuple(aspects or dataset.ontology.aspects)
    measures = as_tuple(measures or settings.measures or PAPER_MEASURES)
    methods = tuple(
        dict.fromkeys(Method(a, m, settings.combine) for a in aspects for m in measures)
    )
    needed = list(dict.fromkeys([*methods, headline_method(meaning, settings)]))
    steps, profiles = steps_for(settings.bins), coexpression_of(dataset, settings)
    held = tally(meaning, profiles, needed, steps=steps, progress=progress)
    return Correlation(meaning, settings, methods, (held,))


def coexpression_of(dataset: Dataset, settings: Similarity) -> Coexpression:
    if dataset.expression is None:
        raise InputError("This needs an expression matrix, and none is loaded.")
    profiles = dataset.expression.profiles(settings.missing)
    return coexpression(profiles, correlation=settings.correlation)


def headline_method(meaning: Semantics, settings: Similarity) -> Method:
    return Method(meaning.annotations.ontology.aspects[0], "jiang", settings.combine)


def steps_for(bins: int) -> int:
    if not 1 <= bins <= MAX_BINS:
        raise InputError(f"The number of bins must be between 1 and {MAX_BINS}.")
    return bins * max(1, STEPS // bins)
