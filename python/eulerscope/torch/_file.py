"""A capture, and its file."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class Capture(Mapping[str, NDArray[Any]]):
    """A model's activations. As a mapping it holds the layers, and then the labels and what comes with them."""

    #: One row for each example, in the order in which the layers ran.
    layers: dict[str, NDArray[np.float32]]
    #: For each layer, the tokens, positions or examples that the controller measures.
    points: dict[str, NDArray[np.float32]]
    labels: NDArray[Any] | None
    predictions: NDArray[Any] | None
    class_names: NDArray[Any] | None
    #: What the file says of the layers and of the model's parameters.
    contents: dict[str, Any]

    def save(self, file: str | PathLike[str] | IO[bytes]) -> None:
        """Writes an `.npz` for the page, the command or `numpy.load`."""
        arrays = {f"layers/{name}": rows for name, rows in self.layers.items()}
        arrays |= {f"points/{name}": points for name, points in self.points.items()}
        with zipfile.ZipFile(file, "w") as archive:
            # Entries have no date, so the same capture has the same fingerprint.
            archive.writestr(zipfile.ZipInfo("capture.json"), json.dumps({"version": VERSION, **self.contents}))
            for name, array in (arrays | self._companions).items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)

    @property
    def _companions(self) -> dict[str, NDArray[Any]]:
        arrays = {"labels": self.labels, "predictions": self.predictions, "class_names": self.class_names}
        return {name: array for name, array in arrays.items() if array is not None}

    def __getitem__(self, name: str) -> NDArray[Any]:
        return (self.layers | self._companions)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.layers | self._companions)

    def __len__(self) -> int:
        return len(self.layers | self._companions)

    def __repr__(self) -> str:
        return f"Capture({', '.join(f'{name}: {array.shape}' for name, array in self.items())})"
