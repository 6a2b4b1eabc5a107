"""Writes made-up networks' layers, each with what betti_oracle.py finds. Usage: make_layers.py FOLDER SEED"""

import subprocess
import sys
from pathlib import Path

import numpy as np

ORACLE = Path(__file__).with_name("betti_oracle.py")


def inputs(rng):
    def plane(count):
        angles = rng.uniform(0, 2 * np.pi, count)
        return np.c_[np.cos(angles), np.sin(angles)]

    yield "noise", rng.normal(size=(512, 6))
    yield "few", rng.normal(size=(16, 3))
    yield "blobs", rng.normal(size=(301, 12)) + 6 * rng.normal(size=(7, 12))[rng.integers(7, size=301)]
    yield "torus", np.c_[plane(512), plane(512)]
    yield "loop", plane(450) @ rng.normal(size=(2, 500)) + 0.2 * rng.normal(size=(450, 500))
    yield "duplicates", rng.normal(size=(90, 5))[rng.integers(90, size=400)]
    yield "sparse", rng.exponential(size=(512, 200)) * (rng.random((512, 200)) < 0.1) * (rng.random(200) < 0.8)
    yield "far", 1e6 + rng.normal(size=(203, 4)) * [1e-3, 1, 1e3, 1]


def layers(values, rng):
    """The input, and ever narrower layers of a random network."""
    found = {"input": values}
    for depth, width in enumerate([131, 40, 9], 1):
        scores = (values - values.mean(0)) / np.maximum(values.std(0), 1e-9)
        values = np.maximum(scores @ rng.normal(size=(scores.shape[1], width)), 0)
        found[f"fc{depth}"] = values.astype(np.float32)
    return found


if __name__ == "__main__":
    folder, rng = Path(sys.argv[1]), np.random.default_rng(int(sys.argv[2]))
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in inputs(rng):
        path = folder / f"{name}.npz"
        np.savez(path, **layers(values, rng))
        path.with_suffix(".expected.json").write_bytes(subprocess.check_output([sys.executable, ORACLE, path]))
