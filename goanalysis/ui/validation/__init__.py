"""The parts of the Validate page. Tune shows one of them too."""

from goanalysis.ui.validation.ranks import precision_against_rank

__all__ = ["precision_against_rank"]
