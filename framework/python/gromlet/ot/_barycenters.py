"""Barycenters, by turns of couplings and weighted means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gromlet._values import Floats
from gromlet.ot._arrays import like, masses, matrix
from gromlet.ot._forms import descend
from gromlet.ot._linear import dist
from gromlet.ot._problem import Problem
from gromlet.ot._solvers import refuse, refuse_others

# Of each coupling, as in POT.
_COUPLING_TOLERANCE = 1e-5


def generator(random_state: Any) -> np.random.Generator:
    """None and a RandomState give a seed, so that `np.random.seed` holds."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        random_state = (random_state or np.random).randint(2**31)
    return np.random.default_rng(random_state)


@dataclass
class _Barycenter:
    structure: Floats
    features: Floats
    mass: Floats
    graphs: list[tuple[Floats, Floats, Floats]]  # Structure, features and mass.
    weights: Floats
    loss_fun: str
    alpha: float
    couplings: list[Any] = field(default_factory=list)

    def costs(self) -> list[Floats]:
        return [dist(self.features, features) for _, features, _ in self.graphs]

    def couple(self, max_iter: float, is_warm: bool) -> float:
        """Returns the weighted mean of the distances."""
        starts = self.couplings if is_warm and self.couplings else [None] * len(self.graphs)
        solved = [
            descend(
                Problem(
                    cost,
                    self.structure,
                    structure,
                    self.mass,
                    mass,
                    self.loss_fun,
                    self.alpha,
                    None,
                ),
                "fgw",
                start,
                max_iter,
                _COUPLING_TOLERANCE,
                0,
                is_own_start=True,
            )
            for (structure, _, mass), cost, start in zip(
                self.graphs, self.costs(), starts, strict=True
            )
        ]
        self.couplings = [each[1] for each in solved]
        return float(self.weights @ [each[0] for each in solved])

    def _shares(self) -> list[Floats]:
        inverse = np.divide(1, self.mass, out=np.zeros_like(self.mass), where=self.mass > 0)
        return [inverse[:, None] * plan for plan in self.couplings]

    def mean_features(self) -> Floats:
        pairs = zip(self._shares(), self.graphs, strict=True)
        return np.tensordot(self.weights, [share @ graph[1] for share, graph in pairs], 1)

    def mean_structure(self) -> Floats:
        """The barycenter is the KL loss's first argument, which makes that mean geometric."""
        is_kl = self.loss_fun == "kl_loss"
        structures = [np.log(each + 1e-18) if is_kl else each for each, _, _ in self.graphs]
        pairs = zip(self._shares(), structures, strict=True)
        mean = np.tensordot(self.weights, [share @ each @ share.T for share, each in pairs], 1)
        if all(np.array_equal(each, each.T) for each in structures):
            mean = (mean + mean.T) / 2  # Rounding must not double the solver's work.
        return np.exp(mean) if is_kl else mean


def fgw_barycenters(
    N: int,
    Ys: Sequence[Any],
    Cs: Sequence[Any],
    ps: Sequence[Any] | None = None,
    lambdas: Any = None,
    alpha: float = 0.5,
    fixed_structure: bool = False,
    fixed_features: bool = False,
    p: Any = None,
    loss_fun: str = "square_loss",
    armijo: bool = False,
    symmetric: bool = True,
    max_iter: float = 100,
    tol: float = 1e-9,
    stop_criterion: str = "barycenter",
    warmstartT: bool = False,
    verbose: bool = False,
    log: bool = False,
    init_C: Any = None,
    init_X: Any = None,
    random_state: Any = None,
    **kwargs: Any,
) -> Any:
    """The features and the structure of the graph of N nodes that is nearest to all the others."""
    refuse(armijo=(armijo, False))
    refuse_others(kwargs)
    if stop_criterion not in ("barycenter", "loss"):
        raise ValueError(f"stop_criterion must be 'barycenter' or 'loss', not {stop_criterion!r}")
    if (fixed_structure and init_C is None) or (fixed_features and init_X is None):
        raise ValueError("a fixed structure needs init_C, and fixed features need init_X")
    graphs = [
        (
            matrix(structure, "each of Cs"),
            matrix(features, "each of Ys"),
            masses(mass, len(structure)),
        )
        for structure, features, mass in zip(
            Cs, Ys, [None] * len(Cs) if ps is None else ps, strict=True
        )
    ]
    weights = masses(lambdas, len(graphs))
    if weights.shape != (len(graphs),) or not (weights.min() >= 0 and weights.sum() > 0):
        raise ValueError("lambdas needs a weight of at least 0 for each graph, and one above 0")
    points = generator(random_state).normal(size=(N, 2))
    state = _Barycenter(
        dist(points) if init_C is None else matrix(init_C, "init_C"),
        np.zeros((N, graphs[0][1].shape[1])) if init_X is None else matrix(init_X, "init_X"),
        masses(p, N),
        graphs,
        weights / weights.sum(),
        loss_fun,
        alpha,
    )
    rounds: list[dict[str, Any]] = []
    loss = np.inf
    for _ in range(int(max_iter)):
        before, features, structure = loss, state.features, state.structure
        loss = state.couple(max_iter, warmstartT)
        state.features = features if fixed_features else state.mean_features()
        state.structure = structure if fixed_structure else state.mean_structure()
        changes = {"err_rel_loss": abs(loss - before) / max(before, 1e-300) if rounds else np.inf}
        if stop_criterion == "barycenter":
            changes = {
                "err_feature": float(np.linalg.norm(state.features - features)),
                "err_structure": float(np.linalg.norm(state.structure - structure)),
            }
        if verbose:
            print(f"round {len(rounds) + 1}: loss {loss:.6e}")
        more = (
            {"Ts_iter": state.couplings if log else None}
            if stop_criterion == "barycenter"
            else {"loss": loss}
        )
        rounds.append(changes | more)
        if max(changes.values()) <= tol:
            break
    result = like(state.features, *Cs), like(state.structure, *Cs)
    if not log:
        return result
    account = {name: [each[name] for each in rounds] for name in rounds[0]}
    couplings = [like(plan, *Cs) for plan in state.couplings]
    return *result, account | {"T": couplings, "p": state.mass, "Ms": state.costs()}


def gromov_barycenters(
    N: int,
    Cs: Sequence[Any],
    ps: Sequence[Any] | None = None,
    p: Any = None,
    lambdas: Any = None,
    loss_fun: str = "square_loss",
    symmetric: bool = True,
    armijo: bool = False,
    max_iter: float = 1000,
    tol: float = 1e-9,
    stop_criterion: str = "barycenter",
    warmstartT: bool = False,
    verbose: bool = False,
    log: bool = False,
    init_C: Any = None,
    random_state: Any = None,
    **kwargs: Any,
) -> Any:
    """The structure of N nodes that is nearest to all the others."""
    model = (
        N,
        [np.zeros((len(each), 1)) for each in Cs],
        Cs,
        ps,
        lambdas,
        1,
        False,
        False,
        p,
        loss_fun,
    )
    search = (armijo, symmetric, max_iter, tol, stop_criterion, warmstartT, verbose, log, init_C)
    _, structure, *logs = fgw_barycenters(*model, *search, None, random_state, **kwargs)
    if not log:
        return structure
    names = {"err_structure": "err", "err_rel_loss": "err", "loss": "loss", "T": "T", "p": "p"}
    return structure, {names[name]: value for name, value in logs[0].items() if name in names}
