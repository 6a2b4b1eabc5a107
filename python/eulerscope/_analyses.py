"""One function for each subcommand."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import ArrayLike

from . import _settings
from ._arrays import is_capture
from ._call import Call
from ._checkpoints import Checkpoints
from ._result import Result
from ._settings import Path

if TYPE_CHECKING:
    import pandas

Layers = ArrayLike | Mapping[Any, Any] | Path | Sequence[Path]
Labels = ArrayLike | Path | None


def pairs(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Pairs]) -> Result:
    """Tests every pair of classes in every layer.

    Args:
        layers: An array or a tensor with a row for each example, a dict of them, or paths of files or folders.
        labels: A class for each row, or the path of a file with them. Not needed if they are among `layers`.
        **settings: The flags of `eulerscope pairs`, such as `classes=[4, 9]` or `r_max=2.5`.
    """
    return _analyse("pairs", layers, labels, settings)


def depth(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Depth]) -> Result:
    """Follows the pairs through the layers, and tests each change. Takes the data as `pairs` does."""
    return _analyse("depth", layers, labels, settings)


def training(checkpoints: Layers, labels: Labels = None, **settings: Unpack[_settings.Training]) -> Result:
    """Tests each layer's change from one checkpoint to the next.

    `checkpoints` is a dict in the order of training, such as `{"epoch_0": {"fc1": …}, "epoch_1": {"fc1": …}}`
    or `{0: array, 1: array}`; or paths.
    """
    if isinstance(checkpoints, Mapping) and not is_capture(checkpoints):
        return Checkpoints(checkpoints).analyse("training", labels, settings)
    return _analyse("training", checkpoints, labels, settings)


def compare(before: Layers, after: Layers, labels: Labels = None, **settings: Unpack[_settings.Compare]) -> Result:
    """Tests the change between two layers, checkpoints or models, on the same examples.

    Each side is an array, a dict of them, or one path.
    """
    call = Call("compare", before, after, labels)
    first = call.file(before, "before")
    return call.run([first, first if after is before else call.file(after, "after")], call.labels(labels), settings)


def triples(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Triples]) -> Result:
    """Tests every triple of classes, beside its pairs. Takes the data as `pairs` does."""
    return _analyse("triples", layers, labels, settings)


def spectrum(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Testing]) -> Result:
    """Measures the regions that at least 2, 3, … of up to 10 classes cover. Takes the data as `pairs` does."""
    return _analyse("spectrum", layers, labels, settings)


def mixup(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Testing]) -> Result:
    """Measures how far each class fills the gaps and loops of each other class. Takes the data as `pairs` does."""
    return _analyse("mixup", layers, labels, settings)


def controller(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Controller]) -> Result:
    """Says where a network should grow or shrink, from the topology of its layers, the input first.

    It needs no labels. `eulerscope.torch.Controller` acts on a model while it trains.
    """
    return _analyse("controller", layers, labels, settings)


def study(
    table: "Path | pandas.DataFrame",
    models: Mapping[str, Layers] | Path | Sequence[Path] | None = None,
    labels: Labels = None,
    **settings: Unpack[_settings.Study],
) -> Result:
    """Compares a sweep of models: which factors pull classes apart, and what predicts a score.

    Args:
        table: A row for each model, with its name or file, its factors and its scores; or a folder with all of it.
        models: Each model's layers by its name in the table, or paths. By default, the files that the table names.
        labels: A class for each row of the layers, unless they hold their own.
        **settings: The flags of `eulerscope study`.
    """
    call = Call("study", table, models, labels)
    if isinstance(table, str | os.PathLike):
        first = os.fspath(table)
    else:
        # An index without a name only numbers the rows.
        first = call.hold("models.csv", [table.to_csv(index=any(table.index.names)).encode()])
    if isinstance(models, Mapping):
        dumps = [call.file(layers, str(name), extend=False) for name, layers in models.items()]
    else:
        dumps = call.files(models)
    return call.run([first, *dumps], call.labels(labels), settings)


def lab(table: Layers | None = None, labels: Labels = None, **settings: Unpack[_settings.Lab]) -> Result:
    """Trains a small network while the controller reshapes it, on MNIST or on a labelled table."""
    return _analyse("lab", table, labels, settings)


def inspect(layers: Layers, labels: Labels = None, **settings: Unpack[_settings.Reading]) -> Result:
    """Shows how each array is read, and any open question."""
    return _analyse("inspect", layers, labels, settings)


def verify(
    saved: Path, layers: Layers | None = None, labels: Labels = None, **settings: Unpack[_settings.Running]
) -> Result:
    """Recomputes the certificates of a saved result, and raises `Error` on any difference.

    With the data that it was made from, given as it was then, the fingerprints and the clouds are checked too.
    """
    call = Call("verify", layers, labels)
    sources = call.files(layers)
    if isinstance(layers, dict) and (checkpoints := Checkpoints(layers)).names:
        # Sources are found by their contents, so both forms that the dict may have had are offered.
        sources += checkpoints.files(call)
    sources += [] if labels is None else [call.file(labels, "labels")]
    return call.run([os.fspath(saved), *sources], [], settings)


def _analyse(subcommand: str, layers: Layers | None, labels: Labels, settings: Mapping[str, Any]) -> Result:
    if isinstance(layers, dict) and any(map(is_capture, layers.values())):
        return Checkpoints(layers).analyse(subcommand, labels, settings)
    call = Call(subcommand, layers, labels)
    return call.run(call.files(layers), call.labels(labels), settings)
