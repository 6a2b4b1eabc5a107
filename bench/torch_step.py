"""Prints the milliseconds that PyTorch takes on one core for a training step of the lab's plain network.

Usage: python torch_step.py MNIST STEPS
"""

import sys
import time
from itertools import pairwise

import numpy as np
import torch

WIDTHS = [784] + [128] * 6
BATCH = 128
WARM_UP = 50


def milliseconds(images: torch.Tensor, labels: torch.Tensor, steps: int, fused: bool) -> float:
    layers = [part for sizes in pairwise(WIDTHS) for part in (torch.nn.Linear(*sizes), torch.nn.ReLU())]
    network = torch.nn.Sequential(*layers, torch.nn.Linear(WIDTHS[-1], 10))
    optimizer = torch.optim.Adam(network.parameters(), 1e-3, fused=fused)
    start = 0.0
    for step, rows in enumerate(torch.randint(len(images), (WARM_UP + steps, BATCH))):
        if step == WARM_UP:
            start = time.perf_counter()
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(network(images[rows]), labels[rows]).backward()
        optimizer.step()
    return 1000 * (time.perf_counter() - start) / steps


if __name__ == "__main__":
    torch.set_num_threads(1)
    # The lab keeps subnormal numbers out too.
    torch.set_flush_denormal(True)
    mnist = np.load(sys.argv[1])
    images = torch.from_numpy(mnist["train_images"]).flatten(1) / 255
    labels = torch.from_numpy(mnist["train_labels"]).long()
    print(*(milliseconds(images, labels, int(sys.argv[2]), fused) for fused in (False, True)))
