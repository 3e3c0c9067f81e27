"""FGW between graphs of PyTorch tensors: all pairs in one call, as a tensor that backpropagates."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from gromlet._session import call
from gromlet.ot import _solvers
from gromlet.ot._arrays import like, masses, numbers, tensor_among
from gromlet.ot._linear import solve, transport_log


def have_tensors(graphs: Sequence[Any]) -> bool:
    return any(tensor_among(*parts_of(graph)) is not None for graph in graphs)


def parts_of(graph: Any) -> list[Any]:
    """Its structure, features and mass, with None for those that it lacks."""
    return [*graph, None, None][:3] if isinstance(graph, tuple) else [graph, None, None]


def _padded(graphs: Sequence[Any], model: Any) -> list[Any]:
    """Structures, features and masses, each as one tensor. Added nodes have no mass."""
    torch = sys.modules["torch"]
    size = max(len(parts_of(graph)[0]) for graph in graphs)
    rows = []
    for structure, features, mass in map(parts_of, graphs):
        nodes = len(structure)
        if np.shape(structure) != (nodes, nodes) or (
            features is not None and len(features) != nodes
        ):
            raise ValueError(
                "each graph needs a square structure, and a row of features for each node"
            )
        own = like(np.zeros((nodes, 0)) if features is None else features, model)
        weights = like(masses(None, nodes) if mass is None else mass, model)
        rest = size - nodes
        rows.append(
            (
                torch.nn.functional.pad(like(structure, model), (0, rest, 0, rest)),
                torch.nn.functional.pad(
                    own.reshape(nodes, -1) if own.numel() else own, (0, 0, 0, rest)
                ),
                torch.nn.functional.pad(weights / weights.sum(), (0, rest)),
            )
        )
    if len({row[1].shape for row in rows}) > 1:
        raise ValueError("the graphs have different numbers of feature columns")
    return [torch.stack(part) for part in zip(*rows, strict=True)]


def pairwise(
    graphs: Sequence[Any], others: Sequence[Any], n_jobs: int | None, parameters: dict[str, Any]
) -> Any:
    torch = sys.modules["torch"]
    alpha, solver = parameters.pop("alpha", 0.5), parameters.pop("solver", {"starts": 2})
    _solvers.refuse_others(parameters)
    model = tensor_among(*(part for graph in (*graphs, *others) for part in parts_of(graph)))
    (first, x, p), (second, y, q) = _padded(graphs, model), _padded(others, model)
    if x.shape[2] != y.shape[2]:
        raise ValueError("the graphs have different numbers of feature columns")
    settings = tuple(solver.items()) if isinstance(solver, dict) else (("use", solver),)
    distance = _solvers.distance("fgw", settings, alpha=float(numbers(alpha)))
    sides = [
        [tuple(numbers(part) for part in graph) for graph in zip(*map(numbers, side), strict=True)]
        for side in ((first, x, p), (second, y, q))
    ]
    flat = call(lambda session: distance.couple_all(session, *sides), n_jobs)
    plans = like(flat.reshape(len(p), len(q), p.shape[1], q.shape[1]), model)

    # With the couplings held fixed, this has the gradients of the distances.
    rows, columns = plans.sum(3), plans.sum(2)
    squares = (x**2).sum(2)[:, None, :, None] + (y**2).sum(2)[None, :, None, :]
    cost = squares - 2 * torch.einsum("aif,bjf->abij", x, y)
    own = torch.einsum("aik,abk->abi", first**2 + (first**2).mT, rows)[..., None]
    own = own + torch.einsum("bjl,abl->abj", second**2 + (second**2).mT, columns)[:, :, None]
    cross = first[:, None] @ plans @ second.mT + first.mT[:, None] @ plans @ second
    slope = alpha * (own - 2 * cross)
    values = (((1 - alpha) * cost + slope / 2) * plans).sum((2, 3))
    if p.requires_grad or q.requires_grad:
        u, v = _potentials(numbers(slope + (1 - alpha) * cost), numbers(p), numbers(q))
        values = values + (like(u, model) * (p - p.detach())[:, None]).sum(2)
        values = values + (like(v, model) * (q - q.detach())).sum(2)
    return values


def _potentials(slopes: Any, rows: Any, columns: Any) -> tuple[Any, Any]:
    u, v = np.zeros(slopes.shape[:3]), np.zeros((*slopes.shape[:2], slopes.shape[3]))
    for a, b in np.ndindex(slopes.shape[:2]):
        log = transport_log(slopes[a, b], solve(rows[a], columns[b], slopes[a, b])[1])
        u[a, b], v[a, b] = log["u"], log["v"]
    return u, v
