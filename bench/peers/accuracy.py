"""How far fields and routes are from answers that are known exactly."""

import itertools
from typing import Any

import numpy as np

from . import contenders
from .contenders import Array
from .jobs import SIDE
from .tables import MISSED, table

#: Errors count from so many cells out.
NEAR = 20
MAPS, JOURNEYS, BLOCKS, FIELD = 10, 20, 40, 512


def _shown(error: float, must: float | None = None) -> str:
    return f"{error:.{2 if error > 1e-4 else 4}%}{MISSED if must is not None and error > must else ''}"


def of_fields() -> str:
    import gridford

    start = SIDE // 2, SIDE // 2
    rows, cols = np.mgrid[:SIDE, :SIDE]
    distance = np.hypot(rows - start[0], cols - start[1])
    # Where the speed grows evenly from 1 to 3, the quickest ways are arcs of circles.
    gradient = 2 / SIDE
    speed = 1 + gradient * rows
    along_arcs = np.arccosh(1 + (gradient * distance) ** 2 / (2 * speed * speed[start])) / gradient
    grounds = [(np.ones(distance.shape), distance), (1 / speed, along_arcs)]

    def errors(field: Array, exact: Array) -> Array:
        return np.asarray(np.abs(field[distance >= NEAR] / exact[distance >= NEAR] - 1))

    def line(name: str, solve: Any, musts: tuple[float | None, float | None] = (None, None)) -> list[str]:
        found = [errors(solve(friction), exact) for friction, exact in grounds]
        return [name, *(text for it in found for text in map(_shown, (it.max(), it.mean()), musts))]

    def ours(moves: Any) -> Any:
        return lambda friction: gridford.cost_field(friction, start=start, moves=moves)

    def theirs(recipe: Any) -> Any:
        return lambda friction: np.asarray(recipe("any", friction, start)[0]())

    seconds = gridford.cost_field(np.zeros(distance.shape), start=start, walk=True, cell_size=1)
    walk = errors(seconds, distance * 0.6 * np.exp(3.5 * 0.05))
    lines = [
        line("gridford, `any`", ours("any"), (0.015, 0.003)),
        ["gridford, a walk on the flat", _shown(walk.max()), _shown(walk.mean(), 0.015), "", ""],
        line("gridford, 16 moves", ours(16)),
        line("gridford, 8 moves", ours(8)),
        line("scikit-fmm, first order", theirs(contenders.scikit_fmm)),
        line("eikonalfm, first order", theirs(contenders.eikonalfm)),
    ]
    return table(["field", "even ground: greatest:", "mean:", "gradient: greatest:", "mean:"], lines)


def of_lines() -> str:
    import gridford

    random = np.random.default_rng(1)
    excess: dict[str, list[float]] = {"even ground": [], "among blocks": []}
    for _ in range(MAPS):
        blocks, friction = _blocks(random), np.ones((FIELD, FIELD))
        for top, left, bottom, right in blocks:
            friction[top:bottom, left:right] = np.inf
        pairs = random.choice(np.argwhere(friction == 1), (JOURNEYS, 2))
        for ends, even, among in zip(
            pairs,
            *(gridford.cost(it, pairs=pairs, moves="any") for it in (np.ones(friction.shape), friction)),
            strict=True,
        ):
            assert even.value and among.value and even.line is not None
            is_straight = np.array_equal(even.line, ends)
            excess["even ground"].append(
                0 if is_straight else abs(even.value / np.hypot(*(ends[1] - ends[0])) - 1)
            )
            excess["among blocks"].append(among.value / _shortest(blocks - 0.5, ends) - 1)
    lines = (
        [name, _shown(max(found), must), _shown(float(np.mean(found))), f"{must:.0%}"]
        for (name, found), must in zip(excess.items(), (0, 0.01), strict=True)
    )
    return table(["route", "greatest excess:", "mean:", "must:"], lines)


def _blocks(random: np.random.Generator) -> Array:
    """The top, left, bottom and right of rectangles that touch neither each other nor a side."""
    blocks = np.empty((0, 4), int)
    while len(blocks) < BLOCKS:
        corner = random.integers(1, FIELD - 80, 2)
        block = np.concatenate([corner, corner + random.integers(4, 80, 2)])
        if ((blocks[:, :2] > block[2:]) | (blocks[:, 2:] < block[:2])).any(axis=1).all():
            blocks = np.vstack([blocks, block])
    return blocks


def _shortest(blocks: Array, ends: Array) -> float:
    """By a search of the graph of all corners that see each other."""
    from scipy.sparse.csgraph import dijkstra

    corners = [blocks[:, axes] for axes in itertools.product((0, 2), (1, 3))]
    points = np.vstack([ends, *corners])
    origins, ways = points[:, None, None], (points[None] - points[:, None])[:, :, None]
    with np.errstate(divide="ignore"):
        one, other = ((sides - origins) / ways for sides in (blocks[:, :2] + 1e-9, blocks[:, 2:] - 1e-9))
    enters, leaves = np.minimum(one, other).max(axis=-1), np.maximum(one, other).min(axis=-1)
    is_hidden = (np.maximum(enters, 0) < np.minimum(leaves, 1)).any(axis=-1)
    return float(dijkstra(np.where(is_hidden, 0, np.linalg.norm(ways[:, :, 0], axis=-1)), indices=0)[1])
