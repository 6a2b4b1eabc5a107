"""Changing the number of units in place, in the weights and in the optimizer alike."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import torch
from torch import Generator, Tensor, nn
from torch.optim import Optimizer

from ._calls import CONVOLUTIONS
from ._units import Slot, Units

#: The deviation of the noise that parts the copies, as a share of a unit's outgoing weights.
NOISE = 0.1


def resize(
    units: Units, width: int, optimizer: Optimizer | None, generator: Generator, firing: Tensor | None = None
) -> None:
    """Adds copies of random `firing` units, which keeps the function, or removes the units of least L1 norm."""
    old = units.width
    if width > old:
        worthy = firing.nonzero()[:, 0] if firing is not None and firing.any() else torch.arange(old)
        drawn = [worthy[torch.randperm(len(worthy), generator=generator)] for _ in range(width // len(worthy))]
        sources = torch.cat([torch.arange(old), *drawn])[:width]
    else:
        incoming = (slot.tensor.detach().float() for slot in units.slots if slot.role == "incoming")
        norms = torch.stack([weights.abs().flatten(1).sum(1).cpu() for weights in incoming]).sum(0)
        sources = norms.argsort(descending=True, stable=True)[:width].sort().values
    for slot in units.slots:
        take = partial(_taken, axis=slot.axis, old=old, sources=sources)
        before, values = slot.tensor, take(slot.tensor.detach())
        if slot.role == "outgoing" and width > old:
            values = _shared_out(values, sources, old, generator)
        after = _put(slot.module, slot.name, values)
        if before.grad is not None:
            after.grad = take(before.grad)
        if optimizer is not None:
            _hand_over(optimizer, before, after, slot, take)


def _put(module: nn.Module, name: str, values: Tensor) -> Tensor:
    """As a new parameter, since autograd remembers the shape of the old one."""
    old = getattr(module, name)
    new = nn.Parameter(values, old.requires_grad) if isinstance(old, nn.Parameter) else values
    _set(module, name, new)
    return new


def reshape(module: nn.Module, name: str, shape: torch.Size) -> None:
    """For values that are about to be loaded. It stays the same object, which an optimizer may hold already."""
    tensor = getattr(module, name)
    tensor.data, tensor.grad = tensor.new_empty(shape), None
    _set(module, name, tensor)


def _set(module: nn.Module, name: str, tensor: Tensor) -> None:
    setattr(module, name, tensor)
    if isinstance(module, nn.Linear):
        module.out_features, module.in_features = module.weight.shape
    elif isinstance(module, CONVOLUTIONS):
        if module.groups > 1 and module.groups == module.in_channels == module.out_channels:
            module.groups = len(module.weight)
        module.out_channels, module.in_channels = len(module.weight), module.weight.shape[1] * module.groups
    elif isinstance(module, nn.modules.batchnorm._BatchNorm):
        module.num_features = len(tensor)


@contextmanager
def restoring(changed: Iterable[Units]) -> Iterator[None]:
    """Afterwards these units have their own tensors again."""
    with ExitStack() as stack:
        for slot in (slot for units in changed for slot in units.slots):
            stack.callback(_set, slot.module, slot.name, slot.tensor)
        yield


def _taken(values: Tensor, axis: int, old: int, sources: Tensor) -> Tensor:
    """A unit has a run of entries where a dense layer reads a flattened feature map."""
    by_unit = values.reshape(*values.shape[:axis], old, -1, *values.shape[axis + 1 :])
    return by_unit.index_select(axis, sources.to(values.device)).flatten(axis, axis + 1)


def _shared_out(weights: Tensor, sources: Tensor, old: int, generator: Generator) -> Tensor:
    """Makes the copies of a unit sum to what it was, with noise that sums to zero."""
    values = weights.cpu().double().reshape(len(weights), len(sources), -1)
    copies = sources.bincount()[sources, None]
    deviation = NOISE * values.square().mean((0, 2), keepdim=True).sqrt() * (copies > 1)
    noise = deviation * torch.randn(values.shape, generator=generator, dtype=values.dtype)
    sums = values.new_zeros(len(values), old, values.shape[2]).index_add(1, sources, noise)
    return ((values - sums[:, sources]) / copies + noise).reshape(weights.shape).to(weights)


def _hand_over(
    optimizer: Optimizer, before: Tensor, after: Tensor, slot: Slot, take: Callable[[Tensor], Tensor]
) -> None:
    """A copy starts with its source's state. With none, Adam's first steps would be several times too long."""
    for group in optimizer.param_groups:
        group["params"][:] = [after if parameter is before else parameter for parameter in group["params"]]

    def is_by_unit(value: object) -> bool:
        return (
            isinstance(value, Tensor) and value.ndim == before.ndim and value.size(slot.axis) == before.size(slot.axis)
        )

    if before in optimizer.state:
        state = optimizer.state.pop(before)
        optimizer.state[after] = {key: take(value) if is_by_unit(value) else value for key, value in state.items()}


def adopt(optimizer: Optimizer, model: nn.Module, block: nn.Module) -> None:
    """Adds a block's weights to the group of the weights before it, and likewise its biases, in the model's order."""
    groups = {id(parameter): group for group in optimizer.param_groups for parameter in group["params"]}
    new, seen = set(block.parameters()), set()
    # By whether it is a matrix. Before the first of a kind, the group is that of the first.
    known = [parameter for parameter in model.parameters() if id(parameter) in groups]
    latest = {parameter.ndim > 1: groups[id(parameter)] for parameter in reversed(known)}
    for name, parameter in model.named_parameters():
        if parameter in new:
            group = latest.get(parameter.ndim > 1, optimizer.param_groups[0])
            place = sum(id(other) in seen for other in group["params"])
            group["params"].insert(place, parameter)
            group.get("param_names", []).insert(place, name)
        elif id(parameter) in groups:
            latest[parameter.ndim > 1] = groups[id(parameter)]
        seen.add(id(parameter))
