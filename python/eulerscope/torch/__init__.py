"""Activations from a PyTorch model, and the capacity controller around one that is training."""

from ._capture import capture
from ._controller import Check, Controller
from ._file import Capture
from ._loading import load_state_dict

__all__ = ["Capture", "Check", "Controller", "capture", "load_state_dict"]
