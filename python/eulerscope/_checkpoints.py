"""A dict of checkpoints, as one file for each."""

import re
from collections.abc import Mapping
from typing import Any

from ._arrays import is_group
from ._call import Call, settings_of
from ._progress import Listener
from ._result import Result


class Checkpoints:
    """Members that are no checkpoints, such as the labels, share one more file."""

    def __init__(self, members: Mapping[Any, Any]) -> None:
        self.names: list[str] = []
        self._groups: list[Any] = []
        self._rest: dict[Any, Any] = {}
        for key, value in members.items():
            if str(key).isdigit() or is_group(value):
                # The reader takes no bare number for a checkpoint.
                self.names.append(f"checkpoint_{key}" if str(key).isdigit() else str(key))
                self._groups.append(value if is_group(value) else {"features": value})
            else:
                self._rest[key] = value

    def files(self, call: Call) -> list[str]:
        files = [call.file(group, name) for name, group in zip(self.names, self._groups, strict=True)]
        return files + call.files(self._rest) if self._rest or not files else files

    def analyse(self, subcommand: str, labels: Any, settings: Mapping[str, Any]) -> Result:
        reading = {name: value for name, value in settings.items() if name in settings_of("inspect")}
        layers = self._run("inspect", labels, reading).to_dict()["layers"] if len(self.names) > 1 else []
        if layers and not set(self.names) <= {layer["checkpoint"] for layer in layers}:
            # The reader would cut `step_1k` to `step_1`, for one.
            given, self.names = ", ".join(self.names), [f"checkpoint_{place}" for place in range(len(self.names))]
            Listener(False).warn(f"The checkpoints {given} are named {', '.join(self.names)} in the result.")
        # As with layers, an order that is merely alphabetical gives way to that of the numbers.
        is_alphabetical = self.names == sorted(self.names) and all(re.search(r"\d", name) for name in self.names)
        if layers and not is_alphabetical:
            first = settings.get("order") or []
            settings = {**settings, "order": [*([first] if isinstance(first, str) else first), *self.names]}
        return self._run(subcommand, labels, settings)

    def _run(self, subcommand: str, labels: Any, settings: Mapping[str, Any]) -> Result:
        call = Call(subcommand, labels)
        return call.run(self.files(call), call.labels(labels), settings)
