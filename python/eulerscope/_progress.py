"""What a caller sees while the work runs."""

import inspect
import shutil
import sys
import time
import warnings
from collections.abc import Callable
from typing import Self

Progress = bool | Callable[[float, str], object] | None

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 20


class DataWarning(UserWarning):
    """A note on how the data was read, or on a layer that could not be analysed."""


class Listener:
    """The work calls it on the caller's thread, a few times a second."""

    def __init__(self, progress: Progress) -> None:
        self._start = time.monotonic()
        self._drawn = 0
        if progress is None:
            # A notebook's stream is no terminal, but it too starts a line again at a carriage return.
            progress = "ipykernel" in sys.modules or sys.stderr is not None and sys.stderr.isatty()
        self._report = progress if callable(progress) else self._draw if progress else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def progress(self, fraction: float, status: str) -> None:
        if self._report:
            self._report(fraction, status)

    def warn(self, line: str) -> None:
        self._clear()
        # It is shown as coming from the first line outside the package.
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(line, DataWarning, stacklevel=level)

    def _draw(self, fraction: float, status: str) -> None:
        if time.monotonic() - self._start >= _QUIET_SECONDS:
            bar = ("#" * round(fraction * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
            line = f"{bar} {fraction:4.0%}  {status}"[: shutil.get_terminal_size().columns - 1]
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn = len(line)

    def _clear(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)
            self._drawn = 0
