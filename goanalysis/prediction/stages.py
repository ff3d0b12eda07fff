"""Progress through work that has several stages."""

from goanalysis.model.arrays import Progress


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that takes the whole work from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
