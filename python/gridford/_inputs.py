"""The files that a call may have read, which nothing that it found may replace."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import _labelled
from ._keywords import Keywords
from ._raster import Raster


@dataclass(slots=True)
class InputFiles:
    """They are sought when they are first needed, and once for all the routes of a call."""

    arguments: Keywords
    found: list[str] | None = None

    def names(self) -> list[str]:
        if self.found is None:
            self.found = files_among(self.arguments)
        return self.found


def files_among(arguments: Keywords) -> list[str]:
    names: list[str] = []
    for keyword, given in arguments.items():
        # The rows of a table name no file.
        depth = 0 if keyword in ("pairs", "links") else 3
        names += _files_in(list(given.values()) if keyword == "steps" else given, depth)
    return names


def _files_in(given: Any, depth: int) -> Iterator[str]:
    """It looks so deep into lists and mappings, as far as a list of places to burn."""
    source = given.encoding.get("source") if _labelled.is_labelled(given) else given
    if isinstance(source, Raster):
        yield source._placement.name
    elif isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        yield name
        # A place may have more than its file's name, as in "outline:FILE:LAYER=VALUE".
        bare = name.removeprefix("outline:")
        parts = (bare[: cut.start()] for cut in re.finditer("[:=]|$", bare))
        yield from (part for part in parts if part != name and os.path.isfile(part))
    elif depth and isinstance(source, list | tuple | Mapping):
        # A grid may be nested lists, whose numbers need no look.
        is_row = depth < 3 and isinstance(next(iter(source), None), int | float)
        for item in () if is_row else source:
            yield from _files_in(item, depth - 1)
