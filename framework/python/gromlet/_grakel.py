"""GraKeL's graphs: [edges or adjacency, node labels, edge labels]. GraKeL is never imported."""

import contextlib
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from gromlet._graph import Graph, node_fields, with_edge_data


def is_grakel(graph: object) -> bool:
    grakel = sys.modules.get("grakel")
    return grakel is not None and isinstance(graph, grakel.Graph)


def from_grakel(graph: Any) -> Graph:
    """In the form that it has: asking for the other would change the graph."""
    structure = graph.adjacency_matrix
    if structure is None:
        structure = {node: graph.edge_dictionary.get(node, {}) for node in graph.vertices}
    by_position = graph.adjacency_matrix is not None
    edge_labels = graph.index_edge_labels if by_position else graph.edge_labels
    return from_parts(structure, graph.get_labels(purpose="any", return_none=True), edge_labels)


def lists_edges(structure: object) -> bool:
    """As in GraKeL, a list of tuples holds edges, and a list of lists is a matrix."""
    return isinstance(structure, Mapping | Set) or (
        isinstance(structure, list) and all(isinstance(item, tuple) for item in structure)
    )


def _could_be_matrix(rows: list[tuple[Any, ...]]) -> bool:
    is_symmetric = len(rows) == 3 and rows == list(zip(*rows, strict=False))
    return is_symmetric and all(row[position] == 0 for position, row in enumerate(rows))


def _weighted_edges(structure: Any) -> list[tuple[Any, Any, Any]]:
    if not isinstance(structure, Mapping):
        if any(not isinstance(edge, tuple) or len(edge) not in (2, 3) for edge in structure):
            raise ValueError("an edge must be (from, to) or (from, to, weight)")
        if isinstance(structure, list) and _could_be_matrix(structure):
            raise ValueError("this is both a matrix and a list of edges; pass an array, or a set")
        return [(edge[0], edge[1], edge[2] if len(edge) == 3 else 1) for edge in structure]
    edges: list[tuple[Any, Any, Any]] = []
    for key, value in structure.items():
        if isinstance(value, Mapping):
            edges += [(key, neighbor, weight) for neighbor, weight in value.items()]
        elif isinstance(value, Iterable) and not isinstance(value, str):
            edges += [(key, neighbor, 1) for neighbor in value]
        elif isinstance(key, tuple) and len(key) == 2:
            edges.append((key[0], key[1], value))
        else:
            raise ValueError(
                f"{key!r}: {value!r} is no edge with a weight, nor a node's neighbours"
            )
    return edges


def _in_node_order(features: Any, nodes: Iterable[Any]) -> Any:
    if not isinstance(features, Mapping):
        return features
    try:
        return [features[node] for node in nodes] if features else None
    except KeyError as missing:
        raise ValueError(f"node {missing} has no label, but other nodes have") from None


def from_parts(structure: Any, features: Any = None, edge_labels: Any = None) -> Graph:
    """`features` has a row for each node, or maps the nodes to theirs. Edge labels go by pair."""
    if not lists_edges(structure):
        if isinstance(features, Mapping) and features:
            features = _in_node_order(features, range(max(len(features), np.shape(structure)[0])))
        elif isinstance(features, Mapping):
            features = None
        return with_edge_data(Graph(structure, **node_fields(features)), edge_labels or None)

    edges = _weighted_edges(structure)
    if features is not None and not isinstance(features, Mapping):
        features = dict(enumerate(features))
    found = {node for edge in edges for node in edge[:2]} | set(features or ())
    if isinstance(structure, Mapping):
        found |= {node for node, value in structure.items() if isinstance(value, Iterable)}
    nodes = sorted(found, key=repr)
    with contextlib.suppress(TypeError):
        nodes = sorted(nodes)
    numbers = {node: number for number, node in enumerate(nodes)}
    graph = Graph.from_edges(
        len(nodes),
        [(numbers[first], numbers[second]) for first, second, _ in edges],
        [weight for *_, weight in edges],
        node_ids=nodes,
        **node_fields(_in_node_order(features, nodes)),
    )
    by_numbers = {
        (numbers.get(pair[0]), numbers.get(pair[1])): label
        for pair, label in (edge_labels or {}).items()
        if isinstance(pair, tuple) and len(pair) == 2
    }
    return with_edge_data(graph, by_numbers or None)
