"""`gromlet.ot` beside POT, with the same arguments, on distances between random points."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import ot as pot
from harness import package, table, timed
from peers import EXPERT, PIVOTS, STEPS

Problem = tuple[Any, Any, Any]  # M, C1 and C2.
Solver = Callable[[Any, Any, Any, Any], float]

SOLVERS: dict[str, Solver] = {
    "emd2": lambda ot, m, a, b: ot.emd2([], [], m, numItermax=PIVOTS),
    "gromov_wasserstein2": lambda ot, m, a, b: ot.gromov.gromov_wasserstein2(a, b, **EXPERT),
    "fused_…": lambda ot, *given: ot.gromov.fused_gromov_wasserstein2(*given, **EXPERT),
    "semirelaxed_fused_…": lambda ot, *given: ot.gromov.semirelaxed_fused_gromov_wasserstein2(
        *given, **EXPERT
    ),
    # POT gives this limit to its simplex too, whose plans lose mass under a low one.
    "partial_fused_…": lambda ot, *given: ot.gromov.partial_fused_gromov_wasserstein2(
        *given, m=0.8, symmetric=True, numItermax=PIVOTS, tol=1e-5
    ),
    "entropic_fused_…": lambda ot, *given: ot.gromov.entropic_fused_gromov_wasserstein2(
        *given, symmetric=True, max_iter=STEPS, tol=1e-5
    ),
    "fused_unbalanced_…": lambda ot, m, a, b: ot.gromov.fused_unbalanced_gromov_wasserstein2(
        a, b, M=m, alpha=1, reg_marginals=1, max_iter=STEPS, tol=1e-5, max_iter_ot=50
    ),
}


def problem(random: np.random.Generator, sizes: Any) -> Problem:
    x, y = (random.normal(size=(size, 5)) / 2 for size in sizes)
    first, second = (pot.dist(each[:, 2:], metric="euclidean") for each in (x, y))
    return pot.dist(x[:, :2], y[:, :2]), (first + first.T) / 2, (second + second.T) / 2


def compared(solver: Solver, ours: Any, problems: list[Problem]) -> list[str]:
    figures = []
    for module in pot, ours:
        solver(module, *problem(np.random.default_rng(1), (5, 5)))
        started = time.process_time()
        mean = np.mean([solver(module, *each) for each in problems])
        figures.append((time.process_time() - started, mean))
    return [f"{figures[0][0] / figures[1][0]:.1f}×", f"{figures[1][1] / figures[0][1]:.3f}"]


def rows() -> Iterator[list[str]]:
    ours, random = package("gromlet.ot"), np.random.default_rng(0)
    small = [problem(random, random.integers(20, 51, 2)) for _ in range(100)]
    large = [problem(random, (1000, 1000))]
    for name, solver in SOLVERS.items():
        yield [f"`{name}`", *compared(solver, ours, small), *compared(solver, ours, large)]


def summary_rows() -> Iterator[list[str]]:
    """Of 20 small spaces, with four seeds. Each result is scored by POT's own solver."""
    ours, random = package("gromlet.ot"), np.random.default_rng(0)
    spaces = [problem(random, random.integers(20, 51, 2))[1] for _ in range(20)]

    def barycenter(ot: Any, seed: int) -> Any:
        return ot.gromov.gromov_barycenters(20, spaces, max_iter=STEPS, tol=1e-5, random_state=seed)

    def dictionary(ot: Any, seed: int) -> Any:
        learn = ot.gromov.gromov_wasserstein_dictionary_learning
        return learn(spaces, 3, 10, epochs=5, batch_size=10, verbose=False, random_state=seed)[0]

    def barycenter_error(center: Any) -> Any:
        return np.mean([pot.gromov.gromov_wasserstein2(each, center) for each in spaces])

    def dictionary_error(atoms: Any) -> Any:
        unmix = pot.gromov.gromov_wasserstein_linear_unmixing
        return np.mean([unmix(each, atoms)[3] for each in spaces])

    for name, fit, error in (
        ("gromov_barycenters", barycenter, barycenter_error),
        ("…_dictionary_learning", dictionary, dictionary_error),
    ):
        runs = [[timed(partial(fit, ot, seed)) for seed in range(4)] for ot in (pot, ours)]
        theirs, own = (np.mean([(took, error(found)) for took, found in each], 0) for each in runs)
        yield [f"`{name}`", f"{theirs[0] / own[0]:.1f}×", f"{own[1] / theirs[1]:.3f}"]


def main() -> None:
    table("POT's summaries", ["function", "speed", "value"], summary_rows())
    table(
        "POT's functions",
        ["function", "20–50 nodes: speed", "value", "1,000: speed", "value"],
        rows(),
    )
