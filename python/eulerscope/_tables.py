"""The lists in each subcommand's JSON, as rows."""

from collections.abc import Callable
from typing import Any

Row = dict[str, Any]
Table = Callable[[Row], list[Row]]


def _listed(key: str) -> Table:
    return lambda document: list(document[key])


def _nested(outer: str, inner: str, **columns: str) -> Table:
    """The `inner` rows of each of `outer`, after some `columns` of that one's fields."""

    def table(document: Row) -> list[Row]:
        heads = [({name: part[field] for name, field in columns.items()}, part.get(inner)) for part in document[outer]]
        return [{**head, **row} for head, held in heads for row in ([held] if isinstance(held, dict) else held or [])]

    return table


def _of_layers(*keys: str) -> dict[str, Table]:
    return {key: _nested("layers", key, layer="name") for key in keys}


def _checks(document: Row) -> list[Row]:
    return [check for check in document.get("trajectory", [document]) if "decision" in check]


def _betti_numbers(document: Row) -> list[Row]:
    fields = "beta0", "beta1", "complexity", "running_minimum"
    return [
        {"checkpoint": check["checkpoint"], "layer": layer}
        | {field: check[field][place] for field in fields}
        | {"drop": check["drops"][place - 1] if place else None}
        for check in _checks(document)
        for place, layer in enumerate(check["layers"])
    ]


def _decisions(document: Row) -> list[Row]:
    fields = "checkpoint", "com", "target", "dominant"
    return [{**{field: check[field] for field in fields}, **check["decision"]} for check in _checks(document)]


def _effects(inner: str | None) -> Table:
    """A row for each contrast in each layer, or for each of its `inner` rows there."""

    def table(document: Row) -> list[Row]:
        return [
            {"factor": contrast["factor"], "levels": tuple(contrast["levels"]), "layer": layer["name"], **row}
            for contrast in document["contrasts"]
            for layer in contrast["layers"]
            for row in (layer[inner] if inner else [{key: layer[key] for key in ("quotient", "scale_free")}])
        ]

    return table


def _models(document: Row) -> list[Row]:
    headings = [heading for heading, _ in document["roster"]["columns"]]
    features = [".".join(filter(None, [one["layer"], one["name"]])) for one in document["features"]]
    return [
        {"model": model["name"], **dict(zip(headings + features, model["cells"] + model["features"], strict=True))}
        for model in document["models"]
    ]


_STEPS = {"tests": _nested("layers", "tests", layer_before="before", layer_after="after")}

# The first of each is its main table.
_TABLES: dict[str, dict[str, Table]] = {
    "pairs": _of_layers("tests", "rankings", "redraws", "stability"),
    "depth": {
        **_of_layers("tests", "summary"),
        "steps": _nested("steps", "tests", layer_before="before", layer_after="after"),
    },
    "training": _STEPS,
    "compare": _STEPS,
    "triples": _of_layers("tests", "ratios"),
    "spectrum": _of_layers("floors"),
    "mixup": _of_layers("tests"),
    "controller": {"layers": _betti_numbers, "decisions": _decisions},
    "study": {
        "contrasts": _effects(None),
        "pairs": _effects("pairs"),
        "fits": _nested("predictions", "fits", score="score"),
        "models": _models,
    },
    "lab": {
        **{key: _nested("runs", key, seed="seed", arm="arm") for key in ("scores", "checks")},
        "contrasts": _listed("contrasts"),
    },
    "inspect": {key: _listed(key) for key in ("arrays", "layers", "classes")},
    "verify": {key: _listed(key) for key in ("sections", "sources")},
}


def rows(subcommand: str, name: str | None, document: Row) -> list[Row]:
    tables = _TABLES[subcommand]
    if name is not None and name not in tables:
        raise ValueError(f"{subcommand} has no table named {name!r}; it has {', '.join(tables)}.")
    found = tables[name or next(iter(tables))](document)
    # pandas cannot group or index by lists.
    return [{**row, "classes": tuple(row["classes"])} if "classes" in row else row for row in found]


def errors(document: Row) -> list[str]:
    parts = [part for key in ("layers", "trajectory") for part in document.get(key, []) if isinstance(part, dict)]
    return [f"{part.get('name') or part['checkpoint']}: {part['error']}" for part in parts if part.get("error")]
