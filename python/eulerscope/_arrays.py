"""Whatever holds values, as a NumPy array on the same memory where that is possible."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_LABEL_COLUMNS = {"label", "labels", "class", "target"}


def is_group(value: object) -> bool:
    """Whether it holds several arrays, as a dict or a model's hidden states do, and is not the rows of one."""
    if isinstance(value, Mapping):
        return True
    return isinstance(value, list | tuple) and bool(value) and all(getattr(part, "ndim", 0) > 1 for part in value)


def is_capture(value: object) -> bool:
    return _is_a(value, "eulerscope.torch", "Capture")


def flattened(group: Any, prefix: str = "") -> Iterator[tuple[str, Array]]:
    """The arrays of a group, named by their paths."""
    members = group.items() if isinstance(group, Mapping) else ((f"layer_{n}", part) for n, part in enumerate(group))
    for key, value in members:
        if is_group(value):
            yield from flattened(value, f"{prefix}{key}/")
        elif value is not None:
            yield f"{prefix}{key}", as_array(value, f"{prefix}{key}")


def as_array(value: Any, name: str) -> Array:
    if _is_tensor(value):
        return _of_tensor(value)
    if _is_a(value, "pandas", "DataFrame") and len(value.columns) > 1:
        for column in (column for column in value.columns if str(column).lower() in _LABEL_COLUMNS):
            advice = f"Pass frame.drop(columns={column!r}), and frame[{column!r}] as the labels."
            raise ValueError(f"{name} has a column {column!r}, which would count as a feature. {advice}")
    if np.ma.is_masked(value):
        raise TypeError(f"{name} has masked values. Leave those rows out, or fill them with NaN and skip_bad_rows.")
    if isinstance(value, Sequence) and len(value) > 0 and _is_tensor(value[0]):
        value = [as_array(row, name) for row in value]
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None
    return _of_objects(array, name) if array.dtype.kind in "OT" else array


def _is_tensor(value: object) -> bool:
    return _is_a(value, "torch", "Tensor")


def _is_a(value: object, module: str, kind: str) -> bool:
    # Whoever has one has imported its module, which may take seconds.
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], kind))


def _of_tensor(tensor: Any) -> Array:
    torch = sys.modules["torch"]
    tensor = tensor.detach().to_dense()
    if tensor.dtype == torch.bfloat16:
        # NumPy lacks the type, and its files hold it as two bytes of none.
        return np.asarray(tensor.view(torch.int16).numpy(force=True)).view("V2")
    if tensor.is_floating_point() and tensor.element_size() == 1:
        tensor = tensor.float()
    return np.asarray(tensor.numpy(force=True))


def _of_objects(array: Array, name: str) -> Array:
    """Strings, or numbers or rows that were held one by one, as in a column of pandas."""
    values = array.ravel().tolist()
    if array.ndim < 2 and any(isinstance(value, str) for value in values):
        return np.array(["" if _is_missing(value) else str(value) for value in values]).reshape(array.shape)
    numbers = np.array([np.nan if _is_missing(value) else value for value in values])
    if numbers.dtype.kind not in "biuf":
        kind = type(next(value for value in values if not isinstance(value, int | float))).__name__
        raise TypeError(f"{name} must be an array of numbers, or one string for each row, but holds a {kind}.")
    return numbers.reshape(array.shape + numbers.shape[1:])


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or "pandas" in sys.modules and value is sys.modules["pandas"].NA
