"""Everything around the engine: three targets, then each feature at a usual size and at ten times that."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import formats
import layers
import measure
import numpy as np
from engine import RELABELINGS, gudhi_seconds, write_cloud
from measure import ROOT, Cost
from numpy.typing import NDArray
from sklearn.decomposition import PCA

SAMPLES = ROOT / "www/samples"
THREADS = 2
ROWS, FEATURES = 2_000, 512
SCALES = 1, 10
# No simplex is this small, so all is done but the engine's work. A drop on the page resets it.
NO_RADIUS = {"r-max": "1e-9"}
# These leave the engine next to nothing to do, and outlast a drop.
NO_ENGINE = {"dims": "1", "relabelings": "1"}
LITTLE_ENGINE = {"dims": "2", "relabelings": "19"}
PAGE_LABELS = {
    "points": "Points per class",
    "dims": "Dimensions, d₀",
    "relabelings": "Relabelings, B",
    "r-max": "Largest radius",
    "projection": "Projection",
    "density-offset": "Density offset",
    "steps": "Steps",
}
PAGE_VALUES = {"layer": "one for the layer"}

Settings = dict[str, str]
# A feature's name, its size in words, and its cost in the command, if it has one there, and in the page.
Timing = tuple[str, str, Cost | None, Cost]


def flags(settings: Settings) -> list[str]:
    return [f"--{name}={value}" if value else f"--{name}" for name, value in settings.items()]


def labelled(settings: Settings) -> Settings:
    return {PAGE_LABELS[name]: PAGE_VALUES.get(value, value) for name, value in settings.items()}


def both(name: str, files: Sequence[Path], settings: Settings, threads: int = THREADS) -> tuple[Cost, Cost]:
    native = measure.command(name, files, threads, *flags(settings))
    return native, measure.page([files], threads, labelled(settings), view=name.title())[0]


def made(rows: int, features: int, classes: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """A layer after a ReLU, whose classes overlap, and its labels."""
    labels = np.arange(rows) % classes
    centres = np.random.default_rng(1).standard_normal((classes, features), np.float32)
    return np.maximum(np.concatenate(list(layers.blocks(rows, features))) + centres[labels], 0), labels


def archive(scratch: Path, rows: int, features: int, classes: int, depth: int = 1) -> list[Path]:
    layer, labels = made(rows, features, classes)
    arrays = {f"layer{power}": layer**power for power in range(1, depth + 1)}
    np.savez(scratch / "made.npz", labels=labels, allow_pickle=False, **arrays)
    return [scratch / "made.npz"]


def readers(scratch: Path, scale: int) -> Iterator[Timing]:
    layer, labels = made(scale * ROWS, FEATURES, 2)
    np.save(scratch / "labels.npy", labels)
    drops = [[scratch / f"activations.{suffix}", scratch / "labels.npy"] for suffix in formats.WRITERS]
    for (path, _), write in zip(drops, formats.WRITERS.values(), strict=True):
        with path.open("wb") as file:
            write(file, layer.shape, [layer])
    in_page = measure.page(drops, THREADS, labelled(NO_ENGINE))
    for suffix, drop, browser in zip(formats.WRITERS, drops, in_page, strict=True):
        native = measure.command("pairs", drop, THREADS, *flags(NO_ENGINE))
        yield f"reading .{suffix} *", f"{len(layer):,} rows", native, browser


def around_the_engine(scratch: Path, scale: int) -> Iterator[Timing]:
    rows, features, points = scale * ROWS, scale * FEATURES, scale * 200
    wide = f"{features:,} features"
    yield "45 pair projections *", wide, *both("pairs", archive(scratch, ROWS, features, 10), NO_ENGINE)
    settings = NO_ENGINE | {"projection": "layer"}
    yield "a layer projection *", f"{rows:,} rows", *both("pairs", archive(scratch, rows, FEATURES, 2), settings)
    pair, sample = archive(scratch, 2 * points, 8, 2), {"points": str(points)}
    yield "cheap statistics and reach *", f"m = {points:,}", *both("pairs", pair, NO_ENGINE | sample)
    settings = sample | {"dims": "3", "relabelings": "19", "density-offset": ""}
    yield "density offset, d₀ = 3, B = 19", f"m = {points:,}", *both("pairs", pair, settings)
    network = archive(scratch, ROWS, features, 4, depth=3)
    yield "depth, 3 layers of 4 classes *", wide, *both("depth", network, NO_ENGINE)
    yield "controller, 3 layers", wide, *both("controller", network, {})


def spectrum(scratch: Path, scale: int) -> Iterator[Timing]:
    """Each class doubles the sets."""
    classes = 5 + round(np.log2(scale))
    drop = archive(scratch, 200 * classes, FEATURES, classes)
    browser = measure.page([drop], THREADS, labelled(NO_ENGINE), spectra=[classes])[-1]
    native = measure.command("spectrum", drop, THREADS, "--classes", ",".join(map(str, range(classes))))
    yield "spectrum", f"{classes} classes", native, browser


def lab(_scratch: Path, scale: int) -> Iterator[Timing]:
    settings, train = {"steps": str(200 * scale)}, ("Train one network", "[data-table=lab-scores]")
    browser = measure.page([], THREADS, labelled(settings), view="Lab", presses=[train])[0]
    yield "lab, on MNIST", f"{200 * scale:,} steps", measure.command("lab", [], THREADS, *flags(settings)), browser


def matrix(scratch: Path, scale: int) -> Iterator[Timing]:
    """With 20 rows a class, so that the engine has little to do."""
    classes, saved = 10 * scale, scratch / f"{scale}.eulerscope"
    drop, size = archive(scratch, 20 * classes, 8, classes), f"{classes} classes"

    def native(*more: str) -> Cost:
        chosen = ",".join(map(str, range(classes)))
        return measure.command("pairs", drop, THREADS, "--classes", chosen, *flags(LITTLE_ENGINE), *more)

    files = [*(f"Save as {kind}: Quotient Ê" for kind in ("SVG", "PNG", "CSV")), "Report"]
    presses = [("All", ""), *((name, "download") for name in files), ("Save", ""), ("Save the file", "download")]
    first, every, *exports, report, _, save = measure.page([drop], THREADS, labelled(LITTLE_ENGINE), presses=presses)
    # A drop takes only the 12 largest classes.
    yield "matrix", size, native(), every if classes > 12 else first
    for kind, cost in zip(("SVG", "PNG", "CSV"), exports, strict=True):
        yield f"its {kind}", size, None, cost
    yield "its report †", size, native("--report", str(scratch / "report.html")), report
    yield "saving it †", size, native("--save", str(saved)), save
    opening, verifying = measure.page([[saved]], THREADS, presses=[("Verify", ".verification[data-passed=true]")])
    yield "opening that", size, None, opening
    yield "Verify", size, measure.command("verify", [saved], THREADS), verifying


FEATURE_GROUPS: list[Callable[[Path, int], Iterator[Timing]]] = [readers, around_the_engine, spectrum, lab, matrix]


def seconds(cost: Cost | None) -> str:
    return f"{cost.seconds:.2f} s" if cost else ""


def longest_task(*costs: Cost) -> str:
    longest = max(cost.longest_task for cost in costs)
    return f"{1000 * longest:.0f} ms" if longest else "< 50 ms"


def targets(scratch: Path) -> None:
    measure.table("Targets, on 1 thread", "Measure", "Found", "Target")
    resnet = np.load(SAMPLES / "resnet18.npz")
    rows = np.vstack([resnet["layer4"][resnet["labels"] == label] for label in (0, 1)]).astype(float)
    cloud = write_cloud(scratch / "pair.csv", np.split(PCA(5, svd_solver="full").fit_transform(rows), 2))
    four = 4 * gudhi_seconds(cloud) / (RELABELINGS + 1)
    drop = measure.page([[SAMPLES / "resnet18.npz"]], 1)[0]
    measure.row("resnet18.npz, from the drop to the first cell", f"{drop.first_cell:.2f} s", f"{four:.2f} s")

    pixels = [SAMPLES / "mnist_pixels.npz"]
    native = [measure.command("pairs", pixels, 1, *flags(settings)) for settings in ({}, NO_RADIUS)]
    browser = measure.page([pixels], 1, retyped=labelled(NO_RADIUS))
    # The second run on the page finds the file opened and checked, so it is charged a drop with two points a class.
    browser[1].seconds += measure.page([pixels], 1, labelled(NO_ENGINE | {"points": "2"}))[0].seconds
    for side, (whole, rest) in ("command", native), ("Chromium", browser):
        found = (
            f"{whole.seconds / (whole.seconds - rest.seconds):.2f} ({seconds(rest)} of {seconds(whole)} is outside it)"
        )
        measure.row(f"45 MNIST pairs from raw rows over the engine's share, {side}", found, "1.25")

    measure.row("longest task, Pairs", longest_task(drop, browser[0]), "100 ms")
    checkpoints = sorted((SAMPLES / "mlp_run").glob("*.npz"))
    for view in "Depth", "Training", "Triples":
        cost = measure.page([checkpoints], 1, labelled({"dims": "2", "points": "50"}), view=view)[0]
        measure.row(f"longest task, {view}", longest_task(cost), "100 ms")
    many, presses = archive(scratch, 2_000, 8, 100, depth=2), [("All", ""), ("Depth", "")]
    _, *costs = measure.page([many], 1, labelled(LITTLE_ENGINE), presses=presses)
    for view, cost in zip(("Pairs", "Depth"), costs, strict=True):
        measure.row(f"longest task, {view} of 100 classes", longest_task(cost), "100 ms")


def run(scratch: Path) -> None:
    targets(scratch)
    heads = "Feature", "Usual", "Command", "Chromium", "Large", "Command", "Chromium", "Longest task"
    measure.table(f"Each feature, on {THREADS} threads", *heads)
    for group in FEATURE_GROUPS:
        for usual, large in zip(*(list(group(scratch, scale)) for scale in SCALES), strict=True):
            cells = [cell for _, size, *costs in (usual, large) for cell in (size, *map(seconds, costs))]
            measure.row(usual[0], *cells, longest_task(usual[3], large[3]))
    print("\n\\* The whole analysis, at d₀ = 1 and B = 1. † In the command, with the analysis.")
