"""Names for tasks, and copies of arrays' graphs.

Dask's own `clone` and `bind` leave the arguments of a `Task` as they were, so their copies lean on the original.
"""

import uuid
from collections.abc import Container, Iterable, Sequence
from typing import Any

import dask
from dask.task_spec import Alias, DataNode, GraphNode, Task, TaskRef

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
        nodes, tag = _nodes(original), uuid.uuid4().hex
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


def _nodes(graph: dict[Any, Any]) -> dict[Any, Any]:
    """A graph may still hold tuples, keys and bare data, as Dask's specification allows. Futures are left out."""
    nodes = {}
    for key, value in graph.items():
        node = value if isinstance(value, GraphNode) else _argument(value, graph)
        if isinstance(node, TaskRef):
            if node.key != key:
                nodes[key] = Alias(key, node.key)
        elif not isinstance(node, GraphNode):
            nodes[key] = DataNode(key, node)
        elif node is not value:
            nodes[key] = Task(key, _first, node)
        elif not (isinstance(node, Alias) and node.target == key):
            nodes[key] = node
    return nodes


def _argument(value: Any, keys: Container[Any]) -> Any:
    """What a `Task` takes for a part of such a tuple."""
    if type(value) is tuple and value and callable(value[0]):
        return Task(None, value[0], *(_argument(part, keys) for part in value[1:]))
    if _is_among(value, keys):
        return TaskRef(value)
    if type(value) in (list, tuple, set, frozenset):
        parts = [_argument(part, keys) for part in value]
        if any(isinstance(part, GraphNode | TaskRef) for part in parts):
            return Task(None, _gathered, type(value), *parts)
    elif type(value) is dict and any(isinstance(part, GraphNode | TaskRef) for part in value.values()):
        return Task(None, _named, tuple(value), *value.values())
    return value


def _is_among(value: Any, keys: Container[Any]) -> bool:
    try:
        return isinstance(value, str | int | float | tuple) and value in keys
    except TypeError:
        return False


def _gathered(kind: type, *parts: Any) -> Any:
    return kind(parts)


def _named(names: tuple[Any, ...], *parts: Any) -> dict[Any, Any]:
    return dict(zip(names, parts, strict=True))


def _tagged(key: Any, tag: str) -> Any:
    return (f"{key[0]}-{tag}", *key[1:]) if isinstance(key, tuple) else f"{key}-{tag}"


def _first(result: Any, *_: Any) -> Any:
    return result
