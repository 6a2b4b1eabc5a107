"""Arrays as NumPy's files, in parts that are never joined: headers, and the arrays themselves.

The reader of files then gives arrays the same meaning as it would on disk, and no value is copied for it.
"""

import io
import struct
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._arrays import Array

Parts = list[bytes | Array]

_ZIP64 = 45
_UTF8_NAMES = 0x800
_JANUARY_1980 = 0x21
_SEE_ZIP64 = 0xFFFFFFFF


def npy(array: Array) -> Parts:
    description, header = np.lib.format.header_data_from_array_1_0(array), io.BytesIO()
    np.lib.format.write_array_header_2_0(header, description)
    stored = array.T if description["fortran_order"] else array
    # Not every type has a buffer format, but plain bytes do.
    return [header.getvalue(), np.atleast_1d(stored).view(f"V{array.itemsize}")]


def saved(capture: Any) -> Parts:
    """A capture writes a file of its own kind. That is a copy, but has the fingerprint of the one on disk."""
    file = io.BytesIO()
    capture.save(file)
    return [file.getvalue()]


def npz(arrays: Iterable[tuple[str, Array]]) -> Parts:
    """A zip64 archive without checksums, for which `zipfile` would pass over every value."""
    parts: Parts = []
    listing: dict[str, bytes] = {}
    offset = 0
    for key, array in arrays:
        if key in listing:
            raise ValueError(f"Two arrays are named {key}.")
        name, member = f"{key}.npy".encode(), npy(array)
        size = len(member[0]) + array.nbytes
        shared = struct.pack("<5H3IH", _ZIP64, _UTF8_NAMES, 0, 0, _JANUARY_1980, 0, _SEE_ZIP64, _SEE_ZIP64, len(name))
        local = b"PK\3\4" + shared + struct.pack("<H", 20) + name + struct.pack("<2H2Q", 1, 16, size, size)
        central = b"PK\1\2" + struct.pack("<H", _ZIP64) + shared + struct.pack("<4H2I", 28, 0, 0, 0, 0, _SEE_ZIP64)
        listing[key] = central + name + struct.pack("<2H3Q", 1, 24, size, size, offset)
        parts += [local, *member]
        offset += len(local) + size
    directory, count = b"".join(listing.values()), len(listing)
    end64 = b"PK\6\6" + struct.pack("<Q2H2I4Q", 44, _ZIP64, _ZIP64, 0, 0, count, count, len(directory), offset)
    locator = b"PK\6\7" + struct.pack("<IQI", 0, offset + len(directory), 1)
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 0xFFFF, 0xFFFF, _SEE_ZIP64, _SEE_ZIP64, 0)
    return [*parts, directory + end64 + locator + end]
