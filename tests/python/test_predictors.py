"""From a file to a predictor: `learn`, `apply`, `Classifier`, `Regressor` and `neighbors`."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from sklearn.utils import estimator_checks

import gromlet
from gromlet import Classifier, Regressor


def test_learn_and_apply_predict_a_number_with_honest_intervals(assay, write_csv, program):
    smiles, y = assay
    write_csv("assay.csv", name=[f"m{i}" for i in range(200)], smiles=smiles[:200], pIC50=y[:200])
    Path("new.smi").write_text("".join(f"{text} n{i}\n" for i, text in enumerate(smiles[199:])))
    program("learn", "assay.csv", "--predict", "pIC50", "--out", "run")
    program("apply", "run/auto/predictor.npz", "new.smi", "--out", "predicted")
    table = pd.read_csv("predicted/predictions.csv")
    assert list(table) == ["graph", "predicted", "lower", "upper", "nearest", "novelty"]
    assert np.sqrt(np.mean((table["predicted"] - y[199:]) ** 2)) < 0.25 * y.std()
    assert ((table["lower"] <= y[199:]) & (y[199:] <= table["upper"])).mean() == pytest.approx(
        0.9, abs=0.07
    )
    assert table["nearest"][0] == "m199"
    assert table["novelty"][0] == pytest.approx(0, abs=1e-6)
    assert table["novelty"][1:].min() > 1e-3
    assert_allclose(
        gromlet.load("run/auto/predictor.npz").predict(smiles[199:]), table["predicted"]
    )


def test_probabilities_are_calibrated_and_python_saves_the_same_file(assay, program):
    smiles, y = assay
    truth = 1 / (1 + np.exp(2 - y))
    kinds = np.where(np.random.default_rng(0).random(400) < truth, "active", "inert")
    model = Classifier(random_state=0).fit(smiles[:300], kinds[:300])
    chances = model.predict_proba(smiles[300:])
    assert model.classes_.tolist() == ["active", "inert"]
    assert_allclose(chances.sum(axis=1), 1)
    assert np.abs(chances[:, 0] - truth[300:]).mean() < 0.12
    model.save("predictor.npz")
    Path("new.smi").write_text("\n".join(smiles[300:]))
    program("apply", "predictor.npz", "new.smi", "--out", "predicted")
    table = pd.read_csv("predicted/predictions.csv")
    assert_allclose(table["probability_active"], chances[:, 0], atol=1e-6)
    assert_array_equal(table["predicted"], model.predict(smiles[300:]))


def test_a_long_file_gives_the_rows_of_its_pieces(assay, program):
    smiles, y = assay
    model = Regressor("wl").fit(smiles[:30], y[:30])
    model.save("predictor.npz")
    Path("new.smi").write_text("\n".join(np.tile(smiles[:50], 240)))
    program("apply", "predictor.npz", "new.smi", "--out", "predicted")
    table = pd.read_csv("predicted/predictions.csv")
    assert_allclose(table["predicted"], np.tile(model.predict(smiles[:50]), 240), atol=1e-6)
    assert table["graph"].is_unique


def test_learn_names_what_it_cannot_decide(assay, write_csv, program):
    smiles, y = (each[:30] for each in assay)
    write_csv("a.csv", smiles=smiles, first=y, second=-y)
    assert "--predict" in program("learn", "a.csv", status=2).stderr
    assert "'first'" in program("learn", "a.csv", "--predict", "frist", status=2).stderr
    write_csv("b.csv", smiles=smiles, y=[*y[:-1], ">10"])
    assert "b.csv:31" in program("learn", "b.csv", "--predict", "y", status=2).stderr


def test_sample_weights_count_as_in_scikit_learn(assay):
    smiles, y = (each[:60] for each in assay)
    weights = np.tile([0.25, 1.75], 30)
    model = Regressor("wl", options={"penalty": 0.5}).fit(smiles, y, sample_weight=weights)
    rows = gromlet.Estimator("wl").fit_transform(smiles)
    rows /= 1 - rows.mean()
    mean = np.average(y, weights=weights)
    ridge = KernelRidge(alpha=0.5, kernel="precomputed").fit(rows, y - mean, sample_weight=weights)
    assert_allclose(model.predict(smiles), ridge.predict(rows) + mean, atol=1e-6)


@pytest.mark.parametrize("estimator", [Classifier(), Regressor("wl", learner="svm")], ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_mixin_order,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
    ],
)
def test_scikit_learns_checks_that_need_no_table(check, estimator):
    check(type(estimator).__name__, estimator)


@pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")
@pytest.mark.parametrize("learner", ["svm", "ridge", "neighbors"])
@pytest.mark.parametrize("method", ["auto", "wl", "fgw", "frame", "ss-frame", "ldp"])
def test_every_kind_of_method_makes_a_predictor(blocks, method, learner):
    model = Classifier(method, learner=learner, random_state=0)
    with pytest.raises(NotFittedError):
        model.predict(blocks)
    model.fit(blocks[:18], blocks.classes[:18])
    assert model.score(blocks[18:], blocks.classes[18:]) > 0.6
    chances = model.predict_proba(blocks)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(blocks), chances)
    threaded = clone(model).set_params(n_jobs=2).fit(blocks[:18], blocks.classes[:18])
    assert_array_equal(threaded.predict_proba(blocks), chances)


def test_a_grid_search_reaches_the_methods_parameters(assay):
    smiles, y = (each[:60] for each in assay)
    search = GridSearchCV(Regressor("wl"), {"method__normalize": [True, False]}, cv=2)
    assert search.fit(smiles, y).best_params_ == {"method__normalize": False}


def test_a_search_tells_an_aromatic_ring_from_a_plain_one(program):
    library = ["CC1CCCCC1", "CCc1ccccc1", "CCCCCCC", "OC(=O)CN"]
    found = gromlet.neighbors(library, ["Cc1ccccc1"], count=2)
    assert found["neighbor"].tolist() == [1, 0]
    Path("library.smi").write_text("".join(f"{text} m{i}\n" for i, text in enumerate(library)))
    Path("asked.smi").write_text("Cc1ccccc1 toluene\n")
    Path("p.yaml").write_text(
        "{data: {path: library.smi}, methods: {m: auto},"
        " tasks: [{use: neighbors, count: 2, queries: asked.smi}]}"
    )
    program("run", "p.yaml", "--out", "run")
    table = pd.read_csv("run/m/neighbors.csv")
    assert table[["graph", "neighbor"]].to_numpy().tolist() == [
        ["toluene", "m1"],
        ["toluene", "m0"],
    ]
    assert_allclose(table["distance"], found["distance"])
