import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.utils import estimator_checks

import gromlet
from gromlet import MLG, Estimator, Frame, OnlineFrame, SemiSupervisedFrame

ESTIMATORS = [
    Frame(atoms=3, distance={"alpha": 0.9}),
    SemiSupervisedFrame(),
    OnlineFrame(batch_size=8),
    MLG(radii=[1, 2], rank=3),
    Estimator("wl", iterations=2),
    Estimator("frame", atoms=2),
    Estimator("fgw", alpha=0.9),
]
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)


@each_estimator
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_mixin_order,
    ],
)
def test_scikit_learns_checks_that_need_no_table(check, estimator):
    check(type(estimator).__name__, estimator)


@each_estimator
def test_clones_pickles_and_threads_give_the_same_rows(estimator, blocks, capfd):
    with pytest.raises(NotFittedError):
        estimator.transform(blocks)
    fitted = clone(estimator).set_params(random_state=3)
    before = copy.deepcopy(fitted.get_params())
    training_rows = fitted.fit_transform(blocks[:18])
    rows = fitted.transform(blocks)
    assert fitted.get_params() == before
    assert_array_equal(rows[:18], training_rows)
    assert_array_equal(fitted.transform(blocks[20:21]), rows[20:21])
    assert_array_equal(pickle.loads(pickle.dumps(fitted)).transform(blocks), rows)
    threaded = clone(fitted).set_params(n_jobs=-1).fit(blocks[:18])
    assert_array_equal(threaded.transform(blocks), rows)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "steps",
    [
        [Frame(random_state=0), LogisticRegression()],
        [SemiSupervisedFrame(random_state=0)],
        [MLG(random_state=0), SVC(kernel="precomputed", C=100)],
        [Estimator("fgw"), KNeighborsClassifier(1, metric="precomputed")],
    ],
    ids=lambda steps: repr(steps[0]),
)
def test_pipelines_tell_the_block_models_apart(steps, blocks):
    assert cross_val_score(make_pipeline(*steps), blocks, blocks.classes, cv=3).mean() > 0.8


def test_a_grid_search_reaches_nested_parameters_in_other_processes(blocks):
    # With constant features, only a distance that looks at structure tells the classes apart.
    graphs = [(graph.adjacency, np.ones((graph.nodes, 1))) for graph in blocks]
    model = SemiSupervisedFrame(random_state=0, n_jobs=2)
    grid = {"distance__alpha": [0, 0.5], "distance__solver__starts": [1]}
    search = GridSearchCV(model, grid, cv=2, n_jobs=2, scoring="roc_auc", error_score="raise")
    search.fit(graphs, blocks.classes)
    assert search.cv_results_["mean_test_score"].tolist() == [0.5, 1]
    assert search.best_estimator_.distance == {"use": "fgw", "alpha": 0.5, "solver": {"starts": 1}}
    assert model.distance == "fgw"


def test_a_mixture_clusters_and_its_parts_agree(blocks):
    model = Frame(atoms=2, atom_size=[3, 4], random_state=0)
    assert adjusted_rand_score(model.fit_predict(blocks), blocks.classes) == 1
    joint = model.priors_ * np.exp(-model.metrics_["sigma"] * model.atom_distances(blocks))
    assert_allclose(
        model.predict_proba(blocks), joint / joint.sum(axis=1, keepdims=True), atol=1e-300
    )
    assert model.score(blocks) == pytest.approx(np.log(joint.sum(axis=1)).mean())
    assert [atom.structure.shape for atom in model.atoms_] == [(3, 3), (4, 4)]
    assert model.trace_["log_likelihood"][-1] == model.metrics_["log_likelihood"]
    for graph, rows in zip(blocks, model.transform_nodes(blocks), strict=True):
        assert rows.shape == (graph.nodes, 7)
        assert_allclose(rows.sum(axis=1), 1 / graph.nodes)
    assert not is_classifier(model)
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize(
    "names", [(1, -1), (10, 9), ("10", "9"), ("b", "a"), (2.0, 1.0), (0.5, 0.25), (True, False)]
)
def test_classes_come_back_as_they_were_given(names, blocks):
    y = np.array([names[0] if known == 1 else names[1] for known in blocks.classes])
    model = SemiSupervisedFrame(random_state=0).fit(blocks, y)
    model.save("model.npz")
    for each in model, pickle.loads(pickle.dumps(model)), gromlet.load("model.npz"):
        assert is_classifier(each)
        assert each.classes_.tolist() == sorted(names)
        assert each.predict(blocks).dtype == y.dtype
        assert_array_equal(each.predict(blocks), y)
        assert_array_equal(each.classes_[each.predict_proba(blocks).argmax(axis=1)], y)


def test_none_nan_and_masks_mark_unlabelled_graphs(blocks):
    y, hidden = blocks.classes - 2, np.arange(len(blocks)) >= 6
    for partial in (
        np.where(hidden, None, y),
        np.where(hidden, np.nan, y),
        np.ma.array(y, mask=hidden),
    ):
        model = SemiSupervisedFrame(random_state=0).fit(blocks, partial)
        assert model.metrics_["labeled_graphs"] == 6
        assert model.classes_.tolist() == [-1, 1]
        assert model.score(blocks, partial) == model.score(blocks, y) == 1


@pytest.mark.filterwarnings("ignore:some atoms are unused")
def test_targets_of_a_regression_are_not_counted_as_classes(blocks):
    targets = np.arange(len(blocks)) / 7
    for y in targets, np.column_stack([targets, targets]):
        steps = make_pipeline(Frame(iterations=1, rounds=1), Ridge()).fit(blocks, y)
        assert len(steps[0].atoms_) == 8


def test_random_state_follows_scikit_learn(blocks):
    def rows(random_state):
        return MLG(landmarks=5, random_state=random_state).fit_transform(blocks).tolist()

    assert rows(1) == rows(1) != rows(2)
    assert rows(np.random.RandomState(1)) == rows(np.random.RandomState(1))
    np.random.seed(1)
    assert rows(None) == rows(np.random.RandomState(1)) != rows(None)


def test_partial_fit_goes_on_from_where_it_was(blocks):
    model = OnlineFrame(atoms=2, batch_size=8, random_state=0).partial_fit(blocks[:4])
    resumed, before = pickle.loads(pickle.dumps(model)), model.score(blocks)
    for each in model, resumed:
        each.partial_fit(blocks[4:12]).partial_fit(blocks[12:])
    assert model.score(blocks) > before
    assert model.trace_["iteration"].tolist() == [1, 2, 3]
    assert_array_equal(resumed.transform(blocks), model.transform(blocks))


def test_only_dictionaries_predict(blocks):
    assert is_classifier(Estimator("ss-frame"))
    assert hasattr(Estimator("frame"), "predict_proba")
    kernel = Estimator("wl").fit(blocks)
    assert not hasattr(kernel, "predict")
    assert not hasattr(kernel, "atoms_")
    assert "Estimator" in kernel._repr_mimebundle_()["text/html"]
    with pytest.raises(ValueError, match="wl does not embed nodes"):
        kernel.transform_nodes(blocks)
    with pytest.raises(ValueError, match="a distance has no model"):
        Estimator("fgw").fit(blocks).save("model.npz")


def test_a_strangers_plugin_is_an_estimator(stranger, blocks, capsys, monkeypatch):
    sizes = np.array([graph.nodes for graph in blocks])
    kernel = Estimator("size-product", plugins=stranger, verbose=True).set_params(power=2)
    rows = pickle.loads(pickle.dumps(kernel.fit(blocks[:5]))).transform(blocks)
    assert_array_equal(rows, np.outer(sizes, sizes[:5]) ** 2)
    assert "counting nodes\n" in capsys.readouterr().err
    with pytest.raises(RuntimeError, match="asked to fail"):
        clone(kernel).set_params(fail=True).fit(blocks)
    kernel.save("model.npz")
    with pytest.raises(ValueError, match="named 'size-product'"):
        gromlet.load("model.npz")
    monkeypatch.setenv("GROMLET_PLUGIN_PATH", stranger)
    assert_array_equal(gromlet.load("model.npz").transform(blocks), rows)


@pytest.mark.parametrize(
    ("estimator", "y", "message"),
    [
        (Frame(atoms=0), None, "'atoms' of frame must be a whole number from 1"),
        (Frame().set_params(distance__alhpa=1), None, "did you mean 'alpha'"),
        (Frame(features="labels"), None, "needs node labels"),
        (Frame(random_state=-1), None, "random_state"),
        (Estimator("frme"), None, "did you mean 'frame'"),
        (Estimator("fgw", alpha=2), None, "'alpha' of fgw"),
        (SemiSupervisedFrame(), [1, 2], "y has 2 classes for 24 graphs"),
        (SemiSupervisedFrame(), [1, "1"] * 12, "mix text and numbers"),
        (SemiSupervisedFrame(), [True, 2] * 12, "mix True or False with numbers"),
        (SemiSupervisedFrame(), [None] * 24, "no graph has a class"),
        (SemiSupervisedFrame(), np.ones((24, 2)), r"y\[0\] must be a number"),
    ],
)
def test_mistakes_are_value_errors_at_fit(estimator, y, message, blocks):
    with pytest.raises(ValueError, match=message):
        estimator.fit(blocks, y)


def test_unknown_parameters_are_refused_at_once():
    with pytest.raises(TypeError, match="'atom'.*atom_size"):
        Frame(atom=3)
    with pytest.raises(ValueError, match="no parameter 'atom'"):
        Frame().set_params(atom=3)


def texts_of(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_fitted_dictionary_draws_its_atoms(blocks):
    model = Frame(atoms=2, random_state=0)
    assert "image/svg+xml" not in model._repr_mimebundle_()
    assert "<svg" not in model._repr_html_()
    shown = model.fit(blocks)._repr_mimebundle_()["image/svg+xml"]
    assert {"atom 0", "atom 1"} < set(texts_of(shown))
    assert model._repr_html_() == shown
    titles = ElementTree.fromstring(shown).findall(".//{*}text[.='structure']")
    assert len(titles) == 2 and titles[0].get("y") == titles[1].get("y")
    named = [gromlet.Graph(graph.adjacency, id="<b>&") for graph in blocks]
    assert texts_of(model.draw(named)._repr_svg_()).count("graph <b>&") == 6


def test_large_seeds_do_not_wrap(blocks):
    def rows(seed):
        return gromlet.MLG(landmarks=5, rank=3, random_state=seed).fit_transform(blocks)

    assert not np.array_equal(rows(2**31 + 5), rows(5))
    assert np.array_equal(rows(2**32 - 1), rows(2**32 - 1))


def test_a_model_remembers_how_its_graphs_were_read(root, program):
    molecules = root / "tests/data/samples/sdf"
    model = gromlet.Estimator("flg")
    rows = model.fit_transform(gromlet.read(molecules, weight="bond_order"))
    model.save("model.npz")
    program("apply", "model.npz", molecules, "--out", "out")
    assert np.array_equal(np.load("out/matrix.npy"), rows)
