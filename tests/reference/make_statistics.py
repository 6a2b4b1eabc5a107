#!/usr/bin/env python3
"""Prints statistics.expected.json: what scikit-learn and SciPy say of some pairs of the ResNet-18 sample."""

import json
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestNeighbors

SAMPLE = Path(__file__).parents[2] / "www/samples/resnet18.npz"
POINTS = 100


def neighbour_rate(rows, labels):
    neighbours = NearestNeighbors(n_neighbors=5).fit(rows).kneighbors(return_distance=False)
    return (labels[neighbours] != labels[:, None]).mean()


def describe(archive, layer, classes):
    rows = archive[layer][np.concatenate([np.flatnonzero(archive["labels"] == c)[:POINTS] for c in classes])]
    rows, labels = rows.astype(float), np.repeat([0, 1], POINTS)
    pca = PCA(5, svd_solver="full").fit(rows)
    cloud = pca.transform(rows)
    (a, b), (raw_a, raw_b) = np.split(cloud, 2), np.split(rows, 2)
    gap = np.sum((a.mean(0) - b.mean(0)) ** 2)
    fisher = gap / ((np.trace(np.cov(a.T)) + np.trace(np.cov(b.T))) / 2)
    across, raw_across = cdist(a, b).mean(), cdist(raw_a, raw_b)
    variances = PCA(svd_solver="full").fit(archive[layer].astype(float)).explained_variance_
    probe = LogisticRegression(C=1, tol=1e-12, solver="newton-cholesky")
    return {
        "layer": layer,
        "classes": [str(c) for c in classes],
        "effective_rank": variances.sum() ** 2 / np.sum(variances**2),
        "values": {
            "/cheap/fisher_ratio": fisher,
            "/cheap/mean_distance_ratio": fisher**0.5,
            "/cheap/energy_distance": (2 * across - cdist(a, a).mean() - cdist(b, b).mean()) / across,
            "/cheap/neighbour_rate": neighbour_rate(cloud, labels),
            "/cheap/probe_error": 1 - cross_val_score(probe, cloud, labels, cv=5).mean(),
            "/projection/variance_kept": pca.explained_variance_ratio_.sum(),
            "/projection/mean_gap_kept": gap / np.sum((raw_a.mean(0) - raw_b.mean(0)) ** 2),
            "/unprojected/neighbour_rate": neighbour_rate(rows, labels),
            "/unprojected/first_contact": raw_across.min() / 2,
            "/unprojected/tightness": cdist(a, b).min() / raw_across.min(),
            "/unprojected/scale_window": np.percentile(raw_across, 1) / raw_across.min() - 1,
        },
    }


if __name__ == "__main__":
    archive = np.load(SAMPLE)
    cases = [describe(archive, layer, pair) for layer in ("stem", "layer2", "layer4") for pair in ((4, 9), (0, 1))]
    print(json.dumps(cases, indent=1))
