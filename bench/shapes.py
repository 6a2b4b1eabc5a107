"""Certified tests of other sizes and dimensions against GUDHI, clouds with ties, and how time grows."""

import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import measure
import numpy as np
from engine import RELABELINGS, gudhi_seconds, write_cloud
from measure import ROOT
from numpy.typing import NDArray
from sets import clouds as set_clouds
from sklearn.decomposition import PCA

SAMPLES = ROOT / "www/samples"
MNIST = SAMPLES / "mnist.npz", "train_images", "train_labels"
RESNET = SAMPLES / "resnet18.npz", "layer3", "labels"
MLP = SAMPLES / "mlp_run/epoch_10.npz", "fc2", "labels"


@dataclass
class Shape:
    """Every pair of some classes, so that starting the command or dropping the file is a small part of the time."""

    title: str
    classes: int
    source: tuple[Path, str, str] = MNIST
    points: int = 200
    dims: int = 5
    relabelings: int = RELABELINGS

    def clouds(self) -> list[NDArray[np.float64]]:
        archive = np.load(self.source[0])
        rows, labels = archive[self.source[1]], archive[self.source[2]]
        classes = [rows[labels == label][: self.points] for label in range(self.classes)]
        size = min(map(len, classes))
        pooled = np.vstack([points[:size].reshape(size, -1) for points in classes]).astype(float)
        return np.split(PCA(self.dims, svd_solver="full").fit_transform(pooled), self.classes)

    def flags(self) -> tuple[str, ...]:
        return f"--points={self.points}", f"--dims={self.dims}", f"--relabelings={self.relabelings}"

    def command(self, path: Path, threads: int = 1) -> measure.Cost:
        return measure.command("pairs", [path], threads, *self.flags())

    def page(self, path: Path) -> measure.Cost:
        """Of a second drop, when the browser has compiled the engine."""
        typed = {"Points per class": self.points, "Dimensions": self.dims, "Relabelings, B": self.relabelings}
        return measure.page([[path], [path]], 1, {label: str(value) for label, value in typed.items()})[1]


SHAPES = [
    Shape("ResNet-18's layer3", 5, RESNET),
    Shape("an MLP's fc2", 5, MLP),
    Shape("d₀ = 3", 10, dims=3),
    Shape("d₀ = 4", 6, dims=4),
    Shape("m = 800", 2, points=800),
    Shape("m = 800, d₀ = 3", 4, points=800, dims=3),
    Shape("a lone profile, m = 100, B = 0", 10, points=100, relabelings=0),
]
# GUDHI is timed on so many of a shape's pairs, evenly spread.
TIMED_PAIRS = 6
TIMED_TRIPLES = 8


def compared(title: str, theirs: float, ours: list[float]) -> None:
    cells = [cell for seconds in ours for cell in (f"{1000 * seconds:.0f} ms", f"{theirs / seconds:.0f}")]
    measure.row(title, f"{theirs:.2f} s", *cells)


def lone_triples(scratch: Path) -> None:
    """The top floor of three classes is their test, without the pairs and the refinement that a scan adds."""
    triples: list[tuple[int, ...]] = list(itertools.combinations(range(10), 3))
    paths = set_clouds(scratch, RESNET[0], "layer2", 4, 200, triples[:: len(triples) // TIMED_TRIPLES])
    native = [measure.command("spectrum", [path], 1, "--relabelings=49") for path in paths]
    # The Pairs view comes first, and is not timed.
    drops = [[path] for path in paths]
    browser = measure.page(drops, 1, {"Dimensions": "1"}, spectra=[3], spectrum_relabelings=49)[1::2]
    ours = [sum(cost.seconds for cost in costs) / len(paths) for costs in (native, browser)]
    compared("a triple, d₀ = 4, B = 49", sum(gudhi_seconds(path, 49) for path in paths) / len(paths), ours)


def against_gudhi(scratch: Path) -> None:
    heads = "Work", "GUDHI", "Command", "Times GUDHI", "Chromium", "Times GUDHI"
    measure.table("One test, on 1 core", *heads)
    for shape in SHAPES:
        clouds = shape.clouds()
        pairs = list(itertools.combinations(clouds, 2))
        timed = pairs[:: -(-len(pairs) // TIMED_PAIRS)]
        theirs = np.mean([gudhi_seconds(write_cloud(scratch / "pair.csv", pair), shape.relabelings) for pair in timed])
        path = write_cloud(scratch / "all.csv", clouds)
        ours = [cost.seconds / len(pairs) for cost in (shape.command(path), shape.page(path))]
        compared(shape.title, float(theirs), ours)
    lone_triples(scratch)


def ties(scratch: Path) -> None:
    measure.table("Rounded clouds, over the same with noise of one step", "Steps a deviation", "Command", "Chromium")
    shape, noise = Shape("", 3), np.random.default_rng(0)
    clouds = np.array(shape.clouds())
    for steps in (1.5, 3, 30):
        tied = np.round(steps * clouds / clouds.std())
        loose = tied + noise.uniform(-0.5, 0.5, tied.shape)
        paths = write_cloud(scratch / "tied.csv", list(tied)), write_cloud(scratch / "loose.csv", list(loose))
        ratios = [side(paths[0]).seconds / side(paths[1]).seconds for side in (shape.command, shape.page)]
        measure.row(f"{steps:g}", *(f"{ratio:.1f}" for ratio in ratios))


def critical_vertices(path: Path, shape: Shape) -> float:
    """The critical simplices of one shuffled labeling, each counted at each of its vertices."""
    flags = *shape.flags(), "--shuffle-labels", f"--examples={2 * shape.points}", "--json"
    report = json.loads(subprocess.check_output([measure.COMMAND, "pairs", path, *flags]))
    return float(sum(row["simplices"] / row["share"] for row in report["layers"][0]["tests"][0]["examples"]))


def growth(scratch: Path) -> None:
    heads = "m", "B", "1 thread", "2 threads", "Peak", "Critical vertices, a labeling", "ns for each"
    measure.table("One pair, as it grows", *heads)
    sizes = [(points, RELABELINGS) for points in (200, 500, 1000, 2000)] + [(200, 999), (200, 9999)]
    for points, relabelings in sizes:
        shape = Shape("", 2, points=points, relabelings=relabelings)
        path = write_cloud(scratch / "pair.csv", shape.clouds())
        one, two = shape.command(path), shape.command(path, 2)
        critical = critical_vertices(path, Shape("", 2, points=points, relabelings=0))
        each = 1e9 * one.seconds / (critical * (relabelings + 1))
        times = f"{one.seconds:.2f} s", f"{two.seconds:.2f} s"
        measure.row(str(points), str(relabelings), *times, two.memory(), f"{critical:.0f}", f"{each:.0f}")


def run(scratch: Path) -> None:
    against_gudhi(scratch)
    ties(scratch)
    growth(scratch)
