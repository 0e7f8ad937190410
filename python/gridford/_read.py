"""Reads files."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import IO, Any, Literal, SupportsIndex

from . import _keywords, _native, _notes
from ._keywords import Keywords, NoData
from ._raster import Raster
from ._types import Crs, Format, Path, Values


def read(
    path: Path | IO[str] | IO[bytes] | Sequence[str],
    *,
    format: Format | None = None,
    band: SupportsIndex | None = None,
    layer: str | None = None,
    header: bool | None = None,
    labels: Literal["rows", "columns", "both", "none"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    legend: str | Mapping[Any, float | str | None] | None = None,
    encoding: str | None = None,
    nodata: Values | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    threads: SupportsIndex | None = None,
) -> Raster:
    """Reads any file that the command line can. One with two readings is refused, until a keyword settles it.

    Args:
        path: Text, JSON, .npy, ESRI ASCII, XYZ, GeoTIFF, NetCDF, a raw file with its .hdr, SRTM, PNG, PGM,
            a Moving AI or ROS map, or a Tiled or LDtk level, or gzip or zip of one.
            It may be an open file, which is read to its end, or a list of strings, one for each row.
        format: The format, if it is not to be told from the content.
        band: The band to read, or the channel of a PNG, from 1.
        layer: The layer of a level, the variable of a NetCDF file, or the member of a zip file. A path may
            end in it, as "a.nc:depth" does.
        header: Whether text opens with a "rows cols" line.
        labels: What has labels to skip in a table of numbers, if it is not to be told from the content.
        decimal: What marks decimals in a table of numbers. The other mark may group thousands.
        legend: What the symbols of a drawing or the tiles of a level stand for, as in "#=wall,~=3", or as a
            dict. Each is a number, "nodata", "wall", "gap", "start", "goal" or "portal".
        encoding: That of text with no byte order mark, as in "windows-1252". The default is UTF-8.
        nodata: A further value that is NoData, or several. "none" drops the file's own and its mask,
            and keeps heights such as -9999.
        crs: The coordinate system, where the file has none or a wrong one.
        cell_size: A cell's side, or its width and height, likewise.
        threads: The most threads that decode a large file. The default is all cores.

    >>> import gridford
    >>> gridford.read("examples/jacksboro.tif")
    <Raster of 344 by 403 int16, EPSG:4326>
    """
    keywords = {**locals(), "crs": _keywords.crs(crs)}
    if isinstance(legend, Mapping):
        entries = (f"{key}={'nodata' if it is None else it}" for key, it in legend.items())
        keywords["legend"] = ",".join(entries) or None
    if cell_size is not None:
        keywords["cell_size"] = _keywords.numbers(cell_size, "cell_size")
    return read_as(path, keywords, _keywords.nodata(nodata))


def read_as(
    path: Any, keywords: Keywords, nodata: NoData, rule: str | None = None, is_layer: bool = False
) -> Raster:
    """It refuses a grid on which a search under `rule` would not fit in memory.

    A layer is a grid to which a call's own `nodata` does not apply.
    """
    name, content = _name_and_content(path)
    is_settled = keywords.get("format") is not None or keywords.get("legend") is not None
    if are_rows(path) and not is_settled and all(row.strip().isdecimal() for row in path):
        # In a file, they might be one column of numbers.
        keywords["format"] = "digits"
    if isinstance(content, str):
        # An open file has decoded it already.
        content, keywords["encoding"] = content.encode(), None
    keywords["nodata"] = [*nodata.further, *([] if nodata.keeps_own else ["none"])] or None
    try:
        found = _native.read(name, None if content is None else bytes(content), keywords, rule, is_layer)
    except ValueError as error:
        if rule is None or not re.search(r"\b(legend|layer=)", str(error)):
            raise
        raise ValueError(f"{error}; for that, give the grid as gridford.read(grid, ...)") from None
    _notes.warn(found["notes"])
    transform = found["transform"] and tuple(found["transform"])
    return Raster(found["values"], tuple(found["nodata"]), transform, found["epsg"], found["placement"])


def are_rows(given: object) -> bool:
    """Whether it is a grid as a list of strings."""
    return isinstance(given, list | tuple) and bool(given) and all(isinstance(row, str) for row in given)


def _text_of(rows: Sequence[str]) -> str:
    lines = [row.rstrip("\r\n") for row in rows]
    for number, line in enumerate(lines, 1):
        if "\n" in line or "\r" in line:
            raise ValueError(f"the list, line {number}: this string has several lines; give each row its own")
    # An empty line that opens or ends a file is no row, but one of spaces may be.
    return "".join(f"{line or ' '}\n" for line in lines)


def _name_and_content(path: Any) -> tuple[str, str | bytes | None]:
    """The content is that of an open file or a list. A missing file is an OSError in Python."""
    if are_rows(path):
        return "the list", _text_of(path)
    if not isinstance(path, str | os.PathLike) and hasattr(path, "read"):
        name = getattr(path, "name", None)
        return name if isinstance(name, str) else "the stream", path.read()
    name = os.fspath(path)
    if isinstance(name, str) and "\n" in name and not os.path.exists(name):
        raise FileNotFoundError(
            "a string is a path; for a grid's own text, use gridford.read(io.StringIO(text))"
        )
    # What follows a colon may be a layer.
    if not (
        isinstance(name, str) and any(os.path.isfile(name[:at]) for at, it in enumerate(name) if it == ":")
    ):
        os.stat(name)
    return name, None
