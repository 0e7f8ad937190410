"""A call's arrays and places, and the tasks that work on one chunk of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef
from numpy.typing import NDArray

from .. import _native
from .._arrays import Coding, Source
from .._keywords import PLACES, Keywords
from .._rule import Rule
from . import edge
from .graphs import new_name
from .layout import At, Cells, Layout
from .piece import SIDES, CellSet, Job, Piece, on_piece
from .runner import Runner

# Such borders hold a sixty-fourth of the cells at most. Deeper ones save no more visits.
SIDES_PER_DEPTH, _DEEPEST = 256, 8


class Point(NamedTuple):
    name: str
    cell: tuple[int, int]
    is_coordinates: bool
    # What may have been meant, if it is outside the grid.
    advice: str | None


class ChunkedGrid:
    def __init__(self, job: Job, arrays: list[Any], points: dict[str, list[Point]], notes: list[str]) -> None:
        self.job, self.arrays, self.notes = job, arrays, notes
        self.layout = Layout(arrays[0].chunks, job.depth, bool(job.keywords.get("wrap")))
        self._holders: dict[CellSet, list[At]] = {}
        self.put(points)
        stored = job.layers[0][1].source(np.zeros((0, 0), arrays[0].dtype), "grid").numbers.dtype
        self.field_type = np.dtype(job.rule.in_chunks.field_type or np.result_type(stored, "f4"))

    @classmethod
    def of(
        cls, rule: Rule, source: Source, keywords: Keywords, has_goal: bool, is_lazy: bool = False
    ) -> ChunkedGrid:
        """It reads no chunk, unless an edge, a shore or a gap has to be found."""
        frame = _native.frame(rule.name, source, keywords, has_goal)
        keywords = keywords | frame["settled"]
        layers = [("grid", source), *((name, keywords[name]) for name in rule.layers if keywords[name])]
        grids = len(layers)
        points, sets = {}, {}
        for keyword, found in zip(PLACES, frame["places"], strict=True):
            points[keyword] = [Point(*place) for place in found if place[1] is not None]
            sets[keyword] = [CellSet(place[0]) for place in found if place[1] is None]
            for mask in (place for place in keywords.get(keyword) or [] if isinstance(place, Source)):
                sets[keyword].append(CellSet("mask", len(layers)))
                layers.append((f"the {keyword} mask", mask))
            if keyword in PLACES[: 1 + has_goal] and not (points[keyword] or sets[keyword]):
                raise ValueError(f"grid: no {keyword} was given")

        unread = [(name, layer.unread[0], layer.unread[1]) for name, layer in layers if layer.unread]
        chunks = tuple(tuple(filter(None, sizes)) for sizes in unread[0][1].chunks)
        arrays = [_in_chunks(array, chunks) for _, array, _ in unread]
        codings = [(name, coding) for name, _, coding in unread]
        shape, options = arrays[0].shape, _for_workers(rule, keywords, frame)
        reach, margin = frame["reach"], frame["margin"]
        spans = reach, _depth(rule, (reach[0] + margin, reach[1] + margin), chunks)
        job = Job(rule, options, shape, source.placement, codings, grids, sets, *spans, frame["max"], margin)
        grid = cls(job, arrays, points, frame["notes"])
        if rule.has_shores(keywords):
            grid._mark_shores(is_lazy)
        grid._mark_edges(is_lazy)
        if frame["needs_gap"]:
            grid._look_for_a_gap()
        return grid

    def put(self, points: dict[str, list[Point]]) -> None:
        """Sets the places that are one cell each."""
        self.points = points
        self._points_in: dict[At, dict[str, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
        for keyword, found in points.items():
            for point in found:
                if self.layout.holds(*point.cell):
                    self._points_in[self.layout.holder_of(*point.cell)][keyword].append(point.cell)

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
        points: dict[str, Cells] = {
            keyword: area.numbers_of(*np.array(cells).T)
            for keyword, cells in self._points_in.get(at, {}).items()
        }
        blocks = List(*(chunks or self.runner.chunks)(at)[: len(self.arrays)])
        return Task(
            key or new_name(work.__name__), on_piece, work, self.job, area, points, blocks, *arguments
        )

    def array(self, name: str, tasks: Iterable[Task], support: dict[Any, Any]) -> Any:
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
        return da.Array(graph, name, self.layout.chunks, meta=np.empty((0, 0), self.field_type))

    def holders(self, keyword: str) -> list[At]:
        """The chunks in which a place has cells. For a mask, that reads the mask."""
        found = {at for at, points in self._points_in.items() if keyword in points}
        return sorted(found.union(*map(self.holders_of, self.job.sets[keyword])))

    def holders_of(self, cells: CellSet) -> list[At]:
        if cells not in self._holders:
            if cells.layer is None:
                side = SIDES.index(cells.name)
                holds = [self.job.outer_sides(self.layout.area(at))[side] for at in self.layout]
            else:
                layer, chunks = self.job.layers[cells.layer], self.runner.chunks
                tasks = [
                    Task(new_name("marks"), _has_marks, chunks(at)[cells.layer], *layer) for at in self.layout
                ]
                holds = self.runner.results(tasks)
            self._holders[cells] = [at for at, is_holder in zip(self.layout, holds, strict=True) if is_holder]
        return self._holders[cells]

    def _look_for_a_gap(self) -> None:
        """It stops at the first chunk that has one."""
        least, greatest, chunks = np.inf, -np.inf, iter(self.layout)
        while least > 0 and (batch := list(islice(chunks, self.runner.width))):
            for low, high in filter(None, self.runner.results([self.task(_extremes, at) for at in batch])):
                least, greatest = min(least, low), max(greatest, high)
        _native.check_classes(self.job.stand_in(), (least, greatest))

    def _mark_shores(self, is_lazy: bool) -> None:
        """Makes each mask of starts or goals stand for the shore of its NoData too."""
        job = self.job
        for layer in (cells.layer for cells in job.sets["start"] + job.sets["goal"] if cells.layer):
            name, coding = job.layers[layer]
            mask = edge.with_shore(self.arrays[0], self.arrays[layer], coding, job, self.layout)
            self.arrays[layer] = mask if is_lazy else edge.remembered(mask, self.layout)
            job.layers[layer] = name, Coding()

    def _mark_edges(self, is_lazy: bool) -> None:
        """Gives the edge a layer. A lazy flood needs none to start from, since it finds the edge as it goes."""
        job, unmarked = self.job, CellSet("edge")
        keywords = [
            keyword for keyword in (["avoid"] if is_lazy else PLACES) if unmarked in job.sets[keyword]
        ]
        if not keywords:
            return
        marked = CellSet("edge", len(self.arrays))
        for keyword in keywords:
            job.sets[keyword] = [marked if cells == unmarked else cells for cells in job.sets[keyword]]
        job.layers.append(("the edge", Coding()))
        mask = edge.lazy(self.arrays[0], job, self.layout)
        self.arrays.append(mask if is_lazy else edge.remembered(mask, self.layout))


def _depth(rule: Rule, reach: tuple[int, int], chunks: tuple[tuple[int, ...], ...]) -> tuple[int, int]:
    """Cheap routes weave along a cut. Where they stay within the borders, that takes one visit and not many."""
    rows, cols = (min(max(sizes) // SIDES_PER_DEPTH, _DEEPEST) * rule.in_chunks.weaves for sizes in chunks)
    return max(reach[0], rows), max(reach[1], cols)


def _in_chunks(array: Any, chunks: tuple[tuple[int, ...], ...]) -> Any:
    return (
        da.from_array(array, chunks, name=False) if isinstance(array, np.ndarray) else array.rechunk(chunks)
    )


def _for_workers(rule: Rule, keywords: Keywords, frame: dict[str, Any]) -> Keywords:
    """The options alone, with none that names a file."""
    options = {name: value for name, value in keywords.items() if name not in PLACES + rule.layers}
    if frame["friction"]:
        options["friction"] = ",".join(f"{kind!r}={value!r}" for kind, value in frame["friction"])
    return options


def _extremes(piece: Piece) -> tuple[float, float] | None:
    return piece.kernels.extremes()


def _has_marks(block: NDArray[Any], name: str, coding: Coding) -> bool:
    return bool(_native.marked(coding.source(np.asanyarray(block), name)).size)
