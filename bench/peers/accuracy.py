"""How far fields and routes are from answers that are known exactly."""

import itertools
from collections.abc import Iterator
from typing import Any

import gridford
import numpy as np

from . import contenders
from .contenders import Array
from .figures import ONE, Figure, Reading, judge
from .setting import Setting

#: Errors count from so many cells out.
NEAR = 20
MAPS, JOURNEYS, BLOCKS, FIELD = 10, 20, 40, 512


def measure(setting: Setting) -> Iterator[Figure]:
    if setting.wants("greatest error, mean error"):
        yield from _of_fields(setting.side)
    if setting.wants("greatest excess, mean excess"):
        yield from _of_lines()


def _judge(row: str, name: str, errors: Array, musts: tuple[float | None, float | None]) -> Iterator[Figure]:
    """The `musts` are in percent, for the greatest and the mean."""
    for kind, error, must in zip(("greatest", "mean"), (errors.max(), errors.mean()), musts, strict=True):
        yield judge(f"{kind} {row}", Reading(name, 100 * error), unit="%", most=must)


def _of_fields(side: int) -> Iterator[Figure]:
    start = side // 2, side // 2
    rows, cols = np.mgrid[:side, :side]
    distance = np.hypot(rows - start[0], cols - start[1])
    # Where the speed grows evenly from 1 to 3, the quickest ways are arcs of circles.
    gradient = 2 / side
    speed = 1 + gradient * rows
    along_arcs = np.arccosh(1 + (gradient * distance) ** 2 / (2 * speed * speed[start])) / gradient
    grounds = {"even ground": (np.ones(distance.shape), distance), "a gradient": (1 / speed, along_arcs)}

    def errors(field: Array, exact: Array) -> Array:
        return np.asarray(np.abs(field[distance >= NEAR] / exact[distance >= NEAR] - 1))

    def ours(moves: Any) -> Any:
        return lambda friction: gridford.cost_field(friction, start=start, moves=moves)

    def theirs(recipe: Any) -> Any:
        return lambda friction: np.asarray(recipe("any", friction, start)[0]())

    for name, solve, musts in [
        ("gridford at any angle", ours("any"), (1.5, 0.3)),
        ("gridford with 16 moves", ours(16), (None, None)),
        ("gridford with 8 moves", ours(8), (None, None)),
        ("scikit-fmm", theirs(contenders.scikit_fmm), (None, None)),
        ("eikonalfm", theirs(contenders.eikonalfm), (None, None)),
    ]:
        for ground, (friction, exact) in grounds.items():
            yield from _judge(f"error, {ground}", name, errors(solve(friction), exact), musts)
    seconds = gridford.cost_field(np.zeros(distance.shape), start=start, walk=True, cell_size=1)
    walk = errors(seconds, distance * 0.6 * np.exp(3.5 * 0.05))
    yield from _judge("error, a walk on the flat", ONE, walk, (None, 1.5))


def _of_lines() -> Iterator[Figure]:
    random = np.random.default_rng(1)
    excess: dict[str, list[float]] = {"even ground": [], "among blocks": []}
    for _ in range(MAPS):
        blocks, friction = _blocks(random), np.ones((FIELD, FIELD))
        for top, left, bottom, right in blocks:
            friction[top:bottom, left:right] = np.inf
        pairs = random.choice(np.argwhere(friction == 1), (JOURNEYS, 2))
        for ends, shortest, even, among in zip(
            pairs,
            _shortest(blocks - 0.5, pairs),
            *(gridford.cost(it, pairs=pairs, moves="any") for it in (np.ones(friction.shape), friction)),
            strict=True,
        ):
            assert even.value and among.value
            # A difference under 1e-12 is rounding. A route that is too cheap counts as an excess too.
            excess["even ground"].append(round(abs(even.value / np.hypot(*(ends[1] - ends[0])) - 1), 12))
            excess["among blocks"].append(abs(among.value / shortest - 1))
    for (ground, found), must in zip(excess.items(), (0, 1), strict=True):
        yield from _judge(f"excess of a route, {ground}", ONE, np.array(found), (must, None))


def _blocks(random: np.random.Generator) -> Array:
    """The top, left, bottom and right of rectangles that touch neither each other nor a side."""
    blocks = np.empty((0, 4), int)
    while len(blocks) < BLOCKS:
        corner = random.integers(1, FIELD - 80, 2)
        block = np.concatenate([corner, corner + random.integers(4, 80, 2)])
        if ((blocks[:, :2] > block[2:]) | (blocks[:, 2:] < block[:2])).any(axis=1).all():
            blocks = np.vstack([blocks, block])
    return blocks


def _shortest(blocks: Array, pairs: Array) -> Array:
    """By a search of the graph of all ends and corners that see each other."""
    from scipy.sparse.csgraph import dijkstra

    corners = [blocks[:, axes] for axes in itertools.product((0, 2), (1, 3))]
    points = np.vstack([pairs[:, 0], pairs[:, 1], *corners])
    origins, ways = points[:, None, None], (points[None] - points[:, None])[:, :, None]
    with np.errstate(divide="ignore"):
        one, other = ((sides - origins) / ways for sides in (blocks[:, :2] + 1e-9, blocks[:, 2:] - 1e-9))
    enters, leaves = np.minimum(one, other).max(axis=-1), np.maximum(one, other).min(axis=-1)
    is_hidden = (np.maximum(enters, 0) < np.minimum(leaves, 1)).any(axis=-1)
    graph, starts = np.where(is_hidden, 0, np.linalg.norm(ways[:, :, 0], axis=-1)), np.arange(len(pairs))
    return np.asarray(dijkstra(graph, indices=starts)[starts, starts + len(pairs)])
