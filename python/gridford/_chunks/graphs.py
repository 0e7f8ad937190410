"""Names for tasks, and copies of arrays' graphs.

Dask's own `clone` and `bind` leave the arguments of a `Task` as they were, so their copies lean on the original.
"""

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

import dask

# Dask has no public way to make a `Task` of each value of a graph.
from dask._task_spec import convert_legacy_graph
from dask.task_spec import DataNode, Task, TaskRef

from .layout import At


def new_name(purpose: str) -> str:
    return f"gridford-{purpose.replace('_', '-').strip('-')}-{uuid.uuid4().hex}"


def futures_among(kept: Iterable[Any]) -> dict[Any, Any]:
    """What a graph must hold for its tasks to take these as arguments."""
    return {result.key: result for result in kept if isinstance(result, TaskRef)}


class Copy:
    """The tasks of some arrays, fused, and under keys of their own. With `after`, they wait for that key."""

    def __init__(self, arrays: Sequence[Any], after: str | None = None) -> None:
        original: dict[Any, Any] = {}
        for array in dask.optimize(*arrays):
            original.update(array.__dask_graph__())
        nodes, tag = convert_legacy_graph(original), uuid.uuid4().hex
        self._names = [array.name for array in arrays]
        self._keys = {key: _tagged(key, tag) for key, node in nodes.items() if not isinstance(node, DataNode)}
        self.graph = {**original, **futures_among(original.values())}
        for key, new in self._keys.items():
            node = nodes[key].substitute(
                {old: self._keys[old] for old in nodes[key].dependencies if old in self._keys}, new
            )
            is_first = not any(old in self._keys for old in nodes[key].dependencies)
            self.graph[new] = Task(new, _first, node, TaskRef(after)) if after and is_first else node
            del self.graph[key]

    def chunks(self, at: At) -> list[Any]:
        """That of each array, as an argument for a task."""
        return [TaskRef(self._keys.get((name, *at), (name, *at))) for name in self._names]


def _tagged(key: Any, tag: str) -> Any:
    return (f"{key[0]}-{tag}", *key[1:]) if isinstance(key, tuple) else f"{key}-{tag}"


def _first(result: Any, _: Any) -> Any:
    return result
