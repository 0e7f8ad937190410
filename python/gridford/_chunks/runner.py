"""Runs a few tasks at a time on whichever scheduler Dask would use, and keeps results where they are made."""

from __future__ import annotations

import uuid
from collections import ChainMap
from collections.abc import Iterable, Sequence
from operator import getitem
from typing import Any

import dask
from dask.base import get_scheduler
from dask.optimization import cull
from dask.system import CPU_COUNT
from dask.task_spec import Task, TaskRef


def new_name(purpose: str) -> str:
    return f"gridford-{purpose.replace('_', '-').strip('-')}-{uuid.uuid4().hex}"


def futures_among(kept: Iterable[Any]) -> dict[Any, Any]:
    """What a graph must hold for its tasks to take these as arguments."""
    return {result.key: result for result in kept if isinstance(result, TaskRef)}


class Runner:
    """Its tasks may refer to the chunks of `arrays`, and only those that they name are computed."""

    def __init__(self, arrays: Sequence[Any]) -> None:
        self._get = get_scheduler(collections=arrays)
        owner = getattr(self._get, "__self__", None)
        self._client = owner if hasattr(owner, "nthreads") else None
        self._graph: dict[Any, Any] = {}
        for array in dask.optimize(*arrays):
            self._graph.update(array.__dask_graph__())
        threads = sum(self._client.nthreads().values()) if self._client else dask.config.get("num_workers", 0)
        # How many tasks run at once.
        self.width: int = threads or CPU_COUNT

    def results(self, tasks: list[Task], kept: Iterable[Any] = ()) -> list[Any]:
        """`kept` are the results of `keep` that the tasks take."""
        keys = [task.key for task in tasks]
        return list(self._get(self._needed(tasks, keys, kept), keys)) if tasks else []

    def keep(self, tasks: list[Task], keys: list[Any], kept: Iterable[Any] = ()) -> list[Any]:
        """The results of `keys`, as arguments for later tasks. On a cluster, they stay there."""
        graph = self._needed(tasks, keys, kept)
        return list(self._client.get(graph, keys, sync=False) if self._client else self._get(graph, keys))

    def keep_and_tell(self, tasks: list[Task], kept: Iterable[Any] = ()) -> list[tuple[Any, Any]]:
        """Each task returns two things. The first is kept, and the second is brought here."""
        halves = [
            Task(new_name(name), getitem, task.ref(), half)
            for task in tasks
            for half, name in enumerate(["kept", "told"])
        ]
        found = self.keep(tasks + halves, [half.key for half in halves], kept)
        told = self._client.gather(found[1::2]) if self._client else found[1::2]
        return list(zip(found[::2], told, strict=True))

    def _needed(self, tasks: list[Task], keys: list[Any], kept: Iterable[Any]) -> dict[Any, Any]:
        graph = ChainMap({task.key: task for task in tasks}, futures_among(kept), self._graph)
        return dict(cull(graph, keys)[0])
