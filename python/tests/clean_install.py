"""`./dev.sh wheel` runs this in a new environment, where only the package and NumPy are installed."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import eulerscope
import numpy as np

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "www/samples/mlp_six_layers.npz"

assert Path(eulerscope.__file__).is_relative_to(sys.prefix)
assert all(files(eulerscope).joinpath(name).is_file() for name in ("py.typed", "_native.pyi", "torch/__init__.py"))
for name, settings in {"pairs": {"classes": "4,7,9"}, "controller": {"resamples": 1}}.items():
    words = [name, SAMPLE, *(f"--{flag}={value}" for flag, value in settings.items()), "--json"]
    expected = json.loads(subprocess.check_output([ROOT / "target/release/eulerscope", *words]))
    assert json.loads(subprocess.check_output([Path(sys.prefix, "bin/eulerscope"), *words])) == expected
    assert getattr(eulerscope, name)(np.load(SAMPLE), **settings).to_dict() == expected
print(f"{eulerscope.__file__} and its command give the built command's results.")
