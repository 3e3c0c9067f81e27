"""From whatever the user has to Graphs, and from those to the host."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import scipy.sparse

from gromlet import _core
from gromlet._classes import Class, classes_in, spelling, type_of
from gromlet._geometric import from_geometric, is_geometric, with_integers_as_attributes
from gromlet._grakel import from_grakel, from_parts, is_grakel, lists_edges
from gromlet._graph import Graph, edge_rows
from gromlet._igraph import is_igraph
from gromlet._molecules import from_rdkit, from_smiles, is_rdkit
from gromlet._networkx import from_networkx, is_networkx
from gromlet._reading import is_table, read
from gromlet._values import as_map, kind_of

_NOTHING = np.empty((0, 0))


def _is_edge_table(value: Any) -> bool:
    """A square table of numbers is a matrix, unless its columns say otherwise."""
    if not is_table(value):
        return False
    names = {str(name).lower() for name in value.columns}
    is_numeric = all(kind.kind in "biuf" for kind in value.dtypes)
    return bool(names & {"source", "src", "from"}) or not is_numeric or len(set(value.shape)) > 1


def _from_table(table: Any) -> Graph:
    graphs = read(table)
    if len(graphs) != 1:
        raise ValueError(f"this table holds {len(graphs)} graphs; pass it in place of the list")
    graphs[0].id = None
    return graphs[0]


def _is_matrix(value: Any) -> bool:
    if isinstance(value, list) and value and isinstance(value[0], list | np.ndarray):
        return len(value[0]) > 0 and isinstance(value[0][0], numbers.Number | np.bool_)
    return scipy.sparse.issparse(value) or getattr(value, "ndim", None) == 2


def as_graph(graph: Any) -> Graph:
    """Converts one graph, as every function and estimator does. It may be:

    - a Graph, or a networkx, igraph or GraKeL graph;
    - a SMILES string, or an RDKit molecule;
    - a pandas table of edges or of points;
    - an adjacency matrix: a NumPy array, a SciPy sparse matrix or a list of lists;
    - (adjacency, features), or GraKeL's [edges or adjacency, {node: label}, edge labels];
    - PyTorch Geometric's Data, or a dict with its keys: `edge_index`, `x`, `z`, `pos`,
      `edge_weight`, `edge_attr`, `y` and `num_nodes`.

    Features that are one integer or text for each node are labels, and others are attributes. In
    `x` and `edge_attr`, rows of integers are labels too.
    """
    if isinstance(graph, Graph):
        return graph
    if isinstance(graph, str):
        return from_smiles([graph], [0])[0]
    if is_rdkit(graph):
        return from_rdkit(graph)
    if is_networkx(graph) or is_igraph(graph):
        return from_networkx(graph)
    if is_grakel(graph):
        return from_grakel(graph)
    if _is_edge_table(graph):
        return _from_table(graph)
    if not is_table(graph) and is_geometric(graph):
        return from_geometric(graph)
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


def as_graphs(graphs: Any, features: Any = None) -> list[Graph]:
    """`features` are the steps that the graphs will go through, if any are named."""
    if features is None and type(graphs) is list and all(type(g) is Graph for g in graphs):
        return list(graphs)
    if isinstance(graphs, str | os.PathLike):
        raise ValueError(f"expected a list of graphs; read files with gromlet.read({graphs!r})")
    if is_table(graphs):
        return read(graphs)
    is_one = is_networkx(graphs) or scipy.sparse.issparse(graphs) or isinstance(graphs, Mapping)
    is_one |= is_igraph(graphs)
    is_one |= isinstance(graphs, np.ndarray) and graphs.ndim == 2 and graphs.dtype != object
    if is_one or not (isinstance(graphs, Iterable) or hasattr(graphs, "__getitem__")):
        raise ValueError(f"expected a list of graphs, not {kind_of(graphs)}; for one, pass [graph]")
    converted = list(graphs)
    if positions := [at for at, graph in enumerate(converted) if isinstance(graph, str)]:
        molecules = from_smiles([converted[at] for at in positions], positions)
        for position, molecule in zip(positions, molecules, strict=True):
            converted[position] = molecule
    for position, graph in enumerate(converted):
        try:
            converted[position] = as_graph(graph)
        except (TypeError, ValueError) as error:
            raise ValueError(f"graph '{position}': {error}") from None
    steps = features if isinstance(features, list | tuple) else [features]
    if any(
        as_map(step).get("use") == "attributes" for step in steps if isinstance(step, str | Mapping)
    ):
        return [with_integers_as_attributes(graph) for graph in converted]
    return converted


def classes_for(graphs: Sequence[Graph], y: Any) -> list[Class | None]:
    """`y`, or without it the graphs' own classes."""
    return classes_in([graph.graph_class for graph in graphs] if y is None else y, len(graphs))


def _parts_asked_of(graph: Graph) -> set[str]:
    parts = set(graph._asked)
    if graph.keeps_directions:
        parts.add("arcs")
    if graph.keeps_loops:
        parts.add("loops")
    return parts


def for_host(
    graphs: Sequence[Graph], classes: Sequence[Class | None] | None = None
) -> _core.GraphList:
    if classes:
        type_of(classes)  # Refuses 1 beside "1", which would be spelled alike.
    reading = graphs[0]._reading if graphs else None
    listed = _core.GraphList(reading if all(g._reading == reading for g in graphs) else None)
    for position, graph in enumerate(graphs):
        graph_class = classes[position] if classes else None
        # By position, since keywords would take longer than all the rest.
        listed.add(
            graph.nodes,
            edge_rows(graph),
            graph.directed,
            graph.attributes,
            graph.labels.T.tolist(),
            [] if graph.mass is None else graph.mass.tolist(),
            None if graph_class is None else spelling(graph_class),
            str(position if graph.id is None else graph.id),
            graph.split or "",
            graph.node_ids or [],
            graph.edge_labels.T.tolist(),
            graph.edge_attributes,
            _NOTHING if graph.structure is None else graph.structure,
            _NOTHING if graph.coordinates is None else graph.coordinates,
            list(graph.responses.items()),
            _parts_asked_of(graph),
            "" if graph.group is None else spelling(graph.group),
            graph._importance,
        )
    return listed
