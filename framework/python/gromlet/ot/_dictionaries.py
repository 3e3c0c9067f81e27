"""Linear dictionaries (Vincent-Cuaz and others, 2021): each graph is near a mean of the atoms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gromlet._values import Floats
from gromlet.ot._arrays import like, masses, matrix, numbers
from gromlet.ot._barycenters import generator
from gromlet.ot._forms import descend
from gromlet.ot._linear import dist
from gromlet.ot._problem import Problem
from gromlet.ot._solvers import refuse_others

Graph = tuple[Floats, Floats, Floats]  # Structure, features and mass.


def _least_on_simplex(
    gram: Floats, pull: Floats, weights: Floats, steps: int, tol: float
) -> Floats:
    """Lowers wᵀ·gram·w − 2·pull·w, by moving weight from the worst atom in use to the best."""
    weights = weights.copy()
    for _ in range(steps):
        slope = gram @ weights - pull
        best, worst = slope.argmin(), np.where(weights > 0, slope, -np.inf).argmax()
        gain = slope[worst] - slope[best]
        if gain <= tol * abs(slope @ weights) + 1e-300:
            break
        curvature = gram[best, best] + gram[worst, worst] - 2 * gram[best, worst]
        moved = weights[worst] if curvature <= 0 else min(weights[worst], gain / curvature)
        weights[best] += moved
        weights[worst] -= moved
    return weights


@dataclass
class _Dictionary:
    structures: Floats
    features: Floats
    mass: Floats
    alpha: float
    reg: float
    tol_outer: float
    tol_inner: float
    max_iter_outer: int
    max_iter_inner: int

    def mix(self, weights: Floats) -> tuple[Floats, Floats]:
        # As sums of whole atoms, so that symmetric ones stay exactly symmetric.
        scales = weights[:, None, None]
        return (scales * self.structures).sum(0), (scales * self.features).sum(0)

    def unmix(self, graph: Graph) -> tuple[Floats, Floats, float]:
        """The weights, the coupling and the distance."""
        structure, features, mass = graph
        count, alpha = len(self.structures), self.alpha
        flat = np.hstack([self.structures.reshape(count, -1), self.features.reshape(count, -1)])
        pairs = alpha * np.outer(self.mass, self.mass).ravel()
        nodes = (1 - alpha) * self.mass.repeat(features.shape[1])
        gram = flat * np.r_[pairs, nodes] @ flat.T - self.reg * np.eye(count)
        own = alpha * mass @ structure**2 @ mass + (1 - alpha) * mass @ (features**2).sum(1)
        weights, plan, loss = np.full(count, 1 / count), None, np.inf
        for _ in range(max(self.max_iter_outer, 1)):
            mixed, rows = self.mix(weights)
            problem = Problem(
                dist(features, rows), structure, mixed, mass, self.mass, "square_loss", alpha, None
            )
            plan = descend(
                problem, "fgw", plan, self.max_iter_inner, self.tol_inner, 0, is_own_start=True
            )[1]
            pooled = alpha * (plan.T @ structure @ plan), (1 - alpha) * (plan.T @ features)
            pull = flat @ np.concatenate(pooled, axis=None)
            weights = _least_on_simplex(gram, pull, weights, self.max_iter_inner, self.tol_inner)
            before, loss = loss, float(own + weights @ gram @ weights - 2 * pull @ weights)
            if abs(before - loss) <= self.tol_outer * abs(loss):
                break
        assert plan is not None
        return weights, plan, loss

    def gradients(self, batch: list[Graph]) -> tuple[list[Floats], float]:
        """The batch's mean gradients for the structures and the features, and its total loss."""
        slopes, total = [np.zeros_like(self.structures), np.zeros_like(self.features)], 0.0
        for graph in batch:
            weights, plan, loss = self.unmix(graph)
            mixed, rows = self.mix(weights)
            parts = (
                self.alpha * (mixed * np.outer(self.mass, self.mass) - plan.T @ graph[0] @ plan),
                (1 - self.alpha) * (self.mass[:, None] * rows - plan.T @ graph[1]),
            )
            for slope, part in zip(slopes, parts, strict=True):
                slope += 2 / len(batch) * weights[:, None, None] * part
            total += loss
        return slopes, total

    def project(self, projection: str) -> None:
        if "symmetric" in projection:
            self.structures = (self.structures + self.structures.swapaxes(1, 2)) / 2
        if "nonnegative" in projection:
            self.structures = self.structures.clip(0)


class _Adam:
    """Kingma and Ba's steps, with their constants."""

    def __init__(self) -> None:
        self.mean: Any = 0.0
        self.square: Any = 0.0
        self.count = 0

    def direction(self, slope: Floats) -> Any:
        self.count += 1
        self.mean = 0.9 * self.mean + 0.1 * slope
        self.square = 0.99 * self.square + 0.01 * slope**2
        spread = np.sqrt(self.square / (1 - 0.99**self.count))
        return self.mean / (1 - 0.9**self.count) / (spread + 1e-9)


def _graph(structure: Any, features: Any, mass: Any) -> Graph:
    return matrix(structure, "C"), matrix(features, "Y"), masses(mass, len(structure))


def fused_gromov_wasserstein_linear_unmixing(
    C: Any,
    Y: Any,
    Cdict: Any,
    Ydict: Any,
    alpha: float,
    reg: float = 0.0,
    p: Any = None,
    q: Any = None,
    tol_outer: float = 1e-5,
    tol_inner: float = 1e-5,
    max_iter_outer: int = 20,
    max_iter_inner: int = 200,
    symmetric: bool | None = True,
    **kwargs: Any,
) -> Any:
    """The atoms' weights, their mean's structure and features, the coupling and the objective."""
    refuse_others(kwargs)
    atoms = numbers(Cdict), numbers(Ydict), masses(q, len(Cdict[0]))
    dictionary = _Dictionary(
        *atoms, alpha, reg, tol_outer, tol_inner, max_iter_outer, max_iter_inner
    )
    weights, plan, loss = dictionary.unmix(_graph(C, Y, p))
    return tuple(like(each, C) for each in (weights, *dictionary.mix(weights), plan, loss))


def gromov_wasserstein_linear_unmixing(
    C: Any,
    Cdict: Any,
    reg: float = 0.0,
    p: Any = None,
    q: Any = None,
    tol_outer: float = 1e-5,
    tol_inner: float = 1e-5,
    max_iter_outer: int = 20,
    max_iter_inner: int = 200,
    symmetric: bool | None = None,
    **kwargs: Any,
) -> Any:
    """The atoms' weights, their mean, the coupling and the objective."""
    blank, blanks = np.zeros((len(C), 1)), np.zeros((len(Cdict), len(Cdict[0]), 1))
    search = (tol_outer, tol_inner, max_iter_outer, max_iter_inner, symmetric)
    weights, mixed, _, plan, loss = fused_gromov_wasserstein_linear_unmixing(
        C, blank, Cdict, blanks, 1, reg, p, q, *search, **kwargs
    )
    return weights, mixed, plan, loss


def fused_gromov_wasserstein_dictionary_learning(
    Cs: Sequence[Any],
    Ys: Sequence[Any],
    D: int,
    nt: int,
    alpha: float,
    reg: float = 0.0,
    ps: Sequence[Any] | None = None,
    q: Any = None,
    epochs: int = 20,
    batch_size: int = 32,
    learning_rate_C: float = 1.0,
    learning_rate_Y: float = 1.0,
    Cdict_init: Any = None,
    Ydict_init: Any = None,
    projection: str = "nonnegative_symmetric",
    use_log: bool = False,
    tol_outer: float = 1e-5,
    tol_inner: float = 1e-5,
    max_iter_outer: int = 20,
    max_iter_inner: int = 200,
    use_adam_optimizer: bool = True,
    verbose: bool = False,
    random_state: Any = None,
    **kwargs: Any,
) -> Any:
    """The structures and features of D atoms of `nt` nodes, from the best epoch, and a log."""
    refuse_others(kwargs)
    graphs = [
        _graph(*each) for each in zip(Cs, Ys, [None] * len(Cs) if ps is None else ps, strict=True)
    ]
    random = generator(random_state)
    # Each atom starts as some nodes of one graph, so that it has the data's scale.
    drawn = [graphs[i] for i in random.choice(len(graphs), D, replace=len(graphs) < D)]
    kept = [random.choice(len(mass), nt, replace=nt > len(mass)) for _, _, mass in drawn]
    parts = [
        (each[0][np.ix_(nodes, nodes)], each[1][nodes])
        for each, nodes in zip(drawn, kept, strict=True)
    ]
    structures, features = (
        np.array([part[side] for part in parts]) if given is None else numbers(given).copy()
        for side, given in enumerate((Cdict_init, Ydict_init))
    )
    if structures.shape != (D, nt, nt) or features.shape[:2] != (D, nt):
        raise ValueError(f"the initial dictionary must have {D} atoms of {nt} nodes")
    search = (tol_outer, tol_inner, max_iter_outer, max_iter_inner)
    dictionary = _Dictionary(structures, features, masses(q, nt), alpha, reg, *search)
    dictionary.project(projection)

    size, optimizers = min(batch_size, len(graphs)), (_Adam(), _Adam())
    log: dict[str, list[float]] = {"loss_batches": [], "loss_epochs": []}
    best = dictionary.structures, dictionary.features
    for epoch in range(epochs):
        losses = []
        for _ in range(-(-len(graphs) // size)):
            judged = dictionary.structures, dictionary.features
            batch = [graphs[i] for i in random.choice(len(graphs), size, replace=False)]
            slopes, loss = dictionary.gradients(batch)
            if use_adam_optimizer:
                slopes = [
                    adam.direction(each) for adam, each in zip(optimizers, slopes, strict=True)
                ]
            dictionary.structures = dictionary.structures - learning_rate_C * slopes[0]
            dictionary.features = dictionary.features - learning_rate_Y * slopes[1]
            dictionary.project(projection)
            losses.append(loss)
        if sum(losses) < min(log["loss_epochs"], default=np.inf):
            best = judged
        log["loss_batches"] += losses
        log["loss_epochs"].append(sum(losses))
        if verbose:
            print(f"epoch {epoch + 1}: loss {sum(losses):.6e}")
    return like(best[0], *Cs), like(best[1], *Cs), log if use_log else {name: [] for name in log}


def gromov_wasserstein_dictionary_learning(
    Cs: Sequence[Any],
    D: int,
    nt: int,
    reg: float = 0.0,
    ps: Sequence[Any] | None = None,
    q: Any = None,
    epochs: int = 20,
    batch_size: int = 32,
    learning_rate: float = 1.0,
    Cdict_init: Any = None,
    projection: str = "nonnegative_symmetric",
    use_log: bool = True,
    tol_outer: float = 1e-5,
    tol_inner: float = 1e-5,
    max_iter_outer: int = 20,
    max_iter_inner: int = 200,
    use_adam_optimizer: bool = True,
    verbose: bool = False,
    random_state: Any = None,
    **kwargs: Any,
) -> Any:
    """The structures of D atoms of `nt` nodes, from the best epoch, and a log."""
    model = (Cs, [np.zeros((len(each), 1)) for each in Cs], D, nt, 1, reg, ps, q)
    steps = (epochs, batch_size, learning_rate, 0, Cdict_init, None, projection, use_log)
    search = (tol_outer, tol_inner, max_iter_outer, max_iter_inner, use_adam_optimizer, verbose)
    structures, _, log = fused_gromov_wasserstein_dictionary_learning(
        *model, *steps, *search, random_state, **kwargs
    )
    return structures, log
