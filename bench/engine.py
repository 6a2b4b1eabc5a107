"""Certified pairs against GUDHI, on the paper's 45 MNIST pairs and on the samples."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import measure
import numpy as np
from measure import ROOT
from numpy.typing import NDArray
from sklearn.decomposition import PCA

REFERENCE = ROOT / "tests/reference"
RELABELINGS = 199


def write_cloud(path: Path, classes: Sequence[NDArray[np.float64]]) -> Path:
    table = np.vstack([np.c_[np.full(len(points), label), points] for label, points in enumerate(classes)])
    header = ",".join(["label", *(f"x{axis}" for axis in range(1, table.shape[1]))])
    np.savetxt(path, table, fmt="%.17g", delimiter=",", header=header, comments="")
    return path


def write_clouds(folder: Path) -> list[Path]:
    """Each pair on its own five principal axes, which is what both sides start from."""
    archive = np.load(REFERENCE / "mnist_rows.npz")
    pixels, ids, paths = archive["pixels"], archive["ids"], []
    for pair in json.loads((REFERENCE / "mnist_pairs.json").read_text()):
        cloud = PCA(5, svd_solver="full").fit_transform(pixels[np.searchsorted(ids, pair["rows"])] / 255)
        paths.append(write_cloud(folder / "pair_{}_{}.csv".format(*pair["digits"]), np.split(cloud, 2)))
    return paths


def gudhi_seconds(cloud: Path, relabelings: int = RELABELINGS) -> float:
    return float(subprocess.check_output([sys.executable, REFERENCE / "oracle.py", cloud, str(relabelings)]))


def run(scratch: Path) -> None:
    clouds = write_clouds(scratch)
    baseline = sum(map(gudhi_seconds, clouds))
    measure.table("The 45 MNIST pairs, one test at a time", "Work", "Seconds", "Times GUDHI", "Times one thread")
    measure.row("GUDHI, 1 core", f"{baseline:.0f}", "1", "")
    for side in ("Command", "Chromium"):
        seconds = {}
        for threads in (1, 2):
            drops = [[cloud] for cloud in clouds]
            costs = (
                [measure.command("pairs", d, threads) for d in drops]
                if side == "Command"
                else measure.page(drops, threads)
            )
            seconds[threads] = sum(cost.seconds for cost in costs)
            ratios = f"{baseline / seconds[threads]:.0f}", f"{seconds[1] / seconds[threads]:.2f}"
            measure.row(f"{side}, threads: {threads}", f"{seconds[threads]:.1f}", *ratios)

    measure.table("A whole layer of 45 pairs, from its file", "Layer", "Where", "1 thread", "2 threads", "Gain", "Peak")
    for name, layer in (("mnist_pixels.npz", "pixels"), ("resnet18.npz", "layer4")):
        drop = [ROOT / "www/samples" / name]
        native = [measure.command("pairs", drop, threads, "--layer", layer) for threads in (1, 2)]
        browser = [measure.page([drop], threads)[0] for threads in (1, 2)]
        for side, (one, two) in (("Command", native), ("Chromium", browser)):
            times = f"{one.seconds:.1f} s", f"{two.seconds:.1f} s", f"{one.seconds / two.seconds:.2f}"
            measure.row(f"{name}: {layer}", side, *times, two.memory())
