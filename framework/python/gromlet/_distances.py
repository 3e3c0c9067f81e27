"""Distances between graphs, and barycenters."""

import csv
import functools
import io
import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from gromlet import _core
from gromlet._conversion import as_graphs, for_host
from gromlet._graph import Graph
from gromlet._model import Atom
from gromlet._schema import documented
from gromlet._session import call, installed_registry
from gromlet._signatures import BARYCENTER, FGW
from gromlet._values import (
    Component,
    Features,
    Floats,
    Folders,
    Seed,
    as_map,
    component_of,
    seed_of,
)
from gromlet.ot import _batch
from gromlet.ot._solvers import refuse

if TYPE_CHECKING:
    from gromlet._signatures import BarycenterKeywords, FgwKeywords

    class _BarycenterAndFgwKeywords(BarycenterKeywords, FgwKeywords):
        pass


@dataclass(frozen=True)
class SolveSummary:
    """`stop` is "converged", "iteration limit" or "no progress"; `gap` is the solver's own."""

    iterations: int
    gap: float
    stop: str


class Solution(NamedTuple):
    """The coupling has a row for each node of the first graph, and a column for the second's."""

    value: float
    coupling: Floats
    summary: SolveSummary


@dataclass(frozen=True, eq=False)
class Barycenter(Atom):
    """`mean_distance` is the weighted mean of the distances to the graphs."""

    mean_distance: float
    iterations: int


def _method(
    distance: Component, parameters: Mapping[str, Any], features: Features, graphs: Sequence[Graph]
) -> dict[str, Any]:
    """By default nothing is scaled, so that a distance depends on its two graphs alone."""
    method: dict[str, Any] = {"use": "fgw"}
    if distance != "fgw" or parameters or features is not None:
        method |= component_of(distance, {**parameters, "features": features})
    if graphs:
        fields = {"attributes": graphs[0].attributes, "labels": graphs[0].labels}
        has_structure = graphs[0].structure is not None or graphs[0].coordinates is not None
        steps = [step for step in fields if fields[step].size]
        if steps or not has_structure:
            method.setdefault("features", steps or ["degree"])
    return method


def _planned(registry: _core.Registry, method: dict[str, Any]) -> _core.PlannedDistance:
    """Kept between calls, since building it takes longer than solving two molecules."""
    if registry is not installed_registry():
        return _core.PlannedDistance(registry, method)
    return _kept_distance(pickle.dumps(method))


@functools.lru_cache(maxsize=256)
def _kept_distance(method: bytes) -> _core.PlannedDistance:
    return _core.PlannedDistance(installed_registry(), pickle.loads(method))


def _require_same_fields(row: Graph, column: Graph) -> None:
    """The default features follow the columns' graphs, and would pass over the rows' others."""
    ours, theirs = (
        f"{graph.labels.shape[1]} label and {graph.attributes.shape[1]} attribute columns"
        for graph in (row, column)
    )
    if ours != theirs:
        raise ValueError(
            f"`graphs` have {ours}, but `others` have {theirs}; "
            "name the `features` that both have, such as 'degree'"
        )


@documented(FGW)
def fgw(
    first: Any,
    second: Any,
    *,
    features: Features = None,
    plugins: Folders = None,
    **parameters: "Unpack[FgwKeywords]",
) -> Solution:
    """The fused Gromov-Wasserstein distance of two graphs, with its coupling and a summary.

    Graphs without node data, such as bare matrices, get their degrees as features. For plain
    Gromov-Wasserstein, pass alpha=1.

    Parameters
    ----------
    first, second : graphs, in any form that `as_graph` takes
    features : default=None
        The feature steps. None: the attributes as they are and the labels, else the degree.
    plugins : default=None
        Folders with more plugins.
    """
    pair = as_graphs([first, second], features)
    method, listed = _method("fgw", parameters, features, pair), for_host(pair)
    value, coupling, iterations, gap, stop = call(
        lambda session: _planned(session.registry, method).couple(session, listed),
        plugins=plugins,
        cells=pair[0].nodes * pair[1].nodes,
    )
    return Solution(value, coupling, SolveSummary(iterations, gap, stop))


@documented(FGW)
def pairwise(
    graphs: Iterable[Any],
    others: Iterable[Any] | None = None,
    *,
    distance: Component = "fgw",
    features: Features = None,
    n_jobs: int | None = None,
    verbose: bool = False,
    plugins: Folders = None,
    **parameters: "Unpack[FgwKeywords]",
) -> Any:
    """The distances from each of `graphs` (rows) to each of `others` (columns).

    Graphs that are tuples (structure, features, mass) of PyTorch tensors give a tensor that
    backpropagates. They are taken as they are, under `alpha` and `solver`.

    Parameters
    ----------
    graphs, others : lists of graphs
        Without `others`, between all of `graphs`. Features are fitted on the columns' graphs.
    distance : default='fgw'
        A name, or a dict as in a pipeline. The keywords after `plugins` are its parameters.
    features : default=None
        The feature steps. None: the attributes as they are and the labels, else the degree.
    n_jobs, verbose, plugins
        As for the estimators.
    """
    if isinstance(graphs, list | tuple) and isinstance(others, list | tuple | None):
        both = graphs, graphs if others is None else others
        if _batch.have_tensors([*both[0], *both[1]]):
            refuse(distance=(distance, "fgw"), features=(features, None), plugins=(plugins, None))
            return _batch.pairwise(*both, n_jobs, dict(parameters))
    converted = as_graphs(graphs, features)
    columns = converted if others is None else as_graphs(others, features)
    if converted and columns and features is None and "features" not in as_map(distance):
        _require_same_fields(converted[0], columns[0])
    rows = None if others is None else for_host(converted)
    method, listed = _method(distance, parameters, features, columns), for_host(columns)
    return call(
        lambda session: _planned(session.registry, method).distances(session, rows, listed, 0),
        n_jobs,
        verbose,
        plugins,
    )


@documented(BARYCENTER + FGW)
def barycenter(
    graphs: Iterable[Any],
    *,
    distance: Component = "fgw",
    features: Features = None,
    random_state: Seed = 0,
    n_jobs: int | None = None,
    verbose: bool = False,
    plugins: Folders = None,
    **parameters: "Unpack[_BarycenterAndFgwKeywords]",
) -> Barycenter:
    """The small dense graph that is nearest to all of `graphs`.

    Parameters
    ----------
    graphs : list of graphs
    distance, features
        As for `pairwise`.
    random_state, n_jobs, verbose, plugins
        As for the estimators.
    """
    rest: dict[str, Any] = dict(parameters)
    task = component_of("barycenter", {each.name: rest.pop(each.name, None) for each in BARYCENTER})
    converted = as_graphs(graphs, features)
    method, listed = _method(distance, rest, features, converted), for_host(converted)
    seed = seed_of(random_state)
    metrics, files = call(
        lambda session: _core.run_in_memory(session, method, task, listed, seed),
        n_jobs,
        verbose,
        plugins,
    )
    structure, columns, mass = (
        np.load(io.BytesIO(files[f"barycenter_{part}.npy"]))
        for part in ("structure", "features", "mass")
    )
    found = metrics["barycenters"][0]
    bonds: dict[str, Floats] = {}
    for row in csv.DictReader(io.StringIO(files.get("barycenter_bonds.csv", b"").decode())):
        bond = bonds.setdefault(row["label"], np.zeros_like(structure))
        bond[int(row["row"]), int(row["column"])] = float(row["weight"])
    figures = found["mean_distance"], found["iterations"]
    return Barycenter(structure, columns, mass.ravel(), *figures, bonds=bonds)
