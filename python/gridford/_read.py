"""Reads files."""

from __future__ import annotations

import os
import warnings
from typing import IO, Any, Literal, SupportsIndex, cast

from . import _keywords, _native
from ._raster import Raster
from ._types import Crs, Format, Path, Values


def read(
    path: Path | IO[str] | IO[bytes],
    *,
    format: Format | None = None,
    band: SupportsIndex | None = None,
    header: bool | None = None,
    labels: Literal["rows", "columns", "both", "none"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    legend: str | None = None,
    nodata: Values | None = None,
    crs: Crs | None = None,
    cell_size: Values | None = None,
    threads: SupportsIndex | None = None,
) -> Raster:
    """Reads any file that the command line can. One with two readings is refused, until a keyword settles it.

    Args:
        path: Text, JSON, .npy, ESRI ASCII, GeoTIFF, SRTM, PNG, PGM, or a Moving AI or ROS map, or gzip of one.
            It may be an open file, such as `io.StringIO(level)`, which is read to its end.
        format: The format, if it is not to be told from the content.
        band: The band of a TIFF or the channel of a PNG, from 1.
        header: Whether text opens with a "rows cols" line.
        labels: What has labels to skip in a table of numbers, if it is not to be told from the content.
        decimal: What marks decimals in a table of numbers. The other mark may group thousands.
        legend: What the symbols of a drawing stand for, as in "#=1,.=0".
        nodata: A further value that is NoData, or several. "none" drops the file's own and its mask,
            and keeps heights such as -9999.
        crs: The coordinate system, where the file has none or a wrong one.
        cell_size: A cell's side, or its width and height, likewise.
        threads: The most threads that decode a large file. The default is all cores.

    >>> import gridford
    >>> gridford.read("examples/jacksboro.tif")
    <Raster of 344 by 403 int16, EPSG:4326>
    """
    keywords = {"format": format, "header": header, "legend": legend, "crs": crs, "cell_size": cell_size}
    return _read(
        path, nodata, {**keywords, "band": band, "labels": labels, "decimal": decimal, "threads": threads}
    )


def read_for(rule: str | None, path: Path, nodata: Values | None, threads: SupportsIndex | None) -> Raster:
    """As `read`, but it refuses a grid on which a search under `rule` would not fit in memory.

    With no rule it is a layer, to which a call's own `nodata` does not apply.
    """
    return _read(path, nodata, {"rule": rule, "is_layer": rule is None, "threads": threads})


def _read(path: Path | IO[str] | IO[bytes], nodata: Values | None, keywords: dict[str, Any]) -> Raster:
    _keywords.translate(keywords)
    values, marks, placement, transform, epsg, notes = _native.read(
        *_name_and_content(path), *_keywords.nodata(nodata), keywords
    )
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return Raster(values, tuple(marks), tuple(transform) if transform else None, epsg, placement)


def _name_and_content(path: Path | IO[str] | IO[bytes]) -> tuple[str, bytes | None]:
    """The content is that of an open file. A missing file is an OSError in Python."""
    if not isinstance(path, str | os.PathLike) and hasattr(path, "read"):
        content, name = path.read(), getattr(path, "name", None)
        name = name if isinstance(name, str) else "the stream"
        return name, content.encode() if isinstance(content, str) else bytes(content)
    name = os.fspath(cast("Path", path))
    if isinstance(name, str) and "\n" in name and not os.path.exists(name):
        raise FileNotFoundError(
            "a string is a path; for a grid's own text, use gridford.read(io.StringIO(text))"
        )
    os.stat(name)
    return name, None
