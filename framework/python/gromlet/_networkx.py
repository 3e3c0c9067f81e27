"""networkx's graphs. networkx itself is never imported."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from gromlet._graph import Graph, numbers_in
from gromlet._session import warn

# By name alone: a choice by values could differ between training and new graphs.
_LABELS = ("label", "labels", "node_label", "type", "element", "symbol", "atom_type", "atomic_num")
_ATTRIBUTES = ("attributes", "attribute", "attr", "features", "feature", "feat", "x")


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


def from_networkx(
    graph: Any,
    *,
    labels: str | Sequence[str] | None = "auto",
    attributes: str | Sequence[str] | None = "auto",
    mass: str | None = "auto",
    weight: str | None = "auto",
) -> Graph:
    """Converts a networkx graph, with its nodes in their order there.

    Each parameter names the fields to use, or is None for none. "auto" takes the first of these:

    - labels: label, labels, node_label, type, element, symbol, atom_type, atomic_num
    - attributes: attributes, attribute, attr, features, feature, feat, and x if it is a list
    - mass: mass
    - weight: weight
    """
    if not is_networkx(graph):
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
    return Graph.from_edges(
        len(numbers),
        [(numbers[first], numbers[second]) for first, second, _ in edges],
        [data.get(weight, 1) for *_, data in edges],
        directed=graph.is_directed(),
        labels=_columns([np.array(_field(graph, name), dtype=object) for name in label_names]),
        attributes=_columns(
            [numbers_in(_field(graph, name), f"the field {name!r}") for name in attribute_names]
        ),
        mass=_field(graph, mass_names[0]) if mass_names else None,
        node_ids=graph,
    )
