"""igraph's graphs, behind the few calls that from_networkx() makes. igraph is never imported."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any


def is_igraph(graph: object) -> bool:
    igraph = sys.modules.get("igraph")
    return igraph is not None and isinstance(graph, igraph.Graph)


def _fields(item: Any) -> dict[str, Any]:
    """igraph has None where networkx has no field."""
    return {name: value for name, value in item.attributes().items() if value is not None}


class AsNetworkx:
    def __init__(self, graph: Any) -> None:
        self._graph = graph
        self.graph: Mapping[str, Any] = {name: graph[name] for name in graph.attributes()}
        self._nodes = [_fields(vertex) for vertex in graph.vs]
        names = [fields.get("name") for fields in self._nodes]
        has_names = None not in names and len(set(names)) == len(names)
        self._ids = names if has_names else list(range(len(names)))
        for fields in self._nodes if has_names else ():
            del fields["name"]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ids)

    def is_directed(self) -> bool:
        return bool(self._graph.is_directed())

    def nodes(self, data: bool | str) -> list[tuple[Any, Any]]:
        values = [fields.get(data) if isinstance(data, str) else fields for fields in self._nodes]
        return list(zip(self._ids, values, strict=True))

    def edges(self, data: bool) -> list[tuple[Any, Any, dict[str, Any]]]:
        ids = self._ids
        return [(ids[edge.source], ids[edge.target], _fields(edge)) for edge in self._graph.es]
