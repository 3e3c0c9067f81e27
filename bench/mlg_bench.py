"""The low-rank MLG kernel beside GraKeL, and at scale: labels, 3 levels, 50 landmarks, rank 10."""

import json
import subprocess
from collections.abc import Iterator
from typing import Any

import numpy as np
from harness import GROMLET, data, data_folder, peer, run, run_matrix, table
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.svm import SVC

METHOD = {"use": "mlg", "radii": [1, 2, 4], "landmarks": 50, "rank": 10}


def mlg_pipeline(name: str, limit: int | None = None, matrices: int = 1) -> dict[str, Any]:
    return {
        "data": data(name, limit),
        "features": ["labels"],
        "methods": {"kernel": METHOD},
        "tasks": ["matrix"] * matrices,
    }


def accuracy(matrix: Any, classes: list[int]) -> str:
    """Over 10 folds, with the SVM's C chosen within each."""
    svm = GridSearchCV(SVC(kernel="precomputed"), {"C": [0.1, 1, 10, 100, 1000]}, cv=3)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return f"{100 * cross_val_score(svm, np.asarray(matrix), classes, cv=folds).mean():.1f}"


def beside_grakel() -> Iterator[list[str]]:
    for name, limit in (("MUTAG", None), ("PTC_MR", None), ("ENZYMES", 200)):
        theirs = peer("mlg", name, limit)
        ours, matrix = run_matrix(mlg_pipeline(name, limit), repeats=5)
        yield [
            name,
            str(len(matrix)),
            f"{theirs['seconds']:.1f}",
            f"{ours.seconds:.3f}",
            f"{theirs['seconds'] / ours.seconds:,.0f}×",
            *(accuracy(each, theirs["classes"]) for each in (theirs["matrix"], matrix)),
        ]


def stages() -> Iterator[list[str]]:
    for name in ("MUTAG", "NCI1"):
        size = json.loads(
            subprocess.check_output([GROMLET, "inspect", data_folder(name), "--json"])
        )
        # Tasks share one fit, so a second matrix is the pairwise stage alone.
        both = run(mlg_pipeline(name, matrices=2))
        pairwise = both.results[1]["seconds"]
        yield [
            name,
            str(size["nodes"]),
            f"{1e6 * (both.seconds - pairwise) / size['nodes']:.1f}",
            f"{1e9 * pairwise / size['graphs'] ** 2:.0f}",
            f"{both.megabytes:.0f}",
        ]


def main() -> None:
    header = ["set", "graphs", "GraKeL, s", "Gromlet, s", "speed", "GraKeL's accuracy", "ours"]
    table("MLG matrices", header, beside_grakel())
    table("MLG by stage", ["set", "nodes", "µs a node", "ns a matrix entry", "MB"], stages())
