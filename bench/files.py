"""Very large files, from the drop to a certified pair."""

from pathlib import Path

import formats
import layers
import measure
import numpy as np

FEATURES = 4_096
THREADS = 2


def run(scratch: Path) -> None:
    measure.table("Large files, from the drop to the verdict", "File", "Command", "Chromium", "Peak in Chromium")
    for suffix, rows in ("npy", 306_000), ("safetensors", 306_000), ("compressed.npz", 134_000):
        drop = [scratch / f"layer.{suffix}", scratch / "labels.npy"]
        with drop[0].open("wb") as file:
            formats.WRITERS[suffix](file, (rows, FEATURES), layers.blocks(rows, FEATURES))
        np.save(drop[1], layers.labels(rows))
        native, browser = measure.command("pairs", drop, THREADS), measure.page([drop], THREADS)[0]
        cells = f"{native.seconds:.1f} s", f"{browser.seconds:.1f} s", browser.memory()
        measure.row(f"{drop[0].stat().st_size / 1e9:.1f} GB .{suffix}", *cells)
        drop[0].unlink()
