import numpy as np

from bot.judge.ranking.ridge import fit


def test_strips_give_what_numpy_gives():
    random = np.random.default_rng(1)
    points, targets = random.normal(size=(50, 8)), random.normal(size=(50, 3)).astype(np.float32)
    kernel = (points @ points.T / 8).astype(np.float32)
    strips = (kernel[start : start + 16, : start + 16].copy() for start in range(0, 50, 16))
    assert np.allclose(fit(strips, targets, 0.2), np.linalg.solve(kernel + 0.2 * np.eye(50), targets), atol=1e-3)
