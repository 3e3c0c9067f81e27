import io

import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import gromlet
from gromlet import _core
from gromlet._conversion import for_host
from gromlet._session import call

EDGE = np.array([[0, 1], [1, 0]])


def random_graph(random, nodes):
    upper = np.triu(random.random((nodes, nodes)) * (random.random((nodes, nodes)) < 0.5), 1)
    return gromlet.Graph(upper + upper.T, random.random((nodes, 2)), mass=random.random(nodes) + 1)


def test_known_values():
    assert gromlet.fgw((EDGE, [0.0, 0]), (3 * EDGE, [1.0, 1]), alpha=0.25).value == 1.25
    assert gromlet.fgw(1 - np.eye(3), [[0]], alpha=1).value == pytest.approx(2 / 3)


@pytest.mark.parametrize("solver", ["conditional-gradient", {"use": "entropic"}])
def test_the_value_is_that_of_the_coupling(solver):
    random = np.random.default_rng(1)
    first, second = random_graph(random, 5), random_graph(random, 7)
    value, coupling, summary = gromlet.fgw(first, second, alpha=np.float32(0.25), solver=solver)
    features = ((first.attributes[:, None] - second.attributes) ** 2).sum(axis=2)
    structure = np.subtract.outer(first.adjacency.toarray(), second.adjacency.toarray()) ** 2
    quadratic = np.einsum("ikjl,ij,kl", structure, coupling, coupling)
    assert value == pytest.approx(0.75 * (features * coupling).sum() + 0.25 * quadratic)
    assert_allclose(coupling.sum(axis=1), first.mass / first.mass.sum())
    assert_allclose(coupling.sum(axis=0), second.mass / second.mass.sum())
    assert summary.iterations > 0


def test_pairwise_has_a_row_for_each_graph_and_a_column_for_each_other():
    random = np.random.default_rng(2)
    graphs = [random_graph(random, nodes) for nodes in range(2, 7)]
    one_by_one = np.array([[gromlet.fgw(a, b, alpha=0.8).value for b in graphs] for a in graphs])
    assert_array_equal(gromlet.pairwise(iter(graphs), alpha=0.8, n_jobs=2), one_by_one)
    assert_array_equal(gromlet.pairwise(graphs[:2], graphs[2:], alpha=0.8), one_by_one[:2, 2:])


def test_a_one_sided_distance_runs_from_the_rows():
    part, whole = (EDGE, ["C", "C"]), (np.kron(np.eye(2), EDGE), ["C", "C", "N", "N"])
    values = gromlet.pairwise([part, whole], distance="semi-relaxed-fgw", alpha=0)
    assert values.tolist() == [[0, 0], [1, 0]]
    assert gromlet.pairwise([whole], [part], distance="semi-relaxed-fgw", alpha=0).item() == 1


def test_named_features_compare_lists_with_different_fields():
    assert gromlet.pairwise([(EDGE, [0.0, 5])], [EDGE], features="degree").item() == 0


def test_a_task_in_memory_can_read_its_files_back(blocks):
    listed, task = for_host(blocks[:3]), {"use": "matrix", "csv": True}
    _, files = call(lambda session: _core.run_in_memory(session, "fgw", task, listed, 0))
    table = np.loadtxt(io.BytesIO(files["matrix.csv"]), delimiter=",", skiprows=1)
    assert_array_equal(table[:, 1:], gromlet.pairwise(blocks[:3]))


def test_pairwise_is_the_programs_matrix(write_tu):
    pipeline = {"data": write_tu("set"), "methods": {"m": "fgw"}, "tasks": ["matrix"]}
    expected = np.load(gromlet.run(pipeline).folder / "m/matrix.npy")
    steps = ["attributes", "standardize", "labels"]
    assert_array_equal(gromlet.pairwise(gromlet.read("set"), features=steps), expected)
    assert_array_equal(gromlet.Estimator("fgw").fit_transform(gromlet.read("set")), expected)


def test_the_barycenter_of_two_edges_is_their_weighted_mean():
    graphs = [(EDGE, [0.0, 10]), (5 * EDGE, [4.0, 14])]
    found = gromlet.barycenter(graphs, size=2, weights=np.array([3, 1]), alpha=0.5)
    assert_allclose(found.structure, 2 * EDGE)
    assert_allclose(np.sort(found.features.ravel()), [1, 11])
    assert_allclose(found.mass, [0.5, 0.5])
    assert found.mean_distance == pytest.approx(0.75 * 0.75 + 0.25 * 6.75)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: gromlet.fgw(EDGE, EDGE, alhpa=1), "no parameter 'alhpa'; did you mean 'alpha'"),
        (lambda: gromlet.fgw(EDGE, EDGE, alpha=np.nan), "'alpha' of fgw must be a number from"),
        (lambda: gromlet.fgw(EDGE, EDGE, solver=print), "'solver' must be text, a number"),
        (lambda: gromlet.pairwise([EDGE], distance="mlg"), "cannot serve as the distance"),
        (lambda: gromlet.pairwise([(EDGE, [0.0, 5])], [EDGE]), "1 attribute columns, but `others`"),
        (lambda: gromlet.pairwise([(EDGE, ["C", "N"])], [EDGE]), "`graphs` have 1 label"),
        (lambda: gromlet.pairwise([EDGE], n_jobs=0), "n_jobs"),
        (lambda: gromlet.barycenter([EDGE], weights=[1, 2]), "2 numbers for 1 graphs"),
        (lambda: gromlet.barycenter([EDGE], size={"sweep": [1, 2]}), "only gromlet.run"),
    ],
)
def test_mistakes_are_value_errors(work, message):
    with pytest.raises(ValueError, match=message):
        work()


def test_a_node_of_mass_0_plays_no_part():
    random = np.random.default_rng(0)
    first, second = (np.triu(random.random((n, n)), 1) for n in (5, 4))
    first, second = first + first.T, second + second.T
    mass = np.array([0.3, 0.2, 0.4, 0.1, 0])
    value, coupling, _ = gromlet.fgw(gromlet.Graph(first, mass=mass), second, alpha=1)
    without = gromlet.fgw(gromlet.Graph(first[:4, :4], mass=mass[:4]), second, alpha=1)
    assert value == pytest.approx(without.value)
    assert not coupling[4].any()


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_asymmetry_from_rounding_draws_no_warning(kind):
    matrix = np.array([[0, 0.3, 2], [0.3, 0, 1], [2, 1, 0]], kind)
    rounded = matrix.copy()
    rounded[0, 1] = np.nextafter(rounded[0, 1], kind(1))
    assert gromlet.fgw(rounded, matrix).value < 1e-12
    rounded[0, 1] = 0.31
    with pytest.warns(gromlet.GromletWarning):
        gromlet.fgw(rounded, matrix)


def test_bare_matrices_get_their_degrees_as_features():
    path, edge = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], float), 1 - np.eye(2)
    with_degrees = [(matrix, matrix.sum(1, keepdims=True)) for matrix in (path, edge)]
    assert gromlet.fgw(path, edge).value == gromlet.fgw(*with_degrees).value
    assert "degree" in gromlet.fgw.__doc__


def test_a_pair_that_cannot_fit_in_memory_is_refused():
    nodes = 300_000
    first, second = (scipy.sparse.diags([1.0, 1.0], [-k, k], (nodes, nodes)) for k in (1, 2))
    with pytest.raises(ValueError, match="GB of memory"):
        gromlet.fgw(first, second)
