"""Captures an ImageNet ResNet-18 on handwritten digits, which it was never trained on. Needs timm.

The digits are MNIST's, by Yann LeCun, Corinna Cortes and Christopher Burges.
"""

from pathlib import Path

import numpy as np
import timm
import torch
from eulerscope.torch import capture
from torch.utils.data import DataLoader, TensorDataset

EXAMPLES, SIDE = 800, 64

mnist = np.load(Path(__file__).parents[1] / "www/samples/mnist.npz")
model = timm.create_model("hf_hub:timm/resnet18.a1_in1k", pretrained=True)
mean, deviation = (torch.tensor(model.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
grey = torch.from_numpy(mnist["test_images"][:EXAMPLES, None]) / 255
images = (torch.nn.functional.interpolate(grey, SIDE, mode="bilinear") - mean) / deviation
loader = DataLoader(TensorDataset(images, torch.from_numpy(mnist["test_labels"][:EXAMPLES])), 16)

activations = capture(model, loader)
activations.save("resnet18.npz")
print(activations)
