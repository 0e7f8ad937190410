"""A call's arrays and places, and the tasks that work on one chunk of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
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
from . import edge
from .graphs import new_name
from .layout import At, Cells, Layout
from .piece import CellSet, Job, Piece, on_piece
from .runner import Runner

_PLACES = ("start", "goal", "avoid")
# Such borders hold a sixty-fourth of the cells at most. Deeper ones save no more visits.
SIDES_PER_DEPTH, _DEEPEST = 256, 8


class ChunkedGrid:
    def __init__(self, rule: Rule, source: Source, keywords: Keywords, has_goal: bool) -> None:
        """It reads no chunk, unless an edge, a shore or a gap has to be found."""
        survey = _native.survey(rule.name, source, keywords, has_goal)
        self.whole: _native.WholeGrid = survey["whole"]
        self.notes: list[str] = survey["notes"]
        layers, sets = _layers_and_sets(rule, source, keywords, survey)
        chunks = tuple(tuple(filter(None, sizes)) for sizes in layers[0][1].chunks)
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
        )
        self.layout = Layout(chunks, self.job.depth, settled["wrap"])
        self.put({keyword: survey[keyword]["points"] for keyword in _PLACES})
        self._holders: dict[tuple[int | None, int | None], list[At]] = {}

        stored = layers[0][2].source(np.zeros((0, 0), self.arrays[0].dtype), "grid").numbers.dtype
        has_levels, sums = settled["has_levels"], settled["sums"]
        self.field_type = np.result_type(stored, "f4") if has_levels else np.dtype("f8" if sums else "i4")
        # Whether nothing need be read until the field is computed.
        self.is_lazy = has_levels and not (has_goal or keywords["verify"])
        if has_levels and self.job.sign == 1:
            self._mark_shores()
        self._mark_edges()
        if survey["needs_gap"]:
            self._look_for_a_gap()

    def put(self, points: dict[str, list[tuple[int, int]]]) -> None:
        """Sets the places that are one cell each."""
        self.points = points
        self._points_in: dict[At, dict[str, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
        for keyword, cells in points.items():
            for cell in cells:
                if self.layout.holds(*cell):
                    self._points_in[self.layout.holder_of(*cell)][keyword].append(cell)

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
        least, greatest, chunks = np.inf, -np.inf, iter(self.layout)
        while least > 0 and (batch := list(islice(chunks, self.runner.width))):
            for low, high in filter(None, self.runner.results([self.task(_extremes, at) for at in batch])):
                least, greatest = min(least, low), max(greatest, high)
        self.whole.check_classes(least, greatest)

    def _mark_shores(self) -> None:
        """The NoData under a mask of starts or goals is a sea, so the mask stands for its shore too."""
        job = self.job
        for layer in (cells.layer for cells in job.sets["start"] + job.sets["goal"] if cells.layer):
            name, coding = job.layers[layer]
            arrays = self.arrays[0], self.arrays[layer]
            self.arrays[layer] = edge.marked(job, self.layout, self.is_lazy, arrays, coding)
            job.layers[layer] = name, Coding()

    def _mark_edges(self) -> None:
        """Gives the edge a layer. A lazy flood needs none to start from, since it finds the edge as it goes."""
        job, layer = self.job, len(self.arrays)
        lists = [job.sets["avoid"]] if self.is_lazy else job.sets.values()
        if any(cells.is_unmarked_edge for sets in lists for cells in sets):
            for sets in lists:
                sets[:] = [cells._replace(layer=layer) if cells.is_unmarked_edge else cells for cells in sets]
            job.layers.append(("the edge", Coding()))
            self.arrays.append(edge.marked(job, self.layout, self.is_lazy, self.arrays[:1]))


def _layers_and_sets(
    rule: Rule, source: Source, keywords: Keywords, survey: dict[str, Any]
) -> tuple[list[tuple[str, Any, Coding]], dict[str, list[CellSet]]]:
    """Each layer is a name, an array and its coding: the grid, the rule's own layers, and the masks."""
    layers = [("grid", source), *((name, keywords[name]) for name in rule.layers if keywords.get(name))]
    sets: dict[str, list[CellSet]] = {keyword: [] for keyword in _PLACES}
    for keyword in _PLACES:
        masks = (place for place in keywords.get(keyword) or [] if isinstance(place, Source))
        for cells in survey[keyword]["sets"]:
            layer = len(layers) if cells["is_mask"] else None
            sets[keyword].append(CellSet(cells["refusal"], cells["side"], layer))
            if layer:
                layers.append((f"the {keyword} mask", next(masks)))
    return [(name, it.unread[0], it.unread[1]) for name, it in layers if it.unread], sets


def _for_workers(rule: Rule, keywords: Keywords, survey: dict[str, Any]) -> Keywords:
    """The options alone, with none that names a file or depends on the whole grid."""
    options = keywords | {name: survey["settled"][name] for name in ("moves", "wrap")}
    options |= {"model": survey["slopes"]} if survey["slopes"] else {}
    return options | dict.fromkeys(rule.places + rule.layers) | dict.fromkeys(rule.classes, survey["classes"])


def _in_chunks(array: Any, chunks: tuple[tuple[int, ...], ...]) -> Any:
    return (
        da.from_array(array, chunks, name=False) if isinstance(array, np.ndarray) else array.rechunk(chunks)
    )


def _extremes(piece: Piece) -> tuple[float, float] | None:
    return piece.kernels.extremes()


def _has_marks(block: NDArray[Any], name: str, coding: Coding) -> bool:
    return bool(_native.marked(coding.source(np.asanyarray(block), name)).size)
