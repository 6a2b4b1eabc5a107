"""However the values are held, the result is the same, and they are read where they lie."""

import io
import tracemalloc
import zipfile

import eulerscope
import eulerscope.torch
import numpy as np
import pandas as pd
import pytest
import torch
from eulerscope._memory_files import npz


def found(layers, labels=None, **settings):
    result = eulerscope.pairs(layers, labels, points=12, dims=2, relabelings=3, **settings)
    return [layer["tests"] for layer in result.to_dict()["layers"]]


@pytest.fixture
def exact(layers):
    """Values that bfloat16 and float16 hold exactly."""
    return np.round(layers["middle"] * 8) / 8


HOLDERS = {
    "float64": lambda x: x.astype(np.float64),
    "big-endian": lambda x: x.astype(">f2"),
    "Fortran order": np.asfortranarray,
    "lists": lambda x: x.tolist(),
    "objects": lambda x: x.astype(object),
    "rows": list,
    "DataFrame": pd.DataFrame,
    "nullable DataFrame": lambda x: pd.DataFrame(x).astype("Float64"),
    "Series of rows": lambda x: pd.Series(list(x)),
    "tensor": torch.tensor,
    "requires_grad": lambda x: torch.tensor(x, requires_grad=True) * 1,
    "bfloat16": lambda x: torch.tensor(x).bfloat16(),
    "first token in bfloat16": lambda x: torch.tensor(np.stack([x, -x], 2)).bfloat16().mT[:, 0],
    "rows of tensors": lambda x: list(torch.tensor(x, requires_grad=True).bfloat16()),
    "sparse tensor": lambda x: torch.tensor(x).to_sparse(),
    "hidden states": lambda x: (torch.tensor(x),),
    "dict": lambda x: {"größe, 1": x, "nothing": None},
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_holders_of_layers(holder, exact, labels):
    assert found(HOLDERS[holder](exact), labels) == found(exact, labels)


@pytest.mark.parametrize("seed", range(40))
def test_any_strides(seed, labels):
    """The fingerprint is of every byte, and `verify` compares it with that of a packed copy."""
    rng = np.random.default_rng(seed)
    shape, order = np.array([len(labels), *rng.integers(2, 6, 3)]), rng.permutation(4) if seed % 2 else np.arange(4)
    steps = rng.choice([-2, -1, 1, 1, 1, 3], 4)
    base = (rng.normal(size=(shape * abs(steps))[order]) * 30).astype(rng.choice(["i1", "f2", "f4", "f8"]))
    view = base.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
    view = np.broadcast_to(view[:, :1], view.shape) if seed % 5 == 0 else view
    packed, settings = view.copy(order="F" if view.flags.f_contiguous else "C"), {"layout": "channels_first"}
    assert found(view, labels, save="view.eulerscope", **settings) == found(packed, labels, **settings)
    assert eulerscope.verify("view.eulerscope", packed, labels).to_dict()["sources"][0]["state"] == "matches"


def test_a_strided_array_of_many_slices(labels):
    view = np.random.default_rng(0).normal(size=(len(labels), 700, 9))[:, ::-1, :7]
    assert found(view, labels, save="view.eulerscope") == found(view.copy(), labels)
    assert eulerscope.verify("view.eulerscope", view.copy(), labels).to_dict()["passed"]


@pytest.mark.parametrize(
    "holder",
    [
        list,
        tuple,
        pd.Series,
        pd.Categorical,
        lambda y: y.astype(object),
        lambda y: pd.Series(y.tolist(), dtype="category"),
    ],
)
@pytest.mark.parametrize("names", [[-1, 0, 1, 2], ["cat", "dog, small", "épée", "owl"]])
def test_holders_of_labels(holder, names, exact, labels):
    tests = found(exact, holder(np.array(names)[labels]), classes=names[:2])
    assert tests == found(exact, np.array(names)[labels], classes=np.array(names[:2]))
    assert [test["classes"] for test in tests[0]] == [list(map(str, names[:2]))]


def test_labels_of_other_types_and_places(exact, labels):
    expected = found(exact, labels, classes=[0, 1])
    np.save("labels.npy", exact)
    np.savetxt("classes.csv", labels, fmt="%d")
    for layers, given, classes in [
        (exact, torch.tensor(labels), torch.tensor([0, 1])),
        (exact, list(torch.tensor(labels)), range(2)),
        (exact, labels.astype(float), [0.0, 1.0]),
        (exact, np.eye(4)[labels], "0,1"),
        (exact, labels.astype(np.dtypes.StringDType()), ["0", "1"]),
        ({"fc": exact, "y": labels}, None, [0, 1]),
        (exact, "classes.csv", [0, 1]),
    ]:
        assert found(layers, given, classes=classes) == expected
    assert found(exact[labels < 2], labels[labels < 2] == 1, classes=[False, True])[0][0]["classes"] == ["0", "1"]


def test_a_file_may_have_the_name_of_one_in_memory(layers, labels):
    np.savez("activations.npz", labels=labels)
    assert found(layers, "activations.npz") == found(layers, labels)


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_label_is_no_class(missing, exact, labels):
    names = pd.Series(["a", "b"] * (len(labels) // 2), dtype=object)
    names[3] = missing
    with pytest.raises(eulerscope.Error, match="row 3 has no label"):
        found(exact, names)


@pytest.mark.parametrize(
    ("value", "error", "words"),
    [
        (torch.nn.Linear(2, 2), TypeError, "holds a Linear"),
        (pd.DataFrame({"x": [1.0, 2.0], "name": ["a", "b"]}), TypeError, "holds a str"),
        (pd.DataFrame({"x": [1.0, 2.0], "Label": [0, 1]}), ValueError, "would count as a feature"),
        (np.ma.masked_less(np.eye(4), 1), TypeError, "masked"),
        ([[1, 2], [3]], ValueError, "activations is not an array"),
        (np.zeros((256, 3), complex), eulerscope.Error, "no layer"),
        (np.zeros((0, 3)), eulerscope.Error, "no layer"),
        (3.0, eulerscope.Error, "no layer"),
    ],
)
def test_what_is_no_layer(value, error, words, labels):
    with pytest.raises(error, match=words):
        found(value, labels)


def test_arrays_are_not_copied(labels):
    wide = np.random.default_rng(0).normal(size=(len(labels), 64, 128)).astype(np.float32)
    tracemalloc.start()
    found({"packed": wide, "strided": wide[:, ::2], "tensor": torch.from_numpy(wide).mT}, labels, classes=[0, 1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < wide.nbytes / 10


def test_the_archive_in_memory_is_one_to_zipfile(layers):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(map(bytes, npz(layers.items())))))
    for member, (name, array) in zip(archive.infolist(), layers.items(), strict=True):
        # It has no checksums.
        del member.CRC
        assert member.filename == f"{name}.npy"
        assert np.array_equal(np.lib.format.read_array(archive.open(member)), array)


def test_a_capture_is_its_file(layers, labels, command_json):
    model = torch.nn.Sequential(torch.nn.Linear(6, 8), torch.nn.ReLU(), torch.nn.Linear(8, 4))
    captured = eulerscope.torch.capture(model, [(torch.tensor(layers["head"]), torch.tensor(labels))])
    captured.save("captured.npz")
    assert eulerscope.controller(captured, resamples=0).to_dict() == command_json(
        "controller", "captured.npz", "--resamples=0"
    )
    found(captured, save="captured.eulerscope")
    assert command_json("verify", "captured.eulerscope", "captured.npz")["sources"][0]["state"] == "matches"
    steps = eulerscope.training({0: captured, 1: captured}, classes=[0, 1], folds=3, dims=2).to_pandas()
    assert list(steps["difference"]) == [0] * len(captured.layers)
