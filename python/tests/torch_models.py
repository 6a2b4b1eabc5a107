"""Small models of each kind, with data that they can learn."""

import torch
from torch import nn
from torch.nn import functional

CLASSES, WORDS = 4, 25


def mlp():
    widths = [(12, 32), (32, 40), (40, 40), (40, 40)]
    hidden = [module for inputs, outputs in widths for module in (nn.Linear(inputs, outputs), nn.ReLU(inplace=True))]
    return nn.Sequential(*hidden, nn.Linear(40, CLASSES))


class Block(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs)
        self.shortcut = nn.Identity() if inputs == outputs else nn.Conv2d(inputs, outputs, 1)
        self.relu = nn.ReLU(inplace=True)

    def forward(self, x):
        out = self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))
        out += self.shortcut(x)
        return self.relu(out)


class Cnn(nn.Module):
    """Plain and residual blocks, and a head that reads a flattened map."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 18, 3, padding=1), nn.BatchNorm2d(18), nn.ReLU(), nn.MaxPool2d(2))
        self.blocks = nn.Sequential(Block(18, 18), Block(18, 20), Block(20, 20))
        self.head = nn.Linear(20 * 4, CLASSES)

    def forward(self, x):
        return self.head(torch.flatten(self.blocks(self.stem(x)), 1))


class Encoder(nn.Module):
    """It makes its own mask, from the padding token 0."""

    def __init__(self, batch_first=True):
        super().__init__()
        self.embedding, self.batch_first = nn.Embedding(1 + WORDS * CLASSES, 16), batch_first
        layer = nn.TransformerEncoderLayer(16, 2, 48, batch_first=batch_first)
        self.encoder = nn.TransformerEncoder(layer, 3, enable_nested_tensor=False)
        self.head = nn.Linear(16, CLASSES)

    def forward(self, ids):
        stream = self.encoder(self.embedding(ids if self.batch_first else ids.T), src_key_padding_mask=ids == 0)
        return self.head(stream[:, 0] if self.batch_first else stream[0])


class LeNet(nn.Module):
    """The size in `view` ties its convolution."""

    def __init__(self):
        super().__init__()
        self.conv, self.fc1, self.fc2 = nn.Conv2d(3, 6, 3), nn.Linear(24, 20), nn.Linear(20, CLASSES)

    def forward(self, x):
        return self.fc2(functional.relu(self.fc1(functional.relu(self.conv(x)).view(-1, 24))))


MODELS = {"mlp": mlp, "cnn": Cnn, "encoder": Encoder}


def examples(kind, count):
    labels = torch.arange(count) % CLASSES
    if kind == "encoder":
        ids = 1 + WORDS * labels[:, None] + torch.randint(WORDS, (count, 6))
        return ids * (torch.arange(6) <= torch.randint(1, 6, (count, 1))), labels
    shape = (12,) if kind == "mlp" else (3, 4, 4)
    centres = torch.randn(CLASSES, *shape, generator=torch.Generator().manual_seed(1))
    return centres[labels] + 0.5 * torch.randn(count, *shape), labels


def made(kind, count=128):
    torch.manual_seed(0)
    return MODELS[kind](), examples(kind, count)


def train(model, optimizer, batch, steps):
    """The last loss, whose graph stays alive as it does in a training loop."""
    model.train()
    for _ in range(steps):
        optimizer.zero_grad()
        loss = functional.cross_entropy(model(batch[0]), batch[1])
        loss.backward()
        optimizer.step()
    return loss


def outputs(model, batch):
    with torch.no_grad():
        return model.eval()(batch[0])


def size(model):
    return sum(parameter.numel() for parameter in model.parameters())
