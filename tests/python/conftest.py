import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gromlet


def pytest_addoption(parser):
    parser.addoption("--skip-status", type=int, default=0, help="the exit status after a skip")


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == 0 and session.config.pluginmanager.get_plugin("terminalreporter").stats.get(
        "skipped"
    ):
        forbidden = "GROMLET_NO_SKIPS" in os.environ
        session.exitstatus = 1 if forbidden else session.config.getoption("skip_status")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def seeded():
    """Estimators without a random_state draw their seed from NumPy."""
    np.random.seed(0)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def blocks():
    """Graphs of one block and of three, whose classes are 1 and 3."""
    return gromlet.read({"use": "sbm", "graphs": 24, "blocks": [1, 3], "nodes": [9, 12], "seed": 1})


@pytest.fixture
def stranger():
    if "GROMLET_TEST_PLUGINS" not in os.environ:
        pytest.skip("the test plugin is built by `make test`")
    return os.environ["GROMLET_TEST_PLUGINS"]


@pytest.fixture
def program():
    def run(*words, status=0):
        command = [sys.executable, "-m", "gromlet", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def write_tu(blocks):
    """Writes the block graphs as a TU folder, with labels, attributes and the classes -1 and 1."""

    def write(folder):
        random = np.random.default_rng(0)
        sizes = [graph.nodes for graph in blocks]
        starts = np.cumsum([1, *sizes[:-1]])
        tables = {
            "A": np.vstack([g.edges + start for g, start in zip(blocks, starts, strict=True)]),
            "graph_indicator": np.repeat(np.arange(1, len(blocks) + 1), sizes),
            "graph_labels": blocks.classes - 2,
            "node_labels": random.integers(3, size=sum(sizes)),
            "node_attributes": random.integers(100, size=(sum(sizes), 2)),
        }
        Path(folder).mkdir(parents=True)
        for name, table in tables.items():
            np.savetxt(f"{folder}/S_{name}.txt", table, fmt="%d", delimiter=",")
        return folder

    return write


@pytest.fixture(scope="session")
def assay():
    """Distinct random SMILES, and a value that adds up from their pieces, with noise."""
    effects = {"C": 0.5, "O": -1, "N": -0.7, "C(=O)": -0.4, "C(Cl)": 1, "c1ccc(cc1)": 1.8, "S": 0.2}
    random = np.random.default_rng(0)
    values = {}
    while len(values) < 400:
        pieces = random.choice(list(effects), random.integers(3, 9))
        noise = random.normal(0, 0.2)
        values["C" + "".join(pieces) + "F"] = sum(effects[piece] for piece in pieces) + noise
    return np.array(list(values)), np.array(list(values.values()))


@pytest.fixture
def write_csv():
    def write(path, **columns):
        with Path(path).open("w", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return path

    return write
