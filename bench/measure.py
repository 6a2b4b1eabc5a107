"""Runs the command and the page, and reports what they took."""

import contextlib
import json
import math
import subprocess
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = str(ROOT / "target/release/eulerscope")
# dev.sh installs it.
TORCH_PYTHON = ROOT / ".toolchain/torch/bin/python"


@dataclass
class Cost:
    seconds: float
    megabytes: float = 0
    # In the page, in seconds. A task on its main thread counts from 50 ms.
    first_cell: float = math.nan
    longest_task: float = 0

    def memory(self) -> str:
        return f"{self.megabytes:.0f} MB" if self.megabytes else ""


def command(name: str, files: Sequence[Path], threads: int, *flags: str) -> Cost:
    """From the start of the process to its end."""
    words = [COMMAND, name, *map(str, files), "--threads", str(threads), *flags]
    start = time.perf_counter()
    process = subprocess.Popen([*words, "--json"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with process, ThreadPoolExecutor() as pool:
        peak = pool.submit(peak_megabytes, process)
        # Its notes would land within a table.
        _, notes = process.communicate()
        if process.returncode:
            raise RuntimeError(f"{' '.join(words)} failed: {notes.decode()}")
        return Cost(time.perf_counter() - start, peak.result())


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Only Linux tells it. A child's own resource usage would include this process, which it was forked from."""
    peak = 0.0
    while process.returncode is None:
        time.sleep(0.05)
        with contextlib.suppress(OSError, IndexError):
            peak = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return peak


def page(
    drops: Iterable[Sequence[Path]],
    threads: int,
    settings: dict[str, str] | None = None,
    spectra: Sequence[int] = (),
    spectrum_relabelings: int | None = None,
    view: str = "Pairs",
    presses: Sequence[tuple[str, str]] = (),
    retyped: dict[str, str] | None = None,
) -> list[Cost]:
    """From each drop to its verdicts, in one Chromium tab. Settings are named by their labels on the page.

    Each of `presses` is a button's name, and what ends its work: "download", a selector, or "" for the page at rest.
    The `retyped` settings come last. Each press, and each of those, has a cost of its own.
    """
    job = {
        "drops": [list(map(str, files)) for files in drops],
        "threads": threads,
        "settings": settings or {},
        "spectra": spectra,
        "spectrumRelabelings": spectrum_relabelings,
        "view": view,
        "presses": presses,
        "retyped": retyped or {},
    }
    printed = subprocess.check_output(["node", ROOT / "bench/page.js"], input=json.dumps(job), text=True)
    return [Cost(**cost) for cost in json.loads(printed)]


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table(title: str, *heads: str) -> None:
    print(f"\n## {title}\n")
    row(*heads)
    row(*("---" for _ in heads))
