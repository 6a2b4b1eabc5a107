"""Which classes a network pulls apart, in which layer and at which epoch, with statistical certificates."""

from ._native import __version__

__all__ = ["__version__"]
