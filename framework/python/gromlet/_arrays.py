"""Checked arrays and edge lists, from whatever holds a graph's numbers and labels."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from gromlet._classes import spelling
from gromlet._values import Floats


def numbers_in(values: Any, what: str) -> Floats:
    """A float64 copy of a list, an array, a sparse matrix or a tensor."""
    if hasattr(values, "detach"):
        values = values.detach().cpu().numpy()
    if scipy.sparse.issparse(values):
        values = values.toarray()
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64)
        reason = f"found {array.dtype}"
    except (TypeError, ValueError) as error:
        reason = str(error)
    raise ValueError(f"{what} must be real numbers in rows of one length: {reason}")


def rows_for(rows: NDArray[Any], count: int, what: str, items: str = "nodes") -> NDArray[Any]:
    if rows.ndim not in (1, 2) or len(rows) != count:
        raise ValueError(
            f"{what} need a row for each of {count} {items}, not the shape {rows.shape}"
        )
    return rows if rows.ndim == 2 else rows[:, None]


def label_texts(labels: Any) -> NDArray[np.str_]:
    if isinstance(labels, np.ndarray) and (labels.dtype.kind == "U" or labels.size == 0):
        return labels.astype(str)
    given = np.array(labels.tolist() if hasattr(labels, "tolist") else labels, dtype=object)
    if any(isinstance(label, list | tuple | np.ndarray) for label in given.ravel()):
        raise ValueError("labels must be one for each node or edge, or rows of one length")
    return np.array([spelling(label) for label in given.ravel()], dtype=str).reshape(given.shape)


class EdgeList(NamedTuple):
    nodes: int
    edges: NDArray[np.int64]
    weights: Floats
    directed: bool


def _without_rounding(matrix: Any, given: Any) -> Any:
    """Symmetric and without loops, if it is so but for the rounding of the type it was given in."""
    precision = np.float32 if "float32" in str(getattr(given, "dtype", "")) else np.float64
    if 0 in matrix.shape or not np.isfinite(largest := abs(matrix).max()):
        return matrix
    rounding = 8 * np.finfo(precision).eps * largest
    is_sparse = scipy.sparse.issparse(matrix)
    if 0 < abs(matrix - matrix.T).max() <= rounding:
        matrix = matrix.maximum(matrix.T) if is_sparse else np.maximum(matrix, matrix.T)
    if 0 < abs(diagonal := matrix.diagonal()).max() <= rounding:
        matrix = matrix - (scipy.sparse.diags(diagonal) if is_sparse else np.diag(diagonal))
    return matrix


def entries_of(adjacency: Any) -> EdgeList:
    is_sparse = scipy.sparse.issparse(adjacency)
    matrix = adjacency if is_sparse else numbers_in(adjacency, "an adjacency matrix")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"an adjacency matrix must be square, not of shape {matrix.shape}; "
            "give edges as tuples, or to Graph.from_edges()"
        )
    if is_sparse:
        matrix = scipy.sparse.csr_array(matrix, copy=True)
        matrix.sum_duplicates()
    if matrix.dtype.kind == "f":
        matrix = _without_rounding(matrix, adjacency)
    rows, columns = matrix.nonzero()
    weights = matrix.data[matrix.data != 0] if is_sparse else matrix[rows, columns]
    size = int(matrix.shape[0])
    one_way = not np.isin(columns * np.int64(size) + rows, rows * np.int64(size) + columns).all()
    edges = np.column_stack([rows, columns]).astype(np.int64)
    return EdgeList(size, edges, numbers_in(weights, "weights"), one_way)


def in_edge_order(values: Any, listed: EdgeList, from_matrix: bool) -> Any:
    """A value or a row for each edge, from those, a mapping by pair, or a matrix by node."""
    if isinstance(values, Mapping):
        pairs = [(first, second) for first, second in listed.edges.tolist()]
        for pair in pairs:
            if pair not in values and pair[::-1] not in values:
                raise ValueError(f"the edge {pair} has no value, but other edges have")
        return [values[pair if pair in values else pair[::-1]] for pair in pairs]
    if scipy.sparse.issparse(values):
        values = values.toarray()
    if from_matrix and np.shape(values)[:2] == (listed.nodes, listed.nodes):
        return np.asarray(values)[listed.edges[:, 0], listed.edges[:, 1]]
    return values


def responses_in(response: Any) -> dict[str, float]:
    """By name, without those that are None or NaN. A lone number is named "response"."""
    named = response if isinstance(response, Mapping) else {"response": response}
    known = {}
    for name, value in named.items():
        number = numbers_in(np.nan if value is None else value, f"the response {name!r}")
        if number.size != 1:
            raise ValueError("response must be a number, or a dict of numbers by name")
        if not np.isnan(number.item()):
            known[str(name)] = number.item()
    return known
