"""One graph, in the form that all others are converted to."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray

from gromlet import _core
from gromlet._classes import Class, spelling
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


def _per_node(rows: NDArray[Any], nodes: int, what: str) -> NDArray[Any]:
    if rows.ndim not in (1, 2) or len(rows) != nodes:
        raise ValueError(f"{what} need a row for each of {nodes} nodes, not the shape {rows.shape}")
    return rows if rows.ndim == 2 else rows[:, None]


def _label_texts(labels: Any) -> NDArray[np.str_]:
    given = np.array(labels.tolist() if hasattr(labels, "tolist") else labels, dtype=object)
    if any(isinstance(label, list | tuple | np.ndarray) for label in given.ravel()):
        raise ValueError("labels must be one for each node, or rows of one length")
    return np.array([spelling(label) for label in given.ravel()], dtype=str).reshape(given.shape)


class _EdgeList(NamedTuple):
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


def _entries_of(adjacency: Any) -> _EdgeList:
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
    return _EdgeList(size, edges, numbers_in(weights, "weights"), one_way)


class Graph:
    """An undirected graph whose nodes are numbered from 0.

    Parameters
    ----------
    adjacency : square array or sparse matrix
        The edges' weights, with 0 for no edge.
    attributes : array, optional
        A number or a row of numbers for each node.
    labels : sequence, optional
        A discrete label, or a row of them, for each node. They are kept as text.
    mass : array, optional
        Each node's weight; they are rescaled to sum to 1, and some may be 0.
        Uniform by default.
    graph_class : optional
        The class that is used where no `y` is given.
    id, node_ids : optional
        Names for messages, figures and files. By default the positions.
    split : {"train", "valid", "test"}, optional
        The data's own split.

    Attributes
    ----------
    nodes : int
    edges : array of shape (m, 2)
        As they were given: an edge may be listed in both directions.
    weights : array of shape (m,)
    directed : bool
        Whether the edges had directions, which methods drop with a warning.
    attributes, labels : arrays of shape (nodes, columns)
        With no columns if there are none.
    """

    _reading: dict[str, Any] | None = None  # How `read` made it, for a model to remember.

    def __init__(
        self,
        adjacency: Any,
        attributes: ArrayLike | None = None,
        *,
        labels: Any = None,
        mass: ArrayLike | None = None,
        graph_class: Class | None = None,
        id: str | None = None,
        node_ids: Iterable[object] | None = None,
        split: str | None = None,
    ) -> None:
        if not isinstance(adjacency, _EdgeList):
            adjacency = _entries_of(adjacency)
        self.nodes: int = adjacency.nodes
        self.edges: NDArray[np.int64] = adjacency.edges
        self.weights: Floats = adjacency.weights
        self.directed: bool = adjacency.directed
        nothing = np.empty((self.nodes, 0))
        self.attributes: Floats = _per_node(
            nothing if attributes is None else numbers_in(attributes, "attributes"),
            self.nodes,
            "attributes",
        )
        self.labels: NDArray[np.str_] = _per_node(
            _label_texts(nothing if labels is None else labels), self.nodes, "labels"
        )
        self.mass = None if mass is None else numbers_in(mass, "masses")
        if self.mass is not None and self.mass.shape != (self.nodes,):
            raise ValueError(f"{self.nodes} nodes cannot have masses of shape {self.mass.shape}")
        if split not in (None, "train", "valid", "test"):
            raise ValueError(f"split must be 'train', 'valid', 'test' or None, not {split!r}")
        self.graph_class = graph_class
        self.id = id
        self.node_ids = None if node_ids is None else [str(each) for each in node_ids]
        self.split = split

    @classmethod
    def from_edges(
        cls,
        nodes: int,
        edges: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        directed: bool = False,
        **fields: Any,
    ) -> Self:
        """From pairs of node numbers. `fields` are the constructor's other parameters."""
        if not isinstance(nodes, int | np.integer) or not 0 <= nodes < 2**31:
            raise ValueError(f"nodes must be the number of nodes, not {nodes!r}")
        ends = numbers_in(edges, "edges")
        ends = ends if ends.size else ends.reshape(0, 2)
        if ends.ndim != 2 or ends.shape[1] != 2:
            raise ValueError(f"edges must be pairs of nodes, not of shape {ends.shape}")
        wrong = ends[~((ends >= 0) & (ends < nodes) & (ends == np.floor(ends)))]
        if wrong.size:
            raise ValueError(f"an edge names node {wrong[0]:g}; nodes run from 0 to {nodes - 1}")
        values = np.ones(len(ends)) if weights is None else numbers_in(weights, "weights")
        if values.shape not in ((len(ends),), (len(ends), 1)):
            raise ValueError(f"{len(ends)} edges cannot have weights of shape {values.shape}")
        return cls(_EdgeList(int(nodes), ends.astype(np.int64), values.ravel(), directed), **fields)

    @property
    def adjacency(self) -> Any:
        """The symmetric SciPy CSR array that methods see: no loops, and each edge's top weight."""
        rows = _core.simple_edges(self.nodes, edge_rows(self))
        ends = rows[:, :2].T.astype(np.int32)
        upper = scipy.sparse.csr_array((rows[:, 2], tuple(ends)), shape=(self.nodes, self.nodes))
        return upper + upper.T

    def __repr__(self) -> str:
        edges = len(_core.simple_edges(self.nodes, edge_rows(self)))
        name = "" if self.id is None else f" {self.id!r}"
        return (
            f"<Graph{name}: {self.nodes} nodes, {edges} edges, {self.attributes.shape[1]} attribute"
            f" and {self.labels.shape[1]} label columns>"
        )


def edge_rows(graph: Graph) -> Floats:
    return np.column_stack([graph.edges, graph.weights])


def node_fields(values: Any) -> dict[str, Any]:
    """Graph's parameter for unnamed node data: one integer or text each is a label."""
    if values is None:
        return {}
    if not scipy.sparse.issparse(values) and getattr(values, "ndim", 1) == 1:
        items = values.tolist() if hasattr(values, "tolist") else values
        if not isinstance(items, list | tuple | range):
            raise ValueError(f"node features must be a list or an array, not {items!r}")
        if any(isinstance(item, str) for item in items) or all(
            item is None or isinstance(item, int | np.integer | np.bool_) for item in items
        ):
            return {"labels": items}
    return {"attributes": values}
