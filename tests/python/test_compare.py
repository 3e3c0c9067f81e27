"""`gromlet compare`."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import gromlet

ODD_NAME = "a_b&c|d"


@pytest.fixture
def runs(assay, write_csv):
    def run(name, part, methods, seed=0):
        write_csv(f"{name}.csv", smiles=assay[0][part], y=assay[1][part])
        data, task = {"path": f"{name}.csv", "response": "y"}, {"use": "regress", "folds": 5}
        pipeline = {"data": data, "methods": methods, "tasks": [task], "seed": seed}
        return gromlet.run(pipeline, out=f"{name}-{seed}")

    return run


METHODS = {"good": {"use": "wl", "iterations": 1, "normalize": False}, "poor": "ldp"}


def test_ranks_and_the_corrected_test_follow_their_formulas(runs, program):
    first, second = runs("one", slice(50), METHODS), runs("two", slice(50, 100), METHODS)
    text = program("compare", first.folder, second.folder, "--format", "csv").stdout
    table = pd.read_csv(io.StringIO(text), index_col="method")
    assert table["mean rank"].tolist() == [1, 2]
    assert table["one.csv rmse"].tolist() == pytest.approx(first.table()["rmse"].tolist())
    good, poor = (
        np.array(
            [fold["rmse"] for fold in json.loads((first.folder / m / "folds.json").read_text())]
        )
        for m in METHODS
    )
    t = (poor - good).mean() / np.sqrt((1 / 5 + 1 / 4) * (poor - good).var(ddof=1))
    assert table["one.csv rmse p"]["poor"] == pytest.approx(2 * stats.t.sf(abs(t), 4))


def test_other_folds_get_no_test(runs, program):
    folders = [
        runs("one", slice(50), {m: METHODS[m]}, seed).folder for seed, m in enumerate(METHODS)
    ]
    text = program("compare", *folders).stdout
    assert "poor" in text
    assert "(p " not in text


@pytest.mark.parametrize(
    ("form", "spelled"), [("text", ODD_NAME), ("markdown", r"c\|d"), ("latex", r"a\_b\&c")]
)
def test_names_stay_text(runs, program, form, spelled):
    folder = runs(ODD_NAME, slice(30), METHODS).folder
    assert spelled in program("compare", folder, "--format", form).stdout
