"""Very large files, from the drop to a certified pair."""

import json
import zipfile
from pathlib import Path
from typing import IO

import layers
import measure
import numpy as np

FEATURES = 4_096
THREADS = 2


def write_values(file: IO[bytes], rows: int) -> None:
    for block in layers.blocks(rows, FEATURES):
        file.write(block.tobytes())


def write_npy(file: IO[bytes], rows: int) -> None:
    np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": (rows, FEATURES)})
    write_values(file, rows)


def write_safetensors(file: IO[bytes], rows: int) -> None:
    entry = {"dtype": "F32", "shape": [rows, FEATURES], "data_offsets": [0, 4 * rows * FEATURES]}
    header = json.dumps({"layer": entry}).encode()
    file.write(len(header).to_bytes(8, "little") + header)
    write_values(file, rows)


def write_npz(file: IO[bytes], rows: int) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("layer.npy", "w", force_zip64=True) as member:
            write_npy(member, rows)


def run(scratch: Path) -> None:
    measure.table("Large files, from the drop to the verdict", "File", "Command", "Chromium", "Peak in Chromium")
    writers = (("npy", write_npy, 306_000), ("safetensors", write_safetensors, 306_000), ("npz", write_npz, 134_000))
    for suffix, write, rows in writers:
        drop = [scratch / f"layer.{suffix}", scratch / "labels.npy"]
        with drop[0].open("wb") as file:
            write(file, rows)
        np.save(drop[1], layers.labels(rows))
        native, browser = measure.command("pairs", drop, THREADS), measure.page([drop], THREADS)[0]
        cells = f"{native.seconds:.1f} s", f"{browser.seconds:.1f} s", browser.memory()
        measure.row(f"{drop[0].stat().st_size / 1e9:.1f} GB .{suffix}", *cells)
        drop[0].unlink()
