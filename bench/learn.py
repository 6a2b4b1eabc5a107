"""How soon a lesson follows a drag. The aim is 100 ms at 100 points a class."""

import json
import subprocess
from pathlib import Path

import measure
import numpy as np
from measure import ROOT


def run(_scratch: Path) -> None:
    title = "From a move of the pointer to four redrawn figures, at B = 199"
    measure.table(title, "Points a class", "Threads", "Median", "95th percentile", "Slowest")
    for points, threads in (100, 2), (100, 1), (200, 2):
        times = json.loads(subprocess.check_output(["node", ROOT / "bench/learn.js", str(threads), str(points)]))
        measure.row(str(points), str(threads), *(f"{time:.0f} ms" for time in np.percentile(times, [50, 95, 100])))
