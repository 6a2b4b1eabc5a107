"""Following each layer's units through a run of the model, to find all that changes with their number."""

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple, cast

from torch import Tensor, nn
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakIdKeyDictionary

from ._batches import tensors
from ._calls import CONVOLUTIONS
from ._operations import ELEMENTWISE, INSPECTING, moved_axis
from ._units import Slot, Units

_NORMS = (nn.BatchNorm1d, nn.BatchNorm2d, nn.BatchNorm3d)
_OWN = ("weight", "bias", "running_mean", "running_var")


class _Carried(NamedTuple):
    units: Units
    axis: int


class Tracer(TorchFunctionMode):
    """Several runs add up. Set `layer` to the measured layer that is being computed."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.layer = 0
        self._made: dict[nn.Module, Units] = {}
        self._read: dict[nn.Module, Units] = {}
        self._carried = cast(MutableMapping[Tensor, _Carried], WeakIdKeyDictionary())
        #: Modules whose input, and whose every axis, must stay.
        self._fixed_inputs: set[nn.Module] = set()
        self._fixed: set[nn.Module] = set()
        self._owners: dict[int, nn.Module] = {}
        for module in model.modules():
            for tensor in (*module.parameters(recurse=False), *module.buffers(recurse=False)):
                if self._owners.setdefault(id(tensor), module) is not module:
                    self._fixed |= {module, self._owners[id(tensor)]}

    def units(self) -> list[Units]:
        for module, units in (*self._made.items(), *self._read.items()):
            if module in self._fixed:
                units.fix("their weights are used elsewhere too")
        for module in self._fixed_inputs & self._read.keys():
            self._read[module].fix("the layer that reads them reads other values too")
        return list(dict.fromkeys(units.whole for units in self._made.values()))

    def fix(self, value: object, why: str) -> None:
        for tensor in tensors(value):
            if tensor in self._carried:
                self._carried[tensor].units.fix(why)

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        output = func(*args, **kwargs)
        name, given = getattr(func, "__name__", ""), list(tensors((args, kwargs)))
        # Some attributes, such as `.T`, are values.
        if name in INSPECTING and not (name == "__get__" and isinstance(output, Tensor)):
            return output
        name = name.removeprefix("__i").removeprefix("__r").strip("_")
        owners = {self._owners[id(tensor)] for tensor in given if id(tensor) in self._owners}
        if len(owners) == 1 and self._is_plain_call(name, module := next(iter(owners)), given):
            carried = self._through_module(module, given[0], output)
        else:
            self._fixed |= owners
            carried = self._through_operation(name, args, kwargs, given, output)
        if carried is not None:
            self._carried[output] = carried
        return output

    def _is_plain_call(self, name: str, module: nn.Module, given: list[Tensor]) -> bool:
        """Whether a layer of a known kind is applying all its own tensors, and no others."""
        kinds = {"linear": nn.Linear, "batch_norm": _NORMS} | dict.fromkeys(
            ("conv1d", "conv2d", "conv3d"), CONVOLUTIONS
        )
        own = {id(tensor) for part in _OWN if (tensor := getattr(module, part, None)) is not None}
        return isinstance(module, kinds.get(name, ())) and own == set(map(id, given[1:]))  # type: ignore[arg-type]

    def _through_module(self, module: nn.Module, source: Tensor, output: Tensor) -> _Carried | None:
        axis = source.ndim - 1 if isinstance(module, nn.Linear) else 1
        groups = getattr(module, "groups", 1)
        by_channel = isinstance(module, _NORMS) or 1 < groups == source.shape[1] == output.shape[1]
        own = [Slot(module, name, 0, "own") for name in _OWN if getattr(module, name, None) is not None]
        carried = self._carried.get(source)
        if carried is None or carried.axis != axis or groups > 1 and not by_channel:
            self.fix(
                source, "a grouped convolution reads them" if groups > 1 else "a layer reads them along another axis"
            )
            self._fixed_inputs.add(module)
            carried = None
        elif module in self._read:
            self._join(self._read[module], carried.units)
        else:
            self._read[module] = carried.units
            carried.units.whole.slots += own if by_channel else [Slot(module, "weight", 1, "outgoing")]
        if by_channel or groups > 1:
            return carried
        if module not in self._made:
            self._made[module] = Units(self.layer, [Slot(module, "weight", 0, "incoming"), *own[1:]])
        return _Carried(self._made[module], axis)

    def _through_operation(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], given: list[Tensor], output: Any
    ) -> _Carried | None:
        carriers = [tensor for tensor in given if tensor in self._carried]
        if carriers and isinstance(output, Tensor):
            first = carriers[0]
            units, axis = self._carried[first]
            if name in ELEMENTWISE:
                # Broadcasting lines axes up from the last.
                back = axis - first.ndim
                if all(self._lines_up(tensor, back, output) for tensor in given):
                    for other in carriers:
                        self._join(units, self._carried[other].units)
                    return _Carried(units, output.ndim + back)
            elif len(given) == 1 and args and (moved := moved_axis(name, args, kwargs, axis, output)) is not None:
                return _Carried(units, moved)
        is_combined = name in ELEMENTWISE and len(given) > 1
        self.fix(
            carriers, "they are combined with values of a fixed size" if is_combined else f"they pass through {name}"
        )
        return None

    def _lines_up(self, tensor: Tensor, back: int, output: Tensor) -> bool:
        """Whether it has the units along this axis, counted from the last, or is the same for all of them."""
        if tensor in self._carried:
            return self._carried[tensor].axis - tensor.ndim == back and tensor.shape[back] == output.shape[back]
        return tensor.ndim < -back or tensor.shape[back] == 1

    def _join(self, one: Units, other: Units) -> None:
        if one.whole.width != other.whole.width:
            one.fix("they are combined with another number of units")
        one.merge(other)
