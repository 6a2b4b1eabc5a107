"""Triples and folds against GUDHI, and the analyses that have no baseline."""

from pathlib import Path

import measure
import numpy as np
from engine import gudhi_seconds, write_cloud
from measure import ROOT
from sklearn.decomposition import PCA

RESNET = ROOT / "www/samples/resnet18.npz"
RUN = ROOT / "www/samples/mlp_run"


def baseline(scratch: Path, path: Path, layer: str, dims: int, size: int, sets: list[tuple[int, ...]], b: int) -> float:
    """GUDHI's mean time for a test of the first rows of each set, in the layer's projection."""
    archive = np.load(path)
    cloud, labels = PCA(dims, svd_solver="full").fit_transform(archive[layer].astype(float)), archive["labels"]
    clouds = ([cloud[labels == c][:size] for c in classes] for classes in sets)
    return float(np.mean([gudhi_seconds(write_cloud(scratch / "cloud.csv", parts), b) for parts in clouds]))


def run(scratch: Path) -> None:
    measure.table("Triples and folds, on 1 core", "Work", "GUDHI", "Command", "Times GUDHI")
    same_rows = "--sample", "first", "--projection", "layer"
    pairs: list[tuple[int, ...]] = [(a, b) for a in range(10) for b in range(a)]
    triples: list[tuple[int, ...]] = [(*pair, c) for pair in pairs for c in range(pair[1])]

    flags = "--layer", "layer2", "--relabelings", "49", "--no-floor", *same_rows
    theirs = len(triples) * baseline(scratch, RESNET, "layer2", 4, 200, triples[::4], 49)
    ours = measure.command("triples", [RESNET], 1, *flags).seconds
    measure.row("120 triples of ResNet-18's layer2, B = 49", f"{theirs:.0f} s", f"{ours:.1f} s", f"{theirs / ours:.0f}")

    sides = [RUN / "epoch_0.npz", RUN / "epoch_10.npz"]
    theirs = sum(8 * len(pairs) * baseline(scratch, side, "fc3", 5, 100, pairs[::2], 19) for side in sides)
    ours = measure.command("compare", sides, 1, "--layer", "fc3", *same_rows).seconds
    measure.row("720 folds of an MLP's fc3, B = 19", f"{theirs:.0f} s", f"{ours:.1f} s", f"{theirs / ours:.0f}")

    measure.table("Whole analyses of the samples, in the command on 2 threads", "Work", "Seconds")
    last = "--layer", "layer4"
    for title, command, path, words in (
        ("depth, 5 layers", "depth", RESNET, ()),
        ("training, 3 layers at 4 epochs", "training", RUN, ()),
        ("120 triples, with the null floor", "triples", RESNET, last),
        ("one pair with the density offset", "pairs", RESNET, (*last, "--classes", "4,9", "--density-offset")),
    ):
        measure.row(title, f"{measure.command(command, [path], 2, *words).seconds:.1f}")

    measure.table("The spectrum of ResNet-18's layer4, on 2 threads", "Classes", "Command", "Chromium", "Peak")
    counts = 5, 10
    for count, browser in zip(counts, measure.page([[RESNET]], 2, spectra=counts)[1:], strict=True):
        native = measure.command("spectrum", [RESNET], 2, *last, "--classes", ",".join(map(str, range(count))))
        measure.row(str(count), f"{native.seconds:.1f} s", f"{browser.seconds:.1f} s", browser.memory())
