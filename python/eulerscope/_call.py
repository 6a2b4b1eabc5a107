"""From a Python call to a command line, and the files in memory that it names."""

import difflib
import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._arrays import as_array, flattened, is_capture, is_group
from ._memory_files import Parts, npy, npz, saved
from ._progress import Listener
from ._result import Result

_NOT_SETTINGS = {"help", "json", "labels"}


@functools.cache
def settings_of(subcommand: str) -> dict[str, bool]:
    """Its flags by their names in Python, and whether each takes a value."""
    flags = _native.flags()[subcommand].items()
    return {flag.replace("-", "_"): takes_value for flag, takes_value in flags if flag not in _NOT_SETTINGS}


class Call:
    """`data` is all that will be given, so that no file in memory takes the name of one on disk."""

    def __init__(self, subcommand: str, *data: object) -> None:
        self._subcommand = subcommand
        self._taken = {os.path.basename(path) for value in data for path in _paths(value)}
        self._held: list[tuple[str, Parts]] = []

    def file(self, value: Any, stem: str, extend: bool = True) -> str:
        """The one path that stands for a path, an array or a group of arrays, with an extension if `extend`."""
        if isinstance(value, str | os.PathLike):
            return os.fspath(value)
        if is_group(value):
            extension, parts = ".npz", saved(value) if is_capture(value) else npz(flattened(value))
        else:
            extension, parts = ".npy", npy(as_array(value, stem))
        return self.hold(stem + extension * extend, parts)

    def hold(self, name: str, parts: Parts) -> str:
        """Adds a file in memory, and returns its path."""
        while name in self._taken:
            name = f"given_{name}"
        self._taken.add(name)
        self._held.append((name, parts))
        return name

    def files(self, layers: Any) -> list[str]:
        return [] if layers is None else _paths(layers) or [self.file(layers, "activations")]

    def labels(self, labels: Any) -> list[str]:
        return [] if labels is None else [f"--labels={self.file(labels, 'labels')}"]

    def run(self, files: list[str], flags: list[str], settings: Mapping[str, Any]) -> Result:
        given = [word for name, value in settings.items() if name != "progress" for word in self._words(name, value)]
        with Listener(settings.get("progress")) as listener:
            outcome = _native.run(["eulerscope", self._subcommand, *flags, *given, "--", *files], self._held, listener)
        result, failure = Result(self._subcommand, outcome, settings.get("progress")), outcome.failure
        if failure is not None:
            vars(failure)["result"] = result
            raise failure
        for error in result.errors:
            listener.warn(error)
        return result

    def _words(self, name: str, value: Any) -> list[str]:
        known, flag = settings_of(self._subcommand), "--" + name.replace("_", "-")
        if name not in known:
            advice = "".join(f". Did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"{self._subcommand}() got an unexpected keyword argument {name!r}{advice}")
        if value is None:
            return []
        if not known[name]:
            if not isinstance(value, bool | np.bool_):
                raise TypeError(f"{name} must be True or False, not {value!r}")
            return [flag] if value else []
        values = _values(value)
        if not values:
            raise _native.Error(f"{name} is empty. For the default, leave it out.")
        return [f"{flag}={_spelled(name, one)}" for one in values]


def _paths(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [os.fspath(path) for path in values] if all(isinstance(path, str | os.PathLike) for path in values) else []


def _values(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [f"{array}={choice}" for array, choice in value.items()]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) and _has_axes(value) else [value]


def _has_axes(value: object) -> bool:
    return getattr(value, "ndim", 1) > 0


def _spelled(name: str, value: Any) -> str:
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float) and value.is_integer() or name == "classes" and isinstance(value, bool):
        return str(int(value))
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    return text.replace(",", "\\,") if name == "order" else text
