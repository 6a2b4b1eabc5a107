import random

import numpy as np
import pytest
import torch
from eulerscope.torch import capture
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from torch_models import MODELS, Encoder, made, outputs

BLOCKS = {
    "mlp": ["input", "ReLU_1", "ReLU_3", "ReLU_5", "ReLU_7"],
    "cnn": ["input", "stem.3", "blocks.0", "blocks.1", "blocks.2"],
    "encoder": ["embedding", "encoder.layers.0", "encoder.layers.1", "encoder.layers.2"],
}


def loader(batch, size=50, **options):
    return DataLoader(TensorDataset(*batch), size, **options)


@pytest.mark.parametrize("kind", MODELS)
def test_the_file_opens_as_it_is(kind, command_json):
    model, batch = made(kind)
    found = capture(model, loader(batch), class_names=["a", "b", "c", "d"])
    found.save("found.npz")
    reading = command_json("inspect", "found.npz")
    assert [layer["name"] for layer in reading["layers"]] == list(found.layers) == BLOCKS[kind]
    assert (reading["notes"], reading["questions"], reading["rows"]) == ([], [], 128)
    assert [one["name"] for one in reading["classes"]] == ["a", "b", "c", "d"]
    assert np.array_equal(np.load("found.npz")["predictions"], outputs(model, batch).argmax(1))


def test_names_that_mean_something_else_in_a_dump_are_layers(command_json):
    names = ["val", "pred", "step1", "step2", "batch_0", "batch_1", "labels", "mask"]
    model = nn.Sequential()
    for name in names:
        model.add_module(name, nn.Linear(12, 12))
    capture(model, made("mlp")[1], names[::-1]).save("found.npz")
    reading = command_json("inspect", "found.npz")
    assert ([layer["name"] for layer in reading["layers"]], reading["notes"]) == (["input", *names], [])


def test_an_output_is_kept_before_it_is_changed_in_place():
    model, batch = made("mlp")
    np.testing.assert_allclose(capture(model, batch, ["0"]).layers["Linear_0"], model[0](batch[0]).detach(), atol=1e-6)


@pytest.mark.parametrize("batch_first", [True, False])
@pytest.mark.parametrize("reduce", ["mean", "first", "last"])
def test_padding_is_left_out(reduce, batch_first):
    _, (ids, labels) = made("encoder", 12)
    model = Encoder(batch_first).eval()
    found = capture(model, loader((ids, labels), 6 if batch_first else 5), ["encoder.layers.2"], reduce=reduce)
    alone = [model.encoder(model.embedding(row[row > 0])).detach() for row in ids]
    expected = [{"mean": tokens.mean(0), "first": tokens[0], "last": tokens[-1]}[reduce] for tokens in alone]
    np.testing.assert_allclose(found.layers["encoder.layers.2"], torch.stack(expected), atol=1e-5)
    np.testing.assert_allclose(found.points["encoder.layers.2"], torch.cat(alone), atol=1e-5)


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding, self.gru = nn.Embedding(500, 8), nn.GRU(8, 5, batch_first=True)

    def forward(self, input_ids, attention_mask):
        return {"states": self.gru(self.embedding(input_ids))[0]}


def test_dicts_of_varying_length_with_a_mask_and_tuple_outputs():
    model, (ids, _) = Recurrent(), made("encoder", 8)[1]
    parts = [ids[:4, :3], ids[4:]]
    batches = [{"input_ids": part, "attention_mask": (part > 0).long(), "label": list("abab")} for part in parts]
    found = capture(model, iter(batches))
    rows = [row[row > 0] for part in parts for row in part]
    expected = [model.gru(model.embedding(row))[0].mean(0).detach() for row in rows]
    np.testing.assert_allclose(found.layers["gru"], torch.stack(expected), atol=1e-6)
    assert (list(found.labels), found.predictions) == (list("abababab"), None)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision(dtype):
    model, batch = made("cnn", 8)
    expected = capture(model, batch).layers["blocks.2"]
    np.testing.assert_allclose(capture(model.to(dtype), batch).layers["blocks.2"], expected, atol=0.02)


def test_the_points_are_a_uniform_sample_whatever_the_batches():
    numbers, model = torch.arange(4000.0).reshape(40, 1, 10, 10), nn.Sequential(nn.Conv2d(1, 2, 1), nn.Conv2d(2, 2, 1))
    one, other = (capture(model, numbers.split(size)).points["input"][:, 0] for size in (7, 40))
    assert np.array_equal(one, other) and len(set(one)) == 512
    # Each quarter expects 128, with a deviation of 9.
    assert all(98 < count < 158 for count in np.histogram(one, 4, (0, 4000))[0])


def test_few_points_give_the_measurements_of_an_unreduced_dump(command_json):
    model, batch = made("cnn", 32)
    stem = model.eval().stem(batch[0]).detach()
    np.savez("dump.npz", input=batch[0], stem=stem, labels=batch[1])
    capture(model, batch, ["stem"]).save("found.npz")
    dumped, captured = (command_json("controller", file, "--resamples", 0) for file in ("dump.npz", "found.npz"))
    assert captured["measured"] == dumped["measured"]


@pytest.mark.parametrize("fails", [False, True])
def test_the_model_and_the_generators_are_left_as_found(fails):
    model, batch = made("cnn")
    model.blocks[1].eval()
    model.head.register_forward_hook(lambda *_: None)

    def state():
        modules = [(one.training, list(one._forward_hooks), list(one._forward_pre_hooks)) for one in model.modules()]
        tensors = [(id(tensor), tensor.tolist()) for tensor in model.state_dict(keep_vars=True).values()]
        generators = torch.get_rng_state().tolist(), random.getstate(), np.random.get_state()[1].tolist()
        return repr(model), modules, tensors, generators, torch.backends.mha.get_fastpath_enabled()

    def batches():
        for one in loader(batch, shuffle=True):
            yield one[0] + random.random() + np.random.rand(), one[1]
        if fails:
            yield torch.zeros(2, 7, 4, 4), torch.zeros(2)

    before = state()
    if fails:
        pytest.raises(ValueError, capture, model, batches()).match("input has 7 features")
    else:
        capture(model, batches())
    assert state() == before


def test_mistakes_are_named():
    model, batch = made("cnn", 8)
    with pytest.raises(ValueError, match=r"No module named “block\.\*” ran.*blocks\.0"):
        capture(model, batch, ["block.*"])
    with pytest.raises(ValueError, match="no batch"):
        capture(model, [])
    with pytest.raises(ValueError, match="points must be from 16"):
        capture(model, batch, points=3)
    pytest.raises(ValueError, capture, model, batch, points=-1).match("`points` cannot be negative")
    with pytest.raises(ValueError, match="6 examples of 6 tokens"):
        capture(Encoder(batch_first=False), made("encoder", 6)[1])


class Masked(nn.Module):
    """As it trains, it also moves its weights by itself, as a codebook does."""

    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(500, 8)

    def forward(self, ids, mask=None):
        self.embedding.weight.data += self.training
        return self.embedding(ids)


def test_an_unknown_mask_earns_a_warning_until_it_is_named():
    model, (ids, labels) = Masked(), made("encoder", 8)[1]
    expected = torch.stack([model.embedding(row[row > 0]).mean(0) for row in ids]).detach()
    with pytest.warns(match="as `mask`"):
        capture(model, [ids, ids > 0, labels])
    found = capture(model, [ids, ids > 0, labels], unpack=lambda batch: (batch[:2], batch[2], batch[1]))
    np.testing.assert_allclose(found.layers["embedding"], expected, atol=1e-6)
