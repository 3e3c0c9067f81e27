"""Edge labels and attributes, arcs, loops, structures and responses."""

import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gromlet
from gromlet import Estimator, Graph, GromletWarning

pytestmark = pytest.mark.filterwarnings("ignore:.*(kernel is nearly|only where they are equal)")

OUT_STAR = np.array([[0, 1, 1], [0, 0, 0], [0, 0, 0]])


def random_networks(directed, seed):
    random = np.random.default_rng(seed)
    networks = []
    for _ in range(12):
        network = nx.gnp_random_graph(6, 0.4, seed=int(random.integers(1000)), directed=directed)
        network.add_edges_from([(0, 1), (2, 2)])
        nx.set_node_attributes(network, {node: random.integers(2) for node in network}, "label")
        nx.set_edge_attributes(
            network, {edge: random.choice(["x", "y"]) for edge in network.edges}, "tie"
        )
        networks.append(network)
    return networks


def converted(networks):
    return [
        gromlet.from_networkx(each, edge_labels="tie", directed=each.is_directed(), loops=True)
        for each in networks
    ]


def wl_counts(network, rounds):
    arcs = network.to_directed()
    labels = {node: str(label) for node, label in network.nodes(data="label")}
    counts = Counter(labels.values())
    for _ in range(rounds):
        labels = {
            node: str(
                (
                    labels[node],
                    sorted((tie, labels[to]) for _, to, tie in arcs.out_edges(node, data="tie")),
                    sorted(
                        (tie, labels[start]) for start, _, tie in arcs.in_edges(node, data="tie")
                    ),
                )
            )
            for node in network
        }
        counts.update(labels.values())
    return counts


def path_counts(network, order):
    """`order` ranks the two edge labels, or is None to leave them out."""
    counts = Counter()
    for start, lengths in nx.all_pairs_shortest_path_length(network):
        for end in lengths.keys() - {start}:
            ties = min(
                tuple(
                    order.index(network.edges[step]["tie"]) if order else 0
                    for step in nx.utils.pairwise(path)
                )
                for path in nx.all_shortest_paths(network, start, end)
            )
            counts[network.nodes[start]["label"], network.nodes[end]["label"], ties] += 1
    return counts


def dot_products(counts):
    return np.array([[sum(a[key] * b[key] for key in a) for b in counts] for a in counts])


@pytest.mark.parametrize("directed", [False, True])
def test_wl_follows_arcs_loops_and_edge_labels(directed):
    networks = random_networks(directed, 1)
    kernel = Estimator("wl", iterations=2, edge_labels=True, normalize=False)
    expected = dot_products([wl_counts(each, 2) for each in networks])
    assert_array_equal(kernel.fit_transform(converted(networks)), expected)


@pytest.mark.parametrize("directed", [False, True])
def test_wl_labels_do_too(directed):
    networks = random_networks(directed, 2)
    steps = [{"use": "wl-labels", "iterations": 1, "edge_labels": True}]
    kernel = Estimator("wl", iterations=0, features=steps, normalize=False)
    expected = dot_products([wl_counts(each, 1) - wl_counts(each, 0) for each in networks])
    assert_array_equal(kernel.fit_transform(converted(networks)), expected)


@pytest.mark.filterwarnings("ignore:shortest-path ignores")
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("edge_labels", [False, True])
def test_shortest_path_does_too(directed, edge_labels):
    networks = random_networks(directed, 3)
    kernel = Estimator("shortest-path", edge_labels=edge_labels, normalize=False)
    found = kernel.fit_transform(converted(networks))
    # Which label is the lesser is Gromlet's choice, but it is the same in every graph.
    orders = ["xy", "yx"] if edge_labels else [None]
    assert any(
        np.array_equal(found, dot_products([path_counts(each, order) for each in networks]))
        for order in orders
    )


@pytest.mark.parametrize("name", ["wl", "shortest-path"])
def test_arcs_that_all_run_both_ways_are_edges(name, blocks):
    arcs = [Graph(graph.adjacency, directed=True) for graph in blocks]
    assert_array_equal(Estimator(name).fit_transform(arcs), Estimator(name).fit_transform(blocks))


def test_directions_are_kept_only_on_request():
    assert (
        Estimator("wl").fit_transform([Graph(m, directed=True) for m in (OUT_STAR, OUT_STAR.T)])[
            0, 1
        ]
        < 0.5
    )
    folded = [Graph.from_edges(3, np.argwhere(m), directed=True) for m in (OUT_STAR, OUT_STAR.T)]
    with pytest.warns(GromletWarning, match="as undirected; to keep the directions, pass directed"):
        assert_allclose(Estimator("wl").fit_transform(folded), 1)


def test_a_method_says_when_it_ignores_what_was_asked_for():
    path = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    with pytest.warns(GromletWarning, match="fgw ignores the data's edge labels"):
        gromlet.fgw(Graph(path, edge_labels=path, structure=path), path)


def test_edge_fields_come_as_a_list_a_matrix_or_a_dict():
    matrix = OUT_STAR + OUT_STAR.T
    by_node = np.array([["", "x", "y"], ["x", "", ""], ["y", "", ""]])
    for labels in (["x", "y", "x", "y"], by_node, {(0, 1): "x", (2, 0): "y"}):
        assert Graph(matrix, edge_labels=labels).edge_labels.ravel().tolist() == list("xyxy")
    with pytest.raises(ValueError, match="edge attributes need a row for each of 4 edges"):
        Graph(matrix, edge_attributes=[1.0])
    assert gromlet.as_graph([{(5, 7)}, {5: "a", 7: "b"}, {(7, 5): "x"}]).edge_labels == [["x"]]


def test_read_gives_every_part(tmp_path):
    rows = "graph,source,target,label,size,energy\n1,a,b,x,2,0.5\n1,b,b,y,3,0.5\n2,b,a,x,4,\n"
    (tmp_path / "edges.csv").write_text(rows)
    graphs = gromlet.read(
        "edges.csv", directed=True, loops=True, edge_attributes="size", response="energy"
    )
    first = pickle.loads(pickle.dumps(graphs[0]))
    assert first.edges.tolist() == [[0, 1], [1, 1]]
    assert first.edge_labels.tolist() == [["x"], ["y"]]
    assert first.edge_attributes.tolist() == [[2], [3]]
    assert first.keeps_directions and first.keeps_loops
    assert_array_equal(graphs.responses["energy"], [0.5, np.nan])


def test_a_graph_that_was_pickled_without_the_later_fields_still_works():
    graph = Graph(OUT_STAR + OUT_STAR.T)
    released = "nodes edges weights directed attributes labels mass graph_class id node_ids split"
    graph.__dict__ = {name: getattr(graph, name) for name in released.split()}
    assert gromlet.fgw(pickle.loads(pickle.dumps(graph)), OUT_STAR + OUT_STAR.T).value == 0
