"""The subcommands' flags, for editors and type checkers. `eulerscope SUBCOMMAND --help` explains each.

The defaults and the limits are the command's own, and None stands for the default.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._progress import Progress

Path = str | os.PathLike[str]
Names = str | Iterable[str]
Role = Literal["layer", "labels", "predictions", "class_names", "confusion", "mask", "ids", "ignored"]
Layout = Literal["tokens", "channels_first", "channels_last", "image", "stack"]
Reduction = Literal["mean", "first", "last", "mean_without_first", "flatten"]
Scaling = Literal["none", "zscore", "unit"]


class Running(TypedDict, total=False):
    threads: int | None
    progress: Progress


class Reading(Running, total=False):
    class_per_file: bool
    class_blocks: int | None
    no_labels: bool
    role: Mapping[str, Role] | None
    layout: Layout | Mapping[str, Layout] | None
    reduce: Reduction | Mapping[str, Reduction] | None
    scale: Scaling | Mapping[str, Scaling] | None
    order: Names | None
    skip_bad_rows: bool


class Keeping(TypedDict, total=False):
    report: Path | None
    save: Path | None


class Measuring(Reading, total=False):
    layer: Names | None
    classes: Iterable[object] | None
    points: int | None
    dims: int | None
    relabelings: int | None
    projection: Literal["pair", "layer"] | None
    sample: Literal["random", "first", "all"] | None
    seed: int | None
    fdr: float | None
    adjustment: Literal["bh", "by"] | None
    r_max: float | None
    shuffle_labels: bool
    density_offset: bool


class Testing(Measuring, Keeping, total=False):
    pass


class Study(Measuring, total=False):
    column: Mapping[str, Literal["file", "factor", "seed", "score", "ignored"]] | None
    no_mixup: bool
    out: Path | None
    no_clouds: bool
    shard: str | None
    report: Path | None
    folds: int | None
    fold_relabelings: int | None


class Pairs(Testing, total=False):
    examples: int | None
    redraws: bool
    stability: bool


class Training(Testing, total=False):
    folds: int | None


class Depth(Training, total=False):
    checkpoint: str | None
    fold_relabelings: int | None


class Compare(Training, total=False):
    after_layer: str | None


class Triples(Testing, total=False):
    examples: int | None
    no_floor: bool


class Rules(TypedDict, total=False):
    neighbours: int | None
    component_weight: float | None
    loop_weight: float | None
    target: float | None
    growth: Literal["widen", "insert"] | None


class Controller(Reading, Keeping, Rules, total=False):
    layer: Names | None
    checkpoint: str | None
    points: int | None
    resamples: int | None
    seed: int | None
    widths: int | Iterable[int] | None
    budget: int | str | None
    accuracies: float | Iterable[float] | None
    chance: float | None
    kind: Literal["dense", "convolutional", "transformer"] | None
    parameters: int | None


class Lab(Reading, Keeping, Rules, total=False):
    layer: str | None
    compare: bool
    seeds: int | None
    npz: Path | None
    training_npz: Path | None
    checkpoints: Iterable[int] | None
    seed: int | None
    depth: int | None
    width: int | None
    steps: int | None
    batch: int | None
    learning_rate: float | None
    weight_decay: float | None
    shift: int | None
    random_labels: bool
    training_rows: int | None
    penalty: float | None
    penalty_through_scale: bool
    plain: bool
    budget: float | None
    check_every: int | None
    intervene_every: int | None
    intervene_until: int | None
