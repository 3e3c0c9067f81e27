"""Plugins in Python."""

import subprocess
import traceback
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gromlet
from gromlet import Estimator, _core

SCRIPT = '''
import numpy as np
import gromlet

@gromlet.plugins.feature_map("script-sizes")
def sizes(graph, scale=1.0):
    """Counts nodes and edges."""
    return {"nodes": graph.nodes, "edges": scale * len(graph.edges)}

@gromlet.plugins.kernel("script-alike")
def alike(first, second, width=4.0):
    return np.exp(-abs(first.weights.sum() - second.weights.sum()) / width)

@gromlet.plugins.distance("script-apart", prepare=lambda graph: graph.nodes)
def apart(first, second):
    return abs(first - second)

@gromlet.plugins.features("script-parity")
def parity(graph):
    return ["odd" if d % 2 else "even" for d in (graph.adjacency != 0).sum(1)]

@gromlet.plugins.generation_kernel("script-log")
def log(distance, sigma):
    return np.log1p(sigma * distance)
'''
PIPELINE = """
plugins: [mine.py]
data: {use: sbm, graphs: 12, blocks: [1, 3], nodes: 8}
methods:
  sizes: {use: script-sizes, scale: 2}
  atoms: {use: frame, generation: script-log, features: [script-parity], iterations: 2}
tasks: [fit]
"""


@gromlet.plugins.feature_map("sizes")
def sizes(graph, edges=True):
    return {"nodes": graph.nodes, "edges": len(graph.edges) if edges else 0}


@pytest.fixture
def script():
    Path("mine.py").write_text(SCRIPT)
    Path("p.yaml").write_text(PIPELINE)


@pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")
def test_a_feature_map_is_a_kernel_and_exports_its_rows(blocks):
    rows = np.array([[len(graph.edges), graph.nodes] for graph in blocks])
    kernel = Estimator("sizes", normalize=False, n_jobs=2).fit_transform(blocks)
    assert_allclose(kernel, rows @ rows.T)
    model = Estimator("sizes", normalize=False, output="features").set_output(transform="pandas")
    table = model.fit_transform(blocks)
    assert list(table.columns) == ["edges", "nodes"]
    assert_allclose(table, rows)
    with pytest.raises(ValueError, match="'edges' of sizes must be true or false"):
        Estimator("sizes", edges=3).fit(blocks)


@pytest.mark.filterwarnings("ignore::gromlet.GromletWarning")
def test_a_saved_kernel_still_sees_the_labels_of_its_training_graphs():
    @gromlet.plugins.kernel("shared-labels")
    def shared(first, second):
        return (first.labels[:, :1] == second.labels[:, :1].T).sum()

    Estimator("shared-labels", normalize=False, features=[]).fit(["CCO", "CCN"]).save("m.npz")
    assert gromlet.load("m.npz").transform(["CO", "CN"]).tolist() == [[3, 2], [2, 3]]


def test_an_exception_keeps_its_type_and_traceback(blocks):
    @gromlet.plugins.feature_map("broken")
    def broken(graph):
        return {}["missing"]

    with pytest.raises(KeyError, match="missing") as caught:
        Estimator("broken", n_jobs=2).fit(blocks)
    assert "broken" in [frame.name for frame in traceback.extract_tb(caught.tb)]


def test_an_asymmetric_kernel_is_a_fault(blocks):
    gromlet.plugins.kernel("one-sided")(lambda first, second: len(first.edges))
    with pytest.raises(RuntimeError, match="must be symmetric"):
        Estimator("one-sided").fit(blocks)


def test_a_script_serves_the_command_and_a_model_only_names_it(script, program):
    assert "0 failed" in program("verify-plugin", "mine.py").stdout
    program("run", "p.yaml", "--out", "out")
    model = "out/sizes/model.npz"
    assert b"graph.edges" not in Path(model).read_bytes()
    Path("new.g6").write_text("DQc\n")
    assert "script-sizes" in program("apply", model, "new.g6", "--out", "a", status=2).stderr
    program("apply", model, "new.g6", "--out", "a", "--plugins", "mine.py")
    assert np.load("a/matrix.npy").shape == (1, 12)
    assert len(gromlet.run("p.yaml").results) == 2
    with pytest.raises(ValueError, match="no .* named 'script-sizes'"):
        gromlet.load(model)


def test_the_command_shows_where_a_script_fails(script, program):
    Path("mine.py").write_text(SCRIPT.replace("scale * len", "scale / 0 * len"))
    assert 'mine.py", line 8, in sizes' in program("run", "p.yaml", status=1).stderr
    assert "FAIL" in program("verify-plugin", "mine.py", status=1).stdout
    Path("mine.py").write_text("import absent_module")
    assert "absent_module" in program("run", "p.yaml", status=2).stderr


def test_the_plain_program_says_what_a_script_needs(script):
    plain = Path(_core.__file__).parent / "bin/gromlet"
    done = subprocess.run([plain, "run", "p.yaml"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs the gromlet command that pip installs" in done.stderr
