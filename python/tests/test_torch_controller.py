import copy
import json
import signal

import numpy as np
import pytest
import torch
from eulerscope.torch import Controller, capture, load_state_dict
from torch import nn
from torch_models import MODELS, LeNet, made, outputs, size, train

each_kind = pytest.mark.parametrize("kind", MODELS)
each_growth = pytest.mark.parametrize("growth", ["widen", "insert"])
# Every drop is early for the first, and late for the second.
GROWING, PRUNING = {"target": 1.0}, {"target": 0.0, "accuracy": lambda: 0.9}


def trained(kind, **settings):
    model, batch = made(kind)
    rate, steps = (2e-2, 30) if kind == "encoder" else (3e-3, 15)
    optimizer = torch.optim.Adam(model.parameters(), rate)
    loss = train(model, optimizer, batch, steps)
    return model, optimizer, batch, Controller(model, optimizer, batch, **settings), loss


def learns(model, optimizer, batch):
    """Other labels, so that there is much to learn."""
    anew = batch[0], 3 - batch[1]
    return train(model, optimizer, anew, 1) > 1.5 * train(model, optimizer, anew, 15)


@each_kind
@each_growth
def test_growth_keeps_the_outputs_and_training_goes_on(kind, growth):
    model, optimizer, batch, controller, _ = trained(kind, growth=growth, budget=None, **GROWING)
    before, start = outputs(model, batch), size(model)
    for _ in range(2):
        check = controller.check()
        assert (check.action, check.applied, check.parameters) == (growth, True, size(model))
        assert (outputs(model, batch) - before).abs().max() < 1e-5
    assert size(model) > start
    assert len(controller.capture().layers) == len(controller.checks[0].widths) + 2 * (growth == "insert")
    assert list(map(id, optimizer.param_groups[0]["params"])) == list(map(id, model.parameters()))
    weights = {name: value.clone() for name, value in model.named_parameters() if value.ndim > 1}
    assert learns(model, optimizer, batch)
    assert not any(torch.equal(value, model.get_parameter(name)) for name, value in weights.items())


def test_old_units_keep_their_weights_and_state_and_their_copies_part():
    model, optimizer, batch, controller, _ = trained("mlp", budget=None, **GROWING)
    old = {name: (value.clone(), copy.deepcopy(optimizer.state[value])) for name, value in model.named_parameters()}
    layer = int(controller.check().layer.removeprefix("ReLU_")) - 1
    for name, (value, state) in old.items():
        new, corner = model.get_parameter(name), tuple(map(slice, value.shape))
        assert name == f"{layer + 2}.weight" or torch.equal(new[corner], value)
        assert all(torch.equal(optimizer.state[new][key][corner], state[key]) for key in ("exp_avg", "exp_avg_sq"))
        assert optimizer.state[new]["step"] == 15
    width = len(old[f"{layer}.weight"][0])
    assert (len(model[layer].weight), len(model[layer].weight.unique(dim=0))) == (1.25 * width, width)
    train(model, optimizer, batch, 5)
    assert len(model[layer].weight.unique(dim=0)) > 1.15 * width


@each_kind
def test_pruning_removes_what_it_says(kind):
    model, optimizer, batch, controller, _ = trained(kind, **PRUNING)
    before = copy.deepcopy(model)
    assert controller.check().advice["decision"]["reason"] == "accuracy_unknown"
    check = controller.check()
    assert check.action == "prune"
    assert size(before) - size(model) == check.advice["decision"]["removed"] > 0
    name, layer = {"mlp": ("ReLU_7", "6"), "cnn": ("blocks.2", "blocks.2.conv1")}.get(
        kind, ("encoder.layers.2", "encoder.layers.2.linear1")
    )
    old, new = before.get_submodule(layer).weight, model.get_submodule(layer).weight
    assert len(new) == check.widths[name] < len(old)
    # A unit is known by a weight or a bias that only it has.
    kept = [unit for unit in range(len(old)) if torch.isin(old[unit], new).float().mean() > 0.5]
    assert kept == sorted(old.abs().flatten(1).sum(1).topk(len(new)).indices.tolist())
    assert learns(model, optimizer, batch)


@each_kind
@each_growth
def test_the_budget_holds_on_true_counts(kind, growth):
    model, optimizer, batch, controller, _ = trained(kind, growth=growth, budget="1.15x", every=2, **GROWING)
    budget = int(1.15 * size(model))
    for _ in range(12):
        train(model, optimizer, batch, 1)
        if check := controller.step():
            assert check.parameters == size(model) <= budget == check.advice["budget"]
    decisions = [check.advice["decision"] for check in controller.checks]
    assert [check.step for check in controller.checks] == [2, 4, 6, 8, 10, 12]
    assert any(one["added"] for one in decisions)
    assert any(one["removed"] or one["reason"] == "over_budget" for one in decisions)


@each_kind
def test_the_command_decides_on_a_capture_as_the_live_controller_does(kind, command_json):
    model, _, batch, controller, _ = trained(kind, budget="1.02x", **GROWING)
    capture(model, batch).save("found.npz")
    live = controller.check().advice
    read = command_json("controller", "found.npz", "--budget", "1.02x", "--target", 1)
    assert (read["measured"], read["validation"]) == (live["measured"], live["validation"])
    assert all(read["decision"][key] == live["decision"][key] for key in ("action", "widths", "added", "parameters"))
    assert read["validation"]["now"] > 0.5


@each_kind
@each_growth
def test_a_changed_model_and_its_optimizer_load_again(kind, growth):
    model, optimizer, batch, controller, _ = trained(kind, growth=growth, **GROWING)
    controller.check()
    train(model, optimizer, batch, 2)
    torch.save([model.state_dict(), optimizer.state_dict()], "run.pt")
    (weights, state), again = torch.load("run.pt"), MODELS[kind]()
    assert size(again) != size(model)
    resumed = torch.optim.Adam(again.parameters())
    load_state_dict(again, weights, resumed)
    resumed.load_state_dict(state)
    for pair in (model, optimizer), (again, resumed):
        torch.manual_seed(0)
        train(*pair, batch, 2)
    assert torch.equal(outputs(again, batch), outputs(model, batch))
    assert repr(again) == repr(model)


def test_the_log_is_a_saved_result(command_json):
    model, optimizer, batch, controller, _ = trained("mlp", every=1, growth="insert", budget=None, **GROWING)
    with pytest.raises(ValueError, match="no check yet"):
        controller.save("log.eulerscope")
    checks = [controller.step(), controller.step()]
    controller.save("log.eulerscope")
    saved = json.loads(np.load("log.eulerscope")["eulerscope.json"])["analysis"]
    logged = saved["sections"][0]["controller"]["report"]["checks"]
    assert [one["advice"] for one in logged] == [check.advice | {"applied": True} for check in checks]
    assert f"{checks[0].layer}.inserted.0" in logged[1]["layers"]
    assert command_json("verify", "log.eulerscope")["passed"]
    controller.save("log.eulerscope")
    controller.capture().save("other.eulerscope")
    pytest.raises(FileExistsError, controller.save, "other.eulerscope")


def test_an_accuracy_function_leaves_the_model_training():
    model, _, _, controller, _ = trained("mlp", accuracy=lambda: model.eval() and 0.9)
    assert controller.check().accuracy == 0.9 and model.training


def test_a_compiled_model_trains_its_new_block():
    model, optimizer, batch, _, _ = trained("mlp")
    compiled = torch.compile(model, backend="eager")
    train(compiled, optimizer, batch, 1)
    assert Controller(compiled, optimizer, batch, growth="insert", budget=None, **GROWING).check().applied
    train(compiled, optimizer, batch, 1)
    assert all(parameter.grad is not None for parameter in model.parameters())


def test_the_weights_of_another_model_are_refused():
    model, other = MODELS["encoder"](), MODELS["encoder"]()
    other.embedding = nn.Embedding(7, 16)
    for state, cause in (other.state_dict(), "size of embedding.weight"), (LeNet().state_dict(), "only one of the two"):
        pytest.raises(ValueError, load_state_dict, model, state).match(cause)


def test_what_cannot_change_is_named_and_still_gets_decisions():
    _, batch = made("cnn")
    model = LeNet()
    with pytest.warns(match="The units of conv are fixed: a trial with more of them failed"):
        assert list(Controller(model, torch.optim.Adam(model.parameters()), batch).fixed) == ["conv"]

    _, batch = made("mlp")
    blocks = [module for _ in range(3) for module in (nn.Linear(12, 12), nn.LayerNorm(12), nn.ReLU())]
    model = nn.Sequential(*blocks, nn.Linear(12, 4))
    optimizer, start = torch.optim.Adam(model.parameters()), size(model)
    train(model, optimizer, batch, 30)
    with pytest.raises(ValueError, match="The units of ReLU_2 are fixed: they pass through layer_norm.*act=False"):
        Controller(model, optimizer, batch)
    check = Controller(model, optimizer, batch, act=False, **GROWING).check()
    assert (check.action, check.applied, size(model)) == ("widen", False, start)


class Branching(nn.Module):
    """A gated layer, a tied one, a frozen one, and one that a second head reads in training alone."""

    def __init__(self):
        super().__init__()
        self.gate, self.up, self.frozen = nn.Linear(12, 20), nn.Linear(12, 20), nn.Linear(20, 20).requires_grad_(False)
        self.tied, self.last, self.head, self.aside = (nn.Linear(20, width) for width in (20, 20, 4, 4))

    def forward(self, x):
        x = self.last(self.tied(self.frozen(self.gate(x).sigmoid() * self.up(x))) @ self.tied.weight).relu()
        return self.head(x) + (self.aside(x) if self.training else 0)


def test_dependencies_beyond_a_chain():
    (_, batch), model = made("mlp"), Branching()
    optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
    train(model, optimizer, batch, 1)
    with pytest.warns(match="fixed"):
        controller = Controller(model, optimizer, batch, layers=["up", "tied", "last"])
    assert "does not train" in controller.fixed["up"] and "used elsewhere" in controller.fixed["tied"]
    shape = controller.capture().contents["architecture"]["layers"][-1]
    assert (shape["resizable"], shape["per_unit"]) == (True, 20 + 1 + 4 + 4)


def test_a_diverged_model_is_reported_and_left_alone():
    model, _, _, controller, _ = trained("mlp", **GROWING)
    model[2].weight.data.fill_(torch.nan)
    with pytest.warns(match="NaN"):
        check = controller.check()
    assert (check.action, check.com) == ("hold", None) and "NaN" in check.text


def test_inserted_biases_join_the_other_biases():
    def groups(model):
        return [{"params": [one for one in model.parameters() if one.ndim == ndim]} for ndim in (2, 1)]

    model, _, batch, _, _ = trained("mlp")
    optimizer = torch.optim.AdamW(groups(model))
    assert Controller(model, optimizer, batch, growth="insert", budget=1e6, **GROWING).check().applied
    for held, expected in zip(optimizer.param_groups, groups(model), strict=True):
        assert list(map(id, held["params"])) == list(map(id, expected["params"]))


def test_dead_units_are_not_copied():
    model, _, _, controller, _ = trained("mlp", budget=None, **GROWING)
    for layer in model[:-1:2]:
        layer.bias.data[::2] = -100
    layer = model[int(controller.check().layer.removeprefix("ReLU_")) - 1]
    assert (layer.bias[len(layer.bias) * 4 // 5 :] > -100).all()


def test_ctrl_c_waits_for_a_change_to_end(monkeypatch):
    model, optimizer, batch, controller, _ = trained("mlp", budget=None, **GROWING)
    before, start, draw = outputs(model, batch), size(model), torch.randn
    monkeypatch.setattr(torch, "randn", lambda *args, **more: signal.raise_signal(signal.SIGINT) or draw(*args, **more))
    pytest.raises(KeyboardInterrupt, controller.check)
    assert size(model) > start and (outputs(model, batch) - before).abs().max() < 1e-5
    assert list(map(id, optimizer.param_groups[0]["params"])) == list(map(id, model.parameters()))


def test_mistaken_arguments_are_named_at_once():
    model, optimizer, (inputs, labels), _, _ = trained("mlp")
    mistakes = {"growth": "wide", "accuracy": 0.9, "layers": [2], "points": -1, "seed": 2**32, "resamples": 0.5}
    mistakes |= {"neighbours": -2, "every": 0, "examples": 0, "chance": float("nan"), "target": "half"}
    for name, value in mistakes.items():
        with pytest.raises((TypeError, ValueError), match=f"`{name}`"):
            Controller(model, optimizer, (inputs, labels), **{name: value})
    pytest.raises(ValueError, Controller, model, optimizer, (inputs, labels[:50])).match("128 inputs, but 50 labels")
    with pytest.warns(match="below the model's"):
        Controller(model, optimizer, (inputs, labels), budget=2)
