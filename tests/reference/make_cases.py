#!/usr/bin/env python3
"""Writes cases/*.csv and cases/expected.json: small clouds with their exact profiles.

pip install gudhi numpy scipy scikit-learn
make_cases.py [FOLDER [SEED]]
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
import oracle
from sklearn.datasets import load_iris, load_wine


def clouds(rng):
    def blobs(k, m, d, gap):
        return [rng.normal(size=(m, d)) + gap * rng.normal(size=d) for _ in range(k)]

    def ring(m, radius, centre=(0, 0)):
        angle = rng.uniform(0, 2 * np.pi, m)
        return radius * np.c_[np.cos(angle), np.sin(angle)] + centre

    def disc(m, radius, centre=(0, 0)):
        return ring(m, 1) * radius * np.sqrt(rng.uniform(size=(m, 1))) + centre

    def dealt(points, k):
        return np.array_split(rng.permutation(np.asarray(points, float)), k)

    def lattice(side, d):
        return list(itertools.product(range(side), repeat=d))

    for d in range(1, 7):
        yield f"gaussian_pair_{d}d", blobs(2, 60 if d < 6 else 40, d, 0.5)
    yield "gaussian_triple_4d", blobs(3, 50, 4, 0.4)
    yield "gaussian_four_3d", blobs(4, 40, 3, 0.4)
    yield "unequal_sizes", [rng.normal(size=(7, 3)), rng.normal(size=(150, 3))]
    yield "far_circles", [ring(150, 1), ring(150, 1, (10, 0))]
    yield "concentric_circles", [ring(400, 1), ring(400, 1.08)]
    yield "two_discs_three_samples", [np.r_[disc(150, 1), disc(150, 1, (4, 0))] for _ in range(3)]
    yield "tiny_scale", [c * 1e-9 for c in blobs(2, 50, 3, 0.5)]
    yield "far_from_origin", [c + 1e6 for c in blobs(2, 50, 3, 0.5)]
    yield "ties_lattice_2d", dealt(lattice(9, 2), 2)
    yield "ties_lattice_3d", dealt(lattice(5, 3), 3)
    yield "ties_hypercube_5d", dealt(lattice(2, 5), 2)
    rotation = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    yield "ties_rotated_lattice", dealt(np.array(lattice(4, 3)) @ rotation, 2)
    yield "ties_duplicates", dealt(np.repeat(rng.normal(size=(40, 3)), 3, axis=0), 2)
    yield "ties_identical_clouds", 2 * blobs(1, 50, 3, 0)
    yield "ties_relu", [np.maximum(c, 0) for c in blobs(2, 70, 4, 0.3)]
    iris = load_iris()
    yield "ties_iris", [iris.data[iris.target == c] for c in (1, 2)]
    wine = load_wine()
    yield "wine_four_columns", [wine.data[wine.target == c][:, :4] for c in range(3)]


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "cases")
    folder.mkdir(exist_ok=True)
    expected = {}
    for name, parts in clouds(np.random.default_rng(int(sys.argv[2]) if len(sys.argv) > 2 else 0)):
        points = np.vstack(parts)
        labels = np.repeat(range(len(parts)), [len(part) for part in parts])
        oracle.save_cloud(folder / f"{name}.csv", points, labels)
        expected[name] = oracle.describe(points, labels)
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in expected.items())
    (folder / "expected.json").write_text("{\n" + rows + "\n}\n")
