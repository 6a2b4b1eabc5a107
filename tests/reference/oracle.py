#!/usr/bin/env python3
"""Independent reference for the intersection profile, and the speed baseline, on GUDHI.

    pip install gudhi numpy scipy
    oracle.py CLOUD.csv          # r_max, mass and the profile, in exact arithmetic
    oracle.py CLOUD.csv B        # seconds that GUDHI needs for a test with B relabelings

CLOUD.csv has a header and the columns label (0, 1, ..), x1 .. xd.
"""

import itertools
import json
import sys
import time

import gudhi
import numpy as np
from scipy.spatial.distance import cdist, pdist

GRID_POINTS = 200
TIE = 1e-9  # a radius this close above a grid value, relative to r_max, counts as on it


def grid_for(points):
    distances = pdist(points)
    return np.linspace(0, np.median(distances[distances > 0]) / 2, GRID_POINTS)


def class_sets(labels):
    classes = np.unique(labels)
    return [s for size in range(1, len(classes) + 1) for s in itertools.combinations(classes, size)]


def euler_curve(points, grid, precision):
    limit = (grid + TIE * grid[-1]) ** 2
    complex_ = gudhi.AlphaComplex(points=np.unique(points, axis=0), precision=precision)
    tree = complex_.create_simplex_tree(max_alpha_square=limit[-1])
    cells = np.array([(value, len(simplex)) for simplex, value in tree.get_simplices()])
    bins = np.searchsorted(limit, cells[:, 0])
    steps = np.bincount(bins, weights=2 * (cells[:, 1] % 2) - 1, minlength=len(grid) + 1)
    return np.cumsum(steps[: len(grid)]).astype(int)


def guard_fires(profile, grid, first_contact):
    live = profile[grid + TIE * grid[-1] >= first_contact]
    span = max(1, len(live) // 4)

    def quiet(start, tolerance):
        window = live[start : start + span]
        return len(window) == span and np.count_nonzero(window) <= tolerance * span

    zeros = np.flatnonzero(live[:span] == 0)
    return bool(quiet(0, 0) or quiet(1, 0) or (len(zeros) and quiet(zeros[0], 0.1)))


def describe(points, labels, precision="exact"):
    grid = grid_for(points)
    profile = sum(
        (-1) ** (len(s) + 1) * euler_curve(points[np.isin(labels, s)], grid, precision) for s in class_sets(labels)
    )
    result = {"r_max": grid[-1], "mass": float(np.trapezoid(np.abs(profile), grid))}
    if labels.max() == 1:
        contact = cdist(points[labels == 0], points[labels == 1]).min() / 2
        result |= {"first_contact": contact, "guard": guard_fires(profile, grid, contact)}
    return result | {"profile": profile.tolist()}


def baseline_seconds(points, labels, relabelings, timed=3):
    """GUDHI at its best: the Delaunay-Cech complex in fast mode, the pooled complex built once,
    and nothing charged for reading the simplices. Every relabeling costs the same, so a few are timed."""
    limit, rng = grid_for(points)[-1] ** 2, np.random.default_rng(0)

    def build(cloud):
        start = time.process_time()
        complex_ = gudhi.DelaunayCechComplex(points=cloud, precision="fast")
        complex_.create_simplex_tree(max_alpha_square=limit)
        return time.process_time() - start

    shuffles = [rng.permutation(labels) for _ in range(timed)]
    each = [sum(build(points[np.isin(y, s)]) for s in class_sets(y)[:-1]) for y in shuffles]
    return build(points) + (relabelings + 1) * float(np.median(each))


def save_cloud(path, points, labels):
    header = ",".join(["label"] + [f"x{j + 1}" for j in range(points.shape[1])])
    np.savetxt(path, np.c_[labels, points], fmt="%.17g", delimiter=",", header=header, comments="")


def load_cloud(path):
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    return table[:, 1:], table[:, 0].astype(int)


if __name__ == "__main__":
    cloud = load_cloud(sys.argv[1])
    print(json.dumps(baseline_seconds(*cloud, int(sys.argv[2])) if sys.argv[2:] else describe(*cloud)))
