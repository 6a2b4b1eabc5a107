"""Loading the weights of a model that the controller has changed."""

import re
from collections.abc import Mapping

from torch import Tensor, nn
from torch.optim import Optimizer

from ._calls import CONVOLUTIONS
from ._insertion import INSERTED, Residual, insert
from ._state import unwrapped
from ._surgery import adopt, reshape

_RESIZED = (nn.Linear, *CONVOLUTIONS, nn.modules.batchnorm._BatchNorm)
_BLOCK = re.compile(rf"(.+)\.{INSERTED}\.\d+\.expand\.weight")


def load_state_dict(model: nn.Module, state: Mapping[str, Tensor], optimizer: Optimizer | None = None) -> None:
    """Gives a newly built model the blocks, widths and weights in `state`. An `optimizer` gets the blocks too."""
    if not isinstance(state, Mapping) or any(isinstance(state.get(key), Mapping) for key in ("model", "state_dict")):
        raise TypeError("`state` must be what `model.state_dict()` gave: not a path, and not a whole checkpoint.")
    model = unwrapped(model)
    known = model.state_dict()
    blocks = {key: match[1] for key in state if key not in known and (match := _BLOCK.fullmatch(key))}
    strays = [key for key in known.keys() ^ state.keys() if key in known or f".{INSERTED}." not in key]
    if strays:
        raise ValueError(f"These are the weights of another model: only one of the two has {min(strays)}.")
    for key in (
        key for key, tensor in known.items() if isinstance(tensor, Tensor) and tensor.shape != state[key].shape
    ):
        if not isinstance(model.get_submodule(key.rpartition(".")[0]), _RESIZED):
            raise ValueError(f"These are the weights of another model: the controller never changes the size of {key}.")
    for key, host in blocks.items():
        hidden, features, *kernel = state[key].shape
        block = Residual(features, hidden, len(kernel)).to(next(model.parameters()))
        insert(model.get_submodule(host), block)
        if optimizer is not None:
            adopt(optimizer, model, block)
    for key, tensor in model.state_dict().items():
        if isinstance(tensor, Tensor) and tensor.shape != state[key].shape:
            path, _, name = key.rpartition(".")
            reshape(model.get_submodule(path), name, state[key].shape)
    model.load_state_dict(state)
