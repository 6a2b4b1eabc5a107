"""Which outputs of a model are its layers."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from torch import nn

from ._batches import Batch
from ._calls import WEIGHTED, Axes, Call, calls
from ._insertion import INSERTED, Residual

CONTAINERS = (nn.Sequential, nn.ModuleList, nn.ModuleDict)
_IDLE = (nn.Identity, nn.modules.dropout._DropoutNd)


@dataclass(frozen=True)
class Layer:
    name: str
    #: None for the model's input.
    path: str | None
    turn: int
    axes: Axes
    #: Of its output for the first batch.
    shape: tuple[int, ...]
    is_shared: bool = False

    @property
    def features(self) -> int:
        return math.prod(self.shape[1:]) if self.axes.features is None else self.shape[self.axes.features]


def find_layers(model: nn.Module, batch: Batch, wanted: Sequence[str] | None) -> list[Layer]:
    """The `wanted` modules or else the blocks, in the order in which they run, after the input if that is numeric."""
    ran = calls(model, batch)
    chosen = _blocks(model, ran) if wanted is None else _named(model, ran, wanted)
    if not chosen and batch.size not in batch.input.shape[:2]:
        raise ValueError(f"A batch has {len(batch.input)} inputs, but {batch.size} labels.")
    if not chosen:
        raise ValueError("No module of the model gives a row for each example. Name the `layers`, or give `unpack`.")
    counts = Counter(call.path for call in ran)
    layers = []
    for call in chosen:
        blocks = [other for other in ran if other.path.rpartition(".")[0] == f"{call.path}.{INSERTED}"]
        if call.axes is None:
            raise ValueError(f"{call.name} gives {call.shape}, with no row for each of the {batch.size} examples.")
        layers += [
            Layer(one.name, one.path, one.turn, call.axes, one.shape, counts[one.path] > 1) for one in (call, *blocks)
        ]
    return [*_input(batch, layers), *layers]


def _input(batch: Batch, layers: list[Layer]) -> Iterator[Layer]:
    shape, first = tuple(batch.input.shape), layers[0].axes
    has_positions = len(shape) > 2 and any(layer.axes.features is not None for layer in layers)
    features = None if not has_positions else first.features if len(shape) == 3 else 1
    axes = Axes(int(features == -1 and shape[0] != batch.size), features)
    if batch.input.is_floating_point() and shape[axes.examples] == batch.size:
        name = "input" if all(layer.name != "input" for layer in layers) else "model input"
        yield Layer(name, None, 0, axes, shape)


def _is_inserted(path: str) -> bool:
    return INSERTED in path.split(".")


def _named(model: nn.Module, ran: list[Call], wanted: Sequence[str]) -> list[Call]:
    chosen: set[Call] = set()
    for pattern in [wanted] if isinstance(wanted, str) else wanted:
        if not isinstance(pattern, str):
            raise TypeError(f"`layers` takes names from `named_modules()`, and no {type(pattern).__name__}.")
        # A star stands for one part of a name, so `layers.*` does not reach into the layers.
        found = [
            call
            for call in ran[:-1]
            if call.path.count(".") == pattern.count(".") and not _is_inserted(call.path)
            if fnmatchcase(call.path, pattern) or call.name == pattern
        ]
        if not found:
            known = ", ".join(call.name for call in _blocks(model, ran))
            raise ValueError(f"No module named “{pattern}” ran. The model's blocks are {known}.")
        chosen.update(found)
    return [call for call in ran if call in chosen]


def _blocks(model: nn.Module, ran: list[Call]) -> list[Call]:
    """Each block, and the end of each run of plain modules that starts with weights. The head is left out."""
    parts = dict(_parts(model, "", _weighted(model)))
    counts = Counter(call.path for call in ran)
    chosen: list[Call] = []
    in_run = False
    for call in ran[:-1]:
        if call.path not in parts or call.axes is None:
            continue
        module = parts[call.path]
        if _weighted(module):
            chosen.append(call)
            in_run = isinstance(module, WEIGHTED) and not isinstance(module, nn.RNNBase)
        elif in_run and counts[call.path] == 1 and not isinstance(module, _IDLE):
            # Flattening and global pooling end a run, since they leave no positions.
            in_run = _long_axes(call) == _long_axes(chosen[-1])
            chosen[-1] = call if in_run else chosen[-1]
    is_head = len(chosen) > 1 and chosen[-1].shape == ran[-1].shape and (in_run or len(ran[-1].shape) == 2)
    return chosen[:-1] if is_head else chosen


def _long_axes(call: Call) -> int:
    return sum(length > 1 for length in call.shape[1:])


def _weighted(module: nn.Module) -> int:
    """Its number of weight matrices and kernels."""
    return sum(parameter.ndim > 1 and not _is_inserted(name) for name, parameter in module.named_parameters())


def _children(module: nn.Module) -> dict[str, nn.Module]:
    """Inserted blocks do not count, so that they leave the choice of layers as it was."""
    children = module.named_children()
    return {name: child for name, child in children if name != INSERTED and not isinstance(child, Residual)}


def _parts(module: nn.Module, path: str, total: int) -> Iterator[tuple[str, nn.Module]]:
    for name, child in _children(module).items():
        within = f"{path}.{name}".lstrip(".")
        is_most = 2 * sum(map(_weighted, _children(child).values())) > total > 2 and not isinstance(
            module, nn.ModuleList
        )
        if isinstance(child, CONTAINERS) or is_most or any(map(_is_stack, child.modules())):
            yield from _parts(child, within, total)
        else:
            yield within, child


def _is_stack(module: nn.Module) -> bool:
    """Whether it repeats a kind of block."""
    blocks = [type(child) for child in _children(module).values() if _weighted(child) > 1]
    return isinstance(module, CONTAINERS) and len(blocks) > len(set(blocks))
