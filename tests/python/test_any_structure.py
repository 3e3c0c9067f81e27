"""FGW and its dictionaries on arcs, loops, dense structures and edge labels."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import rel_entr

import gromlet
from gromlet import Graph

BONDS = ["single", "double", "triple"]
KINDS = ["arcs", "loops", "dense", "bonds", "directed bonds"]
pytestmark = pytest.mark.filterwarnings("ignore:.*(atoms are unused|same posterior|outliers)")


class Case:
    """A random graph, with the matrices that the objective should see."""

    def __init__(self, kind, nodes, seed):
        random = np.random.default_rng(seed)
        self.kind, self.rows = kind, random.integers(2, size=(nodes, 1)).astype(float)
        weights = random.integers(1, 3, (nodes, nodes)) * (random.random((nodes, nodes)) < 0.5)
        self.labels = random.integers(2, size=(nodes, nodes)) + seed % 2
        if kind in ("loops", "bonds"):
            weights, self.labels = (np.triu(m) + np.triu(m, 1).T for m in (weights, self.labels))
        self.weights = weights + random.random((nodes, nodes)) if kind == "dense" else weights
        self.mass = random.dirichlet(np.full(nodes, 20))

    def layers(self):
        has_bonds = "bonds" in self.kind
        return (
            [self.weights * (self.labels == k) for k in range(3)] if has_bonds else [self.weights]
        )

    def graph(self, order=slice(None)):
        weights, labels = (m[order][:, order] for m in (self.weights, self.labels))
        nodes = {"attributes": self.rows[order], "mass": self.mass[order]}
        if self.kind == "dense":
            return Graph(np.zeros_like(weights), structure=weights, **nodes)
        if "bonds" in self.kind:
            nodes["edge_labels"] = {
                (i, j): BONDS[labels[i, j]] for i, j in np.argwhere(weights).tolist()
            }
        return Graph(weights, directed=self.kind not in ("loops", "bonds"), loops=True, **nodes)

    def options(self):
        return {"edge_labels": True} if "bonds" in self.kind else {}


def objective(first, second, plan, q=2, loss="square"):
    total = (abs(first.rows - second.rows.T) ** q * plan).sum()
    for a, b in zip(first.layers(), second.layers(), strict=True):
        a, b = a[:, None, :, None], b[None, :, None, :]
        terms = abs(a - b) ** q if loss == "square" else rel_entr(a, b + 1e-18) - a + b
        total += np.einsum("ijkl,ij,kl", terms, plan, plan)
    return total / 2


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options",
    [{}, {"q": 1}, {"loss": "kl"}, {"solver": "proximal-point"}, {"solver": "entropic"}],
    ids=str,
)
def test_values_follow_the_definition_whatever_the_numbering(kind, options):
    for seed in range(0, 8, 2):
        first, second = Case(kind, 7, seed), Case(kind, 5, seed + 1)
        both = options | first.options()
        if "loss" in both and "edge_labels" in both:
            with pytest.raises(ValueError, match="takes neither"):
                gromlet.fgw(first.graph(), second.graph(), **both)
            return
        value, plan, _ = gromlet.fgw(first.graph(), second.graph(), **both)
        assert_allclose(plan.sum(0), second.mass)
        assert value == pytest.approx(
            objective(first, second, plan, both.get("q", 2), both.get("loss", "square"))
        )
        shuffled = first.graph(np.random.default_rng(seed).permutation(7))
        assert gromlet.fgw(shuffled, second.graph(), **both).value == pytest.approx(value, 1e-12)
        assert gromlet.fgw(shuffled, first.graph(), **both).value == 0


def test_stars_and_rings_differ_by_their_arcs_and_bonds():
    star = np.zeros((4, 4))
    star[0, 1:] = 1
    assert (
        gromlet.fgw(Graph(star, directed=True), Graph(star.T, directed=True), alpha=1).value > 0.1
    )
    rings = ["c1ccccc1", "C1CCCCC1"]
    assert gromlet.fgw(*rings, alpha=1).value == 0
    assert gromlet.fgw(*rings, alpha=1, edge_labels=True).value > 0.1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("distance", ["partial-fgw", "unbalanced-fgw", "semi-relaxed-fgw"])
def test_relaxed_forms_report_their_own_objective(kind, distance):
    first, second = Case(kind, 7, 0), Case(kind, 5, 1)
    method = {"use": distance, "features": ["attributes"], **first.options()}
    pipeline = {"methods": {"m": method}, "tasks": ["couple"]}
    run = gromlet.run(pipeline, data=[first.graph(), second.graph()])
    plan, value = np.load(run.folder / "m/coupling_0.npy"), run.results[0]["metrics"]["mean"]
    expected = objective(first, second, plan)
    sides = (plan.sum(1), first.mass), (plan.sum(0), second.mass)
    if distance == "partial-fgw":
        assert plan.sum() == pytest.approx(0.8)
        assert all((sums <= mass + 1e-12).all() for sums, mass in sides)
    if distance == "unbalanced-fgw":
        for own, given in ((np.outer(sums, sums), np.outer(mass, mass)) for sums, mass in sides):
            expected += (rel_entr(own, given) - own + given).sum()
    assert value == pytest.approx(expected)
    graphs = [first.graph(), first.graph(np.arange(7)[::-1]), second.graph()]
    matrix = gromlet.pairwise(graphs, graphs, distance=method)
    assert (matrix[0, 1], matrix[1, 2]) == (0, pytest.approx(value))
    nodes = pd.read_csv(run.folder / "m/coupling_nodes.csv")
    assert nodes["axis"].tolist() == ["row"] * 7 + ["column"] * 5


def test_partial_matching_leaves_an_outlier_out_and_needs_an_exact_solver():
    points = np.random.default_rng(0).normal(size=(9, 2))
    clouds = [Graph(np.zeros((10, 10)), np.vstack([points, far])) for far in ([50, 0], [0, -50])]
    assert gromlet.pairwise(clouds, distance="partial-fgw", mass=0.9)[0, 1] < 1e-9
    assert (
        gromlet.pairwise(clouds, distance="unbalanced-fgw")[0, 1]
        < 1
        < gromlet.pairwise(clouds)[0, 1]
    )
    with pytest.raises(ValueError, match="would match more"):
        gromlet.pairwise(clouds, distance="partial-fgw", solver="entropic")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"atom_solver": "gradient-descent"},
        {"regularizer": "redundancy"},
        {"generation": "gaussian"},
    ],
    ids=str,
)
def test_atoms_follow_the_data_and_the_objective_never_falls(kind, options):
    cases = [Case(kind, 5 + seed % 3, seed) for seed in range(16)]
    graphs = [case.graph() for case in cases]
    model = gromlet.Frame(
        atoms=2, atom_size=3, distance=cases[0].options(), tolerance=0, iterations=4, **options
    )
    rows = model.fit_transform(graphs)
    assert np.diff(model.trace_["objective"]).min() > -1e-9
    atom = model.atoms_[0]
    assert np.array_equal(atom.structure, atom.structure.T) == (kind in ("loops", "bonds"))
    if "bonds" in kind:
        assert sorted(atom.bonds) == sorted(BONDS)
        assert_allclose(sum(atom.bonds.values()), atom.structure)
    model.save("model.npz")
    assert_allclose(gromlet.load("model.npz").transform(graphs), rows)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("generation", ["rbf", "gaussian", "student-t"])
def test_the_objective_never_falls_where_a_round_visits_some_of_many_graphs(kind, generation):
    cases = [Case(kind, 5 + seed % 3, seed) for seed in range(300)]
    options = {"distance": cases[0].options(), "generation": generation, "tolerance": 0}
    model = gromlet.Frame(atoms=2, atom_size=3, iterations=6, **options)
    gains = np.diff(model.fit([case.graph() for case in cases]).trace_["objective"])
    assert gains.min() > -1e-9 and gains[0] > 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("method", ["online-frame", "ss-frame"])
def test_the_other_dictionaries_tell_graphs_from_their_reverses_and_relabellings(kind, method):
    first, second = Case(kind, 6, 0), Case(kind, 6, 0)
    second.weights = first.weights.T if kind in ("arcs", "dense") else first.weights.copy()
    second.labels = first.labels + 1
    if kind == "loops":
        np.fill_diagonal(second.weights, 3)
    graphs = [first.graph(), second.graph()] * 6
    size = {"atoms": 2} if method == "online-frame" else {}
    model = gromlet.Estimator(method, atom_size=6, distance=first.options(), **size)
    predicted = model.fit(graphs, [0, 1] * 6).predict(graphs)
    assert len(set(predicted[::2])) == len(set(predicted[1::2])) == 1
    assert predicted[0] != predicted[1]


def test_the_kl_loss_learns_atoms_too():
    graphs = [Case("dense", 6, seed).graph() for seed in range(10)]
    model = gromlet.Frame(atoms=2, distance={"loss": "kl"}, tolerance=0, iterations=4).fit(graphs)
    assert np.diff(model.trace_["objective"]).min() > -1e-9
    assert model.trace_["objective"][-1] > model.trace_["objective"][0]


@pytest.mark.parametrize("kind", ["arcs", "loops", "dense"])
def test_a_barycenter_read_back_has_its_distances(kind):
    graphs = [Case(kind, 6, seed).graph() for seed in range(5)]
    mean = gromlet.barycenter(graphs, size=4)
    again = Graph(np.zeros((4, 4)), mean.features, mass=mean.mass, structure=mean.structure)
    assert gromlet.pairwise(graphs, [again]).mean() == pytest.approx(mean.mean_distance, 1e-9)


def test_a_barycenter_starts_where_it_is_told():
    cases = [Case("arcs", 4 + seed, seed) for seed in range(3)]
    start = gromlet.barycenter([case.graph() for case in cases], start="2", iterations=0)
    assert_allclose(np.sort(start.structure, None), np.sort(cases[2].weights, None), atol=1e-9)
    with pytest.raises(ValueError, match="no graph with a weight has that id"):
        gromlet.barycenter([case.graph() for case in cases], start="7")


def test_reconstructions_and_samples_have_arcs_and_bonds():
    graphs = [Case("directed bonds", 6, seed).graph() for seed in range(8)]
    method = {"use": "frame", "atoms": 2, "distance": {"edge_labels": True}}
    tasks = [{"use": task, "format": "node-link"} for task in ("reconstruct", "sample")]
    run = gromlet.run({"methods": {"m": method}, "tasks": tasks}, data=graphs)
    assert run.results[0]["metrics"]["error"] <= run.results[0]["metrics"]["bound"] + 1e-9
    for name in "reconstructions", "samples":
        written = gromlet.read(
            next(Path(run.folder, "m").glob(f"{name}.*")), directed=True, loops=True
        )
        assert {label for graph in written for label in graph.edge_labels.ravel()} == set(BONDS)
        assert any((graph.edges[:, 0] > graph.edges[:, 1]).any() for graph in written)


def test_a_barycenter_of_labels_read_back_has_its_distances():
    cases = [Case("loops", 7, seed) for seed in range(5)]
    labels = [case.rows.ravel().astype(int) for case in cases]
    pairs = list(zip((case.weights for case in cases), labels, strict=True))
    mean = gromlet.barycenter([Graph(a, labels=x, loops=True) for a, x in pairs], size=4)
    again = Graph(np.zeros((4, 4)), mean.features, mass=mean.mass, structure=mean.structure)
    one_hot = [Graph(a, np.eye(2)[x], loops=True) for a, x in pairs]
    assert gromlet.pairwise(one_hot, [again]).mean() == pytest.approx(mean.mean_distance, 1e-9)


@pytest.mark.parametrize("kind", ["loops", "directed bonds"])
def test_a_saved_model_draws_the_same_samples_without_its_data(kind):
    cases = [Case(kind, 5 + seed % 3, seed) for seed in range(8)]
    method = {"use": "frame", "atoms": 2, "distance": {"use": "fgw", **cases[0].options()}}
    sample = {"use": "sample", "format": "node-link"}
    pipeline = {"methods": {"m": method}, "tasks": ["fit", sample]}
    first = gromlet.run(pipeline, data=[case.graph() for case in cases], out="first")
    gromlet.load("first/m/model.npz").save("again.npz")
    second = gromlet.run(
        {"methods": {"m": {"model": "again.npz"}}, "tasks": [sample]}, out="second"
    )
    drawn = [next(Path(run.folder, "m").glob("samples.*")).read_text() for run in (first, second)]
    assert drawn[0] == drawn[1]
    assert first.results[1]["metrics"] == second.results[0]["metrics"]
    with pytest.raises(ValueError, match="has no 'data'"):
        gromlet.run({"methods": {"m": {"model": "again.npz"}}, "tasks": ["fit"]})


def test_a_released_model_asks_for_its_data_to_sample(root):
    model = root / "tests/released/0.1.0/models/frame/model.npz"
    with pytest.raises(ValueError, match="give the pipeline their 'data'"):
        gromlet.run({"methods": {"m": {"model": model}}, "tasks": ["sample"]})
