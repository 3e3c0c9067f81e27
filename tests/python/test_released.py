"""What each release documented or pickled still works."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from manual import equivalents, example_inputs, examples_in

import gromlet

RELEASED = Path(__file__).parents[1] / "released"

pytestmark = pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")


def released(pattern):
    files = sorted(RELEASED.glob(pattern))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda file: str(file.relative_to(RELEASED)))


@released("*/*.md")
def test_the_examples_run(file, write_tu):
    write_tu("data/ENZYMES")
    names = {}
    for example in examples_in(file):
        exec(example, names)
    assert 0 < names["value"] < np.inf
    assert names["coupling"].sum() == pytest.approx(1)


@released("*/python.md")
def test_the_calls_that_replace_pot_and_grakel_run(file):
    for _, call in equivalents(file):
        result = eval(call, example_inputs())
        numbers = getattr(result, "structure", getattr(result, "priors_", result))
        assert np.isfinite(numbers).all(), call


@released("*/pickles/*.pickle")
def test_pickled_estimators_give_the_rows_that_they_gave(file):
    estimator = pickle.loads(file.read_bytes())
    rows = estimator.transform(gromlet.read(file.parents[1] / "data/new"))
    np.testing.assert_allclose(rows, np.load(file.with_suffix(".npy")), atol=1e-8)


@released("*/models/*/model.npz")
def test_models_load(file):
    rows = next(file.parent.glob("rows/[gm]*.npy"))
    graphs = gromlet.read(file.parents[2] / "data/new")
    np.testing.assert_allclose(gromlet.load(file).transform(graphs), np.load(rows), atol=1e-8)
