#!/usr/bin/env python3
"""Prints baselines.expected.json: probe accuracy, NC1 and CKA of the ResNet-18 sample, by scikit-learn and NumPy."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

SAMPLE = Path(__file__).parents[2] / "www/samples/resnet18.npz"
LAYERS = "stem", "layer2", "layer4"


def nc1(rows, labels):
    groups = [rows[labels == c] for c in np.unique(labels)]
    within = np.mean([np.cov(group.T, bias=True) for group in groups], axis=0)
    means = np.array([group.mean(0) for group in groups]) - rows.mean(0)
    between = means.T @ means / len(groups)
    return np.trace(within @ np.linalg.pinv(between, rcond=1e-10, hermitian=True)) / len(groups)


def cka(x, y):
    x, y = x - x.mean(0), y - y.mean(0)
    return np.linalg.norm(x.T @ y) ** 2 / (np.linalg.norm(x.T @ x) * np.linalg.norm(y.T @ y))


def describe(archive, classes, points):
    taken = np.concatenate([np.flatnonzero(archive["labels"] == c)[:points] for c in classes])
    layers, labels = [archive[layer][taken].astype(float) for layer in LAYERS], archive["labels"][taken]
    probe = LogisticRegression(C=1, tol=1e-10, solver="newton-cg")
    baselines = [
        {
            "rows": len(rows),
            "probe_accuracy": cross_val_score(probe, rows, labels, cv=5).mean(),
            "nc1": nc1(rows, labels),
            "cka": cka(rows, layers[-1]),
        }
        for rows in layers
    ]
    return {"layers": LAYERS, "classes": [str(c) for c in classes], "points": points, "baselines": baselines}


if __name__ == "__main__":
    archive = np.load(SAMPLE)
    cases = [describe(archive, *case) for case in [(range(10), 50), ((3, 5, 8), 20), ((4, 9), 150)]]
    print(json.dumps(cases, indent=1))
