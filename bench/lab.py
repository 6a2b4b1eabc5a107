"""A training step of the lab against PyTorch's, and what measuring topology adds."""

import json
import subprocess
from pathlib import Path
from zipfile import ZipFile

import measure
from measure import ROOT, TORCH_PYTHON

STEPS = 8_000


def scores(side: str, threads: int, scratch: Path) -> dict[str, float]:
    """Of the plain network on MNIST, with a check every 250 steps."""
    if side == "command":
        flags = ["--plain", "--steps", str(STEPS), "--threads", str(threads), "--json"]
        report = json.loads(subprocess.check_output([measure.COMMAND, "lab", *flags]))
    else:
        saved = scratch / "lab.eulerscope"
        subprocess.run(["node", ROOT / "bench/lab.js", str(threads), str(STEPS), saved], check=True)
        (section,) = json.loads(ZipFile(saved).read("eulerscope.json"))["analysis"]["sections"]
        (report,) = section["lab"]["reports"]
    return dict(report["runs"][0]["scores"])


def run(scratch: Path) -> None:
    words = [str(TORCH_PYTHON), str(ROOT / "bench/torch_step.py"), str(ROOT / "www/samples/mnist.npz"), str(STEPS)]
    usual, fused = map(float, subprocess.check_output(words).split())
    baseline = min(usual, fused)
    heads = "Step", "Times PyTorch's best", "Topology over the steps' time", "Test accuracy"
    measure.table("The lab's plain network on MNIST; a step runs on one core", "", *heads)
    for name, milliseconds in ("PyTorch, Adam", usual), ("PyTorch, fused Adam", fused):
        measure.row(name, f"{milliseconds:.2f} ms", f"{milliseconds / baseline:.2f}", "", "")
    for side in "command", "Chromium":
        for threads in 1, 2:
            found = scores(side, threads, scratch)
            milliseconds = 1000 * found["training_seconds"] / STEPS
            share = found["topology_seconds"] / found["training_seconds"]
            cells = f"{milliseconds:.2f} ms", f"{milliseconds / baseline:.2f}", f"{share:.1%}"
            measure.row(f"{side}, threads: {threads}", *cells, f"{found['test_accuracy']:.2%}")
