"""Fused unbalanced Gromov-Wasserstein."""

from typing import Any

import numpy as np

from gromlet._values import Floats
from gromlet.ot import _solvers
from gromlet.ot._arrays import differentiable, matrix
from gromlet.ot._problem import Problem

# A step's projection need not be exact, since the next one goes on from it.
_MOST_SWEEPS = 10


def fused_unbalanced_gromov_wasserstein(
    Cx: Any,
    Cy: Any,
    wx: Any = None,
    wy: Any = None,
    reg_marginals: Any = 10,
    epsilon: float = 0,
    divergence: str = "kl",
    unbalanced_solver: str = "mm",
    alpha: float = 0,
    M: Any = None,
    init_duals: Any = None,
    init_pi: Any = None,
    max_iter: float = 100,
    tol: float = 1e-7,
    max_iter_ot: float = 500,
    tol_ot: float = 1e-7,
    log: bool = False,
    verbose: bool = False,
    **kwargs_solve: Any,
) -> Any:
    """The coupling, twice: POT relaxes it into two, and Gromlet solves for one."""
    _solvers.refuse(
        divergence=(divergence, "kl"),
        unbalanced_solver=(unbalanced_solver, "mm"),
        init_duals=(init_duals, None),
        tol_ot=(tol_ot, 1e-7),
    )
    _solvers.refuse_others(kwargs_solve)
    # POT weighs the structure by 1 and M by alpha. That is twice the objective at α = ½.
    cost = None if M is None else alpha * matrix(M, "M")
    problem = Problem(cost, Cx, Cy, wx, wy, "square_loss", 0.5, None)
    solver = problem.distance(
        "unbalanced-fgw",
        (),
        rho=tuple(np.ravel(reg_marginals) / 2),
        epsilon=epsilon / 2,
        iterations=_solvers.steps(max_iter),
        sweeps=min(_solvers.steps(max_iter_ot), _MOST_SWEEPS),
        tolerance=tol,
    )
    half, plan, taken, _ = problem.solve(solver, init_pi)
    if verbose:
        print(f"{taken} steps, to the value {2 * half:.6e}")
    plans = problem.like(plan), problem.like(plan.copy())
    if not log:
        return plans
    costs = {"linear_cost": sum(problem.terms(plan)), "fugw_cost": 2 * half}
    account: dict[str, Any] = {"error": [], "duals": None, "backend": None}
    return *plans, account | {name: problem.like(value) for name, value in costs.items()}


def fused_unbalanced_gromov_wasserstein2(
    Cx: Any,
    Cy: Any,
    wx: Any = None,
    wy: Any = None,
    reg_marginals: Any = 10,
    epsilon: float = 0,
    divergence: str = "kl",
    unbalanced_solver: str = "mm",
    alpha: float = 0,
    M: Any = None,
    init_duals: Any = None,
    init_pi: Any = None,
    max_iter: float = 100,
    tol: float = 1e-7,
    max_iter_ot: float = 500,
    tol_ot: float = 1e-7,
    log: bool = False,
    verbose: bool = False,
    **kwargs_solve: Any,
) -> Any:
    """The value of `fused_unbalanced_gromov_wasserstein`."""
    model = (Cx, Cy, wx, wy, reg_marginals, epsilon, divergence, unbalanced_solver, alpha, M)
    search = (init_duals, init_pi, max_iter, tol, max_iter_ot, tol_ot, True, verbose)
    coupling, _, account = fused_unbalanced_gromov_wasserstein(*model, *search, **kwargs_solve)

    def gradients() -> list[Floats]:
        plan, problem = matrix(coupling, "T"), Problem(None, Cx, Cy, wx, wy, "square_loss", 1, None)
        first, second, *_ = problem.gradients(plan)
        rho = np.broadcast_to(reg_marginals, 2)
        sides = (problem.p, problem.q, plan.sum(1)), (problem.q, problem.p, plan.sum(0))
        for_masses = [
            2 * (penalty + epsilon * other.sum() ** 2) * own.sum()
            - 2 * (penalty + epsilon) * plan.sum() * sums / np.maximum(own, 1e-300)
            for penalty, (own, other, sums) in zip(rho, sides, strict=True)
        ]
        return [first, second, alpha * plan, *for_masses]

    value = differentiable(float(account["fugw_cost"]), (Cx, Cy, M, wx, wy), gradients)
    return (value, account) if log else value
