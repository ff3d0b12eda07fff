"""A ranking that draws on everything in the files, with a chance and a reason for each row."""

from goanalysis.prediction.combined.ranking import combined_ranking

__all__ = ["combined_ranking"]
