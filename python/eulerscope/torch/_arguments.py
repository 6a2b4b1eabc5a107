"""Checks of the numbers that go to the native code, whose own conversion would not name the argument."""

import math
import operator
from typing import SupportsIndex

_LARGEST = 2**32 - 1


def whole(name: str, value: SupportsIndex, least: int = 0) -> int:
    """The value as a plain `int`, from NumPy's too."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {value!r}.") from None
    if number < 0:
        raise ValueError(f"`{name}` cannot be negative, as {number} is.")
    if not least <= number <= _LARGEST:
        bound = f"at least {least}" if number < least else f"at most {_LARGEST:,}"
        raise ValueError(f"`{name}` must be {bound}, not {number}.")
    return number


def finite(name: str, value: float | None) -> float | None:
    """The value as a plain `float`, if there is one."""
    if value is None:
        return None
    if isinstance(value, str) or not math.isfinite(value):
        raise ValueError(f"`{name}` must be a finite number, not {value!r}.")
    return float(value)
