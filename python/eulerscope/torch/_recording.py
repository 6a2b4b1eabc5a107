"""What is kept of one layer: a reduced row for each example, and a sample of unreduced points."""

import warnings
from typing import Literal

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from .._native import Reservoir
from ._layers import Layer

Reduce = Literal["mean", "first", "last"]
#: An input image is kept with at most so many pixels along each side.
INPUT_SIDE = 32


class Recording:
    def __init__(self, layer: Layer, reduce: Reduce, points: int, seed: int) -> None:
        self.layer = layer
        self.positions = 1
        self._reduce = reduce if layer.axes.kind == "transformer" else "mean"
        self._is_image = layer.path is None and len(layer.shape) == 4 and layer.axes.features == 1
        self._is_masked = False
        self._reservoir = Reservoir(points, seed)
        self._rows: list[NDArray[np.float32]] = []
        self._points = np.zeros((points, layer.features), np.float32)
        self._filled = 0

    def add(self, output: Tensor, mask: Tensor | None) -> None:
        """Keeps no reference to `output`."""
        values = self.layer.axes.points(output).flatten(1, -2)
        examples, positions, features = values.shape
        if features != self.layer.features:
            raise ValueError(f"{self.layer.name} has {features} features, but had {self.layer.features} at first.")
        self.positions = max(self.positions, positions)
        kept = self._kept(values, mask)
        self._rows.append(_copied(self._shrunk(output) if self._is_image else self._reduced(values, kept)))

        numbers = torch.arange(examples * positions) if kept is None else kept.flatten().nonzero()[:, 0].cpu()
        places, taken = self._reservoir.offer(len(numbers))
        self._points[places] = _copied(values[numbers[taken] // positions, numbers[taken] % positions])
        self._filled += len(numbers)

    def _kept(self, values: Tensor, mask: Tensor | None) -> Tensor | None:
        if mask is None or len(self.layer.shape) != 3 or self.layer.axes.features is None or mask.all():
            return None
        if mask.shape != values.shape[:2]:
            warnings.warn(
                f"The mask does not fit the tokens of {self.layer.name}, so its padding is kept.", stacklevel=1
            )
            return None
        self._is_masked = True
        return mask.to(values.device)

    def _reduced(self, values: Tensor, kept: Tensor | None) -> Tensor:
        # Summed in singles, since halves overflow.
        if self._reduce == "mean" and kept is None:
            return values.mean(1, dtype=torch.float32)
        kept = values.new_ones(values.shape[:2], dtype=torch.bool) if kept is None else kept
        if self._reduce != "mean":
            counts = kept.cumsum(1)
            kept = kept & (counts == (1 if self._reduce == "first" else counts[:, -1:]))
        # Padding may hold NaN, so it is replaced and not multiplied by 0.
        return values.masked_fill(~kept[..., None], 0).sum(1, dtype=torch.float32) / kept.sum(1, keepdim=True)

    def _shrunk(self, images: Tensor) -> Tensor:
        """The mean of a photograph would be its colour alone."""
        height, width = (min(side, INPUT_SIDE) for side in self.layer.shape[2:])
        return functional.adaptive_avg_pool2d(images.float(), (height, width)).flatten(1)

    @property
    def rows(self) -> NDArray[np.float32]:
        return np.concatenate(self._rows)

    @property
    def points(self) -> NDArray[np.float32]:
        return self._points[: self._filled]

    @property
    def reduced(self) -> str | None:
        """How, in words for the page."""
        if self._is_image:
            return f"the pixels of an image, at most {INPUT_SIDE} to a side"
        if self.positions == 1:
            return None
        how = "averaged over" if self._reduce == "mean" else f"at the {self._reduce} of"
        what = "tokens" if self.layer.axes.kind == "transformer" else "positions"
        if self._is_masked:
            return f"{how} up to {self.positions} {what}, without the padding"
        return f"{how} {self.positions} {what}"


def _copied(values: Tensor) -> NDArray[np.float32]:
    return values.detach().to("cpu", torch.float32, copy=True).numpy()
