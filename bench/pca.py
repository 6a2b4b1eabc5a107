"""The converged layer projection against scikit-learn's default, unconverged PCA."""

import os
import time
from pathlib import Path

import layers
import measure
import numpy as np
from sklearn.decomposition import PCA

THREADS = os.cpu_count() or 1
REPEATS = 3
PAGE_WORDS = {"pair": "for each pair", "layer": "one for the layer"}


def sklearn_seconds(path: Path) -> float:
    rows = np.load(path)
    start = time.perf_counter()
    PCA(5).fit(rows)
    return time.perf_counter() - start


def run(scratch: Path) -> None:
    """Our time is what `--projection layer` adds to a run on two points a class, so it includes reading the rows."""
    measure.table(f"Five principal axes, on {THREADS} threads", "Layer", "scikit-learn", "Command", "Chromium")
    drop = [scratch / "layer.npy", scratch / "labels.npy"]

    def native(projection: str) -> float:
        flags = "--points", "2", "--projection", projection
        return min(measure.command("pairs", drop, THREADS, *flags).seconds for _ in range(REPEATS))

    def browser(projection: str) -> float:
        costs = measure.page([drop] * REPEATS, THREADS, {"Points per class": "2", "Projection": PAGE_WORDS[projection]})
        return min(cost.seconds for cost in costs)

    for rows, features in ((10_000, 4_096), (2_000, 100_000)):
        np.save(drop[0], np.concatenate(list(layers.blocks(rows, features))))
        np.save(drop[1], layers.labels(rows))
        baseline = min(sklearn_seconds(drop[0]) for _ in range(REPEATS))
        ours = [side("layer") - side("pair") for side in (native, browser)]
        cells = [f"{seconds:.2f} s ({seconds / baseline:.2f} times)" for seconds in ours]
        measure.row(f"{rows:,} × {features:,}", f"{baseline:.2f} s", *cells)
