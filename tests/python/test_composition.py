"""Sums and products of methods."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import gromlet
from gromlet import Estimator

PARTS = [
    {"use": "wl", "iterations": 1, "normalize": False, "features": ["degree"], "weight": 2},
    {"use": "wwl", "features": [{"use": "wl-labels", "iterations": 1}]},
    "ldp",
]


def radial(training, new):
    return np.exp(-new / training)


def rows_of_parts(training, new):
    counts = Estimator("wl", iterations=1, normalize=False, features="degree")
    diagonal = np.diag(counts.fit_transform(training)).mean()
    distance = Estimator("wwl", features=PARTS[1]["features"])
    mean = distance.fit_transform(training).sum() / len(training) / (len(training) - 1)
    points, others = (Estimator("ldp").fit_transform(graphs) for graphs in (training, new))
    spread = cdist(points, points, "sqeuclidean").mean()
    return (
        (counts.transform(new), diagonal),
        radial(mean, distance.transform(new)),
        radial(spread, cdist(others, points, "sqeuclidean")),
    )


@pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")
def test_sums_and_products_follow_their_formulas_and_survive_saving(blocks):
    training, new = blocks[:16], blocks[16:]
    (counts, diagonal), transport, profile = rows_of_parts(training, new)
    expected = {
        "sum": 2 * counts / diagonal + transport + profile,
        "product": counts**2 * transport * profile,
    }
    for name, rows in expected.items():
        model = Estimator(name, parts=PARTS).fit(training)
        model.save("model.npz")
        assert_allclose(model.transform(new), rows)
        assert_allclose(gromlet.load("model.npz").transform(new), rows)


def test_parts_are_computed_once_for_all_folds_weights_and_methods(blocks):
    calls = []

    @gromlet.plugins.distance("counted-sizes", prepare=lambda graph: len(graph.edges))
    def sizes(first, second):
        calls.append(1)
        return abs(first - second)

    tuned = {"use": "counted-sizes", "weight": {"tune": [1, 4]}}
    methods = {
        "sum": {"use": "sum", "parts": [tuned, "wl-oa", {"use": "frame", "iterations": 1}]},
        "product": {"use": "product", "parts": ["counted-sizes", "wl"]},
    }
    pipeline = {
        "features": ["degree"],
        "methods": methods,
        "tasks": [{"use": "classify", "folds": 3}],
    }
    run = gromlet.run(pipeline, data=blocks)
    assert len(calls) == len(blocks) * (len(blocks) + 1) // 2
    assert run.results[0]["metrics"]["accuracy"] > 0.9
    folds = json.loads((run.folder / run.results[0]["folder"] / "folds.json").read_text())
    assert "methods.sum.parts.0.weight" in folds[0]["chosen"]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([], "at least one method"),
        (["wl", "wl-ao"], "wl-oa"),
        ([{"use": "wl", "weight": -1}], "'weight' of a part"),
        ([{"use": "wl", "features": "labels"}], "needs node labels"),
    ],
)
def test_a_wrong_part_is_named(blocks, parts, message):
    with pytest.raises(ValueError, match=message):
        Estimator("sum", parts=parts).fit(blocks)


def random_cloud(random, stretch):
    return random.normal(size=(10, 2)) * [stretch, 1]


KINDS_OF_DATA = {
    "attributes": lambda points: gromlet.Graph(np.eye(10, k=1) + np.eye(10, k=-1), points),
    "correlations": lambda points: gromlet.Graph(points @ points.T * (1 - np.eye(10))),
    "coordinates": lambda points: gromlet.Graph(np.zeros((10, 10)), coordinates=points),
}


@pytest.mark.parametrize(
    ("kind", "seconds", "expected"),
    [
        ("attributes", 120, {"wl", "paths", "shortest-path", "frame", "mlg", "wwl"}),
        ("attributes", 0, {"wl", "paths", "frame"}),
        ("correlations", 120, {"frame", "fgw"}),
        ("coordinates", 120, {"frame", "fgw"}),
        ("coordinates", 0, {"frame"}),
    ],
)
def test_auto_picks_parts_that_see_what_the_data_has(kind, seconds, expected):
    random, classes = np.random.default_rng(0), [0, 1] * 20
    graphs = [KINDS_OF_DATA[kind](random_cloud(random, 1 + 3 * each)) for each in classes]
    model = gromlet.Classifier({"use": "auto", "seconds": seconds}).fit(graphs[:24], classes[:24])
    assert {part["use"] for part in model.metrics_["parts"]} == expected
    assert model.score(graphs[24:], classes[24:]) > 0.8
