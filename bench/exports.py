"""The exports of the Pairs view, which `exports.js` times."""

import subprocess
from pathlib import Path

import measure


def run(_scratch: Path) -> None:
    measure.table("From the button to the saved file", "Classes", "Matrix as SVG", "PNG", "CSV", "Report")
    subprocess.run(["node", measure.ROOT / "bench/exports.js"], check=True)
