"""`gromlet.ot` against POT, on random problems of every kind."""

import inspect
import itertools

import numpy as np
import ot as pot
import pytest
from numpy.testing import assert_allclose
from scipy.special import rel_entr

from gromlet import ot

SOLVERS = [
    f"{form}{fused}gromov_wasserstein"
    for form in ("", "entropic_", "semirelaxed_", "partial_")
    for fused in ("", "fused_")
]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:ot", "ignore::RuntimeWarning:ot")


def problem(seed, symmetric=True, sizes=(9, 7)):
    random = np.random.default_rng(seed)
    first, second = (random.random((n, n)) + 0.1 for n in sizes)
    if symmetric:
        first, second = (first + first.T) / 2, (second + second.T) / 2
    p, q = (random.dirichlet(np.full(n, 5)) for n in sizes)
    return {"M": random.random(sizes), "C1": first, "C2": second, "p": p, "q": q}


def arguments(name, given, **more):
    taken = inspect.signature(getattr(pot.gromov, name)).parameters
    return {
        key: value
        for key, value in (given | {"m": 0.7, "alpha": 0.6} | more).items()
        if key in taken
    }


def objective(plan, C1, C2, M=None, alpha=1, loss_fun="square_loss", **_):
    a, b = C1[:, None, :, None], C2[None, :, None, :]
    terms = (a - b) ** 2 if loss_fun == "square_loss" else rel_entr(a, b) - a + b
    linear = 0 if M is None else (M * plan).sum()
    return alpha * np.einsum("ijkl,ij,kl", terms, plan, plan) + (1 - alpha) * linear


def test_names_arguments_and_defaults_are_pots():
    for ours, theirs in (ot, pot), (ot.gromov, pot.gromov):
        for name in set(ours.__all__) - {"gromov", "gradients", "Gradients"}:
            mine, pots = (
                [
                    (each.name, each.default)
                    for each in inspect.signature(getattr(module, name)).parameters.values()
                ]
                for module in (ours, theirs)
            )
            assert mine == pots, name


@pytest.mark.parametrize("seed", range(8))
def test_exact_transport_agrees_to_rounding(seed):
    given = problem(seed)
    a, b, cost = 3 * given["p"], 3 * given["q"], given["M"] - 0.5
    if seed % 2:  # With ties, and nodes without mass.
        a, b, cost = np.r_[0, np.ones(8)], np.r_[np.full(4, 2), 0, 0, 0], cost.round(1)
    plan, log = ot.emd(a, b, cost, log=True)
    assert log.keys() == pot.emd(a, b, cost, log=True)[1].keys()
    assert_allclose(np.r_[plan.sum(1), plan.sum(0)], np.r_[a, b], atol=1e-12)
    best = pytest.approx(pot.emd2(a, b, cost), abs=1e-12)
    assert ot.emd2(a, b, cost) == best
    assert (plan * cost).sum() == best
    assert log["u"] @ a + log["v"] @ b == best
    assert (log["u"][:, None] + log["v"] <= cost + 1e-12).all()
    assert_allclose(ot.emd2(a, np.c_[b, b[::-1]], cost), pot.emd2(a, np.c_[b, b[::-1]], cost))
    assert ot.emd2([], [], cost) == pytest.approx(pot.emd2([], [], cost))
    for metric in "sqeuclidean", "euclidean", "cityblock", "cosine":
        assert_allclose(
            ot.dist(cost, cost[:3], metric), pot.dist(cost, cost[:3], metric), atol=1e-7
        )


@pytest.mark.parametrize("name", SOLVERS)
def test_couplings_are_feasible_report_their_objective_and_are_no_worse(name):
    ours, theirs = [], []
    for seed, symmetric, loss in itertools.product(
        range(5), (True, False), ("square_loss", "kl_loss")
    ):
        given = arguments(name, problem(seed, symmetric), loss_fun=loss, max_iter=60, numItermax=60)
        value, log = getattr(ot.gromov, name + "2")(**given, log=True)
        plan = log["T"]
        assert plan.min() >= 0
        assert value == pytest.approx(objective(plan, **given))
        for axis, mass in (1, "p"), (0, "q"):
            if "m" in given:
                assert (plan.sum(axis) <= given[mass] + 1e-12).all()
                assert plan.sum() == pytest.approx(0.7)
            elif mass in given:
                assert_allclose(plan.sum(axis), given[mass])
        ours.append(value)
        theirs.append(objective(getattr(pot.gromov, name)(**given), **given))
    assert np.mean(ours) <= np.mean(theirs) * (1 + 1e-6)
    for function in name, name + "2":
        logs = [getattr(module.gromov, function)(**given, log=True)[1] for module in (ot, pot)]
        assert logs[0].keys() == logs[1].keys()


@pytest.mark.parametrize("name", [name for name in SOLVERS if "fused" in name])
def test_convex_problems_agree_to_rounding(name):
    given = arguments(name, problem(0), alpha=0)
    assert_allclose(*(getattr(module.gromov, name)(**given) for module in (ot, pot)), atol=1e-8)


def test_matrices_masses_and_starts_are_taken_as_given():
    given = problem(0)
    given["C1"] = np.diag(given["C1"].sum(1)) - given["C1"]  # A Laplacian.
    given["M"] -= 5
    given["p"][[0, 3]] = 0
    given["p"], given["q"] = 2 * given["p"] / given["p"].sum(), 2 * given["q"]
    start = ot.emd(given["p"], given["q"], -given["M"])
    value, log = ot.gromov.fused_gromov_wasserstein2(**given, G0=start, log=True)
    assert value == pytest.approx(objective(log["T"], **given, alpha=0.5))
    assert value < objective(start, **given, alpha=0.5)
    assert_allclose(log["T"].sum(1), given["p"], atol=1e-12)
    assert_allclose(ot.gromov.fused_gromov_wasserstein(**given, G0=log["T"]), log["T"], atol=1e-4)
    single = {key: value.astype(np.float32) for key, value in problem(0).items()}
    assert ot.gromov.fused_gromov_wasserstein(**single).dtype == np.float32


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"armijo": True}, "cannot honour armijo"),
        ({"stopThr": 1}, "cannot honour the argument 'stopThr'"),
        ({"loss_fun": "huber"}, "loss_fun"),
        ({"M": np.ones((7, 9))}, r"M has the shape \(7, 9\)"),
        ({"C1": np.full((9, 9), np.nan)}, "C1 must be finite"),
        ({"C1": np.ones((9, 8))}, "C1 has the shape"),
        ({"p": np.ones(9)}, "equal sums"),
        ({"p": -np.ones(9)}, "not negative"),
        ({"G0": np.ones((9, 7))}, "must be a coupling"),
        ({"alpha": 2}, "alpha"),
        ({"C2": -np.ones((7, 7)), "loss_fun": "kl_loss"}, "no negative"),
    ],
)
def test_what_cannot_be_honoured_is_an_error(change, message):
    with pytest.raises(ValueError, match=message):
        ot.gromov.fused_gromov_wasserstein(**problem(0) | change)


def unbalanced_objective(plan, given, rho, epsilon):
    value = 2 * objective(plan, **given | {"M": 0.5 * given["M"], "alpha": 0.5})
    sides = [
        (plan.sum(1), given["p"]),
        (plan.sum(0), given["q"]),
        (plan, np.outer(given["p"], given["q"])),
    ]
    for weight, (own, mass) in zip((*rho, epsilon), sides, strict=True):
        own, mass = np.outer(own, own), np.outer(mass, mass)
        value += weight * (rel_entr(own, mass) - own + mass).sum()
    return value


@pytest.mark.parametrize(("rho", "epsilon"), [((10, 10), 0), ((0.2, 1), 0), ((1, 1), 0.02)])
def test_the_unbalanced_solver_has_pots_objective(rho, epsilon):
    ours, theirs = [], []
    for seed in range(4):
        given = problem(seed, seed % 2 == 0)
        given["q"] *= 1.5
        model = (given["C1"], given["C2"], given["p"], given["q"], rho, epsilon)
        options = {"alpha": 0.5, "M": given["M"], "log": True}
        plan, _, log = ot.gromov.fused_unbalanced_gromov_wasserstein(*model, **options)
        assert log["fugw_cost"] == pytest.approx(unbalanced_objective(plan, given, rho, epsilon))
        other, _, pots = pot.gromov.fused_unbalanced_gromov_wasserstein(
            *model, **options, max_iter=15, max_iter_ot=200
        )
        assert log.keys() == pots.keys()
        ours.append(log["fugw_cost"])
        theirs.append(unbalanced_objective(other, given, rho, epsilon))
    assert np.mean(ours) <= np.mean(theirs) * (1 + 1e-4)


@pytest.mark.parametrize("loss", ["square_loss", "kl_loss"])
@pytest.mark.parametrize("name", ["C1", "C2", "M", "p", "q", "alpha"])
def test_gradients_match_finite_differences(name, loss):
    given = problem(3, symmetric=False) | {"alpha": 0.3, "loss_fun": loss}
    plan = ot.gromov.fused_gromov_wasserstein(**given)
    change = np.random.default_rng(0).normal(size=np.shape(given[name]))
    change = 1e-6 * (change - change.mean() if name in "pq" else change)
    ends = [
        ot.gromov.fused_gromov_wasserstein2(**given | {name: given[name] + s * change})
        for s in (1, -1)
    ]
    slopes = ot.gromov.gradients(plan, given["C1"], given["C2"], given["M"], 0.3, loss)
    assert np.vdot(getattr(slopes, name), change) == pytest.approx(
        (ends[0] - ends[1]) / 2, rel=1e-4
    )


@pytest.fixture
def clouds():
    random = np.random.default_rng(0)
    points = [random.normal(size=(n, 2)) * [1, n / 8] for n in (6, 8, 9, 7, 10, 8)]
    return [each[:, :1] for each in points], [ot.dist(each, metric="euclidean") for each in points]


@pytest.mark.parametrize("criterion", ["barycenter", "loss"])
def test_barycenters_are_no_worse(clouds, criterion):
    features, structures = clouds
    options = {"log": True, "max_iter": 10, "stop_criterion": criterion}
    losses = {ot: 0, pot: 0}
    for seed, module in itertools.product(range(4), losses):
        rows, mean, log = module.gromov.fgw_barycenters(
            5, features, structures, random_state=seed, **options
        )
        for own, structure, plan in zip(features, structures, log["T"], strict=True):
            losses[module] += objective(plan, mean, structure, ot.dist(rows, own), 0.5)
    assert losses[ot] <= losses[pot] * 1.01
    assert log.keys() == ot.gromov.fgw_barycenters(5, features, structures, **options)[2].keys()
    logs = [module.gromov.gromov_barycenters(5, structures, **options)[1] for module in losses]
    assert logs[0].keys() == logs[1].keys()
    alone = ot.gromov.gromov_barycenters(6, structures[:1], init_C=structures[0] + 0.01)
    assert_allclose(alone, structures[0], atol=1e-9)


def test_unmixing_finds_a_planted_mean_and_learning_is_no_worse(clouds):
    features, structures = clouds
    atoms, rows = (
        np.array([structures[1], structures[1] ** 2]),
        np.array([features[1], 2 * features[1]]),
    )
    mixed = [np.tensordot([0.3, 0.7], each, 1) for each in (atoms, rows)]
    weights, *_, loss = ot.gromov.fused_gromov_wasserstein_linear_unmixing(*mixed, atoms, rows, 0.5)
    assert_allclose(weights, [0.3, 0.7], atol=1e-4)
    assert loss == pytest.approx(0, abs=1e-8)

    losses = {ot: 0, pot: 0}
    for seed, module in itertools.product(range(3), losses):
        learn = module.gromov.gromov_wasserstein_dictionary_learning
        learned, log = learn(structures, 2, 4, random_state=seed)
        assert len(log["loss_epochs"]) == 20
        assert learned.min() >= 0
        for structure in structures:
            _, mean, plan, loss = ot.gromov.gromov_wasserstein_linear_unmixing(structure, learned)
            assert loss == pytest.approx(objective(plan, structure, mean))
            losses[module] += loss
    assert losses[ot] <= 1.02 * losses[pot]
