"""From whatever a loader yields to a call of the model, its labels and its mask."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from torch import Tensor, nn

Unpack = Callable[[Any], tuple[Any, Any]]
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
    for name in ("attention_mask", "src_key_padding_mask", "key_padding_mask"):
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
    signature = inspect.signature(model.forward)
    for item in [loader] if _is_one_batch(loader) else loader:
        inputs, labels = unpack(item) if unpack else _split(item, signature)
        args = () if isinstance(inputs, Mapping) else tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,)
        kwargs = dict(inputs) if isinstance(inputs, Mapping) else {}
        named = dict(zip(signature.parameters, args, strict=False)) | kwargs
        yield Batch(args, kwargs, labels, kept_tokens(named))


def _is_one_batch(loader: object) -> bool:
    """A tuple of like tensors, as `split` gives, is a loader."""
    if isinstance(loader, tuple) and loader and isinstance(loader[0], Tensor):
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
