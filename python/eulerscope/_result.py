"""What an analysis returns."""

import base64
import json
import os
import sys
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._progress import Listener, Progress

if TYPE_CHECKING:
    import pandas

_SECTIONS_SHOWN = 12


@dataclass(frozen=True)
class Figure:
    """One figure of the report. It shows itself in a notebook."""

    section: str
    title: str
    caption: str
    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as SVG."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


class Result:
    """The findings of one analysis. It prints as the command does, and shows its figures in a notebook.

    It keeps the arrays that it was given, for `save` and `report`. A pickled copy has only the text and the numbers.
    """

    def __init__(self, subcommand: str, outcome: _native.Outcome, progress: Progress) -> None:
        self._subcommand = subcommand
        self._json = outcome.json
        self._text = outcome.text
        self._outcome: _native.Outcome | None = outcome
        self._progress = progress

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return dict(json.loads(self._json))

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """The main table, with a row for each test, or another by its name. Columns are named as in `to_dict`."""
        import pandas

        return pandas.json_normalize(_tables.rows(self._subcommand, table, self.to_dict()))

    @property
    def errors(self) -> list[str]:
        """Why some layers could not be analysed."""
        # Most results have none, and need not be parsed for that.
        return _tables.errors(self.to_dict()) if '"error":"' in self._json else []

    def figures(self) -> list[Figure]:
        """All the figures of the report."""
        chapters = self._live().chapters(sys.maxsize, sys.maxsize)
        return [Figure(section, *figure) for section, _, figures in chapters for figure in figures]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Adds it to a saved result, which is made if need be, for the page and for `verify`. As `--save` does."""
        with Listener(self._progress) as listener:
            self._live().write(path, None, listener)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Writes a self-contained HTML report. As `--report` does."""
        with Listener(self._progress) as listener:
            self._live().write(None, path, listener)

    def _live(self) -> _native.Outcome:
        if self._outcome is None:
            raise _native.Error("A copy of a result cannot be drawn or saved. Give save= to the analysis itself.")
        return self._outcome

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_outcome": None, "_progress": None}

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        """Each section's finding and first figure, and then the text."""
        text = f"<pre>{escape(self._text)}</pre>"
        chapters = self._outcome.chapters(_SECTIONS_SHOWN, 1) if self._outcome else []
        if not chapters:
            return text
        cards = "".join(_card(*chapter) for chapter in chapters)
        numbers = f"<details><summary>The numbers</summary>{text}</details>"
        return f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em">{cards}</div>{numbers}'


def _card(section: str, finding: str, figures: list[tuple[str, str, str]]) -> str:
    card = f"<p><b>{escape(section)}.</b> {escape(finding)}</p>"
    for title, caption, svg in figures:
        # Notebooks strip inline SVG from files that they do not trust, but keep images.
        source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        card += f'<img src="{source}" alt="{escape(title)}" style="max-width:100%">'
        card += f"<p><small>{escape(title)}. {escape(caption)}</small></p>"
    return f'<div style="flex:0 1 36em">{card}</div>'
