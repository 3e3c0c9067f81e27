"""From whatever the user has to Graphs, and from those to the host."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import scipy.sparse

from gromlet import _core
from gromlet._arrays import numbers_in
from gromlet._classes import Class, classes_in, spelling, type_of
from gromlet._grakel import from_grakel, from_parts, is_grakel, lists_edges
from gromlet._graph import Graph, edge_rows, node_fields, with_edge_data
from gromlet._networkx import from_networkx, is_networkx
from gromlet._values import kind_of

_NOTHING = np.empty((0, 0))


def _field_of(graph: Any, *names: str) -> Any:
    for name in names:
        value = graph.get(name) if isinstance(graph, Mapping) else getattr(graph, name, None)
        if value is not None:
            return value
    return None


def _from_edge_index(graph: Any) -> Graph:
    if _field_of(graph, "ptr") is not None:
        raise ValueError("this is a batch of graphs; pass its to_data_list()")
    ends = numbers_in(_field_of(graph, "edge_index"), "edge_index")
    if ends.size and (ends.ndim != 2 or len(ends) != 2):
        raise ValueError(f"edge_index must have the shape (2, edges), not {ends.shape}")
    features = _field_of(graph, "x", "node_feat")
    nodes = _field_of(graph, "num_nodes")
    if nodes is None:
        last = ends[np.isfinite(ends)].max(initial=-1)
        nodes = int(last) + 1 if features is None else np.shape(features)[0]
    made = Graph.from_edges(nodes, ends.T, _field_of(graph, "edge_weight"), **node_fields(features))
    return with_edge_data(made, _field_of(graph, "edge_attr", "edge_feat"))


def _is_matrix(value: Any) -> bool:
    if isinstance(value, list) and value and isinstance(value[0], list | np.ndarray):
        return len(value[0]) > 0 and isinstance(value[0][0], numbers.Number | np.bool_)
    return scipy.sparse.issparse(value) or getattr(value, "ndim", None) == 2


def as_graph(graph: Any) -> Graph:
    """Converts one graph, as every function and estimator does. It may be:

    - a Graph, or a networkx or GraKeL graph;
    - an adjacency matrix: a NumPy array, a SciPy sparse matrix or a list of lists;
    - (adjacency, features), or GraKeL's [edges or adjacency, {node: label}, edge labels];
    - an object or a dict with `edge_index`, and optionally `x`, `edge_weight`, `edge_attr` and
      `num_nodes`.

    Features that are one integer or text for each node are labels, and others are attributes.
    """
    if isinstance(graph, Graph):
        return graph
    if is_networkx(graph):
        return from_networkx(graph)
    if is_grakel(graph):
        return from_grakel(graph)
    if _field_of(graph, "edge_index") is not None:
        return _from_edge_index(graph)
    if _is_matrix(graph):
        return Graph(graph)
    is_row = isinstance(graph, list | tuple) or getattr(graph, "ndim", None) == 1
    if is_row and 1 <= len(graph) <= 3 and (_is_matrix(graph[0]) or lists_edges(graph[0])):
        if len(graph) == 3 and not isinstance(graph[2], Mapping | None):
            raise ValueError(
                "a third part can only be GraKeL's edge labels; give masses to gromlet.Graph()"
            )
        return from_parts(*graph)
    raise ValueError(f"{kind_of(graph)} is not a graph; help(gromlet.as_graph) lists the forms")


def as_graphs(graphs: Any) -> list[Graph]:
    if isinstance(graphs, str | os.PathLike):
        raise ValueError(f"expected a list of graphs; read files with gromlet.read({graphs!r})")
    is_one = is_networkx(graphs) or scipy.sparse.issparse(graphs) or isinstance(graphs, Mapping)
    is_one |= isinstance(graphs, np.ndarray) and graphs.ndim == 2 and graphs.dtype != object
    if is_one or not (isinstance(graphs, Iterable) or hasattr(graphs, "__getitem__")):
        raise ValueError(f"expected a list of graphs, not {kind_of(graphs)}; for one, pass [graph]")
    converted = []
    for position, graph in enumerate(graphs):
        try:
            converted.append(as_graph(graph))
        except (TypeError, ValueError) as error:
            raise ValueError(f"graph '{position}': {error}") from None
    return converted


def classes_for(graphs: Sequence[Graph], y: Any) -> list[Class | None]:
    """`y`, or without it the graphs' own classes."""
    return classes_in([graph.graph_class for graph in graphs] if y is None else y, len(graphs))


def _parts_asked_of(graph: Graph) -> set[str]:
    kept = {"arcs": graph.keeps_directions, "loops": graph.keeps_loops}
    return {*graph._asked, *(part for part, is_kept in kept.items() if is_kept)}


def for_host(
    graphs: Sequence[Graph], classes: Sequence[Class | None] | None = None
) -> _core.GraphList:
    type_of(classes or [])  # Refuses 1 beside "1", which would be spelled alike.
    reading = graphs[0]._reading if graphs else None
    listed = _core.GraphList(reading if all(g._reading == reading for g in graphs) else None)
    for position, graph in enumerate(graphs):
        graph_class = classes[position] if classes else None
        listed.add(
            nodes=graph.nodes,
            edges=edge_rows(graph),
            directed=graph.directed,
            attributes=graph.attributes,
            labels=graph.labels.T.tolist(),
            mass=[] if graph.mass is None else graph.mass.tolist(),
            graph_class=None if graph_class is None else spelling(graph_class),
            id=str(position if graph.id is None else graph.id),
            split=graph.split or "",
            node_ids=graph.node_ids or [],
            edge_labels=graph.edge_labels.T.tolist(),
            edge_attributes=graph.edge_attributes,
            structure=_NOTHING if graph.structure is None else graph.structure,
            coordinates=_NOTHING if graph.coordinates is None else graph.coordinates,
            responses=list(graph.responses.items()),
            asked=_parts_asked_of(graph),
        )
    return listed
