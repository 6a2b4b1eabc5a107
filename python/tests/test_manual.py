"""The manual's examples run as they are written."""

import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
EXAMPLES = {
    f"example {number}": code
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S), 1)
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    exec(compile(EXAMPLES[name], name, "exec"), {"__name__": "__main__"})


def test_the_examples_are_found():
    assert all(any(call in code for code in EXAMPLES.values()) for call in ("pairs(", "capture(", "Controller("))
