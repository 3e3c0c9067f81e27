"""`classify` and `regress`, against scikit-learn on the same kernel and folds."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC, SVR

import gromlet

KERNEL = {"use": "wl", "iterations": 1}
TRAINING, TEST = slice(0, 100), slice(100, 150)
at_chance = pytest.mark.filterwarnings("ignore:.*no better than:gromlet.GromletWarning")


def score(data, task, method=KERNEL, **settings):
    pipeline = {"data": data, "methods": {"m": method}, "tasks": [task], **settings}
    run = gromlet.run(pipeline, out="run", overwrite=True)
    (result,) = run.results
    folder = run.folder / result["folder"]
    return result["metrics"], pd.read_csv(folder / "test_predictions.csv"), folder


@pytest.fixture
def split(assay, write_csv):
    """150 molecules with a split of their own, and the kernel's rows at a variance of 1."""
    smiles, y = (each[:150] for each in assay)
    active = (y + np.random.default_rng(1).normal(0, 1, 150) > 2.5).astype(int)
    write_csv("a.csv", smiles=smiles, y=y, active=active, split=["train"] * 100 + ["test"] * 50)
    rows = gromlet.Estimator("wl", iterations=1).fit(smiles[TRAINING]).transform(smiles)
    return rows / (1 - rows[TRAINING].mean()), y, active


def test_ridge_and_its_scores_match_scikit_learn(split):
    rows, y, _ = split
    own, table, _ = score({"path": "a.csv", "response": "y"}, {"use": "regress", "penalty": 0.1})
    mean = y[TRAINING].mean()
    ridge = KernelRidge(alpha=0.1, kernel="precomputed").fit(rows[TRAINING], y[TRAINING] - mean)
    expected = ridge.predict(rows[TEST]) + mean
    assert_allclose(table["predicted"], expected, atol=1e-6)
    assert own["rmse"] == pytest.approx(metrics.root_mean_squared_error(y[TEST], expected))
    assert own["mae"] == pytest.approx(metrics.mean_absolute_error(y[TEST], expected))
    assert own["r2"] == pytest.approx(metrics.r2_score(y[TEST], expected))
    assert own["rmse_of_mean"] == pytest.approx(np.sqrt(np.mean((y[TEST] - mean) ** 2)))


def test_support_vector_regression_matches_scikit_learn(split):
    rows, y, _ = split
    task = {"use": "regress", "regressor": "svm", "c": 10}
    _, table, _ = score({"path": "a.csv", "response": "y"}, task)
    mean, spread = y[TRAINING].mean(), y[TRAINING].std()
    svr = SVR(kernel="precomputed", C=10).fit(rows[TRAINING], (y[TRAINING] - mean) / spread)
    assert_allclose(table["predicted"], svr.predict(rows[TEST]) * spread + mean, atol=0.03)


@pytest.mark.parametrize("weights", [None, "balanced"])
def test_classes_and_their_scores_match_scikit_learn(split, weights):
    rows, _, active = split
    task = {"use": "classify", "c": 3, "class_weights": weights or "none"}
    own, table, folder = score({"path": "a.csv", "class": "active"}, task)
    svc = SVC(kernel="precomputed", C=3, class_weight=weights).fit(rows[TRAINING], active[TRAINING])
    assert_array_equal(table["predicted"], svc.predict(rows[TEST]))
    chances = pd.read_csv(folder / "test_probabilities.csv")["probability_1"]
    assert own["roc_auc"] == pytest.approx(metrics.roc_auc_score(active[TEST], chances))
    assert own["roc_auc"] == pytest.approx(
        metrics.roc_auc_score(active[TEST], svc.decision_function(rows[TEST])), abs=0.005
    )
    assert own["average_precision"] == pytest.approx(
        metrics.average_precision_score(active[TEST], chances)
    )
    assert own["mcc"] == pytest.approx(metrics.matthews_corrcoef(active[TEST], table["predicted"]))


def test_responses_with_gaps_are_each_learned_from_their_own_graphs(assay, write_csv):
    smiles, y = (each[:120] for each in assay)
    sparse = [-value if i % 3 else "" for i, value in enumerate(y)]
    write_csv("a.csv", smiles=smiles, y=y, z=sparse, split=["train"] * 90 + ["test"] * 30)
    task = {"use": "regress", "penalty": 0.01}
    _, both, _ = score({"path": "a.csv", "response": ["y", "z"]}, task)
    for name in "yz":
        _, alone, _ = score({"path": "a.csv", "response": name}, task)
        together = both[(both["response"] == name) & both["graph"].isin(alone["graph"])]
        assert_allclose(together["predicted"], alone["predicted"], atol=0.02)


@at_chance
def test_groups_stay_in_one_fold_so_that_copies_do_not_flatter(assay, write_csv):
    smiles = np.repeat(assay[0][:40], 3)
    y = np.repeat(np.random.default_rng(0).normal(size=40), 3)
    write_csv("a.csv", smiles=smiles, y=y, patient=np.repeat(range(40), 3))
    task = {"use": "regress", "folds": 5}
    leaky, _, _ = score({"path": "a.csv", "response": "y"}, task)
    own, table, _ = score({"path": "a.csv", "response": "y", "group": "patient"}, task)
    assert table.groupby("true")["fold"].nunique().max() == 1
    assert own["r2"] < 0.2 < leaky["r2"]


@at_chance
def test_molecules_with_one_scaffold_stay_in_one_fold(write_csv):
    rings = ["c1ccccc1", "C1CCCCC1", "c1ccncc1", "C1CCOC1", "c1ccccc1Cc1ccccc1", "C1CC1"]
    smiles = [chain + ring for ring in rings for chain in ("C", "OCC", "NC(C)C", "Cl")]
    write_csv("a.csv", smiles=smiles, y=np.arange(24) + 0.5)
    task = {"use": "regress", "folds": 3, "inner_folds": 2, "groups": "scaffold"}
    _, table, _ = score({"path": "a.csv", "response": "y"}, task)
    assert table.groupby(table["true"] // 4)["fold"].nunique().max() == 1
    assert table["fold"].nunique() == 3


def test_folds_come_from_a_file_which_must_fit_the_graphs(assay, write_csv):
    names = [f"m{i}" for i in range(30)]
    write_csv("a.csv", id=names, smiles=assay[0][:30], y=assay[1][:30])
    data, task = {"path": "a.csv", "response": "y"}, {"use": "regress", "folds_file": "folds.csv"}
    write_csv("folds.csv", graph=names[::-1], fold=[1] * 5 + [2] * 10 + [3] * 15)
    _, table, _ = score(data, task)
    assert table.groupby("fold").size().tolist() == [5, 10, 15]
    assert set(table[table["fold"] == table["fold"].min()]["graph"]) == set(names[25:])
    write_csv("folds.csv", graph=[*names[1:], "stranger"], fold=[1, 2] * 15)
    with pytest.raises(ValueError, match=r"folds\.csv: has no fold for graph 'm0'"):
        score(data, task)


@at_chance
@pytest.mark.parametrize("landmarks", [0, 50])
def test_shuffled_targets_score_at_chance_and_true_ones_do_not(assay, write_csv, landmarks):
    smiles, y = (each[:200] for each in assay)
    shuffled = np.random.default_rng(0).permutation(y)
    write_csv("a.csv", smiles=smiles, y=y, z=shuffled, kind=shuffled > np.median(y))
    options = {"folds": 4, "landmarks": landmarks}

    def scored(task, **field):
        return score({"path": "a.csv", **field}, {"use": task, **options}, "auto")[0]

    assert scored("regress", response="y")["r2"] > 0.8
    assert scored("regress", response="z")["r2"] < 0.05
    assert scored("classify", **{"class": "kind"})["roc_auc"] == pytest.approx(0.5, abs=0.13)


@pytest.mark.filterwarnings("ignore:.*no better than chance")
def test_shared_features_give_the_scores_of_data_that_was_scaled_beforehand(blocks):
    random = np.random.default_rng(0)
    values = [random.normal(graph.graph_class, [3, 9], (graph.nodes, 2)) for graph in blocks]
    mean, spread = np.vstack(values).mean(0), np.vstack(values).std(0)

    def guesses(scale, features, protocol):
        graphs = [
            gromlet.Graph(graph.adjacency, scale(x), graph_class=graph.graph_class)
            for graph, x in zip(blocks, values, strict=True)
        ]
        task = {"use": "classify", "folds": 3, "protocol": protocol}
        run = gromlet.run(
            {"features": features, "methods": {"m": {"use": "fgw", "alpha": 0}}, "tasks": [task]},
            data=graphs,
        )
        assert run.results[0]["metrics"]["protocol"] == protocol
        return (
            pd.read_csv(run.folder / "m/test_probabilities.csv").select_dtypes("number").to_numpy()
        )

    expected = guesses(lambda x: (x - mean) / spread, ["attributes"], "inductive")
    scaled = ["attributes", "standardize"]
    assert np.allclose(guesses(lambda x: x, scaled, "shared-features"), expected, atol=1e-3)
    assert not np.allclose(guesses(lambda x: x, scaled, "inductive"), expected, atol=1e-3)
