"""One run of a model, seen as a list of module calls with the meaning of each output's axes."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn

from ._batches import Batch, tensors

CONVOLUTIONS = (nn.Conv1d, nn.Conv2d, nn.Conv3d)
WEIGHTED = (nn.Linear, nn.Embedding, nn.RNNBase, nn.modules.conv._ConvNd)


@dataclass(frozen=True)
class Axes:
    examples: int
    #: None where all of an example is one point.
    features: int | None

    @property
    def kind(self) -> str:
        return {None: "dense", 1: "convolutional", -1: "transformer"}[self.features]

    def points(self, output: Tensor) -> Tensor:
        """A view as (examples, positions…, features)."""
        if self.features is None:
            return output.reshape(len(output), 1, -1)
        return output.movedim(self.examples, 0).movedim(self.features, -1)


@dataclass(frozen=True)
class Call:
    name: str
    path: str
    #: How often the module had run before.
    turn: int
    shape: tuple[int, ...]
    #: None if the output has no row for each example.
    axes: Axes | None


def activation(output: object) -> Tensor | None:
    return next((tensor for tensor in tensors(output) if tensor.is_floating_point()), None)


def calls(model: nn.Module, batch: Batch) -> list[Call]:
    """In the order in which they end, so the model's own is the last."""
    found: list[Call] = []
    turns: Counter[nn.Module] = Counter()
    paths = {module: path for path, module in model.named_modules()}
    # The last layer with weights shows which axis holds the features.
    width, channels_first = 0, False
    may_lead_with_tokens = not all(getattr(module, "batch_first", True) for module in paths)

    def note(module: nn.Module, _: object, output: Any) -> None:
        nonlocal width, channels_first
        tensor = activation(output)
        shape = () if tensor is None else tuple(tensor.shape)
        if may_lead_with_tokens and len(shape) == 3 and shape[0] == shape[1] == batch.size > 1:
            raise ValueError(
                f"The first batch has {batch.size} examples of {batch.size} tokens, and the model is not batch_first, "
                "so the two axes cannot be told apart. Take another batch size."
            )
        if isinstance(module, (*WEIGHTED, nn.MultiheadAttention)) and len(shape) > 1:
            channels_first = isinstance(module, nn.modules.conv._ConvNd)
            width = shape[1 if channels_first else -1]
        axes = _axes(shape, batch.size, width, channels_first)
        found.append(Call(_name(model, paths[module], turns[module]), paths[module], turns[module], shape, axes))
        turns[module] += 1

    with ExitStack() as stack:
        for module in paths:
            stack.enter_context(module.register_forward_hook(note))
        batch.run(model)
    return found


def _name(model: nn.Module, path: str, turn: int) -> str:
    """A Sequential's bare `4` would be read as the fourth layer, so it is `ReLU_4`."""
    first = path.partition(".")[0]
    kind = f"{type(model.get_submodule(first)).__name__}_" if first.isdigit() else ""
    return kind + path + (f"#{turn + 1}" if turn else "")


def _axes(shape: tuple[int, ...], examples: int, width: int, channels_first: bool) -> Axes | None:
    if len(shape) == 3 and shape[0] != shape[1] == examples:
        return Axes(1, -1)
    if shape[:1] != (examples,):
        return None
    if len(shape) < 3:
        return Axes(0, None)
    if (shape[1] == width) != (shape[-1] == width):
        return Axes(0, 1 if shape[1] == width else -1)
    return Axes(0, 1 if channels_first or not width and len(shape) > 3 else -1)
