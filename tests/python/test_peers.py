"""Each call of POT or GraKeL in the manual's tables gives what ours beside it gives."""

import warnings
from pathlib import Path

import numpy as np
import pytest
from manual import equivalents, example_inputs
from numpy.testing import assert_allclose

import gromlet

CALLS = equivalents(Path(__file__).parents[2] / "docs/python.md")


def peers_answer(call, names):
    ot, grakel = pytest.importorskip("ot"), pytest.importorskip("grakel")
    call = call.replace(").fit_transform", ", normalize=True).fit_transform").replace("(, ", "(")
    if "MultiscaleLaplacian" in call:  # It takes rows, not labels.
        rows = [[A, {node: np.eye(2)[x] for node, x in labels.items()}] for A, labels in names["G"]]
        names = names | {"G": rows}
    np.random.seed(0)  # Some of POT's starts come from NumPy's own generator.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return eval(call, vars(grakel) | names | {"ot": ot, "M": ot.dist(names["X1"], names["X2"])})


def assert_same_barycenter(theirs, ours, names):
    features, structure = theirs
    mine, peers = (np.argsort(rows.argmax(1)) for rows in (ours.features, features))
    assert_allclose(ours.features[mine], features[peers], atol=1e-9)
    assert_allclose(ours.structure[np.ix_(mine, mine)], structure[np.ix_(peers, peers)], atol=1e-9)


def assert_same_matching(theirs, ours, names):
    """The two measure epsilon differently, so their couplings are not equally soft."""
    assert_allclose(ours, theirs, atol=1e-3)


def assert_fits_as_well(theirs, ours, names):
    """A mixture has other atoms than a linear dictionary. They must explain the graphs as well."""
    ot = pytest.importorskip("ot")
    structures, features, _ = theirs
    graphs = list(zip(names["Cs"], names["Ys"], strict=True))
    unmix = ot.gromov.fused_gromov_wasserstein_linear_unmixing
    errors = [unmix(C, Y, structures, features, 0.5)[-1] for C, Y in graphs]
    assert np.shape([atom.structure for atom in ours.atoms_]) == structures.shape
    assert ours.atom_distances(graphs).min(1).mean() <= np.mean(errors)


def assert_equal_values(theirs, ours, names):
    assert_allclose(np.squeeze(ours), theirs, atol=1e-9)


def assert_same_scale(theirs, ours, names):
    """GraKeL's formula differs, as the table says, so only the diagonal and range are shared."""
    assert_allclose(np.diag(ours), np.diag(theirs))
    assert 0 < ours.min() < ours.max() <= 1 + 1e-12


COMPARISONS = {
    "fgw_barycenters": assert_same_barycenter,
    "entropic": assert_same_matching,
    "dictionary_learning": assert_fits_as_well,
    "MultiscaleLaplacian": assert_same_scale,
}


@pytest.mark.parametrize(("theirs", "ours"), CALLS, ids=[call.split("(")[0] for call, _ in CALLS])
@pytest.mark.parametrize("seed", range(3))
def test_the_table_of_equivalents(theirs, ours, seed):
    names = example_inputs(seed)
    compare = next((c for word, c in COMPARISONS.items() if word in theirs), assert_equal_values)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gromlet.GromletWarning)
        compare(peers_answer(theirs, names), eval(ours, names), names)
