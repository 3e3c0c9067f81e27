"""The methods that the FRAME paper compares with, against GraKeL, POT and plain formulas."""

import itertools
import warnings
from collections import Counter

import grakel
import networkx as nx
import numpy as np
import ot
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import gromlet
from gromlet import Estimator, Graph

pytestmark = pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")


def random_graphs(seed, count=5, labels=True, attributes=False, edge_labels=False, directed=False):
    random = np.random.default_rng(seed)
    graphs = []
    for nodes in random.integers(5, 10, count):
        links = random.random((nodes, nodes)) < 0.3
        links[np.arange(nodes - 1), np.arange(1, nodes)] = True
        kinds = random.integers(1, 3, (nodes, nodes))
        if not directed:
            links, kinds = np.triu(links) | np.triu(links).T, np.maximum(kinds, kinds.T)
        np.fill_diagonal(links, False)
        graph = Graph(
            links,
            random.normal(size=(nodes, 2)) if attributes else None,
            labels=random.integers(2, size=nodes) if labels else None,
            edge_labels=kinds if edge_labels else None,
            directed=directed,
        )
        graph.matrix = links * (kinds if edge_labels else 1)
        graphs.append(graph)
    return graphs


def gram(graphs, compare):
    return np.array([[compare(a, b) for b in graphs] for a in graphs], dtype=float)


def test_wl_oa_is_grakels():
    graphs = random_graphs(0)
    theirs = [[g.matrix, dict(enumerate(g.labels[:, 0]))] for g in graphs]
    expected = grakel.WeisfeilerLehmanOptimalAssignment(n_iter=3, normalize=True)
    assert_allclose(
        Estimator("wl-oa", iterations=3).fit_transform(graphs), expected.fit_transform(theirs)
    )


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("similarity", ["dot", "intersection", "min-max"])
def test_paths_counts_labelled_simple_paths(similarity, directed):
    def bag(graph):
        counts = Counter()
        for size in range(1, 5):
            for nodes in itertools.permutations(range(graph.nodes), size):
                kinds = [graph.matrix[step] for step in itertools.pairwise(nodes)]
                word = (tuple(graph.labels[list(nodes), 0]), tuple(kinds))
                if all(kinds) and (directed or nodes[0] <= nodes[-1]):
                    counts[word if directed else min(word, (word[0][::-1], word[1][::-1]))] += 1
        return counts

    formula = {
        "dot": lambda a, b: sum(a[key] * b[key] for key in a),
        "intersection": lambda a, b: (a & b).total(),
        "min-max": lambda a, b: (a & b).total() / (a | b).total(),
    }[similarity]
    graphs = random_graphs(1, edge_labels=True, directed=directed)
    ours = Estimator("paths", length=3, similarity=similarity, normalize=False)
    assert_allclose(ours.fit_transform(graphs), gram([bag(g) for g in graphs], formula))


def test_paths_refuses_a_dense_graph_with_a_length_that_works():
    with pytest.raises(ValueError, match="set 'length: 3'"):
        Estimator("paths").fit([1 - np.eye(50)])


@pytest.mark.parametrize("directed", [False, True])
def test_random_walks_are_those_of_the_product_graph(directed):
    def walks(a, b):
        alike = (a.labels == b.labels.T).ravel() * 1.0
        product = sum(np.kron(a.matrix == kind, b.matrix == kind) for kind in (1, 2))
        step = 0.3 * alike[:, None] * product
        return sum((np.linalg.matrix_power(step, t) @ alike).sum() for t in range(4))

    graphs = random_graphs(2, edge_labels=True, directed=directed)
    ours = Estimator("random-walk", steps=3, decay=0.3, normalize=False).fit_transform(graphs)
    assert_allclose(ours, gram(graphs, walks))


def test_pyramid_match_weighs_each_match_by_its_first_level():
    def cells(graph, level):
        points = np.abs(np.linalg.eigh(graph.matrix)[1][:, :-3:-1]) + 1e-9
        return Counter(
            (label, axis, int(place * 2**level))
            for label, point in zip(graph.labels[:, 0], points, strict=True)
            for axis, place in enumerate(point)
        )

    def matches(a, b):
        shared = [(cells(a, level) & cells(b, level)).total() for level in range(4)] + [0]
        return sum(2.0 ** (level - 3) * (shared[level] - shared[level + 1]) for level in range(4))

    # Repeated eigenvalues leave the vectors open.
    graphs = [g for g in random_graphs(3, 8) if np.diff(np.linalg.eigvalsh(g.matrix))[-2] > 1e-6]
    ours = Estimator("pyramid-match", dimensions=2, normalize=False).fit_transform(graphs)
    assert_allclose(ours, gram(graphs, matches))


def histogram(values, bins, reach):
    return np.histogram(np.minimum(np.add(values, 1e-9), reach), bins, (0, reach))[0]


def test_fgsd_counts_effective_resistances():
    graphs = random_graphs(4)
    for graph, row in zip(graphs, Estimator("fgsd").fit_transform(graphs), strict=True):
        between = nx.resistance_distance(nx.Graph(graph.matrix))
        values = [between[i][j] for i, j in itertools.combinations(range(graph.nodes), 2)]
        assert_allclose(row, histogram(values, 200, 20))
    apart = Estimator("fgsd", bins=2, reach=4).fit_transform([Graph.from_edges(3, [(0, 1)])])
    assert apart.tolist() == [[1, 2]]


def test_ldp_counts_degree_profiles():
    graphs = random_graphs(5)
    for graph, row in zip(graphs, Estimator("ldp").fit_transform(graphs), strict=True):
        degrees = np.log1p(graph.matrix.sum(1))
        around = [degrees[links > 0] for links in graph.matrix]
        columns = [degrees] + [[f(x) for x in around] for f in (np.min, np.max, np.mean, np.std)]
        assert_allclose(row, np.concatenate([histogram(column, 32, 5) for column in columns]))


def test_feather_has_the_distances_of_its_characteristic_functions():
    def plain(graph):
        walk = graph.matrix / graph.matrix.sum(1, keepdims=True)
        clustering = list(nx.clustering(nx.Graph(graph.matrix)).values())
        one_hot = graph.labels == ["0", "1"]
        signals = np.c_[np.log1p(graph.matrix.sum(1)), clustering, graph.attributes, one_hot]
        waves = np.exp(1j * np.kron(signals, np.linspace(0.1, 2.5, 25)))
        means = [(np.linalg.matrix_power(walk, r) @ waves).mean(0) for r in range(1, 6)]
        return np.concatenate(means).view(float)

    graphs = random_graphs(6, attributes=True)
    ours = Estimator("feather", features=["attributes", "labels"]).fit_transform(graphs)
    assert_allclose(pdist(ours), pdist([plain(graph) for graph in graphs]))


def test_wwl_is_pots_distance_between_node_rows():
    def rounds_of_labels(graph):
        rounds = [graph.labels[:, 0].tolist()]
        for _ in range(2):
            last = rounds[-1]
            around = [sorted((k, last[j]) for j, k in enumerate(row) if k) for row in graph.matrix]
            rounds.append([str(each) for each in zip(last, around, strict=True)])
        return np.array(rounds).T

    def rounds_of_attributes(graph):
        walk = (np.eye(graph.nodes) + graph.matrix / graph.matrix.sum(1, keepdims=True)) / 2
        return np.hstack([np.linalg.matrix_power(walk, r) @ graph.attributes for r in range(3)])

    graphs = random_graphs(7, edge_labels=True)
    rows = [rounds_of_labels(graph) for graph in graphs]
    expected = gram(rows, lambda a, b: ot.emd2([], [], (a[:, None] != b).mean(2)))
    assert_allclose(Estimator("wwl", iterations=2).fit_transform(graphs), expected, atol=1e-12)

    graphs = random_graphs(8, labels=False, attributes=True)
    expected = gram(
        list(map(rounds_of_attributes, graphs)), lambda a, b: ot.emd2([], [], cdist(a, b))
    )
    ours = Estimator("wwl", iterations=2, features="attributes").fit_transform(graphs)
    assert_allclose(ours, expected, atol=1e-12)


# Nodes that their features tell apart leave one good coupling, so the answers are known.
PLACES = 10.0 * np.arange(4)[:, None]
RING = np.roll(np.eye(4), 1, 0) + np.roll(np.eye(4), -1, 0)
FULL = 1 - np.eye(4)


def blends(shares):
    random = np.random.default_rng(0)
    orders = [random.permutation(4) for _ in shares]
    return [
        Graph((share * RING + (1 - share) * FULL)[np.ix_(order, order)], (PLACES + share)[order])
        for share, order in zip(shares, orders, strict=True)
    ]


def test_linear_fgw_has_pots_distances_where_couplings_agree():
    def fgw(a, b):
        cost = ot.dist(a.attributes, b.attributes)
        structures = (graph.adjacency.toarray() for graph in (a, b))
        return ot.gromov.fused_gromov_wasserstein2(cost, *structures, alpha=0.5)

    graphs = blends([0, 0.2, 0.7, 0.9])
    rows = Estimator("linear-fgw", features="attributes").fit_transform(graphs)
    assert_allclose(squareform(pdist(rows, "sqeuclidean")), gram(graphs, fgw), atol=1e-9)


@pytest.mark.parametrize("name", ["gdl", "gwf"])
def test_two_atoms_recover_the_shares_of_two_graphs(name):
    model = Estimator(name, atoms=2, features="attributes", random_state=1).fit(blends([0, 1]))
    rows = model.transform(blends([0, 0.25, 0.6, 1]))
    assert_allclose(rows[:, rows[-1].argmax()], [0, 0.25, 0.6, 1], atol=1e-6)


def test_srgw_gives_the_masses_that_a_graph_puts_on_the_atom():
    model = Estimator("srgw", atom_size=4, features="attributes", random_state=0)
    whole = model.fit_transform(blends([0.5, 0.5]))
    assert_allclose(whole, 0.25)
    lopsided = model.transform([Graph(RING, PLACES[[0, 0, 0, 3]])])
    assert_allclose(np.sort(lopsided[0]), [0, 0, 0.25, 0.75])


@pytest.mark.parametrize("name", ["fgsd", "ldp", "feather", "linear-fgw", "gdl", "srgw", "gwf"])
def test_each_embedding_tells_block_models_apart_with_its_defaults(name):
    graphs = gromlet.read({"use": "sbm", "graphs": 30, "blocks": [1, 3], "nodes": [12, 15]})
    model = Estimator(name, random_state=0).set_output(transform="pandas")
    table = model.fit_transform(graphs)
    assert list(table.columns) == list(model.get_feature_names_out())
    assert cross_val_score(KNeighborsClassifier(3), table, graphs.classes, cv=3).mean() > 0.85


def test_adapted_mlg_does_not_depend_on_units():
    graphs = random_graphs(9, count=12, attributes=True, edge_labels=True)
    scaled = [
        Graph(
            1e4 * (g.matrix > 0), [1e-3, 50] * g.attributes, labels=g.labels, edge_labels=g.matrix
        )
        for g in graphs
    ]
    model = gromlet.MLG(
        adapt=True, edge_labels=True, features=["attributes", "labels"], random_state=0
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        matrix = model.fit_transform(graphs)
    assert_allclose(model.fit_transform(scaled), matrix, atol=1e-6)
    assert 0.2 < np.median(matrix) < 0.9
    assert not np.allclose(model.set_params(edge_labels=False).fit_transform(graphs), matrix)
