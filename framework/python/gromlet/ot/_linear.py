"""Exact transport between masses."""

from typing import Any

import numpy as np

from gromlet import _core
from gromlet._session import warn
from gromlet._values import Floats
from gromlet.ot import _solvers
from gromlet.ot._arrays import differentiable, like, masses, matrix, numbers, tensor_among


def unif(n: int, type_as: Any = None) -> Any:
    """Equal masses that sum to 1."""
    return like(np.full(n, 1 / n), type_as)


def dist(
    x1: Any,
    x2: Any = None,
    metric: Any = "sqeuclidean",
    p: float = 2,
    w: Any = None,
    backend: str = "auto",
    nx: Any = None,
    use_tensor: bool = False,
) -> Any:
    """The distances between rows, under any metric of SciPy's `cdist`."""
    _solvers.refuse(backend=(backend, "auto"), nx=(nx, None), use_tensor=(use_tensor, False))
    x2 = x1 if x2 is None else x2
    if (tensor := tensor_among(x1, x2)) is not None:
        _solvers.refuse(w=(w, None))
        powers = {"sqeuclidean": 2, "euclidean": 2, "cityblock": 1, "minkowski": p}
        if metric not in powers:
            raise ValueError(f"for tensors, the metric must be one of {', '.join(powers)}")
        gaps = like(x1, tensor)[:, None] - like(x2, tensor)[None]
        return (gaps**2).sum(2) if metric == "sqeuclidean" else gaps.norm(powers[metric], dim=2)
    from scipy.spatial.distance import cdist

    options = ({"p": p} if metric == "minkowski" else {}) | ({} if w is None else {"w": w})
    return like(cdist(matrix(x1, "x1"), matrix(x2, "x2"), metric, **options), x1)


def solve(a: Floats, b: Floats, cost: Floats) -> _solvers.Solved:
    solver = _solvers.transport_solver()
    return _solvers.run(cost.size, lambda session: solver.transport(session, cost, a, b))


def transport_log(cost: Floats, plan: Floats, center: bool = True) -> dict[str, Any]:
    """POT's account of an optimal plan. Centred potentials have equal means under the masses."""
    u, v = (each[0] for each in _core.potentials_of(cost, plan))
    shift = (plan.sum(0) @ v - plan.sum(1) @ u) / (2 * plan.sum()) if center else 0
    value = float(np.vdot(cost, plan))
    return {"cost": value, "u": u + shift, "v": v - shift, "warning": None, "result_code": 1}


def _solved(
    a: Any, b: Any, M: Any, limit: float, check_marginals: bool, potentials_init: Any
) -> tuple[float, Floats, Floats]:
    _solvers.refuse(potentials_init=(potentials_init, None))
    cost = matrix(M, "M")
    rows, columns = masses(a, len(cost)), masses(b, cost.shape[1])
    if not check_marginals:
        columns = columns * rows.sum() / columns.sum()
    value, plan, pivots, _ = solve(rows, columns, cost)
    if pivots > limit:
        warn(f"the optimum took {pivots} pivots, more than numItermax; Gromlet does not stop short")
    return value, plan, cost


def emd(
    a: Any,
    b: Any,
    M: Any,
    numItermax: float = 100000,
    log: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: Any = None,
) -> Any:
    """The plan of least cost ⟨T, M⟩ between the masses `a` and `b`. [] is uniform."""
    _solvers.refuse(numThreads=(numThreads, 1))
    _, plan, cost = _solved(a, b, M, numItermax, check_marginals, potentials_init)
    result = like(plan, M, a, b)
    return (result, transport_log(cost, plan, center_dual)) if log else result


def emd2(
    a: Any,
    b: Any,
    M: Any,
    processes: int = 1,
    numItermax: float = 100000,
    log: bool = False,
    return_matrix: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: Any = None,
) -> Any:
    """The cost of `emd`'s plan. If `b` is a matrix, a list with that for each of its columns."""
    _solvers.refuse(processes=(processes, 1), numThreads=(numThreads, 1))
    if numbers(b).ndim == 2:
        options = (numItermax, log, return_matrix, center_dual, 1, check_marginals, potentials_init)
        return [emd2(a, column, M, 1, *options) for column in like(b, b).T]
    value, plan, cost = _solved(a, b, M, numItermax, check_marginals, potentials_init)

    def gradients() -> list[Floats]:
        duals = transport_log(cost, plan)
        return [plan, duals["u"] - duals["u"].mean(), duals["v"] - duals["v"].mean()]

    result = differentiable(value, (M, a, b), gradients)
    if not (log or return_matrix):
        return result
    account = transport_log(cost, plan, center_dual)
    del account["cost"]
    return [result, account | ({"G": like(plan, M, a, b)} if return_matrix else {})]
