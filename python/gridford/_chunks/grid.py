"""A call's arrays and places, and the tasks that work on one chunk of them."""

import copy
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import dask.array as da
import numpy as np
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef
from numpy.typing import NDArray

from .. import _native
from .._arrays import Coding, Source
from .._keywords import Keywords
from .._rule import Rule
from . import edge, shapes
from .graphs import new_name
from .layout import At, Layout
from .piece import CellSet, Job, OnPiece, Piece
from .runner import Runner

_PLACES = ("start", "goal", "avoid", "burn")
# Such borders hold a sixty-fourth of the cells at most. Deeper ones save no more visits.
SIDES_PER_DEPTH, _DEEPEST = 256, 8


class ChunkedGrid:
    def __init__(self, rule: Rule, source: Source, keywords: Keywords, has_goal: bool) -> None:
        """It reads no chunk, unless an edge, a shore, a gap or a true slowdown has to be found."""
        survey = _native.survey(rule.name, source, keywords, has_goal)
        self.whole: _native.WholeGrid = survey["whole"]
        self.notes: list[str] = survey["notes"]
        assert source.unread, "the grid is in chunks"
        chunks = tuple(tuple(filter(None, sizes)) for sizes in source.unread[0].chunks)
        self._holders: dict[tuple[int | None, int | None], list[At]] = {}
        layers, sets = _layers_and_sets(rule, source, keywords, survey, chunks, self._holders)
        self.arrays = [_in_chunks(array, chunks) for _, array, _ in layers]
        settled, reach, margin = survey["settled"], survey["reach"], survey["margin"]
        # Cheap routes weave along a cut. Within deep borders, that takes one visit and not many.
        rows, cols = (min(max(sizes) // SIDES_PER_DEPTH, _DEEPEST) * settled["sums"] for sizes in chunks)
        self.job = Job(
            rule=rule.name,
            settled=settled,
            keywords=_for_workers(rule, keywords, survey),
            shape=self.arrays[0].shape,
            placement=source.placement,
            layers=[(name, coding) for name, _, coding in layers],
            grids=1 + sum(keywords.get(name) is not None for name in rule.layers),
            sets=sets,
            reach=reach,
            depth=(max(reach[0] + margin, rows), max(reach[1] + margin, cols)),
            max=survey["max"],
            margin=margin,
            burns=survey["burns"],
        )
        self.layout = Layout(chunks, self.job.depth, settled["wrap"])
        self._positions = {keyword: survey[keyword]["positions"] for keyword in _PLACES}
        self.put({keyword: survey[keyword]["points"] for keyword in _PLACES})
        self._max_of_corridor: float | None = survey["max_of_corridor"]
        maps = 1 + bool(keywords.get("nearest")) + bool(keywords.get("corridor"))
        # The most that is kept of the work on one chunk.
        self.kept_bytes = (
            8 * maps * math.prod(max(it) + 2 * deep for it, deep in zip(chunks, self.job.depth, strict=True))
        )

        stored = layers[0][2].source(np.zeros((0, 0), self.arrays[0].dtype), "grid").numbers.dtype
        has_levels, sums = settled["has_levels"], settled["sums"]
        self.field_type = np.result_type(stored, "f4") if has_levels else np.dtype("f8" if sums else "i4")
        # Whether nothing need be read until the field is computed.
        self.is_lazy = has_levels and not (has_goal or keywords.get("verify") or keywords.get("nearest"))
        if has_levels and self.job.sign == 1:
            self._mark_shores()
        self._mark_edges()
        if survey["needs_gap"]:
            self._look_for_a_gap()
        if keywords.get("slowdown") and survey["classes"] is None:
            self._look_for_a_slowdown()

    def put(self, points: dict[str, list[tuple[int, int]]]) -> None:
        """Sets the places that are one cell each."""
        self.points = points
        self._points_in: dict[At, dict[str, list[tuple[int, ...]]]] = defaultdict(lambda: defaultdict(list))
        for keyword, cells in points.items():
            for cell, position in zip(cells, self._positions[keyword], strict=True):
                if self.layout.holds(*cell):
                    self._points_in[self.layout.holder_of(*cell)][keyword].append((*cell, position))

    def turned_round(self) -> "ChunkedGrid":
        """The same grid for the way back from the goals, with the limit that a corridor has."""
        back, job, limit = copy.copy(self), self.job, self._max_of_corridor
        back.job = job._replace(
            keywords=job.keywords | {"reverse": not job.keywords.get("reverse"), "max": limit},
            sets=job.sets | {"start": job.sets["goal"], "goal": []},
            max=limit,
        )
        back._positions = self._positions | {"start": self._positions["goal"], "goal": []}
        back.put(self.points | {"start": self.points["goal"], "goal": []})
        return back

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.arrays)

    def chunks(self, at: At) -> list[Any]:
        """That of each array, as an argument for a task of a lazy result."""
        return [TaskRef((array.name, *at)) for array in self.arrays]

    def task(
        self, work: Callable[..., Any], at: At, *arguments: Any, key: Any = None, chunks: Any = None
    ) -> Task:
        """It calls `work` with the chunk's `Piece` and the arguments. It is for the runner, unless it is given `chunks`."""
        area = self.layout.area(at)
        points = {}
        for keyword, cells in self._points_in.get(at, {}).items():
            rows, cols, positions = np.array(cells).T
            points[keyword] = np.stack([area.numbers_of(rows, cols), positions.astype(np.uintp)])
        blocks = List(*(chunks or self.runner.chunks)(at)[: len(self.arrays)])
        key = key or new_name(work.__name__)
        return Task(key, OnPiece(key, work, self.job, area, points), blocks, *arguments)

    def array(self, name: str, tasks: Iterable[Task], support: dict[Any, Any], dtype: Any = None) -> Any:
        """A field whose chunks are the tasks with the keys `(name, row, col)`. They may need a graph of `support`."""
        # A key belongs to one layer only, and a copy of the arrays shares their data with them.
        theirs = set().union(*(array.dask.get_all_external_keys() for array in self.arrays))
        layer = {key: node for key, node in support.items() if key not in theirs}
        layer.update({task.key: task for task in tasks})
        graph = HighLevelGraph.from_collections(name, layer, dependencies=self.arrays)
        shared = theirs.intersection(support)
        holders = {
            other for other, held in graph.layers.items() if not shared.isdisjoint(held.get_output_keys())
        }
        graph = HighLevelGraph(graph.layers, {**graph.dependencies, name: graph.dependencies[name] | holders})
        return da.Array(graph, name, self.layout.chunks, meta=np.empty((0, 0), dtype or self.field_type))

    def holders(self, keyword: str) -> list[At]:
        """The chunks in which a place has cells. For a mask, that reads the mask."""
        found = {at for at, points in self._points_in.items() if keyword in points}
        return sorted(found.union(*map(self.holders_of, self.job.sets[keyword])))

    def holders_of(self, cells: CellSet) -> list[At]:
        key = cells.side, cells.layer
        if key not in self._holders:
            if cells.layer is not None:
                layer, chunks = self.job.layers[cells.layer], self.runner.chunks
                tasks = [
                    Task(new_name("marks"), _has_marks, chunks(at)[cells.layer], *layer) for at in self.layout
                ]
                holds = self.runner.results(tasks)
            else:
                assert cells.side is not None, "an edge whose chunks are sought has been marked"
                holds = [self.job.outer_sides(self.layout.area(at))[cells.side] for at in self.layout]
            self._holders[key] = [at for at, is_holder in zip(self.layout, holds, strict=True) if is_holder]
        return self._holders[key]

    def _look_for_a_gap(self) -> None:
        """It stops at the first chunk that has one."""
        least, greatest = np.inf, -np.inf
        for low, high in filter(None, self._in_turn(lambda at: self.task(_extremes, at))):
            least, greatest = min(least, low), max(greatest, high)
            if least <= 0:
                break
        self.whole.check_classes(least, greatest)

    def _look_for_a_slowdown(self) -> None:
        """It stops at the first chunk that holds more than the codes of classes."""
        layer = [name for name, _ in self.job.layers].index("slowdown")
        (name, coding), blocks = self.job.layers[layer], self.runner.chunks
        least, greatest = np.inf, -np.inf
        for codes in self._in_turn(
            lambda at: Task(new_name("codes"), _codes, blocks(at)[layer], name, coding)
        ):
            if codes is None:
                return
            least, greatest = min(least, codes[0]), max(greatest, codes[1])
        self.whole.check_codes(least, greatest)

    def _in_turn(self, task_of: Callable[[At], Task]) -> Iterator[Any]:
        """The result of each chunk's task. Few are run ahead, since the caller may stop early."""
        chunks = iter(self.layout)
        while batch := list(islice(chunks, self.runner.width)):
            yield from self.runner.results([task_of(at) for at in batch])

    def _mark_shores(self) -> None:
        """The NoData under a mask of starts or goals is a sea, so the mask stands for its shore too."""
        job = self.job
        for keyword in ("start", "goal"):
            for cells, layer in ((cells, cells.layer) for cells in job.sets[keyword] if cells.layer):
                name, coding = job.layers[layer]
                shore = edge.Shore(
                    coding, keyword == "start" and bool(job.keywords.get("nearest")), cells.is_mask
                )
                arrays = self.arrays[0], self.arrays[layer]
                self.arrays[layer] = edge.marked(job, self.layout, self.is_lazy, arrays, shore)
                job.layers[layer] = name, Coding()
                self._holders.pop((None, layer), None)

    def _mark_edges(self) -> None:
        """Gives the edge a layer. A lazy flood needs none to start from, since it finds the edge as it goes."""
        job, layer = self.job, len(self.arrays)
        lists = [job.sets["avoid"]] if self.is_lazy else job.sets.values()
        if any(cells.is_unmarked_edge for sets in lists for cells in sets):
            if job.burns.size:
                raise ValueError(
                    'burn cannot run on a grid in chunks together with the place "edge", which it may move; '
                    "name the sides, or give a mask"
                )
            for sets in lists:
                sets[:] = [cells._replace(layer=layer) if cells.is_unmarked_edge else cells for cells in sets]
            job.layers.append(("the edge", Coding()))
            self.arrays.append(edge.marked(job, self.layout, self.is_lazy, self.arrays[:1]))


def _layers_and_sets(
    rule: Rule,
    source: Source,
    keywords: Keywords,
    survey: dict[str, Any],
    chunks: tuple[tuple[int, ...], ...],
    holders: dict[tuple[int | None, int | None], list[At]],
) -> tuple[list[tuple[str, Any, Coding]], dict[str, list[CellSet]]]:
    """Each layer is a name, an array and its coding: the grid, the rule's own layers, and the masks.

    It adds the `holders` that are known without reading anything.
    """
    grids = [("grid", source), *((name, keywords[name]) for name in rule.layers if keywords.get(name))]
    layers = [(name, it.unread[0], it.unread[1]) for name, it in grids if it.unread]
    sets: dict[str, list[CellSet]] = {keyword: [] for keyword in _PLACES}
    for keyword in _PLACES:
        places = (place[0] if keyword == "burn" else place for place in keywords.get(keyword) or [])
        masks = (place.unread for place in places if isinstance(place, Source) and place.unread)
        for cells in survey[keyword]["sets"]:
            layer, position, name = None, cells["position"], f"the {keyword} mask"
            if cells["runs"] is not None:
                layer, position = len(layers), None
                # The last burn wins a cell, but the first start.
                array, holders[None, layer] = shapes.painted(
                    cells["runs"][:: 1 if keyword == "burn" else -1], chunks
                )
                layers.append((name, array, Coding()))
            elif cells["is_mask"]:
                layer = len(layers)
                layers.append((name, *next(masks)))
            sets[keyword].append(CellSet(cells["refusal"], cells["side"], layer, position, cells["is_mask"]))
    return layers, sets


def _for_workers(rule: Rule, keywords: Keywords, survey: dict[str, Any]) -> Keywords:
    """The options alone, with none that names a file or depends on the whole grid."""
    options = keywords | {name: survey["settled"][name] for name in ("moves", "wrap")}
    options |= {"model": survey["slopes"]} if survey["slopes"] else {}
    options |= {"burn": None} if "burn" in keywords else {}
    return options | dict.fromkeys(rule.places + rule.layers) | dict.fromkeys(rule.classes, survey["classes"])


def _in_chunks(array: Any, chunks: tuple[tuple[int, ...], ...]) -> Any:
    return (
        da.from_array(array, chunks, name=False) if isinstance(array, np.ndarray) else array.rechunk(chunks)
    )


def _extremes(piece: Piece) -> tuple[float, float] | None:
    return piece.kernels.extremes()


def _codes(block: NDArray[Any], name: str, coding: Coding) -> tuple[float, float] | None:
    return _native.range_of_codes(coding.source(np.asanyarray(block), name))


def _has_marks(block: NDArray[Any], name: str, coding: Coding) -> bool:
    return bool(_native.marked(coding.source(np.asanyarray(block), name)).size)
