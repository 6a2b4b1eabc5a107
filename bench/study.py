"""The time and memory of a study, from dumps and from a campaign's results."""

import os
from pathlib import Path

import measure
from sets import RESNET

FLAGS = ["--layer", "layer3", "--layer", "layer4", "--classes", "4,7,9", "--points", "50", "--dims", "3"]


def sweep(folder: Path, models: int) -> Path:
    """Every model is the same dump, which costs what different ones would."""
    folder.mkdir()
    rows = ["file,width,decay,seed,accuracy"]
    for model in range(models):
        os.symlink(RESNET, folder / f"m{model}.npz")
        rows.append(f"m{model}.npz,{model % 2},{model // 2 % 2},{model // 4},{model * 37 % 101}")
    (folder / "models.csv").write_text("\n".join(rows))
    return folder


def run(scratch: Path) -> None:
    measure.table("Studies, on 2 cores", "Models", "From dumps", "Memory", "Rerun", "From results")
    for models in (8, 100):
        folder, results = sweep(scratch / str(models), models), scratch / f"results{models}"
        first, rerun = (measure.command("study", [folder], 2, *FLAGS, "--out", str(results)) for _ in range(2))
        saved = measure.command("study", [folder / "models.csv", results], 2)
        times = [f"{cost.seconds:.2f} s" for cost in (first, rerun, saved)]
        measure.row(f"{models}, of 2 layers and 3 classes", times[0], first.memory(), *times[1:])
    sample = measure.command("study", [measure.ROOT / "www/samples/sweep"], 2)
    measure.row("the sample's 24, of 2 layers and 6 classes", "", "", "", f"{sample.seconds:.2f} s")
