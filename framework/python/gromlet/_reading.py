"""Graphs from the host's sources."""

import operator
import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from gromlet import _core
from gromlet._classes import class_array, evident_type, read_class
from gromlet._graph import Graph
from gromlet._session import call
from gromlet._values import Floats, Folders, PathLike, component_of, kind_of

_Kind = TypeVar("_Kind", bound=Graph)


class Dataset(list[Graph]):
    """A list of graphs, which arrays of positions and masks can index too."""

    @property
    def classes(self) -> NDArray[Any]:
        """Each graph's class, or None: the `y` of scikit-learn."""
        return class_array([graph.graph_class for graph in self])

    @property
    def responses(self) -> dict[str, Floats]:
        """For each response's name, every graph's value, or NaN."""
        names = dict.fromkeys(name for graph in self for name in graph.responses)
        return {
            name: np.array([graph.responses.get(name, np.nan) for graph in self]) for name in names
        }

    @overload  # type: ignore[override]
    def __getitem__(self, index: int | np.integer[Any]) -> Graph: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | list[int]) -> "Dataset": ...
    def __getitem__(self, index: Any) -> "Graph | Dataset":
        graph_at = super().__getitem__
        if isinstance(index, slice):
            return Dataset(graph_at(index))
        if np.ndim(index) > 0:
            return Dataset(graph_at(int(position)) for position in np.arange(len(self))[index])
        return graph_at(operator.index(index))

    def __repr__(self) -> str:
        return f"<Dataset: {len(self)} graphs>"


def graph_from_host(graph: _core.Graph, kind: type[_Kind], class_type: str = "") -> _Kind:
    edges, directed, edge_labels, edge_attributes = graph.edge_table
    attributes, structure, coordinates = graph.attributes, graph.structure, graph.coordinates
    spelled = graph.graph_class
    first = graph.first_node_id
    return kind.from_edges(
        graph.nodes,
        edges[:, :2],
        edges[:, 2],
        attributes=attributes if attributes.size else None,
        labels=list(zip(*graph.labels, strict=True)) or None,
        mass=graph.mass or None,
        graph_class=None if spelled is None else read_class(spelled, class_type),
        id=graph.id,
        node_ids=graph.node_ids or (range(first, first + graph.nodes) if first else None),
        split=graph.split or None,
        directed="keep" if directed else False,
        loops=bool((edges[:, 0] == edges[:, 1]).any()),
        edge_labels=np.array(edge_labels, dtype=str).T if edge_labels else None,
        edge_attributes=edge_attributes if edge_attributes.size else None,
        structure=structure if structure.size else None,
        coordinates=coordinates if coordinates.size else None,
        response=dict(graph.responses),
        group=graph.group or None,
    )


def data_of(data: PathLike | Mapping[str, Any]) -> Mapping[str, Any]:
    """A pipeline's `data`, for what the program takes as DATA."""
    if isinstance(data, str):
        return _core.data_argument(os.fsencode(data))
    if isinstance(data, os.PathLike):
        return {"path": os.fspath(data)}
    if not isinstance(data, Mapping):
        raise ValueError(f"data must be a path, a name or a dict, not {kind_of(data)}")
    return data


def is_table(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def _read(spec: Mapping[str, Any], plugins: Folders, file: str = "") -> Dataset:
    """Messages call `file` "the table"."""

    def reword(message: str) -> str:
        return message.replace(file, "the table") if file else message

    graphs, reading = call(lambda host: _core.read(host, spec), plugins=plugins, reword=reword)
    class_type = evident_type({each.graph_class for each in graphs if each.graph_class is not None})
    dataset = Dataset(graph_from_host(each, Graph, class_type) for each in graphs)
    for graph in dataset:
        graph._reading = reading
        graph._asked = frozenset(key for key in graph._asked if spec.get(key, "auto") != "auto")
    return dataset


def read_text(text: str, keys: Mapping[str, Any], plugins: Folders = None) -> Dataset:
    """Through a file, so that data in memory follows the very rules that files do."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        file.write_text(text, encoding="utf-8")
        return _read(component_of({"path": str(file)}, keys), plugins, str(file))


def read(data: Any, *, plugins: Folders = None, **keys: Any) -> Dataset:
    """Reads or generates graphs.

    Parameters
    ----------
    data : path, name, dict or pandas table
        A file or folder in any format, the name of a TU data set, or a pipeline's `data`. A table
        of edges, molecules or points is read as its CSV file would be.
    plugins : folder or list of folders, optional
        Where to find more sources.
    **keys
        More keys of `data`, such as `limit`, `class_`, `edge_labels`, `directed` or `response`.

    Classes are integers if all are spelled as such, and text otherwise.
    """
    if is_table(data):
        # Numbers as names of columns would pass for a row of data.
        named = data.rename(columns=lambda name: name if isinstance(name, str) else f"c{name}")
        if list(data.columns) in ([0, 1], [0, 1, 2]) and not keys.get("use"):
            named = data.set_axis(["source", "target", "weight"][: data.shape[1]], axis=1)
        return read_text(named.to_csv(index=False), keys, plugins)
    return _read(component_of(data_of(data), keys), plugins)
