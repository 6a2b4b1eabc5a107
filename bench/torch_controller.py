"""The live controller's share of the time of training, on one core. Run it with ./dev.sh python."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from eulerscope.torch import Controller
from torch import Tensor, nn

BATCH = 128


def mlp() -> nn.Module:
    hidden = [module for width in (784, *[128] * 5) for module in (nn.Linear(width, 128), nn.ReLU())]
    return nn.Sequential(nn.Flatten(), *hidden, nn.Linear(128, 10))


def cnn() -> nn.Module:
    sizes = [(1, 16, 2), (16, 32, 2), (32, 32, 2), (32, 32, 1)]
    blocks = [(nn.Conv2d(ins, outs, 3, stride, 1), nn.BatchNorm2d(outs), nn.ReLU()) for ins, outs, stride in sizes]
    return nn.Sequential(*(module for block in blocks for module in block), nn.Flatten(), nn.Linear(32 * 16, 10))


class Encoder(nn.Module):
    """Each four rows of an image are a token."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding, self.places = nn.Linear(4 * 28, 32), nn.Parameter(torch.randn(7, 32))
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(32, 2, 128, 0, batch_first=True), 3)
        self.head = nn.Linear(32, 10)

    def forward(self, images: Tensor) -> Tensor:
        scores: Tensor = self.head(self.encoder(self.embedding(images.reshape(-1, 7, 4 * 28)) + self.places).mean(1))
        return scores


def row(name: str, model: nn.Module, images: Tensor, labels: Tensor, steps: int, every: int) -> str:
    optimizer, size = torch.optim.Adam(model.parameters(), 1e-3), sum(one.numel() for one in model.parameters())
    controller = Controller(model, optimizer, (images[:512], labels[:512]), every=every)
    # Processor time counts every thread of a check, and nothing that other programs do.
    start, checking = time.process_time(), 0.0
    for _ in range(steps):
        rows = torch.randint(512, len(images), (BATCH,))
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(model(images[rows]), labels[rows]))
        optimizer.step()
        checking -= time.process_time()
        controller.step()
        checking += time.process_time()
    checks, share = controller.checks, checking / (time.process_time() - start)
    cells = [name, f"{1000 * checking / len(checks):.0f} ms", f"{share:.1%}", ", ".join(one.action for one in checks)]
    return f"| {' | '.join(cells)} | {size:,} to {checks[-1].parameters:,} | {checks[-1].accuracy:.1%} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--every", type=int, default=500)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    mnist = np.load(Path(__file__).parents[1] / "www/samples/mnist.npz")
    data = torch.from_numpy(mnist["train_images"][:, None]) / 255, torch.from_numpy(mnist["train_labels"]).long()
    print(
        "| Model | A check, with its change | Share of the time | Actions | Parameters | Accuracy |\n"
        + "|---" * 6
        + "|"
    )
    for name, model in {"MLP": mlp(), "CNN": cnn(), "Transformer encoder": Encoder()}.items():
        print(row(name, model, *data, arguments.steps, arguments.every), flush=True)
