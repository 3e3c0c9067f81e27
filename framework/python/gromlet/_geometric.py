"""PyTorch Geometric's Data, and dicts with the same keys. That library is never imported."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.spatial import KDTree

from gromlet._arrays import label_texts, numbers_in, rows_for
from gromlet._graph import Graph, node_fields
from gromlet._session import warn
from gromlet._values import Floats

_NEIGHBORS = 6  # As for the source `points`.


def _field_of(graph: Any, *names: str) -> Any:
    for name in names:
        value = graph.get(name) if isinstance(graph, Mapping) else getattr(graph, name, None)
        if value is not None:
            return value.detach().cpu().numpy() if hasattr(value, "detach") else value
    return None


def is_geometric(graph: Any) -> bool:
    return _field_of(graph, "edge_index", "pos") is not None


def _integer_rows(values: Any) -> NDArray[Any] | None:
    """There, integers are categories and floats are measurements."""
    if values is None or scipy.sparse.issparse(values):
        return None
    try:
        rows = np.asarray(values)
    except ValueError:
        return None  # Rows of different lengths get their message from Graph.
    return rows if rows.ndim == 2 and rows.dtype.kind in "iu" else None


def _fields_for(values: Any) -> dict[str, Any]:
    rows = _integer_rows(values)
    return node_fields(values) if rows is None else {"labels": rows}


def _near_pairs(points: Floats) -> NDArray[np.int64]:
    tree = KDTree(points)
    reach = tree.query(points, [min(_NEIGHBORS + 1, len(points))])[0][:, 0]
    nearest = tree.query_ball_point(points, reach * (1 + 1e-9))
    pairs = {(min(i, j), max(i, j)) for i, others in enumerate(nearest) for j in others if i != j}
    return np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2)


def _target(y: Any, nodes: int) -> dict[str, Any]:
    values = np.asarray(y)
    if values.size == 1:
        is_real = values.dtype.kind == "f"
        return {"response": {"y": values.item()}} if is_real else {"graph_class": values.item()}
    if values.size > 0 and len(values) != nodes or len(values) == 1:
        return {"response": {f"y{i}": value for i, value in enumerate(values.ravel(), 1)}}
    if values.size > 0:
        warn("ignored y, which has a value for each node; only those of whole graphs are predicted")
    return {}


def from_geometric(graph: Any) -> Graph:
    if _field_of(graph, "ptr") is not None:
        raise ValueError("this is a batch of graphs; pass its to_data_list()")
    features, elements = _field_of(graph, "x", "node_feat"), _field_of(graph, "z")
    points = _field_of(graph, "pos")
    if points is not None:
        points = rows_for(numbers_in(points, "pos"), len(points), "pos")
    listed = _field_of(graph, "edge_index")
    ends = _near_pairs(points).T if listed is None else numbers_in(listed, "edge_index")
    if ends.size and (ends.ndim != 2 or len(ends) != 2):
        raise ValueError(f"edge_index must have the shape (2, edges), not {ends.shape}")
    rows = [np.shape(each)[0] for each in (features, elements, points) if each is not None]
    nodes = _field_of(graph, "num_nodes")
    if nodes is None:
        nodes = rows[0] if rows else int(ends[np.isfinite(ends)].max(initial=-1)) + 1

    fields = _fields_for(features)
    if elements is not None:
        columns = [fields["labels"], elements] if "labels" in fields else [elements]
        fields["labels"] = np.hstack([rows_for(label_texts(c), nodes, "z and x") for c in columns])
    of_edges = _field_of(graph, "edge_attr", "edge_feat") if ends.size else None
    if of_edges is not None and np.shape(of_edges)[:1] != ends.shape[1:]:
        warn("ignored edge_attr, which does not have a row for each column of edge_index")
    else:
        fields |= {f"edge_{role}": values for role, values in _fields_for(of_edges).items()}
    if (y := _field_of(graph, "y")) is not None:
        fields |= _target(y, nodes)
    weights = _field_of(graph, "edge_weight")
    made = Graph.from_edges(nodes, ends.T, weights, coordinates=points, **fields)
    made._asked = frozenset()
    if (integers := _integer_rows(features)) is not None:
        made._integer_columns = integers.shape[1]
    return made


def with_integers_as_attributes(graph: Graph) -> Graph:
    """For features, or an older model, that ask for the integers of `x` as numbers."""
    if not (count := graph._integer_columns):
        return graph
    twin = copy.copy(graph)
    twin.attributes = graph.labels[:, :count].astype(np.float64)
    twin.labels = graph.labels[:, count:]
    twin._integer_columns = 0
    return twin
