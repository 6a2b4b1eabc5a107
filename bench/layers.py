"""Made-up layers whose spectra decay as real ones do."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

RANK = 256
BLOCK_VALUES = 20_000_000


def labels(rows: int) -> NDArray[np.int64]:
    return np.arange(rows) % 2


def blocks(rows: int, features: int) -> Iterator[NDArray[np.float32]]:
    """The variance of the i-th axis is 1/i, over a floor of noise."""
    rng = np.random.default_rng(0)
    axes = (rng.standard_normal((RANK, features)) / np.sqrt(np.arange(1, RANK + 1))[:, None]).astype(np.float32)
    step = BLOCK_VALUES // features
    for start in range(0, rows, step):
        count = min(step, rows - start)
        noise = rng.random((count, features), np.float32)
        yield rng.standard_normal((count, RANK), np.float32) @ axes + noise
