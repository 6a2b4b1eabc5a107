#!/usr/bin/env python3
"""Prints study.expected.json: scikit-learn's nested leave-one-out ridge, and SciPy's exact sign-flip tests."""

import json

import numpy as np
from scipy import stats
from sklearn.linear_model import RidgeCV
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

RANDOM = np.random.default_rng(0)


def ridge(models, features):
    rows = RANDOM.normal(size=(models, features))
    signal = rows[:, 0] - rows[:, 1] / 2
    # Features of very different sizes, one that repeats another, one that is constant, and one that is but for a row.
    odd = np.c_[rows[:, 0], np.full(models, 0.1), np.arange(models) == 2]
    rows = np.c_[rows.round(3) * 10.0 ** RANDOM.integers(-3, 4, features), odd.round(3)]
    model = make_pipeline(StandardScaler(), RidgeCV(np.logspace(-3, 3, 13)))
    targets = []
    for noise in (0.02, 0.5, 20):
        actual = (5 + signal + noise * RANDOM.normal(size=models)).round(3)
        predicted = cross_val_predict(model, rows, actual, cv=LeaveOneOut())
        scores = {"r2": r2_score(actual, predicted), "spearman": stats.spearmanr(actual, predicted).statistic}
        targets.append({"actual": actual.tolist(), "predicted": predicted.tolist(), **scores})
    return {"rows": rows.tolist(), "targets": targets}


def flips(count, decimals):
    before, after = RANDOM.normal([[0], [0.6]], size=(2, count)).round(decimals)
    test = stats.permutation_test([after - before], np.mean, permutation_type="samples", n_resamples=np.inf)
    interval = stats.ttest_rel(after, before).confidence_interval()
    return {"before": before.tolist(), "after": after.tolist(), "p": test.pvalue, "interval": list(interval)}


if __name__ == "__main__":
    cases = {
        "ridge": [ridge(24, 4), ridge(10, 15), ridge(6, 2)],
        "flips": [flips(*case) for case in ((2, 3), (5, 3), (8, 0), (12, 3), (14, 0), (18, 3))],
    }
    print(json.dumps(cases))
