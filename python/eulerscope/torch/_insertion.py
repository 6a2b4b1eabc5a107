"""Residual blocks that run after a module. They are its children, so no other parameter changes its name."""

from collections.abc import MutableMapping
from typing import Any

from torch import Tensor, nn

from ._batches import tensors
from ._calls import CONVOLUTIONS

INSERTED = "inserted"


class Residual(nn.Module):
    """Two dense layers, or two convolutions over so many `axes`. The second starts at zero."""

    def __init__(self, features: int, hidden: int, axes: int) -> None:
        super().__init__()

        def layer(inputs: int, outputs: int) -> nn.Module:
            return CONVOLUTIONS[axes - 1](inputs, outputs, 3, padding=1) if axes else nn.Linear(inputs, outputs)

        self.expand, self.project = layer(features, hidden), layer(hidden, features)
        for parameter in self.project.parameters():
            nn.init.zeros_(parameter)

    def forward(self, stream: Tensor) -> Tensor:
        change: Tensor = self.project(self.expand(stream).relu())
        return stream + change


def block_parameters(features: int, hidden: int, axes: int) -> int:
    weights: int = 3**axes
    return 2 * weights * features * hidden + hidden + features


def insert(module: nn.Module, block: Residual) -> None:
    """After `module`, and after any blocks that are there already."""
    if not hasattr(module, INSERTED):
        module.add_module(INSERTED, nn.Sequential().train(module.training))
        # A Sequential runs its new child by itself.
        if type(module).forward is not nn.Sequential.forward:
            module.register_forward_hook(_run_inserted, prepend=True)
    blocks = module.get_submodule(INSERTED)
    blocks.add_module(str(len(list(blocks.children()))), block.train(module.training))


def _run_inserted(module: nn.Module, _: object, output: Any) -> Any:
    stream = next(tensors(output))
    return _replaced(output, stream, module.get_submodule(INSERTED)(stream))


def _replaced(value: Any, old: Tensor, new: Tensor) -> Any:
    if isinstance(value, MutableMapping):
        for key in list(value):
            value[key] = _replaced(value[key], old, new)
    elif isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))([_replaced(item, old, new) for item in value])
    return new if value is old else value
