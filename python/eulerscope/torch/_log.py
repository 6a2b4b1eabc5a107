"""Writing a controller's log."""

import json
import zipfile
from pathlib import Path


def write_log(path: Path, log: bytes) -> None:
    """Whole or not at all, and over nothing but another log."""
    if path.exists() and not _is_log(path):
        raise FileExistsError(f"{path} is not a controller's log, so it is not overwritten.")
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(log)
    partial.replace(path)


def _is_log(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            analysis = json.loads(archive.read("eulerscope.json"))["analysis"]
        return not analysis["sources"] and [list(section) for section in analysis["sections"]] == [["controller"]]
    except (zipfile.BadZipFile, KeyError, ValueError):
        return False
