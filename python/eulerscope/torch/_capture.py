"""Running a model over examples, and keeping its layers."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from ._arguments import whole
from ._batches import Batch, Unpack, batches, tensors
from ._file import Capture
from ._layers import Layer, find_layers
from ._recording import Recording, Reduce
from ._state import undisturbed, unwrapped
from ._structure import Structure
from ._taps import inner_masks, tapped


def capture(
    model: nn.Module,
    loader: Iterable[Any],
    layers: Sequence[str] | None = None,
    *,
    reduce: Reduce = "mean",
    unpack: Unpack | None = None,
    class_names: Sequence[str] | None = None,
    points: int = 512,
    seed: int = 0,
) -> Capture:
    """Records a model's layers in one pass over `loader`, with the labels and the predictions.

    `layers` names modules, as `named_modules` does, with `*` for any one part; the default is the model's blocks.
    `reduce` says which of an example's tokens make its row. `unpack` turns what the loader yields into
    `(inputs, labels)` or `(inputs, labels, mask)`. Of each layer,
    `points` tokens or positions are kept unreduced for the controller.
    """
    if reduce not in get_args(Reduce):
        raise ValueError(f"`reduce` is mean, first or last, not “{reduce}”.")
    points, seed = whole("points", points), whole("seed", seed)
    model = unwrapped(model)
    if class_names is None:
        class_names = getattr(getattr(loader, "dataset", None), "classes", None)
    with undisturbed(model):
        rest = batches(model, loader, unpack)
        if (first := next(rest, None)) is None:
            raise ValueError("The loader yields no batch.")
        found = find_layers(model, first, layers)
        structure = Structure(model, first, found)
        architecture = structure.architecture() if structure.can_widen else None
        return record(model, chain([first], rest), found, architecture, points, seed, reduce, class_names)


def record(
    model: nn.Module,
    examples: Iterable[Batch],
    layers: Sequence[Layer],
    architecture: dict[str, Any] | None,
    points: int,
    seed: int,
    reduce: Reduce = "mean",
    class_names: Sequence[str] | None = None,
) -> Capture:
    """Within `undisturbed`."""
    recordings = [Recording(layer, reduce, points, seed) for layer in layers]
    labels, predictions = [], []
    for batch in examples:
        output = _record_batch(model, batch, recordings)
        labels.append(_classes(batch.labels))
        predictions.append(_predictions(output, batch.size))
    listed = [
        {"name": one.layer.name, "kind": one.layer.axes.kind, "positions": one.positions, "reduced": one.reduced}
        for one in recordings
    ]
    joined = _joined(labels)
    are_numbers = joined is not None and joined.dtype.kind != "U"
    return Capture(
        layers={one.layer.name: one.rows for one in recordings},
        points={one.layer.name: one.points for one in recordings},
        labels=joined,
        predictions=_joined(predictions) if are_numbers else None,
        class_names=np.array(class_names, str) if are_numbers and class_names is not None else None,
        contents={"layers": listed, "architecture": architecture},
    )


def _record_batch(model: nn.Module, batch: Batch, recordings: list[Recording]) -> Any:
    missing = dict(enumerate(recordings))
    # Layers of tokens wait for a mask that the model may yet make.
    waiting: list[tuple[Recording, Tensor]] = []

    def see(number: int, output: Tensor) -> None:
        recording, mask = missing.pop(number), batch.mask if batch.mask is not None else next(iter(masks), None)
        if mask is None and may_mask:
            waiting.append((recording, output.clone()))
        else:
            recording.add(output, mask)

    may_mask = any(isinstance(module, nn.MultiheadAttention) for module in model.modules())
    with inner_masks(model) as masks, tapped(model, [one.layer for one in recordings], see):
        if recordings[0].layer.path is None:
            see(0, batch.input)
        output = batch.run(model)
    for recording, values in waiting:
        recording.add(values, next(iter(masks), None))
    if missing:
        names = ", ".join(recording.layer.name for recording in missing.values())
        raise ValueError(f"{names} ran for the first batch, but not for every one. Name other `layers`.")
    return output


def _classes(labels: Any) -> NDArray[Any] | None:
    """None for what is no class of an example: a regression's targets, or labels of tokens."""
    array = np.array(labels.tolist() if isinstance(labels, Tensor) else labels)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    elif array.ndim == 2 and np.isin(array, (0, 1)).all() and (array.sum(1) == 1).all():
        array = array.argmax(1)
    if array.ndim != 1 or array.dtype.kind not in "biufU":
        return None
    if array.dtype.kind == "U":
        return array
    return array.astype(np.int64) if (array % 1 == 0).all() else None


def _predictions(output: Any, examples: int) -> NDArray[Any] | None:
    """The place of the largest score, if the model gives a row of them for each example."""
    scores = next(tensors(output.get("logits") if isinstance(output, Mapping) else output), None)
    if scores is None or scores.ndim != 2 or len(scores) != examples or scores.shape[1] < 2:
        return None
    return scores.argmax(1).numpy(force=True)


def _joined(parts: list[NDArray[Any] | None]) -> NDArray[Any] | None:
    arrays = [part for part in parts if part is not None]
    return np.concatenate(arrays) if len(arrays) == len(parts) else None
