"""Times `eulerscope.pairs` on arrays in several layouts, and prints a row of JSON for each.

Usage: python python_calls.py LAYER.npy LABELS.npy THREADS REPEATS
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import eulerscope
import numpy as np
import torch

if __name__ == "__main__":
    layer, labels = np.load(sys.argv[1]), np.load(sys.argv[2])
    holders: dict[str, Callable[[], Any]] = {
        "array": lambda: layer,
        "every other column": lambda: np.repeat(layer, 2, axis=1)[:, ::2],
        "bfloat16 tensor": lambda: torch.from_numpy(layer).bfloat16(),
    }
    for name, make in holders.items():
        held, seconds = make(), []
        for _ in range(int(sys.argv[4])):
            start = time.perf_counter()
            eulerscope.pairs(held, labels, threads=int(sys.argv[3])).to_dict()
            seconds.append(time.perf_counter() - start)
        print(json.dumps([name, min(seconds)]))
