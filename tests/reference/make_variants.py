#!/usr/bin/env python3
"""Prints variants.expected.json: GUDHI's density-offset profiles and spectra of the clouds in cases/."""

import json
from math import comb
from pathlib import Path

import gudhi
import numpy as np
import oracle
from scipy.spatial import KDTree


def weighted_curve(points, weights, grid):
    tree = gudhi.AlphaComplex(points=points, weights=weights, precision="exact").create_simplex_tree()
    values, sizes = np.array([(value, len(simplex)) for simplex, value in tree.get_simplices()]).T
    return np.array([np.sum(2 * (sizes[values <= limit] % 2) - 1) for limit in (grid + oracle.TIE * grid[-1]) ** 2])


def offset_profile(points, labels):
    clouds = [points[labels == c] for c in np.unique(labels)]
    squares = np.array([np.median(KDTree(cloud).query(cloud, 2)[0][:, 1]) ** 2 for cloud in clouds])
    weights, grid = (squares - squares.min())[labels], oracle.grid_for(points)
    chosen = [(len(classes), np.isin(labels, classes)) for classes in oracle.class_sets(labels)]
    return sum((-1) ** (size + 1) * weighted_curve(points[rows], weights[rows], grid) for size, rows in chosen)


def spectrum(points, labels):
    grid, sets, k = oracle.grid_for(points), oracle.class_sets(labels), labels.max() + 1
    union = {s: oracle.euler_curve(points[np.isin(labels, s)], grid, "exact") for s in sets}
    meet = {t: sum((-1) ** (len(s) + 1) * union[s] for s in sets if set(s) <= set(t)) for t in sets}
    sums = {n: sum(meet[t] for t in sets if len(t) == n) for n in range(1, k + 1)}
    return [sum((-1) ** (n - j) * comb(n - 1, j - 1) * sums[n] for n in range(j, k + 1)) for j in range(2, k + 1)]


if __name__ == "__main__":
    rows = []
    for path in sorted((Path(__file__).parent / "cases").glob("*.csv")):
        cloud = oracle.load_cloud(path)
        expected = {"density_offset": offset_profile(*cloud).astype(int).tolist()}
        if cloud[1].max() > 1:
            expected["spectrum"] = np.array(spectrum(*cloud)).tolist()
        rows.append(f"{json.dumps(path.stem)}: {json.dumps(expected)}")
    print("{\n" + ",\n".join(rows) + "\n}")
