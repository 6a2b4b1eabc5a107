#!/usr/bin/env python3
"""Trains and measures the 24 models of the Models view's sample. Usage: make_sweep.py EULERSCOPE FOLDER"""

import csv
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TRAINING = "--plain --depth 2 --steps 2000 --training-rows 4000 --check-every 2000 --checkpoints 2000"
MEASURING = "--classes 3,4,5,7,8,9 --points 100 --dims 4 --relabelings 99 --no-clouds"


def train(command, dumps, width, decay, shift, seed):
    name = f"w{width}_d{decay}_s{shift}_{seed}"
    design = {"width": width, "weight_decay": decay, "shift": shift, "seed": seed}
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in design.items()]
    line = [command, "lab", *TRAINING.split(), *flags, "--npz", dumps / f"{name}.npz", "--json"]
    scores = json.loads(subprocess.check_output(line))["runs"][0]["scores"]
    gap = round(scores["training_accuracy"] - scores["test_accuracy"], 5)
    return {"file": f"{name}.eulerscope", **design, "test_accuracy": scores["test_accuracy"], "generalization_gap": gap}


if __name__ == "__main__":
    command, folder = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        dumps = Path(scratch)
        rows = [train(command, dumps, *design) for design in itertools.product((32, 128), (0, 1), (0, 2), range(3))]
        with (dumps / "models.csv").open("w") as file:
            table = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            table.writeheader()
            table.writerows(rows)
        subprocess.run([command, "study", dumps, "--out", folder, *MEASURING.split()], check=True)
        shutil.copy(dumps / "models.csv", folder)
