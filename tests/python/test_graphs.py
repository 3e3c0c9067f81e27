from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import gromlet

# A weighted path, and a node on its own.
ADJACENCY = np.array([[0, 2, 0, 0], [2, 0, 3, 0], [0, 3, 0, 0], [0, 0, 0, 0]])
ROWS = np.array([[1.0, 0], [2, 0], [3, 1], [4, 1]])
BY_NODE = dict(enumerate(ROWS))
EDGE_INDEX = np.array([[0, 1, 1, 2], [1, 0, 2, 1]])


class Tensor:
    """As PyTorch's, which NumPy cannot take while they need gradients."""

    def __init__(self, array):
        self.array, self.ndim, self.shape = array, array.ndim, array.shape

    def detach(self):
        return SimpleNamespace(cpu=lambda: SimpleNamespace(numpy=lambda: self.array))


def in_networkx(kind=nx.Graph):
    graph = kind()
    graph.add_nodes_from((name, {"x": row}) for name, row in zip("dcba", ROWS, strict=True))
    graph.add_weighted_edges_from([("d", "c", 2), ("c", "b", 3)])
    return graph


FORMS = {
    "networkx": in_networkx(),
    "multigraph": in_networkx(nx.MultiGraph),
    "dense": (ADJACENCY, ROWS),
    "float32 and Fortran order": (ADJACENCY.astype("f4"), np.asfortranarray(ROWS, dtype="f4")),
    "lists": [ADJACENCY.tolist(), ROWS.tolist()],
    "csr": (scipy.sparse.csr_matrix(ADJACENCY), scipy.sparse.csr_matrix(ROWS)),
    "coo, with a stored zero and a sum": (
        scipy.sparse.coo_array(
            ([1, 1, 2, 3, 3, 0], ([0, 0, 1, 1, 2, 3], [1, 1, 0, 2, 1, 0])), shape=(4, 4)
        ),
        ROWS,
    ),
    "GraKeL matrix": [ADJACENCY, BY_NODE, {}],
    "GraKeL weights": [{(0, 1): 2, (1, 2): 3}, BY_NODE, {(0, 1): "single", (1, 2): "double"}],
    "GraKeL neighbours": [{0: {1: 2}, 1: {0: 2, 2: 3}, 2: {1: 3}, 3: {}}, BY_NODE],
    "GraKeL triples from 10": [{(11, 12, 3), (10, 11, 2)}, dict(enumerate(ROWS, 10))],
    "edge_index": SimpleNamespace(edge_index=EDGE_INDEX, x=ROWS, edge_weight=[2, 2, 3, 3]),
    "tensors": SimpleNamespace(
        edge_index=Tensor(EDGE_INDEX), x=Tensor(ROWS), edge_weight=Tensor(np.array([2, 2, 3, 3]))
    ),
    "dict": {"edge_index": EDGE_INDEX, "node_feat": ROWS, "edge_weight": [2, 2, 3, 3]},
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_graph(form):
    graph = gromlet.as_graph(form)
    assert_array_equal(graph.adjacency.toarray(), ADJACENCY)
    assert_array_equal(graph.attributes, ROWS)
    assert gromlet.fgw(form, gromlet.Graph(ADJACENCY, ROWS)).value == 0


@pytest.mark.parametrize(
    ("features", "labels", "attributes"),
    [
        (["C", "N", "C", "O"], list("CNCO"), []),
        (np.array([6, 7, 6, 8]), list("6768"), []),
        ({3: 8, 0: 6, 1: 7, 2: 6}, list("6768"), []),
        ([0.5, 1, 2, 3], [], [0.5, 1, 2, 3]),
        (np.array([[6], [7], [6], [8]]), [], [6, 7, 6, 8]),
        ({}, [], []),
    ],
)
def test_one_integer_or_text_for_each_node_is_a_label(features, labels, attributes):
    graph = gromlet.as_graph((ADJACENCY, features))
    assert graph.labels.ravel().tolist() == labels
    assert graph.attributes.ravel().tolist() == attributes


@pytest.mark.parametrize("form", ["GraKeL matrix", "GraKeL neighbours"])
@pytest.mark.parametrize("kept_as", ["auto", "adjacency", "dictionary", "all"])
def test_grakels_own_graphs(form, kept_as):
    grakel = pytest.importorskip("grakel")
    graph = gromlet.as_graph(grakel.Graph(*FORMS[form][:2], graph_format=kept_as))
    assert_array_equal(graph.adjacency.toarray(), ADJACENCY)
    assert_array_equal(graph.attributes, ROWS)


def test_rows_of_labels_must_have_one_length():
    assert gromlet.Graph([[0, 1], [1, 0]], labels=[[6, 1], [8, 2]]).labels.shape == (2, 2)
    with pytest.raises(ValueError, match="rows of one length"):
        gromlet.Graph([[0, 1], [1, 0]], labels=[[6, 1], [8]])


def test_small_matrices_are_not_taken_for_pairs():
    assert gromlet.as_graph([[0, 1], [1, 0]]).adjacency.toarray().tolist() == [[0, 1], [1, 0]]
    assert gromlet.as_graph([[0]]).nodes == 1
    assert gromlet.as_graph([[[0]], ["C"]]).labels.tolist() == [["C"]]
    assert gromlet.pairwise(np.zeros((3, 2, 2))).shape == (3, 3)


def test_networkx_fields_can_be_named_and_unused_ones_are_reported():
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, {0: {"club": "a", "age": 3}, 1: {"club": "b", "age": 5}})
    nx.set_edge_attributes(graph, 7, "length")
    with pytest.warns(gromlet.GromletWarning, match="ignored the node fields age, club"):
        assert gromlet.as_graph(graph).attributes.shape == (2, 0)
    named = gromlet.from_networkx(graph, labels="club", attributes=["age"], weight="length")
    assert named.labels.tolist() == [["a"], ["b"]]
    assert named.attributes.tolist() == [[3], [5]]
    assert named.weights.tolist() == [7]
    with pytest.raises(ValueError, match="node 0 has no field 'clob'"):
        gromlet.from_networkx(graph, labels="clob")
    with pytest.raises(ValueError, match="no edge has a field 'lenght'"):
        gromlet.from_networkx(graph, labels="club", weight="lenght")


@pytest.mark.parametrize(
    ("odd", "warning"),
    [
        (np.triu(ADJACENCY), "read 1 directed graph as undirected"),
        (ADJACENCY + np.eye(4), "dropped 4 loops"),
        (ADJACENCY - 0.25 * np.triu(ADJACENCY), "2 edges are listed with conflicting weights"),
        (nx.from_numpy_array(np.tril(ADJACENCY), create_using=nx.DiGraph), "1 directed graph"),
    ],
)
def test_graphs_are_mended_with_the_programs_warnings(odd, warning):
    with pytest.warns(gromlet.GromletWarning, match=warning) as caught:
        assert gromlet.fgw(odd, ADJACENCY).value == 0
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (np.ones((2, 3)), "graph '1': an adjacency matrix must be square"),
        ([[0, 1], [1]], "rows of one length"),
        (ADJACENCY * 1j, "must be real numbers"),
        (np.zeros((0, 0)), "graph '1' has no nodes"),
        (np.where(ADJACENCY == 3, np.nan, ADJACENCY), "graph '1', node '1': an edge weight is nan"),
        ((ADJACENCY, [1, 2, np.inf, 4]), "graph '1', node '2': an attribute is inf"),
        ((ADJACENCY, ROWS[:3]), "a row for each of 4 nodes"),
        ((ADJACENCY, ROWS), "graph '1' has 0 label and 2 attribute columns"),
        ((ADJACENCY, ROWS, np.ones(4)), "give masses to gromlet.Graph"),
        ([ADJACENCY, dict(enumerate("abcd", 1))], "node 0 has no label"),
        ([{(0, 1)}, {0: "C"}], "node 1 has no label"),
        ([[(0, 1, 1), (1, 0, 1), (1, 1, 0)]], "both a matrix and a list of edges"),
        (SimpleNamespace(edge_index=EDGE_INDEX.T, x=None), r"shape \(2, edges\)"),
        (SimpleNamespace(edge_index=EDGE_INDEX, x=ROWS[:2]), "names node 2; nodes run from 0 to 1"),
        ({"edge_index": [[0], [np.inf]]}, "graph '1': an edge names node inf"),
        (SimpleNamespace(edge_index=EDGE_INDEX, ptr=[0, 3]), "a batch of graphs"),
        (gromlet.Graph(ADJACENCY, mass=[1, 1, -1, 1]), "masses cannot be negative"),
        ("C1CC", "graph '1': 'C1CC' is not a valid SMILES"),
        (None, "type NoneType is not a graph"),
    ],
)
def test_a_wrong_graph_is_named(wrong, message):
    with pytest.raises(ValueError, match=message):
        gromlet.pairwise([ADJACENCY, wrong])


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ([], "holds no graphs"),
        (in_networkx(), r"pass \[graph\]"),
        (ADJACENCY, r"pass \[graph\]"),
        ("data/MUTAG", "gromlet.read"),
    ],
)
def test_what_is_no_list_of_graphs_is_refused(wrong, message):
    with pytest.raises(ValueError, match=message):
        gromlet.pairwise(wrong)


def test_read_gives_what_the_files_hold(write_tu, blocks):
    graphs = gromlet.read(write_tu("set"), limit=5)
    assert [graph.id for graph in graphs] == list("12345")
    assert graphs.classes.tolist() == (blocks.classes[:5] - 2).tolist()
    assert_array_equal(graphs[4].adjacency.toarray(), blocks[4].adjacency.toarray())
    rows = np.vstack([graph.attributes for graph in graphs])
    assert_array_equal(rows, np.loadtxt("set/S_node_attributes.txt", delimiter=",")[: len(rows)])
    assert graphs[1].node_ids[0] == str(graphs[0].nodes + 1)
    assert graphs[np.array([3, 0])] == [graphs[3], graphs[0]]
    assert set(graphs[graphs.classes == 1].classes) == {1}


def test_read_keeps_classes_that_are_not_plain_integers_as_text(tmp_path):
    for name, kind in [("a", "07"), ("b", "7")]:
        nx.write_graphml(nx.Graph([(0, 1)], kind=kind), f"{name}.graphml")
    assert gromlet.read(tmp_path, class_="kind").classes.tolist() == ["07", "7"]
    assert gromlet.read(tmp_path, class_="none").classes.tolist() == [None, None]
