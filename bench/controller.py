"""The controller's measurement of seven layers, against the oracle's on Ripser, each on one core."""

import runpy
import time
from pathlib import Path

import measure
import numpy as np

SAMPLE = measure.ROOT / "www/samples/mlp_six_layers.npz"
CHECKPOINTS = 40
REPEATS = 5


def oracle_seconds() -> float:
    """Without starting Python, importing or reading. SciPy's distances and Ripser use one core."""
    mean_betti = runpy.run_path(str(measure.ROOT / "tests/reference/betti_oracle.py"))["mean_betti"]
    layers = [layer for name, layer in np.load(SAMPLE).items() if name != "labels"]
    start = time.perf_counter()
    for layer in layers:
        mean_betti(layer)
    return time.perf_counter() - start


def run(scratch: Path) -> None:
    """Our time is that of a run on many copies of the sample, for each copy. It includes starting and reading."""
    copies = [scratch / f"epoch_{epoch}.npz" for epoch in range(CHECKPOINTS)]
    for copy in copies:
        np.savez(copy, **np.load(SAMPLE))
    baseline = min(oracle_seconds() for _ in range(REPEATS))
    native = [measure.command("controller", copies, 1, "--resamples", "0") for _ in range(REPEATS)]
    browser = measure.page([copies] * REPEATS, 1, {"Resamples": "0"}, view="Controller")
    ours = [min(cost.seconds for cost in costs) / CHECKPOINTS for costs in (native, browser)]
    measure.table("Betti numbers of seven layers of 512 points, on one core", "Oracle", "Command", "Chromium")
    cells = [f"{1000 * seconds:.1f} ms ({baseline / seconds:.1f} times as fast)" for seconds in ours]
    measure.row(f"{1000 * baseline:.0f} ms", *cells)
