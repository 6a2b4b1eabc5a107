"""Sets of units that must change together, and the tensors that have a slice for each unit."""

from dataclasses import dataclass, field
from typing import Literal

from torch import Tensor, nn


@dataclass(frozen=True)
class Slot:
    """One axis of one parameter or buffer."""

    module: nn.Module
    name: str
    axis: int
    #: Incoming weights make a unit, and outgoing ones read it. Biases and norms are its own.
    role: Literal["incoming", "own", "outgoing"]

    @property
    def tensor(self) -> Tensor:
        tensor: Tensor = getattr(self.module, self.name)
        return tensor


@dataclass(eq=False)
class Units:
    """The outputs of one layer with weights, or of several that are added or multiplied together."""

    #: The measured layer within which they are first made.
    layer: int
    slots: list[Slot] = field(default_factory=list)
    #: Why their number cannot change.
    fixed: str | None = None
    _merged: "Units | None" = None

    @property
    def whole(self) -> "Units":
        """The set that this one has become part of."""
        units = self
        while units._merged is not None:
            units = units._merged
        return units

    @property
    def width(self) -> int:
        return next(slot.tensor.shape[slot.axis] for slot in self.slots if slot.role == "incoming")

    def fix(self, why: str) -> None:
        self.whole.fixed = self.whole.fixed or why

    def merge(self, other: "Units") -> None:
        kept, gone = sorted([self.whole, other.whole], key=lambda units: units.layer)
        if kept is not gone:
            kept.slots += gone.slots
            kept.fixed, gone._merged = kept.fixed or gone.fixed, kept
