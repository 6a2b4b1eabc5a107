"""Triples and folds against GUDHI, and the analyses that have no baseline."""

from pathlib import Path

import measure
import numpy as np
from engine import gudhi_seconds, write_cloud
from measure import ROOT
from sklearn.decomposition import PCA

RESNET = ROOT / "www/samples/resnet18.npz"
RUN = ROOT / "www/samples/mlp_run"


def clouds(scratch: Path, path: Path, layer: str, dims: int, size: int, sets: list[tuple[int, ...]]) -> list[Path]:
    """The first rows of each set of classes, in the layer's projection."""
    archive = np.load(path)
    cloud, labels = PCA(dims, svd_solver="full").fit_transform(archive[layer].astype(float)), archive["labels"]
    return [write_cloud(scratch / f"{at}.csv", [cloud[labels == c][:size] for c in s]) for at, s in enumerate(sets)]


def compared(work: str, theirs: float, ours: float) -> None:
    measure.row(work, f"{theirs:.0f} s", f"{ours:.1f} s", f"{theirs / ours:.0f}")


def against_gudhi(scratch: Path) -> None:
    measure.table("Triples and folds, on 1 core", "Work", "GUDHI", "Command", "Times GUDHI")
    same_rows = "--sample", "first", "--projection", "layer"
    pairs: list[tuple[int, ...]] = [(a, b) for a in range(10) for b in range(a)]
    triples: list[tuple[int, ...]] = [(*pair, c) for pair in pairs for c in range(pair[1])]

    some = clouds(scratch, RESNET, "layer2", 4, 200, triples[::4])
    theirs = sum(gudhi_seconds(cloud, 49) for cloud in some)
    scan = measure.command("triples", [RESNET], 1, "--layer", "layer2", "--relabelings", "49", "--no-floor", *same_rows)
    compared("the whole scan, against GUDHI's 120 triples alone", theirs * len(triples) / len(some), scan.seconds)

    sides = [RUN / "epoch_0.npz", RUN / "epoch_10.npz"]
    times = [gudhi_seconds(cloud, 19) for side in sides for cloud in clouds(scratch, side, "fc3", 5, 100, pairs[::2])]
    folds = 8 * len(pairs) * len(sides)
    ours = measure.command("compare", sides, 1, "--layer", "fc3", *same_rows).seconds
    compared(f"{folds} folds of an MLP's fc3, B = 19", folds * float(np.mean(times)), ours)


def run(scratch: Path) -> None:
    against_gudhi(scratch)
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
