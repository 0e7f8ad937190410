"""What a visit leaves of its work, so that the next one, and the result, need not do it again."""

from typing import Any

from numpy.typing import NDArray

from .. import _native
from .window import Window


class Kept:
    """Whoever takes something from it may change that, and whoever finds nothing works it out anew.

    It is a task's result like any other, so Dask counts its size, frees it, and runs the next visit where it lies. But
    it is empty once it has been pickled: to spill it or to send it would take about as long as to solve it.
    """

    def __init__(self, size: int = 0, **held: Any) -> None:
        self._size, self._held = size, held

    def take(self, name: str) -> Any:
        return self._held.pop(name, None)

    def look_at(self, name: str) -> Any:
        return self._held.get(name)

    def __sizeof__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[Any, ...]:
        return Kept, ()


def solved(window: Window, kept: Kept | None, level: float | None = None) -> _native.HeldField:
    """The window's field, which is the same to the last bit whether or not anything is kept."""
    earlier = kept.take("field") if kept else None
    if earlier:
        field, _, unknown = earlier
        earlier = field, window.cells_near([other for other in unknown if other not in window.unknown])
    return window.kernels.field(level, window.starts, window.seeds(), earlier)


def keep(window: Window, field: _native.HeldField, claims: NDArray[Any] | None = None) -> Kept:
    size = window.area.shape[0] * window.area.shape[1] * field[:0, :0].itemsize
    size += 0 if claims is None else claims.nbytes
    return Kept(size, field=(field, window.own, window.unknown), claims=claims)


def own_values(kept: Kept | None, is_lent: bool) -> NDArray[Any] | None:
    """Those of the chunk itself, if they are still there. Unless they are only lent, they are then gone."""
    held = kept and (kept.look_at if is_lent else kept.take)("field")
    if not held:
        return None
    field, own, _ = held
    values: NDArray[Any] = field[own] if is_lent else field.release()[own]
    return values
