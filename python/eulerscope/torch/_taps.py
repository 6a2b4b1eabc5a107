"""Seeing each layer's output as it is made, before a later module can change it in place."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from torch import Tensor, nn

from ._batches import kept_tokens
from ._calls import activation
from ._insertion import INSERTED
from ._layers import Layer


@contextmanager
def tapped(model: nn.Module, layers: Sequence[Layer], see: Callable[[int, Tensor], None]) -> Iterator[None]:
    """For one run of the model: `see` gets the number and the output of each layer but the input."""
    numbers = {(layer.path, layer.turn): number for number, layer in enumerate(layers)}
    turns: Counter[str] = Counter()

    def hook(path: str, _: nn.Module, *passed: Any) -> None:
        number, output = numbers.get((path, turns[path])), activation(passed[-1])
        turns[path] += 1
        if number is not None and output is not None:
            see(number, output)

    with ExitStack() as stack:
        for path in {layer.path for layer in layers if layer.path is not None}:
            module = model.get_submodule(path)
            if hasattr(module, INSERTED):
                stack.enter_context(module.get_submodule(INSERTED).register_forward_pre_hook(partial(hook, path)))
            else:
                stack.enter_context(module.register_forward_hook(partial(hook, path)))
        yield


@contextmanager
def inner_masks(model: nn.Module) -> Iterator[list[Tensor]]:
    """Collects the padding masks that a model makes for itself and hands to PyTorch's attention."""
    masks: list[Tensor] = []

    def hook(_: nn.Module, args: object, kwargs: dict[str, Any]) -> None:
        if (mask := kept_tokens(kwargs)) is not None:
            masks.append(mask)

    with ExitStack() as stack:
        for module in model.modules():
            if isinstance(module, nn.MultiheadAttention):
                stack.enter_context(module.register_forward_pre_hook(hook, with_kwargs=True))
        yield masks
