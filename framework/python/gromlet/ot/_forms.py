"""Turns POT's options into a distance's parameters, and its solution into POT's return values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gromlet import _session
from gromlet._values import Floats
from gromlet.ot import _linear
from gromlet.ot._problem import Form, Gradients, Problem
from gromlet.ot._solvers import refuse, refuse_others, steps

# POT's start, and one from the nodes' descriptors. Larger problems take the first alone.
_MOST_CELLS_FOR_TWO_STARTS = 40_000


@dataclass
class Answer:
    problem: Problem
    objective: float
    coupling: Floats
    prefix: str
    own_log: Callable[[], dict[str, Any]]
    has_mass_gradients: bool = True

    def _log(self, value: Any) -> dict[str, Any]:
        name = "fgw_dist" if self.problem.cost.size else "gw_dist"
        return self.own_log() | {self.prefix + name: value}

    def plan(self, log: bool) -> Any:
        coupling = self.problem.like(self.coupling)
        return (coupling, self._log(self.problem.like(self.objective))) if log else coupling

    def value(self, log: bool) -> Any:
        problem = self.problem
        value = problem.value(self.objective, self.coupling, self.has_mass_gradients)
        if not log:
            return value
        account = self._log(value) | {"T": problem.like(self.coupling)}
        if problem.cost.size:
            linear, quadratic = problem.terms(self.coupling)
            account["lin_loss"] = problem.like((1 - problem.alpha) * linear)
            account["quad_loss"] = problem.like(problem.alpha * quadratic)
        return value, account


def descend(
    problem: Problem,
    form: Form,
    start: Any,
    max_iter: float,
    tol_rel: float,
    tol_abs: float,
    is_own_start: bool = False,
    **parameters: Any,
) -> tuple[float, Floats, int, bool]:
    if start is not None and not is_own_start:
        problem.require_start(start, form)
    solver = (
        ("use", "conditional-gradient"),
        ("starts", 2 if len(problem.p) * len(problem.q) <= _MOST_CELLS_FOR_TWO_STARTS else 1),
        ("iterations", steps(max_iter)),
        ("warm_iterations", steps(max_iter)),
        ("tolerance", tol_rel),
        ("absolute_tolerance", tol_abs),
    )
    return problem.solve(problem.distance(form, solver, **parameters), start)


def _tell(verbose: bool, value: float, taken: int) -> None:
    if verbose:
        print(f"{taken} steps, to the value {value:.6e}")


def plain(
    problem: Problem,
    start: Any,
    max_iter: float,
    tol_rel: float,
    tol_abs: float,
    armijo: bool,
    others: dict[str, Any],
) -> Answer:
    verbose = others.pop("verbose", False)
    refuse(armijo=(armijo, False))
    refuse_others(others)
    value, plan, taken, _ = descend(problem, "fgw", start, max_iter, tol_rel, tol_abs)
    _tell(verbose, value, taken)
    return Answer(problem, value, plan, "", lambda: {"loss": [value]} | problem.linear_log(plan))


def entropic(
    problem: Problem,
    start: Any,
    epsilon: float,
    max_iter: float,
    tol: float,
    solver: str,
    warmstart: bool,
    verbose: bool,
    others: dict[str, Any],
) -> Answer:
    if solver not in ("PGD", "PPA"):
        raise ValueError(f"solver must be 'PGD' or 'PPA', not {solver!r}")
    sweeps = others.pop("numItermax", 1000)
    refuse(warmstart=(warmstart, False))
    refuse_others(others)
    settings = (
        ("use", "entropic" if solver == "PGD" else "proximal-point"),
        ("epsilon", epsilon),
        ("relative", False),
        ("sweeps", steps(sweeps)),
        ("iterations", steps(max_iter)),
        ("warm_iterations", steps(max_iter)),
        ("tolerance", tol),
        ("least_move", tol),
    )
    value, plan, taken, _ = problem.solve(problem.distance("fgw", settings), start, solver == "PPA")
    _tell(verbose, value, taken)
    return Answer(problem, value, plan, "", lambda: {"err": []}, has_mass_gradients=False)


def semirelaxed(
    problem: Problem,
    start: Any,
    max_iter: float,
    tol_rel: float,
    tol_abs: float,
    random_state: int | None,
    others: dict[str, Any],
) -> Answer:
    verbose = others.pop("verbose", False)
    refuse_others(others)
    if isinstance(start, str) and start == "random":
        shares = np.random.default_rng(random_state).dirichlet(
            np.ones_like(problem.q), len(problem.p)
        )
        start = problem.p[:, None] * shares
    elif isinstance(start, str):
        refuse(G0=(start, "product"))
        start = None
    value, plan, taken, _ = descend(problem, "semi-relaxed-fgw", start, max_iter, tol_rel, tol_abs)
    _tell(verbose, value, taken)
    return Answer(problem, value, plan, "sr", lambda: {"loss": [value]})


def _partial_log(problem: Problem, plan: Floats) -> dict[str, Any]:
    """Of the linear problem with one more row and column, which take the rest."""
    slope = np.pad(problem.slope(plan), (0, 1))
    slope[-1, -1] = 2 * abs(slope).max() + 1
    rows, columns = (
        np.append(own, max(other.sum() - plan.sum(), 0))
        for own, other in ((problem.p, problem.q), (problem.q, problem.p))
    )
    return _linear.transport_log(slope, _linear.solve(rows, columns, slope)[1])


def partial(
    problem: Problem,
    start: Any,
    m: float | None,
    max_iter: float,
    tol: float,
    nb_dummies: int,
    thres: float,
    warn: bool,
    verbose: bool,
    others: dict[str, Any],
) -> Answer:
    refuse(nb_dummies=(nb_dummies, 1), thres=(thres, 1))
    refuse_others(others)
    most = min(problem.p.sum(), problem.q.sum())
    moved = most if m is None else float(m)
    if not 0 < moved <= most * (1 + 1e-6):
        raise ValueError(f"m must be above 0 and at most the smaller mass, {most:g}, not {m}")
    if start is not None and not np.isclose(float(start.sum()), moved):
        raise ValueError(f"G0 must have the mass m, {moved:g}")
    share = min(moved / most, 1)
    value, plan, taken, ended = descend(problem, "partial-fgw", start, max_iter, tol, 0, mass=share)
    _tell(verbose, value, taken)
    if warn and not ended:
        _session.warn("the partial solver stopped at numItermax before it converged")

    def own_log() -> dict[str, Any]:
        return {"loss": [value]} | _partial_log(problem, plan)

    return Answer(problem, value, plan, "partial_", own_log, has_mass_gradients=False)


def gradients(
    T: Any, C1: Any, C2: Any, M: Any = None, alpha: float = 0.5, loss_fun: str = "square_loss"
) -> Gradients:
    """The gradients of a solver's value, given its coupling `T`. Without `M`, α is 1.

    Those for the masses hold for the plain solvers, and that for `p` for the semi-relaxed too.
    """
    problem = Problem(M, C1, C2, None, None, loss_fun, 1 if M is None else alpha, None)
    return problem.gradients(np.asarray(T, dtype=float))
