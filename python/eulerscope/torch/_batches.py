"""From whatever a loader yields to a call of the model, its labels and its mask."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from torch import Tensor, nn
from torch.utils.data import Dataset, IterableDataset

Unpack = Callable[[Any], tuple[Any, ...]]
MASKS = ("attention_mask", "src_key_padding_mask", "key_padding_mask")
LABEL_KEYS = ("labels", "label", "y", "targets", "target")


def tensors(value: object) -> Iterator[Tensor]:
    """Those within tuples, lists, dicts and dataclasses, in order."""
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, Mapping | tuple | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from tensors(item)
    elif is_dataclass(value):
        yield from tensors([getattr(value, field.name) for field in fields(value)])


def kept_tokens(arguments: Mapping[str, Any]) -> Tensor | None:
    """True for a token and False for padding, by a mask among these named arguments."""
    for name in MASKS:
        mask = arguments.get(name)
        if isinstance(mask, Tensor) and mask.ndim == 2:
            return mask > 0 if name == "attention_mask" else mask == 0
    return None


@dataclass
class Batch:
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    labels: Any
    mask: Tensor | None

    @property
    def input(self) -> Tensor:
        for tensor in tensors((self.args, self.kwargs)):
            return tensor
        raise ValueError("A batch holds no tensor for the model. Give `unpack`, to turn it into (inputs, labels).")

    @property
    def size(self) -> int:
        return len(next(known for known in (self.labels, self.mask, self.input) if known is not None))

    def run(self, model: nn.Module) -> Any:
        """On copies, since a model may change its input in place."""
        first = next(model.parameters(), self.input)

        def moved(value: Any) -> Any:
            if not isinstance(value, Tensor):
                return value
            is_cast = value.is_floating_point() and first.is_floating_point()
            return value.to(first.device, first.dtype if is_cast else None, copy=True)

        return model(*map(moved, self.args), **{name: moved(value) for name, value in self.kwargs.items()})


def batches(model: nn.Module, loader: Iterable[Any], unpack: Unpack | None) -> Iterator[Batch]:
    if isinstance(loader, Dataset) and not isinstance(loader, IterableDataset):
        raise TypeError("A data set yields single examples. Put it in a DataLoader.")
    signature = inspect.signature(model.forward)
    for item in [loader] if _is_one_batch(loader) else loader:
        inputs, labels, *mask = unpack(item) if unpack else _split(item, signature)
        args = () if isinstance(inputs, Mapping) else tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,)
        kwargs = dict(inputs) if isinstance(inputs, Mapping) else {}
        named = dict(zip(signature.parameters, args, strict=False)) | kwargs
        if not unpack:
            _warn_of_guesses(named, len(args), signature)
        yield Batch(args, kwargs, labels, mask[0] > 0 if mask else kept_tokens(named))


def _warn_of_guesses(named: Mapping[str, Any], positional: int, signature: inspect.Signature) -> None:
    """Libraries disagree on what a plain `mask` means, and an optional argument may have been given the labels."""
    filled = list(signature.parameters.values())[1:positional]
    optional = [parameter.name for parameter in filled if parameter.default is not parameter.empty]
    if unsure := [name for name in named if name not in MASKS and (name in optional or "mask" in name)]:
        warnings.warn(
            f"Part of each batch goes to the model as `{unsure[0]}`, and is taken neither for labels nor for a padding "
            "mask. If that is wrong, give `unpack`, which returns (inputs, labels) or (inputs, labels, mask).",
            stacklevel=1,
        )


def _is_one_batch(loader: object) -> bool:
    """Like tensors, as `split` gives them, are a loader, and unlike ones are inputs and labels."""
    if isinstance(loader, tuple | list) and loader and isinstance(loader[0], Tensor):
        return len({(item.dtype, item.shape[1:]) if isinstance(item, Tensor) else None for item in loader}) > 1
    return isinstance(loader, Tensor | Mapping)


def _split(item: Any, signature: inspect.Signature) -> tuple[Any, Any]:
    kinds = [parameter.kind for parameter in signature.parameters.values()]
    if isinstance(item, Mapping):
        key = next((key for key in LABEL_KEYS if key in item), None)
        rest = {name: value for name, value in item.items() if name != key and isinstance(value, Tensor)}
        named = {name: value for name, value in rest.items() if name in signature.parameters}
        if named:
            return named, item.get(key)
        return rest if inspect.Parameter.VAR_KEYWORD in kinds else list(rest.values())[:1], item.get(key)
    if not isinstance(item, tuple | list) or len(item) == 1:
        return item, None
    takes_all = len(item) - 1 <= len(kinds) or inspect.Parameter.VAR_POSITIONAL in kinds
    # Otherwise the labels are followed by something else, such as the examples' numbers.
    inputs = len(item) - 1 if takes_all else len(kinds)
    return item[0] if inputs == 1 else item[:inputs], item[inputs]
