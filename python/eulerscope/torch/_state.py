"""Running a model without leaving a trace on it."""

import random
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
import torch
from torch import nn


def unwrapped(model: nn.Module) -> nn.Module:
    """The model that `torch.compile` wraps, since compiled code passes over new hooks."""
    inner: nn.Module = getattr(model, "_orig_mod", model)
    return inner


@contextmanager
def undisturbed(model: nn.Module) -> Iterator[None]:
    """Evaluation without gradients. Afterwards each module's mode and every global generator are as they were."""
    with ExitStack() as stack:
        for module in model.modules():
            stack.callback(setattr, module, "training", module.training)
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        devices = {parameter.device for parameter in model.parameters()} - {torch.device("cpu")}
        kind = next((device.type for device in devices), "cpu")
        stack.enter_context(torch.random.fork_rng(list(devices), device_type=kind))
        # The fused path of PyTorch's transformers hides their layers, and packs padded batches into nested tensors.
        stack.callback(torch.backends.mha.set_fastpath_enabled, torch.backends.mha.get_fastpath_enabled())
        torch.backends.mha.set_fastpath_enabled(False)
        stack.enter_context(torch.no_grad())
        model.eval()
        yield


@contextmanager
def rehearsing(model: nn.Module) -> Iterator[None]:
    """Training mode within `undisturbed`, for branches that evaluation skips. Weights and buffers are put back."""
    with ExitStack() as stack:
        stack.callback(model.eval)
        # A codebook or a momentum encoder writes to its parameters as it runs.
        for parameter in model.parameters():
            stack.callback(_put_back, parameter, parameter.data.to("cpu", copy=True))
        for module in model.modules():
            # Batch norm refuses to train on a single example.
            module.training = not isinstance(module, nn.modules.batchnorm._BatchNorm)
            for name, buffer in list(module.named_buffers(recurse=False)):
                stack.callback(setattr, module, name, buffer)
                setattr(module, name, buffer.clone())
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the end, since half a change is a broken model. Only the main thread gets it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            signal.raise_signal(signal.SIGINT)


def _put_back(parameter: nn.Parameter, values: torch.Tensor) -> None:
    parameter.data.copy_(values)
