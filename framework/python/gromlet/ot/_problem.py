"""One problem of Gromov-Wasserstein's kind: its arrays, its objective and its gradients."""

from typing import Any, Literal, NamedTuple

import numpy as np

from gromlet import _core
from gromlet._values import Floats
from gromlet.ot import _linear, _solvers
from gromlet.ot._arrays import differentiable, like, masses, matrix, numbers

Form = Literal["fgw", "semi-relaxed-fgw", "partial-fgw", "unbalanced-fgw"]

_LOSSES = {"square_loss": "square", "kl_loss": "kl"}
_LEAST_IN_LOG = 1e-18
_ABSENT = np.empty((0, 0))


class Gradients(NamedTuple):
    """Of a value, for each argument. Those for masses hold along changes that keep their sum."""

    C1: Floats
    C2: Floats
    M: Floats
    p: Floats
    q: Floats
    alpha: float


class Problem:
    """(1 − α) ⟨M, T⟩ + α Σ L(C1_ik, C2_jl) T_ij T_kl. Without M, α is 1."""

    def __init__(
        self, M: Any, C1: Any, C2: Any, p: Any, q: Any, loss_fun: str, alpha: Any, symmetric: Any
    ) -> None:
        if loss_fun not in _LOSSES:
            raise ValueError(f"loss_fun must be 'square_loss' or 'kl_loss', not {loss_fun!r}")
        self.given = (C1, C2, M, p, q, alpha)
        self.loss, self.alpha = _LOSSES[loss_fun], float(numbers(alpha))
        self.first, self.second = matrix(C1, "C1"), matrix(C2, "C2")
        self.cost = _ABSENT if M is None else matrix(M, "M")
        self.p, self.q = masses(p, len(self.first)), masses(q, len(self.second))
        # The solver sees for itself whether they are symmetric, so the hint can only be confirmed.
        if symmetric not in (None, True, False):
            raise ValueError(f"symmetric must be None, True or False, not {symmetric!r}")

    def distance(
        self, form: Form, solver: tuple[tuple[str, Any], ...], **parameters: Any
    ) -> _core.MatrixSolver:
        return _solvers.distance(form, solver, alpha=self.alpha, loss=self.loss, **parameters)

    def solve(
        self, solver: _core.MatrixSolver, start: Any = None, keeps_start: bool = True
    ) -> _solvers.Solved:
        begin = _ABSENT if start is None else matrix(start, "the start")
        arrays = (self.first, self.second, self.p, self.q, self.cost, begin)
        return _solvers.run(
            len(self.first) * len(self.second),
            lambda session: solver.couple(session, *arrays, keeps_start and start is not None),
        )

    def require_start(self, start: Any, form: Form) -> None:
        plan = matrix(start, "G0")
        if plan.shape != (len(self.p), len(self.q)):
            raise ValueError(f"G0 has the shape {plan.shape}, not {(len(self.p), len(self.q))}")
        gaps = [plan.sum(1) - self.p] + (
            [] if form == "semi-relaxed-fgw" else [plan.sum(0) - self.q]
        )
        misfit = sum((gap.clip(0) if form == "partial-fgw" else abs(gap)).sum() for gap in gaps)
        if not misfit - plan.clip(max=0).sum() <= 1e-6 * self.p.sum():
            raise ValueError("G0 must be a coupling of the masses, without negative entries")

    def _split(self) -> tuple[Floats, Floats, Floats]:
        """L(a, b) = f1(a) + f2(b) − a·h(b)"""
        a, b = self.first, self.second
        if self.loss == "kl":
            return a * np.log(a + _LEAST_IN_LOG) - a, b, np.log(b + _LEAST_IN_LOG)
        return a**2, b**2, 2 * b

    def structure_slope(self, plan: Floats) -> Floats:
        f1, f2, h = self._split()
        own = ((f1 + f1.T) @ plan.sum(1))[:, None] + (f2 + f2.T) @ plan.sum(0)
        slope: Floats = own - self.first @ plan @ h.T - self.first.T @ plan @ h
        return slope

    def slope(self, plan: Floats) -> Floats:
        linear = (1 - self.alpha) * self.cost if self.cost.size else 0
        return self.alpha * self.structure_slope(plan) + linear

    def terms(self, plan: Floats) -> tuple[float, float]:
        """The feature term and the structure term, without their weights."""
        linear = float(np.vdot(self.cost, plan)) if self.cost.size else 0
        return linear, float(np.vdot(self.structure_slope(plan), plan)) / 2

    def linear_log(self, plan: Floats) -> dict[str, Any]:
        """Of the transport problem under the gradient at `plan`."""
        slope = self.slope(plan)
        return _linear.transport_log(slope, _linear.solve(plan.sum(1), plan.sum(0), slope)[1])

    def gradients(self, plan: Floats) -> Gradients:
        """At a local optimum, the plan stays fixed to first order."""
        a, b = self.first, self.second
        rows, columns = (np.outer(sums, sums) for sums in (plan.sum(1), plan.sum(0)))
        pooled = plan.T @ a @ plan
        if self.loss == "kl":
            first = np.log(a + _LEAST_IN_LOG) * rows - plan @ np.log(b + _LEAST_IN_LOG) @ plan.T
            second = columns - pooled / (b + _LEAST_IN_LOG)
        else:
            first, second = 2 * (a * rows - plan @ b @ plan.T), 2 * (b * columns - pooled)
        linear, quadratic = self.terms(plan)
        duals = self.linear_log(plan)
        u, v = (duals[side] - duals[side].mean() for side in "uv")
        weight = self.alpha
        return Gradients(
            weight * first, weight * second, (1 - weight) * plan, u, v, quadratic - linear
        )

    def value(self, value: float, plan: Floats, has_mass_gradients: bool = True) -> Any:
        if not has_mass_gradients and any(
            getattr(m, "requires_grad", False) for m in self.given[3:5]
        ):
            raise ValueError("this function has no gradients for the masses; detach them")
        return differentiable(value, self.given, lambda: self.gradients(plan))

    def like(self, result: Any) -> Any:
        return like(result, *self.given)
