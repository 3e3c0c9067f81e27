"""One graph, in the form that all others are converted to."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray

from gromlet import _core
from gromlet._arrays import (
    EdgeList,
    entries_of,
    in_edge_order,
    label_texts,
    numbers_in,
    responses_in,
    rows_for,
)
from gromlet._classes import Class
from gromlet._values import Floats


class Graph:
    """A graph whose nodes are numbered from 0.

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
    directed, loops : bool
        Keep the edges' directions, or the diagonal, for the methods that use them.
    edge_labels, edge_attributes : optional
        Like `labels` and `attributes`: a matrix like the adjacency, a dict by pair of nodes, or
        a value or row for each of `edges`.
    structure, coordinates : array, optional
        A structure of the graph's own: a square matrix, or a point for each node.
    response : number or dict of numbers by name, optional
        Real values to predict. None and NaN are missing.

    Attributes
    ----------
    nodes : int
    edges : array of shape (m, 2)
        As they were given: an edge may be listed in both directions.
    weights : array of shape (m,)
    directed : bool
        Whether the edges had directions.
    keeps_directions, keeps_loops : bool
        If not, methods drop them with a warning.
    attributes, labels : arrays of shape (nodes, columns)
        With no columns if there are none.
    edge_attributes, edge_labels : arrays of shape (m, columns)
    structure, coordinates : array or None
    responses : dict
    """

    group: object = None  # Graphs of one group stay in one fold.
    _importance = 1.0  # Its `sample_weight`.
    _reading: dict[str, Any] | None = None  # How `read` made it, for a model to remember.
    _asked: frozenset[str] = frozenset()  # A method that ignores one of these fields warns.
    _integer_columns = 0  # The first label columns, if they came as rows of integers.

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
        directed: bool = False,
        loops: bool = False,
        edge_labels: Any = None,
        edge_attributes: Any = None,
        structure: ArrayLike | None = None,
        coordinates: ArrayLike | None = None,
        response: float | Mapping[str, float | None] | None = None,
        group: object = None,
    ) -> None:
        from_matrix = not isinstance(adjacency, EdgeList)
        if from_matrix:
            adjacency = entries_of(adjacency)
        self.nodes: int = adjacency.nodes
        self.edges: NDArray[np.int64] = adjacency.edges
        self.weights: Floats = adjacency.weights
        self.directed: bool = adjacency.directed or bool(directed)
        self.keeps_directions = bool(directed)
        self.keeps_loops = bool(loops)
        nothing = np.empty((self.nodes, 0))
        self.attributes: Floats = rows_for(
            nothing if attributes is None else numbers_in(attributes, "attributes"),
            self.nodes,
            "attributes",
        )
        self.labels: NDArray[np.str_] = rows_for(
            label_texts(nothing if labels is None else labels), self.nodes, "labels"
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
        self.group = group
        self.responses = responses_in(response)
        self._set_edge_fields(adjacency, from_matrix, edge_labels, edge_attributes)
        self._set_structure(structure, coordinates)

    def _set_edge_fields(
        self, listed: EdgeList, from_matrix: bool, labels: Any, attributes: Any
    ) -> None:
        given = {"edge_labels": labels, "edge_attributes": attributes}
        self._asked = frozenset(name for name, values in given.items() if values is not None)
        count = len(self.edges)
        labels, attributes = (
            np.empty((count, 0)) if values is None else in_edge_order(values, listed, from_matrix)
            for values in given.values()
        )
        self.edge_labels: NDArray[np.str_] = rows_for(
            label_texts(labels), count, "edge labels", "edges"
        )
        self.edge_attributes: Floats = rows_for(
            numbers_in(attributes, "edge attributes"), count, "edge attributes", "edges"
        )

    def _set_structure(self, structure: ArrayLike | None, coordinates: ArrayLike | None) -> None:
        self.structure = None if structure is None else numbers_in(structure, "a structure")
        if self.structure is not None and self.structure.shape != (self.nodes, self.nodes):
            raise ValueError(
                f"{self.nodes} nodes cannot have a structure of shape {self.structure.shape}"
            )
        self.coordinates = None
        if coordinates is not None:
            self.coordinates = rows_for(
                numbers_in(coordinates, "coordinates"), self.nodes, "coordinates"
            )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A graph that 0.1 pickled lacks the later fields, and gets those of a plain one."""
        if "responses" not in state:
            state = vars(Graph.from_edges(state["nodes"], state["edges"])) | state
        vars(self).update(state)

    @classmethod
    def from_edges(
        cls,
        nodes: int,
        edges: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        directed: bool | Literal["keep"] = False,
        **fields: Any,
    ) -> Self:
        """From pairs of node numbers. `fields` are the constructor's other parameters.

        `directed=True` only says that the pairs have directions; "keep" keeps them.
        """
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
        listed = EdgeList(int(nodes), ends.astype(np.int64), values.ravel(), bool(directed))
        return cls(listed, directed=directed == "keep", **fields)

    @property
    def adjacency(self) -> Any:
        """The simple graph as a symmetric SciPy CSR array: no loops, each edge's top weight."""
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
    rows = np.empty((len(graph.weights), 3))
    rows[:, :2], rows[:, 2] = graph.edges, graph.weights
    return rows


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


def with_edge_data(graph: Graph, values: Any) -> Graph:
    """Adds unnamed edge data that came along unasked, if it fits the edges."""
    if values is not None and len(graph.edges) > 0:
        with contextlib.suppress(TypeError, ValueError):
            listed = EdgeList(graph.nodes, graph.edges, graph.weights, graph.directed)
            fields = node_fields(in_edge_order(values, listed, from_matrix=False))
            graph._set_edge_fields(listed, False, fields.get("labels"), fields.get("attributes"))
    graph._asked = frozenset()
    return graph
