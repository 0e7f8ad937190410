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
    dict[str, float] | None,
    bool,
    str | None,
]

class Placement:
    def __init__(self, transform: Transform | None, system: str | None, height_unit: str) -> None: ...

def command(words: list[str]) -> int: ...
def read(
    path: str, nodata: tuple[float, ...], keeps_own_nodata: bool, keywords: dict[str, Any]
) -> tuple[NDArray[Any], list[float], Placement, Transform | None, int | None, list[str]]: ...
def solve(
    rule: str, wants_field: bool, grid: Source, keywords: dict[str, Any]
) -> tuple[list[_RouteParts], list[NDArray[Any]], list[str]]: ...
