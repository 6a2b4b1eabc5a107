"""Each function gives what its subcommand gives."""

import base64
import pickle
import re
import subprocess
import sys
import typing
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import eulerscope
import numpy as np
import pandas as pd
import pytest
from eulerscope import _native
from eulerscope._call import settings_of

QUICK = {"points": 12, "dims": 2, "relabelings": 19}
QUICK_FLAGS = "--points 12 --dims 2 --relabelings 19"


@pytest.fixture
def files(layers, labels):
    np.savez("activations.npz", **layers)
    np.save("labels.npy", labels)
    return "activations.npz", "--labels", "labels.npy"


@pytest.mark.parametrize(
    ("name", "settings", "flags", "rows"),
    [
        ("pairs", {**QUICK, "examples": 2, "redraws": True}, f"{QUICK_FLAGS} --examples 2 --redraws", 18),
        (
            "pairs",
            {**QUICK, "layer": ["stem", "head"], "seed": 3},
            f"{QUICK_FLAGS} --layer stem --layer head --seed 3",
            12,
        ),
        (
            "pairs",
            {**QUICK, "scale": {"head": "unit"}, "r_max": 0.5},
            f"{QUICK_FLAGS} --scale head=unit --r-max 0.5",
            18,
        ),
        ("depth", {"dims": 2, "classes": [0, 2], "folds": 3}, "--dims 2 --classes 0,2 --folds 3", 3),
        ("triples", {**QUICK, "no_floor": True}, f"{QUICK_FLAGS} --no-floor", 12),
        ("spectrum", {**QUICK, "layer": "middle"}, f"{QUICK_FLAGS} --layer middle", 3),
        ("mixup", {"points": 12, "classes": [0, 1]}, "--points 12 --classes 0,1", 3),
        ("controller", {"resamples": 1, "widths": [8, 9], "budget": "2x"}, "--resamples 1 --widths 8,9 --budget 2x", 3),
    ],
)
def test_arrays_give_the_json_and_text_of_their_files(
    name, settings, flags, rows, layers, labels, files, command, command_json
):
    result = getattr(eulerscope, name)(layers, labels, **settings)
    assert result.to_dict() == command_json(name, *files, *flags.split())
    assert f"{result}" == command(name, *files, *flags.split()).stdout.rstrip("\n")
    assert len(result.to_pandas()) == rows
    assert "<img" in result._repr_html_()


def test_checkpoints(layers, labels, command_json):
    settings, flags = {"folds": 3, "dims": 2}, ["--folds=3", "--dims=2"]
    early, late = {"fc": layers["stem"]}, {"fc": layers["head"]}
    for name, group in {"epoch_2": early, "epoch_10": late, "before": early, "after": late}.items():
        np.savez(name, **group, labels=labels)
    training = eulerscope.training({"epoch_10": late, "epoch_2": early}, labels, **settings)
    assert training.to_dict() == command_json("training", "epoch_2.npz", "epoch_10.npz", *flags)
    compared = eulerscope.compare(early, late, labels, **settings)
    assert compared.to_dict() == command_json("compare", "before.npz", "after.npz", *flags)
    differences = compared.to_pandas()["difference"]
    assert (differences < 0).all()
    for result in [
        eulerscope.training({0: early, 5: late}, labels, **settings),
        eulerscope.training({0: layers["stem"], 1: layers["head"], "labels": labels}, **settings),
        eulerscope.training({"epoch_0/fc": layers["stem"], "epoch_1/fc": layers["head"]}, labels, **settings),
        eulerscope.training({"lr_9": early, "lr_1": late}, labels, **settings),
        eulerscope.training({"warm": early, "cool": late}, labels, **settings),
        eulerscope.compare(layers["stem"], layers["head"], labels, **settings),
        eulerscope.compare(layers, layers, labels, layer="stem", after_layer="head", **settings),
        eulerscope.compare("before.npz", late, **settings),
    ]:
        assert result.to_pandas()["difference"].equals(differences)


def test_checkpoints_that_the_reader_would_misname_keep_their_order(layers, labels):
    run = {name: {"fc": layer} for name, layer in zip(["step_500", "step_1k", "step_2k"], layers.values(), strict=True)}
    with pytest.warns(eulerscope.DataWarning, match="step_500, step_1k, step_2k are named checkpoint_0, "):
        result = eulerscope.training(run, labels, classes=[0, 1], folds=3, dims=2)
    in_depth = eulerscope.depth(layers, labels, classes=[0, 1], folds=3, dims=2)
    assert result.to_pandas()["difference"].equals(in_depth.to_pandas("steps")["difference"])
    result.save("run.eulerscope")
    assert set(eulerscope.verify("run.eulerscope", run, labels).to_pandas("sources")["state"]) == {"matches"}


def test_nested_layers_keep_their_order(layers, labels):
    x = layers["head"]
    nested = {"stem": x, "encoder": {"mlp": x, "attention": x}, "decoder": {"mlp": x, "attention": x}}
    read = eulerscope.inspect(nested, labels).to_pandas("layers")
    assert list(read["name"]) == ["stem", "encoder/mlp", "encoder/attention", "decoder/mlp", "decoder/attention"]
    assert read["checkpoint"].isna().all()


def test_lab(layers, labels, files, command_json):
    result = eulerscope.lab(layers, labels, layer="head", steps=30, depth=2, width=8, npz="run.npz")
    expected = command_json("lab", *files, *"--layer head --steps 30 --depth 2 --width 8".split())
    assert result.to_dict()["runs"][0]["checks"] == expected["runs"][0]["checks"]
    assert result.to_pandas()["test_accuracy"].item() == expected["runs"][0]["scores"]["test_accuracy"]
    assert eulerscope.inspect("run.npz").to_dict() == command_json("inspect", "run.npz")


def test_study(layers, labels, command_json):
    table = pd.DataFrame(
        {"reach": [1, 3] * 3, "seed": [0, 0, 1, 1, 2, 2], "accuracy": [0.6, 0.9, 0.62, 0.93, 0.58, 0.88]}
    )
    table.insert(0, "file", [f"reach{reach}.0_{seed}.npz" for reach, seed in zip(table.reach, table.seed, strict=True)])
    noise = np.random.default_rng(1).normal(size=(len(table), *layers["head"].shape))
    models = {row.file: {"fc": row.reach * np.eye(6)[labels] + noise[row.Index]} for row in table.itertuples()}
    table.to_csv("models.csv", index=False)
    for name, group in models.items():
        np.savez(name, **group, labels=labels)
    result = eulerscope.study(table.set_index("file"), models, labels, classes=[0, 1], **QUICK)
    assert result.to_dict() == command_json("study", "models.csv", "--classes=0,1", *QUICK_FLAGS.split())
    assert eulerscope.study(table, classes=[0, 1], **QUICK).to_dict() == result.to_dict()
    assert result.to_pandas()["quotient.difference"].item() < 0
    assert result.to_pandas("pairs")["classes"].item() == ("0", "1")
    assert result.to_pandas("models").shape == (6, 1 + 4 + len(result.to_dict()["features"]))
    assert set(result.to_pandas("fits")["score"]) == {"accuracy"}
    assert "<img" in result._repr_html_()


def test_tables_hold_the_json(layers, labels):
    result = eulerscope.depth(layers, labels, **QUICK)
    test = result.to_dict()["layers"][2]["tests"][1]
    row = result.to_pandas().groupby(["layer", "classes"]).first().xs("head").iloc[1]
    assert (row.name, row["quotient"], row["cheap.probe_error"]) == (
        ("0", "2"),
        test["quotient"],
        test["cheap"]["probe_error"],
    )
    assert list(result.to_pandas("summary")["layer"]) == list(layers)
    assert set(result.to_pandas("steps")["layer_after"]) == {"middle", "head"}
    with pytest.raises(ValueError, match="it has tests, summary, steps"):
        result.to_pandas("floors")


def test_every_flag_is_a_typed_setting():
    for name in _native.flags():
        (typed,) = typing.get_args(typing.get_type_hints(getattr(eulerscope, name), localns={"pandas": pd})["settings"])
        hints = typing.get_type_hints(typed)
        assert {key: hint is not bool for key, hint in hints.items() if key != "progress"} == settings_of(name), name


def test_a_later_save_is_the_commands(files, command):
    result = eulerscope.pairs("activations.npz", Path("labels.npy"), **QUICK)
    result.save("python.eulerscope")
    result.report("python.html")
    command("pairs", *files, *QUICK_FLAGS.split(), "--save", "command.eulerscope", "--report", "command.html")
    ours, theirs = [zipfile.ZipFile(f"{name}.eulerscope") for name in ("python", "command")]
    assert [ours.read(name) for name in ours.namelist()] == [theirs.read(name) for name in theirs.namelist()]
    assert Path("python.html").read_bytes() == Path("command.html").read_bytes()


def test_results_of_arrays_are_saved_together_and_verified(layers, labels, command_json):
    eulerscope.pairs(layers, labels, layer="head", **QUICK).save("run.eulerscope")
    eulerscope.spectrum(layers, labels, layer="head", save=Path("run.eulerscope"), **QUICK)
    verified = eulerscope.verify("run.eulerscope")
    assert verified.to_dict() == command_json("verify", "run.eulerscope")
    assert len(verified.to_pandas()) == 2
    assert set(eulerscope.verify("run.eulerscope", layers, labels).to_pandas("sources")["state"]) == {"matches"}
    layers["stem"][5, 0] += 1
    with pytest.raises(eulerscope.Error, match="did not pass") as caught:
        eulerscope.verify("run.eulerscope", layers, labels)
    assert "differs" in set(caught.value.result.to_pandas("sources")["state"])


def test_changed_arrays_are_not_saved(layers, labels):
    result = eulerscope.pairs(layers, labels, **QUICK)
    layers["head"] *= 2
    with pytest.raises(eulerscope.Error, match="has changed"):
        result.save("run.eulerscope")
    assert not list(Path().iterdir())


def test_a_failed_save_keeps_the_result(layers, labels):
    result = eulerscope.pairs(layers, labels, **QUICK)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        result.save("nowhere/run.eulerscope")
    result.report("run.html")
    assert [path.name for path in Path().iterdir()] == ["run.html"]


def test_names_stay_text_in_a_notebook(layers, labels):
    result = eulerscope.pairs({"<b x>": layers["head"]}, np.array(["<i x>", "a&b"])[labels % 2], **QUICK)
    html = result._repr_html_()
    assert "&lt;b x&gt;" in html and "<b x>" not in html and "<i x>" not in html
    figure = result.figures()[0]
    assert base64.b64decode(re.search('base64,([^"]+)', html)[1]).decode() == figure.svg
    figure.save("matrix.svg")
    assert "a&b" in "".join(ElementTree.parse("matrix.svg").getroot().itertext())


def test_a_pickled_result_keeps_its_numbers(layers, labels):
    result = eulerscope.pairs(layers, labels, progress=lambda *_: None, **QUICK)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    with pytest.raises(eulerscope.Error, match="copy"):
        copy.save("run.eulerscope")


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({"points": 1}, "--points 1"),
        ({"points": 2.5}, "--points 2.5"),
        ({"layer": "tail"}, "--layer tail"),
        ({"classes": [0, 9]}, "--classes 0,9"),
        ({"threads": 0}, "--threads 0"),
        ({"class_blocks": 2}, "--class-blocks 2"),
    ],
)
def test_errors_have_the_commands_words(settings, flags, layers, labels, files, command):
    with pytest.raises(eulerscope.Error) as caught:
        eulerscope.pairs(layers, labels, **settings)
    assert command("pairs", *files, *flags.split()).stderr.split("\n\n")[0].strip() == f"error: {caught.value}"


def test_mistaken_calls(layers, labels):
    with pytest.raises(TypeError, match="'relabeling'. Did you mean 'relabelings'"):
        eulerscope.pairs(layers, labels, relabeling=False)
    with pytest.raises(TypeError, match="True or False"):
        eulerscope.pairs(layers, labels, redraws="no")
    with pytest.raises(eulerscope.Error, match="classes is empty"):
        eulerscope.pairs(layers, labels, classes=[])
    with pytest.raises(FileNotFoundError, match="-absent.npz"):
        eulerscope.pairs("-absent.npz")
    with pytest.raises(eulerscope.Error, match="has 256 rows, but .* has 255 labels"):
        eulerscope.pairs(layers, labels[1:])


def test_a_bad_layer_is_a_warning_and_all_bad_an_error(layers, labels):
    layers["stem"][7] = np.nan
    with pytest.warns(eulerscope.DataWarning, match="stem") as warned:
        result = eulerscope.pairs(layers, labels, **QUICK)
    assert warned[0].filename == __file__
    assert set(result.to_pandas()["layer"]) == {"middle", "head"}
    with pytest.raises(eulerscope.Error, match="No layer could be analysed"):
        eulerscope.pairs(layers["stem"], labels, **QUICK)


def test_the_package_has_the_command(files, command):
    for words in ["pairs", *files, *QUICK_FLAGS.split()], ["pairs", "absent.npz"], ["pairs", "--what"]:
        ours = subprocess.run([sys.executable, "-m", "eulerscope", *words], capture_output=True, text=True)
        theirs = command(*words)
        assert (ours.returncode, ours.stdout, ours.stderr) == (theirs.returncode, theirs.stdout, theirs.stderr)
