"""The Python package on arrays in memory, against the command on their files."""

import json
import subprocess
from pathlib import Path

import measure
import numpy as np
from measure import ROOT, TORCH_PYTHON

THREADS = 2
REPEATS = 3
# Rows, features and classes: where the call's own cost shows, where the tests' does, and where reading's does.
SHAPES = (40, 8, 2), (2_000, 256, 5), (100_000, 1_024, 2)


def run(scratch: Path) -> None:
    title = f"`pairs` in Python against the command, on {THREADS} threads; the best of {REPEATS}"
    measure.table(title, "Layer", "Classes", "Held as", "Python", "The command", "Ratio")
    files = [scratch / "layer.npy", scratch / "labels.npy"]
    for rows, features, classes in SHAPES:
        np.save(files[0], np.random.default_rng(0).standard_normal((rows, features), np.float32))
        np.save(files[1], np.arange(rows) % classes)
        command = min(measure.command("pairs", files, THREADS).seconds for _ in range(REPEATS))
        words = map(str, [TORCH_PYTHON, ROOT / "bench/python_calls.py", *files, THREADS, REPEATS])
        for name, seconds in map(json.loads, subprocess.check_output(list(words)).splitlines()):
            times = f"{seconds:.3f} s", f"{command:.3f} s", f"{seconds / command:.2f}"
            measure.row(f"{rows:,} × {features:,}", str(classes), name, *times)
