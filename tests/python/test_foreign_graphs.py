"""Molecules, igraph's graphs, pandas tables and PyTorch Geometric's conventions."""

import igraph
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from rdkit import Chem

import gromlet

SMILES = ["CC(=O)Oc1ccccc1C(=O)O", "C1=CC=CN=C1", "[Na+].[Cl-]", "C#N", "[2H]C", "C[N+](=O)[O-]"]


@pytest.mark.parametrize("smiles", SMILES)
def test_a_smiles_gives_the_graph_that_rdkit_does(smiles):
    ours, theirs = gromlet.as_graph(smiles), gromlet.as_graph(Chem.MolFromSmiles(smiles))
    assert_array_equal(ours.labels, theirs.labels)
    assert sorted(ours.edge_labels.ravel()) == sorted(theirs.edge_labels.ravel())
    assert (ours.adjacency != theirs.adjacency).nnz == 0


def test_strings_and_molecules_mix_in_one_list():
    mixed = ["OCC", Chem.AddHs(Chem.MolFromSmiles("CCO")), "CCN"]
    kernel = gromlet.Estimator("wl", edge_labels=True).fit_transform(mixed)
    assert kernel[0, 1] == pytest.approx(1)
    assert kernel[0, 2] < 0.9


def test_igraph_and_pandas_give_the_same_graph():
    edges = [("a", "b", 2.0), ("b", "c", 3.0)]
    expected = [[0, 2, 0], [2, 0, 3], [0, 3, 0]]
    table = pd.DataFrame(edges, columns=["source", "target", "weight"])
    for form in (igraph.Graph.TupleList(edges, weights=True), table):
        graph = gromlet.as_graph(form)
        assert graph.node_ids == ["a", "b", "c"]
        assert_array_equal(graph.adjacency.toarray(), expected)


def test_a_table_of_molecules_brings_its_responses():
    graphs = gromlet.read(pd.DataFrame({"smiles": ["CCO", "CN", "C"], "logp": [-0.1, None, 0.6]}))
    assert_allclose(graphs.responses["logp"], [-0.1, np.nan, 0.6])


def test_integers_are_labels_and_nothing_of_a_geometric_graph_is_dropped():
    graph = gromlet.as_graph(
        {
            "edge_index": np.array([[0, 1], [1, 0]]),
            "x": np.array([[5, 0], [7, 1]]),
            "z": np.array([6, 8]),
            "edge_attr": np.array([[2], [2]]),
            "pos": np.array([[0.0, 0], [3, 4]]),
            "y": np.array([[1.5]]),
        }
    )
    assert graph.labels.tolist() == [["5", "0", "6"], ["7", "1", "8"]]
    assert graph.edge_labels.tolist() == [["2"], ["2"]]
    assert graph.coordinates.tolist() == [[0, 0], [3, 4]]
    assert graph.responses == {"y": 1.5}
