import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

COMMAND = os.environ.get("EULERSCOPE", Path(__file__).parents[2] / "target/release/eulerscope")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command that cargo built, which shares no binary with the package."""
    return lambda *words: subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True)


@pytest.fixture
def command_json(command):
    def run(*words):
        ran = command(*words, "--json")
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    return run


@pytest.fixture
def labels():
    return np.arange(4 * 64) % 4


@pytest.fixture
def layers(labels):
    """Classes that move apart with depth."""
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(4, 6))[labels]
    gaps = {"stem": 0.0, "middle": 1.0, "head": 4.0}
    return {name: (gap * centres + rng.normal(size=centres.shape)).astype(np.float32) for name, gap in gaps.items()}
