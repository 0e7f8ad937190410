"""Runs a few tasks at a time on whichever scheduler Dask would use, and keeps results where they are made."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice, product
from operator import getitem
from typing import Any

import dask
from dask.base import get_scheduler
from dask.core import get_deps, toposort
from dask.optimization import cull
from dask.sizeof import sizeof
from dask.system import CPU_COUNT
from dask.task_spec import DataNode, Task, TaskRef

from .. import _native
from .graphs import Copy, futures_among, new_name
from .layout import At

# More than a chunk and its neighbours.
_MANY = 10
# The levels on the perimeters of sixteen chunks of 8192² have half of this.
_SMALL_BYTES = 8 << 20
# Kept results may take one of so many shares of the memory. Where that is not known, each thread keeps a few.
_SHARES, _BLINDLY = 4, 2


class Runner:
    """Its tasks may refer to its `chunks`, and only those that they name are computed."""

    def __init__(self, arrays: Sequence[Any]) -> None:
        self._get = get_scheduler(collections=arrays)
        owner = getattr(self._get, "__self__", None)
        self._client = owner if hasattr(owner, "nthreads") else None
        # The scheduler remembers these tasks, so they must not have the keys of others that are fused otherwise.
        copy = Copy(arrays)
        self._graph, self.chunks = copy.graph, copy.chunks
        self._counts = arrays[0].numblocks
        self._workers = self._client.scheduler_info(n_workers=-1)["workers"] if self._client else {}
        # The threads of each worker, by its address. Without a cluster, there is one that has none.
        self.threads: dict[str | None, int] = {
            address: it["nthreads"] for address, it in self._workers.items()
        }
        self.threads = self.threads or {None: dask.config.get("num_workers", 0) or CPU_COUNT}
        # How many tasks run at once.
        self.width = sum(self.threads.values())

    def room_for(self, size: int, count: int, worker: str | None) -> int:
        """How many of `count` results with so many bytes a worker may keep."""
        if self._client:
            limit = self._workers[worker]["memory_limit"] if worker else None
            return int(limit // (_SHARES * size) if limit else _BLINDLY * self.threads[worker])
        while count and not _native.is_free(_SHARES * size * count):
            count = count * 3 // 4
        return count

    def results(self, tasks: list[Task], kept: Iterable[Any] = ()) -> list[Any]:
        """`kept` are the results of `keep` that the tasks take."""
        keys = [task.key for task in tasks]
        return list(self._get(self._needed(tasks, keys, kept), keys)) if tasks else []

    def keep(
        self, tasks: list[Task], keys: list[Any], kept: Iterable[Any] = (), worker: str | None = None
    ) -> list[Any]:
        """The results of `keys`, as arguments for later tasks. On a cluster, they stay there."""
        graph = self._needed(tasks, keys, kept)
        if not self._client:
            return list(self._get(graph, keys))
        # That worker may have died.
        wish = {"workers": [worker], "allow_other_workers": True} if worker else {}
        return list(self._client.get(graph, keys, sync=False, **wish))

    def start(
        self, tasks: list[Task], parts: int, kept: Iterable[Any] = (), worker: str | None = None
    ) -> list[list[Any]]:
        """Each task returns so many parts, which are kept. On a cluster, this does not wait for them."""
        picks = [Task(new_name("kept"), getitem, task.ref(), part) for task in tasks for part in range(parts)]
        found = self.keep(tasks + picks, [pick.key for pick in picks], kept, worker)
        return [found[first : first + parts] for first in range(0, len(found), parts)]

    def arrivals(self, awaited: dict[At, Any], wants_all: bool) -> dict[At, Any]:
        """Brings here those results that are ready, as soon as there is one."""
        if self._client and not wants_all:
            from distributed import wait

            wait(list(awaited.values()), return_when="FIRST_COMPLETED")
            awaited = {at: future for at, future in awaited.items() if future.done()}
        return dict(zip(awaited, self._brought(list(awaited.values())), strict=True))

    def keep_and_tell(self, tasks: list[Task], kept: Iterable[Any] = ()) -> list[tuple[Any, Any]]:
        """Each task returns two things. The first is kept, and the second is brought here."""
        found = self.start(tasks, 2, kept)
        told = self._brought([second for _, second in found])
        return [(first, second) for (first, _), second in zip(found, told, strict=True)]

    def spare_repeats(self, tasks: list[Task], kept: Iterable[Any]) -> None:
        """Keeps what these tasks need, if it is small and would else be worked out from many chunks in every turn.

        Such are the maximum of an array that is divided by it, and the first pass of a flood that is the source.
        """
        if not self._shared:
            return
        due = list(self._shared.intersection(self._needed(tasks, [task.key for task in tasks], kept)))
        self._shared.difference_update(due)
        sizes = [Task(new_name("size"), _size, TaskRef(key)) for key in due]
        found = self.keep(sizes, due + [size.key for size in sizes]) if due else []
        for key, result, size in zip(due, found[: len(due)], self._brought(found[len(due) :]), strict=True):
            if size <= _SMALL_BYTES:
                self._graph[key] = result if self._client else DataNode(key, result)

    def _brought(self, kept: list[Any]) -> list[Any]:
        return list(self._client.gather(kept)) if self._client and kept else kept

    @cached_property
    def _shared(self) -> set[Any]:
        """The last of the keys that come from many tasks and lead to many chunks."""
        dependencies, dependents = get_deps(self._graph)
        order = toposort(self._graph, dependencies=dependencies)
        chunks = {
            chunk.key: {at}
            for at in product(*map(range, self._counts))
            for chunk in self.chunks((at[0], at[1]))
        }
        wide = _crowded(order, dependencies, lambda key: {key})
        shared = _crowded(order[::-1], dependents, lambda key: chunks.get(key, set()))
        return {key for key in wide & shared if not dependents[key] <= shared}

    def _needed(self, tasks: list[Task], keys: list[Any], kept: Iterable[Any]) -> dict[Any, Any]:
        graph = ChainMap({task.key: task for task in tasks}, futures_among(kept), self._graph)
        return dict(cull(graph, keys)[0])


def _crowded(order: list[Any], links: dict[Any, set[Any]], own: Callable[[Any], set[Any]]) -> set[Any]:
    """The keys that gather many things: their own, and those of all that they link to, which come earlier."""
    gathered: dict[Any, set[Any]] = {}
    for key in order:
        gathered[key] = set(islice(own(key).union(*(gathered[other] for other in links[key])), _MANY))
    return {key for key, things in gathered.items() if len(things) == _MANY}


def _size(result: Any) -> int:
    """`sizeof` is an object that cannot be sent in a task."""
    return int(sizeof(result))
