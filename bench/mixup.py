"""The mixup barcode of a pair, against Ripser's plain degree-1 barcode of its union, each on one core."""

import itertools
import time
from pathlib import Path

import measure
import numpy as np
from ripser import ripser  # type: ignore[import-untyped]
from sklearn.decomposition import PCA

SAMPLES = measure.ROOT / "www/samples"
POINTS = 200
REPEATS = 3


def ripser_seconds(union: np.ndarray) -> float:
    """Without starting Python, reading or projecting."""
    start = time.perf_counter()
    ripser(union, maxdim=1)
    return time.perf_counter() - start


def compare(name: str, classes: list[np.ndarray], scratch: Path) -> None:
    """Ours is the whole process for all the pairs: both degrees and directions, with the reading and the projection."""
    file = scratch / "classes.npz"
    np.savez(file, layer=np.concatenate(classes), labels=np.repeat(range(len(classes)), len(classes[0])))
    pairs = [np.concatenate(pair).astype(float) for pair in itertools.combinations(classes, 2)]
    unions = [PCA(min(5, rows.shape[1]), svd_solver="full").fit_transform(rows) for rows in pairs]
    baseline = min(sum(map(ripser_seconds, unions)) for _ in range(REPEATS))
    ours = min(measure.command("mixup", [file], 1, "--sample", "all").seconds for _ in range(REPEATS))
    cells = [f"{1000 * seconds / len(pairs):.1f} ms" for seconds in (baseline, ours)]
    measure.row(name, *cells, f"{ours / baseline:.2f}")


def run(scratch: Path) -> None:
    measure.table("The mixup barcode of a pair, on one core", "Clouds", "Ripser", "Command", "Times Ripser's time")
    for sample, layer in ("mnist_pixels", "pixels"), ("resnet18", "stem"), ("resnet18", "layer4"):
        archive = np.load(SAMPLES / f"{sample}.npz")
        rows, labels = archive[layer].reshape(len(archive["labels"]), -1), archive["labels"]
        compare(f"{sample}, {layer}", [rows[labels == digit][:POINTS] for digit in range(10)], scratch)
    generator = np.random.default_rng(0)
    angles = generator.uniform(0, 2 * np.pi, (2, POINTS))
    rings = [radius * np.column_stack([np.cos(t), np.sin(t)]) for radius, t in zip((1, 1.5), angles, strict=True)]
    compare("concentric circles", rings, scratch)
    compare("one Gaussian, m = 2,000", list(generator.normal(size=(2, 2000, 5))), scratch)
