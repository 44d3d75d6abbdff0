"""Kernel ridge regression in little memory.

`numpy.linalg.solve` would hold the whole kernel twice in double precision, 400 MB for our texts. This is a Cholesky
factorization that holds half of it once in single precision.
"""

from collections.abc import Iterable

import numpy as np

from bot.judge.model import Floats


def fit(strips: Iterable[Floats], targets: Floats, ridge: float) -> Floats:
    """Solves `(kernel + ridge) x = targets`. Each strip is the kernel's next rows, as far as the diagonal."""
    solution = targets.copy()
    done: list[tuple[slice, Floats, Floats]] = []
    for strip in strips:
        own = slice(strip.shape[1] - len(strip), strip.shape[1])
        for rows, left, inverse in done:
            strip[:, rows] = (strip[:, rows] - strip[:, : rows.start] @ left.T) @ inverse.T
        left = strip[:, : own.start]
        corner = strip[:, own] - left @ left.T + ridge * np.eye(len(strip))
        inverse = np.linalg.inv(np.linalg.cholesky(corner)).astype(np.float32)
        solution[own] = inverse @ (solution[own] - left @ solution[: own.start])
        done.append((own, left, inverse))
    for rows, left, inverse in reversed(done):
        solution[rows] = inverse.T @ solution[rows]
        solution[: rows.start] -= left.T @ solution[rows]
    return solution
