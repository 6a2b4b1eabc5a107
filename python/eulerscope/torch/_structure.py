"""What can safely change in each layer of a model, and what that costs in parameters."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor, nn

from ._batches import Batch, tensors
from ._insertion import INSERTED, block_parameters
from ._layers import CONTAINERS, Layer
from ._state import rehearsing, undisturbed
from ._surgery import resize, restoring
from ._taps import tapped
from ._tracing import Tracer
from ._units import Units


class Structure:
    """Only tensors that are `trained` may change."""

    def __init__(
        self, model: nn.Module, batch: Batch, layers: Sequence[Layer], trained: Callable[[Tensor], bool] | None = None
    ) -> None:
        self._model, self._batch, self.layers = model, batch, layers
        tracer = Tracer(model)
        # Each run starts from the same random state, for a model that draws in evaluation too.
        with undisturbed(model):
            self._expected = self._trace(tracer)
        with undisturbed(model), rehearsing(model):
            failure = _failure(lambda: self._trace(tracer))
        found = tracer.units()
        for units in found:
            parameters = (slot.tensor for slot in units.slots if isinstance(slot.tensor, nn.Parameter))
            if failure:
                units.fix(f"the model does not run on this batch in training mode ({failure})")
            if trained and not all(map(trained, parameters)):
                units.fix("the optimizer does not train all their weights")
        self._try([units for units in found if not units.fixed and 0 < units.layer < len(layers)])

        #: For each layer, the sets of units that its width stands for: the widest that are free.
        self.free: list[list[Units]] = [[] for _ in layers]
        #: Why a layer has none.
        self.fixed: dict[str, str] = {}
        for number, layer in list(enumerate(layers))[1:]:
            own = [units for units in found if units.layer == number]
            widest = max((units.width for units in own if not units.fixed), default=0)
            self.free[number] = [units for units in own if not units.fixed and units.width == widest]
            if not widest:
                reasons = "; ".join(dict.fromkeys(str(units.fixed) for units in own))
                self.fixed[layer.name] = reasons or "no plain Linear layer or convolution makes them"

    @property
    def can_widen(self) -> bool:
        return any(self.free)

    def _trace(self, tracer: Tracer) -> list[Tensor]:
        tracer.layer = int(self.layers[0].path is None)
        with tapped(self._model, self.layers, lambda number, _: setattr(tracer, "layer", number + 1)), tracer:
            output = self._batch.run(self._model)
        outputs = list(tensors(output))
        tracer.fix(outputs, "they are the model's output")
        return outputs

    def _try(self, candidates: list[Units]) -> None:
        """Widens them on trial, which finds what no trace shows, such as a size written into `view`."""
        if not candidates:
            return
        with undisturbed(self._model), restoring(candidates):
            for units in candidates:
                resize(units, units.width * 5 // 4 + 1, None, torch.Generator().manual_seed(0))
            failure = _failure(self._compare)
        if failure and len(candidates) == 1:
            candidates[0].fix(f"a trial with more of them failed ({failure})")
        elif failure:
            self._try(candidates[::2])
            self._try(candidates[1::2])

    def _compare(self) -> None:
        # Half precision rounds far more, and so does the TensorFloat-32 of a graphics card.
        is_precise = all(one.is_cpu and one.element_size() > 2 for one in (*self._model.parameters(), *self._expected))
        for before, after in zip(self._expected, tensors(self._batch.run(self._model)), strict=True):
            if not before.is_floating_point() or not before.numel():
                continue
            tolerance = (1e-4 if is_precise else 0.05) * float(before.nan_to_num(0, 0, 0).abs().max())
            if before.shape != after.shape or not torch.allclose(before, after, 0, tolerance, equal_nan=True):
                raise ValueError("the output changed")

    def firing(self, units: Units) -> Tensor:
        """Which of them are ever not 0 where they are read. A copy of a dead unit would stay dead."""
        found = torch.zeros(units.width, dtype=torch.bool)

        def note(module: nn.Module, args: Any) -> None:
            for read in args[:1]:
                by_unit = read.movedim(-1 if isinstance(module, nn.Linear) else 1, 0).reshape(units.width, -1)
                found.logical_or_((by_unit != 0).any(1).cpu())

        with undisturbed(self._model), ExitStack() as stack:
            for slot in (slot for slot in units.slots if slot.role == "outgoing"):
                stack.enter_context(slot.module.register_forward_pre_hook(note))
            self._batch.run(self._model)
        return found

    def width(self, number: int) -> int:
        return self.free[number][0].width if self.free[number] else self.layers[number].features

    def block(self, number: int) -> tuple[int, int, int] | None:
        """The features, hidden units and convolved axes of a block after this layer, if one can go there."""
        layer = self.layers[number]
        axes = len(layer.shape) - 2 if layer.axes.features == 1 else 0
        if (
            layer.path is None
            or layer.is_shared
            or axes > 3
            or len(layer.shape) < 2
            or _runs_its_children(self.host(number))
        ):
            return None
        return layer.features, self.width(number) if layer.axes.features == -1 else layer.features, axes

    def host(self, number: int) -> nn.Module:
        """The module that holds the blocks after this layer."""
        return self._model.get_submodule(str(self.layers[number].path).partition(f".{INSERTED}.")[0])

    def architecture(self) -> dict[str, Any]:
        """The core's `Architecture`. Each parameter is a constant times the widths of at most two layers."""
        ties: defaultdict[Tensor, list[int]] = defaultdict(list)
        for number, free in enumerate(self.free):
            for slot in (slot for units in free for slot in units.slots):
                ties[slot.tensor].append(number)
        other, per_unit = 0, [0] * len(self.layers)
        wiring: list[Counter[int]] = [Counter() for _ in self.layers]
        for parameter in self._model.parameters():
            match sorted(ties[parameter]):
                case [earlier, later]:
                    wiring[later][earlier] += parameter.numel() // self.width(earlier) // self.width(later)
                case [only]:
                    per_unit[only] += parameter.numel() // self.width(only)
                case _:
                    other += parameter.numel()
        shapes = [
            {
                "width": self.width(number),
                "per_unit": per_unit[number],
                "wiring": [{"layer": layer, "weights": weights} for layer, weights in wiring[number].items()],
                "resizable": bool(free),
                "block_parameters": block_parameters(*block) if (block := self.block(number)) else None,
            }
            for number, free in enumerate(self.free)
        ]
        return {"layers": shapes, "other_parameters": other}


def _runs_its_children(module: nn.Module) -> bool:
    """A container with a `forward` of its own may run a new child, or may not."""
    return isinstance(module, CONTAINERS) and type(module).forward is not nn.Sequential.forward


def _failure(run: Callable[[], object]) -> str | None:
    """A model's own code may raise anything."""
    try:
        run()
    except Exception as error:
        return str(error).partition("\n")[0] or type(error).__name__
    return None
