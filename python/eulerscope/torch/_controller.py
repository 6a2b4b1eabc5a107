"""The capacity controller around a model that is training."""

import inspect
import io
import json
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.optim import LBFGS, Optimizer

from .._native import LiveController
from ._arguments import finite, whole
from ._batches import Batch, Unpack, batches
from ._capture import record
from ._file import Capture
from ._insertion import Residual, insert
from ._layers import find_layers
from ._state import undisturbed, uninterrupted, unwrapped
from ._structure import Structure
from ._surgery import adopt, resize


@dataclass(frozen=True)
class Check:
    """One measurement, and what was decided."""

    step: int
    action: Literal["hold", "widen", "insert", "prune"]
    #: The layer to widen, or after which to insert or prune.
    layer: str | None
    #: Whether the model was changed.
    applied: bool
    #: What, why and at what cost.
    text: str
    #: The rest is None if the layers could not be measured.
    com: float | None = None
    accuracy: float | None = None
    #: Of each layer and of the model, after the action.
    widths: dict[str, int] | None = None
    parameters: int | None = None
    #: All that the decision rests on, as in a saved result.
    advice: dict[str, Any] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"Step {self.step}: {self.text}"


class Controller:
    """Measures a model `every` so many steps, and widens, deepens or prunes it in place.

    `validation` is a loader or one batch, of which the first `examples` are kept, in whole batches. `budget` is the
    most parameters: a number, a multiple of the first size such as "1.25x", or None. With `act=False` it only decides.
    `accuracy` gives a score from 0 to 1, for a model whose output is no row of class scores. `layers` and `unpack` are
    those of `capture`, and the other settings are the flags of `eulerscope controller`.
    """

    def __init__(
        self,
        model: nn.Module,
        optimizer: Optimizer,
        validation: Iterable[Any],
        *,
        budget: float | str | None = "1.25x",
        every: int = 500,
        growth: Literal["widen", "insert"] = "widen",
        act: bool = True,
        layers: Sequence[str] | None = None,
        unpack: Unpack | None = None,
        examples: int = 512,
        accuracy: Callable[[], float] | None = None,
        chance: float | None = None,
        target: float | None = None,
        neighbours: int | None = None,
        component_weight: float | None = None,
        loop_weight: float | None = None,
        points: int = 512,
        resamples: int = 0,
        seed: int = 0,
    ) -> None:
        every, examples = whole("every", every, 1), whole("examples", examples, 1)
        points, resamples, seed = whole("points", points), whole("resamples", resamples), whole("seed", seed)
        if growth not in ("widen", "insert"):
            raise ValueError(f"`growth` is widen or insert, not “{growth}”.")
        if accuracy is not None:
            try:
                inspect.signature(accuracy).bind()
            except TypeError:
                raise TypeError("`accuracy` must be a function of no arguments.") from None
        size = sum(parameter.numel() for parameter in model.parameters())
        if isinstance(budget, int | float):
            if budget < size:
                advice = 'For a multiple, write it as "2x".'
                warnings.warn(
                    f"The budget of {budget:,} is below the model's {size:,} parameters. {advice}", stacklevel=2
                )
            budget = int(budget)
        rules = dict(
            target_share=finite("target", target),
            neighbours=None if neighbours is None else whole("neighbours", neighbours, 1),
            component_weight=finite("component_weight", component_weight),
            loop_weight=finite("loop_weight", loop_weight),
        )
        given = {name: value for name, value in rules.items() if value is not None}
        settings = dict(rules=given, points=points, resamples=resamples, seed=seed, chance=finite("chance", chance))
        self._live = LiveController(json.dumps(settings), None if budget is None else str(budget), growth)
        self._model, self._optimizer, self._wanted = unwrapped(model), optimizer, layers
        self._accuracy, self._points, self._seed, self._act = accuracy, points, seed, act
        self._generator = torch.Generator().manual_seed(seed)
        self.every = every
        self.steps = 0
        self.checks: list[Check] = []
        #: The time that the checks have taken, with their changes.
        self.seconds = 0.0
        with undisturbed(self._model):
            self._batches = _first(batches(self._model, validation, unpack), examples)
        self._structure = self._study()
        self._refuse_or_warn(growth)

    @property
    def fixed(self) -> dict[str, str]:
        """The layers whose width cannot change, and why."""
        return self._structure.fixed

    def step(self) -> Check | None:
        """Call it after each `optimizer.step()`. Returns the check, if one was due."""
        self.steps += 1
        return self.check() if self.steps % self.every == 0 else None

    def check(self) -> Check:
        """Measures, decides and acts now."""
        start, file = time.perf_counter(), io.BytesIO()
        self.capture().save(file)
        with undisturbed(self._model):
            accuracy = None if self._accuracy is None else float(self._accuracy())
        repeats = sum(check.step == self.steps for check in self.checks)
        name = f"step {self.steps}" + (f" ({repeats + 1})" if repeats else "")
        found = json.loads(self._live.check(name, file.getvalue(), accuracy))
        if (advice := found["advice"]) is None:
            check = Check(self.steps, "hold", None, False, f"{found['text']} {found['error']}")
            warnings.warn(str(check), stacklevel=2)
        else:
            decision, names = advice["decision"], found["layers"]
            check = Check(
                step=self.steps,
                action=decision["action"],
                layer=None if decision["layer"] is None else names[decision["layer"]],
                applied=self._act and decision["action"] != "hold",
                text=found["text"],
                com=advice["simplification"]["com"],
                accuracy=advice["validation"] and advice["validation"]["now"],
                widths=dict(zip(names, decision["widths"], strict=True)),
                parameters=decision["parameters"],
                advice=advice,
            )
            if check.applied:
                with uninterrupted():
                    self._apply(decision)
                    self._live.applied()
        self.checks.append(check)
        self.seconds += time.perf_counter() - start
        return check

    def capture(self) -> Capture:
        """What a check would measure now."""
        structure = self._structure
        architecture = structure.architecture() if self._act or structure.can_widen else None
        with undisturbed(self._model):
            return record(self._model, self._batches, structure.layers, architecture, self._points, self._seed)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the checks as a saved result, which opens in the page's Controller view. It replaces a log."""
        self._live.save(path)

    def _study(self) -> Structure:
        trained = {parameter for group in self._optimizer.param_groups for parameter in group["params"]}

        def is_trained(parameter: Tensor) -> bool:
            return parameter.requires_grad and parameter in trained

        with undisturbed(self._model):
            layers = find_layers(self._model, self._batches[0], self._wanted)
            return Structure(self._model, self._batches[0], layers, is_trained)

    def _refuse_or_warn(self, growth: str) -> None:
        if not self._act:
            return
        named = " ".join(f"The units of {name} are fixed: {why}." for name, why in self.fixed.items())
        if isinstance(self._optimizer, LBFGS):
            obstacle = "LBFGS keeps one history for all its parameters, which cannot follow a change."
        elif torch.distributed.is_available() and torch.distributed.is_initialized():
            obstacle = "The replicas of a distributed model cannot be changed in step."
        elif growth == "widen" and not self._structure.can_widen:
            obstacle = f"No layer of this model can be widened safely. {named}"
        else:
            if named:
                warnings.warn(f"{named} The controller will change the rest alone.", stacklevel=3)
            return
        raise ValueError(f"{obstacle} Pass act=False for decisions only.")

    def _apply(self, decision: dict[str, Any]) -> None:
        structure = self._structure
        changes = [
            (units, width) for free, width in zip(structure.free, decision["widths"], strict=True) for units in free
        ]
        # Pruning goes first, so that it ranks units by the weights that were measured.
        for units, width in sorted(changes, key=lambda change: change[1] > change[0].width):
            if width != units.width:
                firing = structure.firing(units) if width > units.width else None
                resize(units, width, self._optimizer, self._generator, firing)
        if decision["action"] == "insert" and (shape := structure.block(decision["layer"])):
            host = structure.host(decision["layer"])
            with torch.random.fork_rng([]):
                torch.default_generator.manual_seed(int(torch.randint(2**62, (), generator=self._generator)))
                block = Residual(*shape).to(next(host.parameters(), next(self._model.parameters())))
            insert(host, block)
            adopt(self._optimizer, self._model, block)
            # Compiled code does not notice a new hook.
            torch.compiler.reset()
        self._structure = self._study()


def _first(all_batches: Iterable[Batch], examples: int) -> list[Batch]:
    kept: list[Batch] = []
    for batch in all_batches:
        kept.append(batch)
        if (examples := examples - batch.size) <= 0:
            break
    if not kept:
        raise ValueError("The validation loader yields no batch.")
    return kept
