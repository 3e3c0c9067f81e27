"""Networks that nearly match are matched."""

import itertools
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import gromlet
from gromlet import Graph


def network(nodes, seed):
    return nx.to_numpy_array(nx.powerlaw_cluster_graph(nodes, 4, 0.3, seed=seed))


def noisy_copy(matrix, seed, lost=0.1):
    """Without some of its edges, and shuffled; and where each node went."""
    random = np.random.default_rng(seed)
    kept = np.triu(random.random(matrix.shape) >= lost, 1)
    order = random.permutation(len(matrix))
    return (matrix * (kept | kept.T))[np.ix_(order, order)], np.argsort(order)


def common_edges(first, second, matching):
    rows = np.flatnonzero(matching >= 0)
    return (first[np.ix_(rows, rows)] * second[np.ix_(matching[rows], matching[rows])]).sum() / 2


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_copy_is_matched_and_the_conserved_share_is_true(seed):
    first = network(150, seed)
    second, truth = noisy_copy(first, seed)
    found = gromlet.align(first, second)
    assert sorted(found.matching) == list(range(150))
    assert (found.matching == truth).mean() > 0.95
    share = common_edges(first, second, found.matching) / (second.sum() / 2)
    assert found.edges_conserved == pytest.approx(share)
    assert_array_equal(gromlet.align(first, second, n_jobs=2).matching, found.matching)


@pytest.mark.parametrize("seed", range(5))
def test_small_graphs_conserve_as_many_edges_as_any_matching(seed):
    first, second = (nx.to_numpy_array(nx.gnm_random_graph(6, 7, seed + k)) for k in (0, 10))
    most = max(common_edges(first, second, np.array(p)) for p in itertools.permutations(range(6)))
    assert common_edges(first, second, gromlet.align(first, second).matching) == most


def test_either_graph_may_be_the_smaller():
    whole = network(120, 1)
    kept = np.random.default_rng(0).permutation(120)[:105]
    part = whole[np.ix_(kept, kept)]
    assert (gromlet.align(part, whole).matching == kept).mean() > 0.9
    back = gromlet.align(whole, part)
    assert (back.matching[kept] == np.arange(105)).mean() > 0.9
    assert (back.matching < 0).sum() == 15
    assert not back.confidence[back.matching < 0].any()
    assert len(back.pairs) == 105


def test_nodes_that_nothing_tells_apart_have_little_confidence():
    graph = nx.powerlaw_cluster_graph(40, 3, 0.3, seed=0)
    graph.add_edges_from((0, leaf) for leaf in range(40, 45))
    confidence = gromlet.align(graph, graph).confidence
    assert confidence[40:].max() <= 0.2 + 1e-9
    assert np.median(confidence[:40]) > 0.9


def test_unrelated_networks_get_a_warning():
    with pytest.warns(gromlet.GromletWarning, match="unrelated networks"):
        gromlet.align(*(nx.gnm_random_graph(100, 400, seed) for seed in (1, 2)), starts=1)


def test_known_pairs_break_a_symmetry():
    ring = nx.relabel_nodes(nx.cycle_graph(12), lambda node: f"n{node}")
    found = gromlet.align(ring, nx.cycle_graph(12), known={"n0": 5, "n1": 4})
    assert list(found.matching) == [(5 - node) % 12 for node in range(12)]
    assert list(found.confidence[:2]) == [1, 1]
    with pytest.raises(ValueError, match="first graph has no node 'x'"):
        gromlet.align(ring, ring, known={"x": "n0"})
    with pytest.raises(ValueError, match="paired with both"):
        gromlet.align(ring, ring, known=[("n0", "n1"), ("n2", "n1")])


def test_features_decide_where_edges_cannot():
    ring = nx.to_numpy_array(nx.cycle_graph(10))
    values = np.arange(10.0)
    found = gromlet.align(Graph(ring, values), Graph(ring, np.roll(values, 3) + 0.1))
    assert list(found.matching) == [(node + 3) % 10 for node in range(10)]


@pytest.mark.parametrize("kind", ["arcs", "weights", "points"])
def test_arcs_weights_and_distances_are_seen(kind):
    random = np.random.default_rng(0)
    order, points = random.permutation(40), random.normal(size=(40, 3))
    signs = np.triu(random.choice([-1, 1], (40, 40)), 1)
    weights = np.triu(random.random((40, 40)), 1)

    def graph(at):
        if kind == "points":
            return Graph(
                np.zeros((40, 40)), coordinates=points[at] + random.normal(0, 0.01, (40, 3))
            )
        if kind == "arcs":
            return Graph((signs - signs.T > 0)[np.ix_(at, at)], directed=True)
        noise = np.triu(random.random((40, 40)), 1) / 10
        return Graph((weights + weights.T)[np.ix_(at, at)] + noise + noise.T)

    assert_array_equal(gromlet.align(graph(order), graph(np.arange(40))).matching, order)


@pytest.mark.parametrize("sizes", [(1, 1), (1, 4), (3, 2)])
def test_graphs_without_edges_are_still_matched(sizes):
    found = gromlet.align(*(np.zeros((size, size)) for size in sizes))
    assert len(set(found.matching) - {-1}) == min(sizes)


def test_the_task_matches_two_edge_lists_by_their_own_ids(program):
    first = network(60, 0)
    second, truth = noisy_copy(first, 0, lost=0.03)
    Path("nets").mkdir()
    for name, matrix in ("a", first), ("b", second):
        lines = [f"{name}{i} {name}{j}\n" for i, j in np.argwhere(np.triu(matrix))]
        Path(f"nets/{name}.txt").write_text("".join(lines))
    Path("known.csv").write_text(f"first_node,second_node\na7,b{truth[7]}\n")
    task = "{use: align, known_file: known.csv}"
    Path("p.yaml").write_text(f"{{data: nets, methods: {{m: fgw}}, tasks: [{task}]}}")
    program("run", "p.yaml", "--out", "out")
    table = pd.read_csv("out/m/alignment.csv")
    assert dict(zip(table.first_node, table.second_node, strict=True)) == {
        f"a{node}": f"b{partner}" for node, partner in enumerate(truth)
    }
    assert "edges conserved" in Path("out/report.html").read_text()

    table.head(20).to_csv("known.csv", index=False)
    program("run", "p.yaml", "--out", "again")
    assert pd.read_csv("again/m/alignment.csv").second_node.equals(table.second_node)


def test_the_annealed_solver_finds_a_noisy_copy_and_reports_its_own_objective():
    first = network(120, 2)
    second, truth = noisy_copy(first, 2)
    value, plan, _ = gromlet.fgw(first, second, alpha=1, solver="annealed")
    assert (plan.argmax(1) == truth).mean() > 0.9
    squares = (first.sum() + second.sum()) / 120**2
    assert value == pytest.approx(squares - 2 * np.vdot(first @ plan @ second, plan))


def test_annealing_lowers_the_values_of_small_graphs():
    graphs = [nx.gnm_random_graph(12 + seed, 16 + seed, seed) for seed in range(10)]
    solvers = [{"annealing": 0}, "conditional-gradient", "annealed"]
    none, quick, slow = (gromlet.pairwise(graphs, alpha=1, solver=each).mean() for each in solvers)
    assert slow < quick < none
