"""Which classes a network pulls apart, in which layer and at which epoch, with statistical certificates.

Each function is the subcommand of that name, and its settings are the flags, with `_` for `-`:

    result = eulerscope.pairs({"fc1": fc1, "fc2": fc2}, labels, classes=[4, 7, 9])

`eulerscope.torch` captures activations from PyTorch, and has the controller.
"""

from ._analyses import (
    compare,
    controller,
    depth,
    inspect,
    lab,
    mixup,
    pairs,
    spectrum,
    study,
    training,
    triples,
    verify,
)
from ._native import Error, __version__
from ._progress import DataWarning
from ._result import Figure, Result

__all__ = [
    "DataWarning",
    "Error",
    "Figure",
    "Result",
    "__version__",
    "compare",
    "controller",
    "depth",
    "inspect",
    "lab",
    "mixup",
    "pairs",
    "spectrum",
    "study",
    "training",
    "triples",
    "verify",
]
