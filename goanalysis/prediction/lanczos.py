"""Leading eigenvectors of a large positive semi-definite operator, by block Lanczos.

The basis is float32, so that its products run at full BLAS speed, and is reorthogonalised in
full at every step. The small projected problem is float64.
"""

from collections.abc import Callable

import numpy as np

from goanalysis.model.arrays import Floats, Progress, silent

BLOCK = 16
TOLERANCE = 1e-4
"""Greatest residual of an eigenvector, relative to its eigenvalue."""
NOISE = 1e-7
"""What float32 cannot tell from zero, relative to the greatest eigenvalue."""


def leading_eigenvectors(
    apply: Callable[[Floats], Floats],
    size: int,
    count: int,
    *,
    block: int = BLOCK,
    progress: Progress = silent,
) -> tuple[Floats, Floats]:
    """The `count` greatest eigenvalues, falling, and their vectors as (size, count).

    `apply` multiplies the operator with a (size, n) array.
    """
    check_at = int(1.7 * count) + 20 * block  # enough for the spectra of GO annotations
    if size <= check_at + 20 * block:
        return _dense(apply, size, count)
    rng = np.random.default_rng(0)
    basis = np.empty((check_at + 2 * block, size), np.float32)
    projected = np.zeros((len(basis),) * 2)
    basis[:block] = np.linalg.qr(rng.standard_normal((size, block)))[0].T
    for start in range(0, size - 2 * block, block):
        end = start + block
        if end + block > len(basis):
            extra = len(basis) // 3 + block
            basis = np.pad(basis, ((0, extra), (0, 0)))
            projected = np.pad(projected, (0, extra))
        image = np.ascontiguousarray(apply(basis[start:end].T).T)
        scale = float(np.abs(projected.diagonal()).max()) or float(np.linalg.norm(image))
        fresh, weights = _next_block(image, basis[:end], NOISE * scale, rng)
        basis[end : end + block] = fresh
        projected[start:end, :end] = weights
        progress(min(0.95, end / check_at))
        if end < check_at:
            continue
        values, vectors = np.linalg.eigh(projected[:end, :end], "L")
        values, vectors = values[: -count - 1 : -1], vectors[:, : -count - 1 : -1]
        residuals = np.linalg.norm(fresh @ image.T @ vectors[start:end], axis=0)
        if np.any(residuals > TOLERANCE * values + NOISE * values[0] / 100):
            check_at = end + max(count // 3, end // 8)
        elif _may_hide_copies(values, block):
            return leading_eigenvectors(apply, size, count, block=4 * block, progress=progress)
        else:
            return values, basis[:end].T @ vectors.astype(np.float32)
    return _dense(apply, size, count)


def _next_block(
    image: Floats, basis: Floats, noise: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Orthonormal rows for what `image` adds to `basis`, and its weights on that basis."""
    weights = np.zeros((len(image), len(basis)))
    # In exact arithmetic only the last two blocks overlap with the image. Taking them out first
    # leaves so little for the full pass that one is enough.
    for part in (slice(-2 * len(image), None), slice(None)):
        overlap = (basis[part] @ image.T).T
        image -= overlap @ basis[part]
        weights[:, part] += overlap
    fresh, lengths = _orthonormal(image)
    if lengths[0] < max(noise, 1e-2 * lengths[-1]):
        # Stretching a short direction stretches its rounding errors. A vanished one means that
        # the operator's range is used up there, and any new direction will do.
        spent = lengths < noise
        fresh[spent] = rng.standard_normal((spent.sum(), fresh.shape[1]))
        for _ in range(2):
            fresh, _ = _orthonormal(fresh - (basis @ fresh.T).T @ basis)
    return fresh, weights


def _orthonormal(rows: Floats) -> tuple[Floats, Floats]:
    """Orthonormal rows with the same span, and the singular values, rising."""
    wide = rows.astype(np.float64)
    squares, directions = np.linalg.eigh(wide @ wide.T)
    lengths = np.sqrt(np.maximum(squares, 1e-30))
    return ((directions / lengths).T @ wide).astype(np.float32), lengths


def _may_hide_copies(values: Floats, block: int) -> bool:
    """Whether a value above the last fills a block: a block cannot find more copies than that."""
    high, low = values[: 1 - block], values[block - 1 :]
    above_last = low > values[-1] * (1 + TOLERANCE) + NOISE * values[0]
    return bool(np.any((high - low < TOLERANCE * high) & above_last))


def _dense(apply: Callable[[Floats], Floats], size: int, count: int) -> tuple[Floats, Floats]:
    columns = [apply(np.eye(size, min(256, size - at), -at)) for at in range(0, size, 256)]
    values, vectors = np.linalg.eigh(np.hstack(columns))
    return values[: -count - 1 : -1], vectors[:, : -count - 1 : -1].astype(np.float32)
