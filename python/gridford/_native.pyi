from typing import Any, TypeAlias

from numpy.typing import NDArray

from ._arrays import Source
from ._types import Transform

VERSION: str
MAX_CELLS: int

_RouteParts: TypeAlias = tuple[
    float | None,
    NDArray[Any],
    NDArray[Any],
    tuple[int, int] | None,
    dict[str, Any] | None,
    bool,
    str | None,
    tuple[str, str] | None,
]

class Placement:
    def __init__(self, transform: Transform | None, system: str | None, height_unit: str) -> None: ...

def command(words: list[str]) -> int: ...
def file_of(placement: Placement) -> str: ...
def read(
    path: str, nodata: tuple[float, ...], keeps_own_nodata: bool, keywords: dict[str, Any]
) -> tuple[NDArray[Any], list[float], Placement, Transform | None, int | None, list[str]]: ...
def solve(
    rule: str, wants_field: bool, grid: Source, keywords: dict[str, Any]
) -> tuple[list[_RouteParts], list[Any], list[str]]: ...
def write_field(
    path: str, inputs: list[str], field: NDArray[Any], own: Source, like: Source, keywords: dict[str, Any]
) -> None: ...
def write_picture(path: str, inputs: list[str], png: bytes) -> None: ...
def write_route(
    path: str,
    inputs: list[str],
    route: tuple[str, list[list[int]], list[float], tuple[int, int] | None, str | None],
    placement: Placement | None,
    keywords: dict[str, Any],
) -> list[str]: ...
