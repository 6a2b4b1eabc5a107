"""Writes a layer of singles in each format that is read. The layer comes in blocks of rows, so it may be huge."""

import json
import pickle
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Blocks = Iterable[NDArray[np.float32]]
Shape = tuple[int, int]


def write_values(file: IO[bytes], blocks: Blocks) -> None:
    for block in blocks:
        file.write(block.tobytes())


def write_npy(file: IO[bytes], shape: Shape, blocks: Blocks) -> None:
    np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
    write_values(file, blocks)


def write_npz(compression: int, file: IO[bytes], shape: Shape, blocks: Blocks) -> None:
    with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
        with archive.open("layer.npy", "w", force_zip64=True) as member:
            write_npy(member, shape, blocks)


def write_safetensors(file: IO[bytes], shape: Shape, blocks: Blocks) -> None:
    entry = {"dtype": "F32", "shape": shape, "data_offsets": [0, 4 * shape[0] * shape[1]]}
    header = json.dumps({"layer": entry}).encode()
    file.write(len(header).to_bytes(8, "little") + header)
    write_values(file, blocks)


def write_pt(file: IO[bytes], shape: Shape, blocks: Blocks) -> None:
    """What `torch.save` makes of one tensor, without installing PyTorch."""

    def pushed(*values: object) -> bytes:
        return b"".join(pickle.dumps(value, 2)[2:-1] for value in values)

    storage = b"(" + pushed("storage") + b"ctorch\nFloatStorage\n" + pushed("0", "cpu", shape[0] * shape[1]) + b"tQ"
    view = pushed(0, shape, (shape[1], 1), False) + b"ccollections\nOrderedDict\n)R"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("layer/data.pkl", b"\x80\x02ctorch._utils\n_rebuild_tensor_v2\n(" + storage + view + b"tR.")
        with archive.open("layer/data/0", "w", force_zip64=True) as member:
            write_values(member, blocks)


def write_csv(file: IO[bytes], _shape: Shape, blocks: Blocks) -> None:
    for block in blocks:
        np.savetxt(file, block, fmt="%.8g", delimiter=",")


def write_parquet(file: IO[bytes], _shape: Shape, blocks: Blocks) -> None:
    """A column for each feature, as pandas writes them."""
    columns = np.concatenate(list(blocks)).T
    pq.write_table(pa.table({f"f{place}": column for place, column in enumerate(columns)}), file)


WRITERS: dict[str, Callable[[IO[bytes], Shape, Blocks], None]] = {
    "npy": write_npy,
    "npz": partial(write_npz, zipfile.ZIP_STORED),
    "compressed.npz": partial(write_npz, zipfile.ZIP_DEFLATED),
    "safetensors": write_safetensors,
    "pt": write_pt,
    "csv": write_csv,
    "parquet": write_parquet,
}
