"""The operations through which a copy of a unit stays a copy. Any other one fixes the units that it reads."""

from collections.abc import Mapping, Sequence
from typing import Any

from torch import Tensor

#: They give no values.
INSPECTING = set("__get__ __len__ size dim ndimension numel stride is_contiguous is_floating_point new_empty".split())
INSPECTING |= {"new_zeros", "new_ones"}
ELEMENTWISE = set(
    """relu relu6 leaky_relu elu selu celu gelu silu mish hardswish hardsigmoid hardtanh softplus sigmoid tanh erf exp
    abs neg square sqrt clamp clamp_min dropout dropout1d dropout2d dropout3d alpha_dropout clone contiguous detach
    to float half bfloat16 double add sub rsub mul div truediv pow""".split()
)
#: They work on each channel of a feature map by itself.
_SPATIAL = ("max_pool", "avg_pool", "adaptive_max_pool", "adaptive_avg_pool", "interpolate")
_RESHAPING = ("flatten", "view", "reshape", "squeeze", "unsqueeze")


def moved_axis(name: str, args: Sequence[Any], kwargs: Mapping[str, Any], axis: int, output: Tensor) -> int | None:
    """Where the units along `axis` of the first argument are in the output, each still in one piece."""
    source: Tensor = args[0]
    if name.startswith(_SPATIAL):
        return axis if axis == 1 and output.shape[1] == source.shape[1] else None
    if name == "pad":
        return axis if axis < source.ndim - len(kwargs.get("pad") or args[1]) // 2 else None
    if name in _RESHAPING:
        return _reshaped_axis(source.shape, output.shape, axis)
    if name in ("mean", "sum", "amax", "transpose", "permute"):
        given = [*args[1:], *(kwargs[key] for key in ("dim", "dims", "dim0", "dim1") if key in kwargs)]
        listed = [one for item in given for one in (item if isinstance(item, tuple | list) else [item])]
        axes = [one % source.ndim for one in listed if type(one) is int]
        if name == "permute":
            return axes.index(axis)
        if name == "transpose":
            return sum(axes) - axis if axis in axes else axis
        if axes and axis not in axes:
            return axis if output.ndim == source.ndim else axis - sum(other < axis for other in axes)
    return None


def _reshaped_axis(before: Sequence[int], after: Sequence[int], axis: int) -> int | None:
    """A flattened feature map keeps its channels in order, each as a run of positions."""
    if len(after) == 2 and axis == 1 and before[0] == after[0]:
        return 1
    if axis == len(before) - 1 and after and before[-1] == after[-1]:
        return len(after) - 1
    return axis if before[: axis + 1] == after[: axis + 1] else None
