"""networkx's graphs. networkx itself is never imported."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from gromlet._arrays import label_texts, numbers_in
from gromlet._graph import Graph
from gromlet._igraph import AsNetworkx, is_igraph
from gromlet._session import warn

# By name alone: a choice by values could differ between training and new graphs.
_LABELS = ("label", "labels", "node_label", "type", "element", "symbol", "atom_type", "atomic_num")
_ATTRIBUTES = ("attributes", "attribute", "attr", "features", "feature", "feat", "x")
_EDGE_LABELS = ("label", "edge_label", "bond_type", "relation", "type")
_EDGE_ATTRIBUTES = ("attributes", "edge_attributes", "edge_attr", "features")


def is_networkx(graph: object) -> bool:
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(graph, networkx.Graph)


def _chosen(
    given: str | Sequence[str] | None, usual: Sequence[str], present: set[Any]
) -> list[str]:
    if given == "auto":
        return [name for name in usual if name in present][:1]
    return [given] if isinstance(given, str) else list(given or [])


def _field(graph: Any, name: str) -> list[Any]:
    for node, fields in graph.nodes(data=True):
        if name not in fields:
            raise ValueError(f"node {node!r} has no field {name!r}; it has {list(fields)}")
    return [value for _, value in graph.nodes(data=name)]


def _columns(fields: list[Any]) -> Any:
    return np.column_stack(fields) if fields else None


def _edge_fields(
    edges: list[Any], given: str | Sequence[str] | None, usual: Sequence[str], what: str
) -> Any:
    """A row for each edge, or None. What "auto" finds is left out if it cannot be read."""
    shared = {name for name in usual if edges and all(name in data for *_, data in edges)}
    columns = []
    for name in _chosen(given, usual, shared):
        for first, second, data in edges:
            if name not in data:
                raise ValueError(
                    f"the edge {first!r}, {second!r} has no field {name!r}; it has {list(data)}"
                )
        values = [data[name] for *_, data in edges]
        try:
            columns.append(
                label_texts(values)
                if what == "labels"
                else numbers_in(values, f"the field {name!r}")
            )
        except ValueError:
            if given != "auto":
                raise
    return _columns(columns)


def _responses(graph: Any, given: str | Sequence[str] | None) -> dict[str, Any]:
    if given == "auto":
        return {
            name: value
            for name, value in graph.graph.items()
            if isinstance(value, float | np.floating) and np.isfinite(value)
        }
    return {name: graph.graph.get(name) for name in _chosen(given, (), set())}


def from_networkx(
    graph: Any,
    *,
    labels: str | Sequence[str] | None = "auto",
    attributes: str | Sequence[str] | None = "auto",
    mass: str | None = "auto",
    weight: str | None = "auto",
    edge_labels: str | Sequence[str] | None = "auto",
    edge_attributes: str | Sequence[str] | None = "auto",
    directed: bool = False,
    loops: bool = False,
    response: str | Sequence[str] | None = "auto",
) -> Graph:
    """Converts a networkx or igraph graph, with its nodes in their order there.

    Each parameter names the fields to use, or is None for none. "auto" takes the first of these:

    - labels: label, labels, node_label, type, element, symbol, atom_type, atomic_num
    - attributes: attributes, attribute, attr, features, feature, feat, and x if it is a list
    - mass: mass
    - weight: weight
    - edge_labels: label, edge_label, bond_type, relation, type, if every edge has it
    - edge_attributes: attributes, edge_attributes, edge_attr, features, likewise
    - response: every field of the graph that is a float

    `directed` keeps a DiGraph's directions, and `loops` the edges from a node to itself.
    """
    if is_igraph(graph):
        graph = AsNetworkx(graph)
    elif not is_networkx(graph):
        raise ValueError(f"from_networkx() takes one networkx graph, not {type(graph).__name__}")
    present = {name for _, fields in graph.nodes(data=True) for name in fields}
    # A lone x is a place in a drawing.
    has_rows = "x" in present and any(np.ndim(x) > 0 for _, x in graph.nodes(data="x"))
    label_names = _chosen(labels, _LABELS, present)
    attribute_names = _chosen(attributes, _ATTRIBUTES, present if has_rows else present - {"x"})
    mass_names = _chosen(mass, ["mass"], present)
    ignored = ", ".join(sorted(map(str, present - set(mass_names))))
    if ignored and labels == attributes == "auto" and not label_names + attribute_names:
        warn(
            f"ignored the node fields {ignored}; to use them, convert with "
            "gromlet.from_networkx(graph, labels=..., attributes=...)"
        )

    edges = list(graph.edges(data=True))
    if weight not in ("auto", None) and edges and not any(weight in data for *_, data in edges):
        raise ValueError(f"no edge has a field {weight!r}")
    weight = "weight" if weight == "auto" else weight
    numbers = {node: number for number, node in enumerate(graph)}
    if directed and not graph.is_directed():
        warn("directed=True, but the networkx graph has no directions")
    made = Graph.from_edges(
        len(numbers),
        [(numbers[first], numbers[second]) for first, second, _ in edges],
        [data.get(weight, 1) for *_, data in edges],
        directed="keep" if directed and graph.is_directed() else graph.is_directed(),
        labels=_columns([np.array(_field(graph, name), dtype=object) for name in label_names]),
        attributes=_columns(
            [numbers_in(_field(graph, name), f"the field {name!r}") for name in attribute_names]
        ),
        mass=_field(graph, mass_names[0]) if mass_names else None,
        node_ids=graph,
        loops=loops,
        edge_labels=_edge_fields(edges, edge_labels, _EDGE_LABELS, "labels"),
        edge_attributes=_edge_fields(edges, edge_attributes, _EDGE_ATTRIBUTES, "attributes"),
        response=_responses(graph, response),
    )
    keys = {"edge_labels": edge_labels, "edge_attributes": edge_attributes}
    made._asked -= {name for name, given in keys.items() if given == "auto"}
    return made
