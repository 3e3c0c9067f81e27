"""Python and the program share pipelines, messages and model files."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gromlet

METHODS = [
    (gromlet.Frame, "frame", "graph_embeddings.npy"),
    (gromlet.SemiSupervisedFrame, "ss-frame", "graph_embeddings.npy"),
    (gromlet.OnlineFrame, "online-frame", "graph_embeddings.npy"),
    (gromlet.MLG, "mlg", "matrix.npy"),
]


def fitting(method, data="set"):
    return {"seed": 7, "data": data, "methods": {"m": method}, "tasks": ["fit"]}


def test_the_readmes_pipeline_gives_the_same_files_both_ways(root, write_tu, program):
    write_tu("data/ENZYMES")
    readme = (root / "README.md").read_text()
    Path("mine.yaml").write_text(re.search(r"```yaml\n(.*?)```", readme, re.DOTALL)[1])
    program("run", "mine.yaml")
    run = gromlet.run("mine.yaml", n_jobs=-1)
    assert run.folder == Path("runs/mine-2").absolute()
    assert run.results == json.loads((run.folder / "results.json").read_text())["results"]
    assert "<svg" in run.report.read_text()
    assert "log_likelihood" in repr(run)
    for name in "pipeline.yaml", "atoms/model.npz", "atoms/node_embeddings.npy":
        assert (run.folder / name).read_bytes() == Path("runs/mine", name).read_bytes()
    assert program("--version").stdout.startswith(f"gromlet {gromlet.__version__} ")


def test_the_readmes_prediction_runs_as_it_is(root, program):
    Path("configs").symlink_to(root / "configs")
    for line in (root / "README.md").read_text().splitlines():
        if line.startswith("build/bin/gromlet") and "configs/molecules" in line:
            program(*line.split()[1:])
    rows = Path("predicted/predictions.csv").read_text().splitlines()
    assert rows[-1].startswith("caffeine,")
    assert float(rows[-1].split(",")[-1]) > 0.95, "it is unlike the training molecules"


@pytest.mark.parametrize(("kind", "name", "rows"), METHODS)
def test_models_pass_both_ways(kind, name, rows, write_tu, program):
    graphs = gromlet.read(write_tu("set"))
    Path("fit.yaml").write_text(json.dumps(fitting(name)))
    program("run", "fit.yaml", "--out", "out")
    theirs = Path("out/m/model.npz").read_bytes()

    loaded = gromlet.load("out/m/model.npz")
    assert type(loaded) is kind
    assert_array_equal(loaded.transform(graphs), np.load(f"out/m/{rows}"))
    assert_array_equal(
        np.vstack(loaded.transform_nodes(graphs)), np.load("out/m/node_embeddings.npy")
    )
    for estimator in kind(random_state=7), loaded:
        estimator.fit(graphs).save("ours.npz")
        assert Path("ours.npz").read_bytes() == theirs
        assert theirs in pickle.dumps(estimator)


def test_the_program_applies_a_model_with_pythons_classes(write_tu, program):
    graphs = gromlet.read(write_tu("set"))
    model = gromlet.SemiSupervisedFrame(random_state=0).fit(graphs, graphs.classes.astype(str))
    model.save("model.npz")
    program("apply", "model.npz", "set", "--out", "out")
    predicted = np.loadtxt("out/predictions.csv", str, delimiter=",", skiprows=1, usecols=1)
    assert_array_equal(predicted, model.predict(graphs))


@pytest.mark.parametrize("name", ["ss-frame", "mlg"])
def test_models_of_format_1_open(name, root):
    edges = [[(0, 1), (1, 2)], [(0, 1), (1, 2), (0, 2), (2, 3)], [(0, 1), (0, 2), (0, 3)]]
    nodes = zip(["CNC", "CCON", "NCCC"], [range(1, 4), range(4, 8), range(8, 12)], strict=True)
    graphs = [
        gromlet.Graph.from_edges(len(labels), pairs, labels=list(labels), attributes=attributes)
        for pairs, (labels, attributes) in zip(edges, nodes, strict=True)
    ]
    stem = root / "tests/data/format-1" / name
    assert_allclose(
        gromlet.load(f"{stem}.npz").transform(graphs), np.load(f"{stem}.npy"), atol=1e-8
    )


def test_a_damaged_or_missing_model_is_named(blocks):
    gromlet.MLG().fit(blocks).save("model.npz")
    Path("cut.npz").write_bytes(Path("model.npz").read_bytes()[:-100])
    for name in "cut.npz", "missing.npz":
        with pytest.raises(ValueError, match=name):
            gromlet.load(name)


def test_mistakes_have_the_programs_message(program):
    Path("wrong.yaml").write_text("data: {path: none}\nmethods: {m: {use: fgw, alhpa: 1}}\n")
    with pytest.raises(ValueError, match="wrong.yaml:2:25: fgw has no parameter") as raised:
        gromlet.run("wrong.yaml")
    assert f"{raised.value}\n" == program("run", "wrong.yaml", status=2).stderr
    assert not Path("runs").exists()


def test_graphs_in_memory_run_as_their_files_do(write_tu):
    graphs = gromlet.read(write_tu("set"))
    pipeline = fitting("ss-frame")
    runs = [
        gromlet.run(pipeline),
        gromlet.run(fitting("ss-frame", graphs)),
        gromlet.run(fitting("ss-frame", "missing"), data=graphs, y=graphs.classes),
        gromlet.run(fitting("ss-frame", "missing"), data=Path("set")),
    ]
    assert len({(run.folder / "m/model.npz").read_bytes() for run in runs}) == 1
    assert pipeline == fitting("ss-frame")


def test_settings_and_earlier_runs(blocks, capsys):
    def run(**options):
        settings = {"methods.m.atoms": {"sweep": np.array([2, 3])}, "methods.m.tolerance": 1e-7}
        return gromlet.run(fitting("frame", blocks), settings=settings, out="out", **options)

    results = run().results
    assert [result["parameters"]["atoms"] for result in results] == [2, 3]
    assert results[0]["parameters"]["tolerance"] == 1e-7
    with pytest.raises(ValueError, match="overwrite"):
        run()
    assert run(resume=True).results == results
    assert capsys.readouterr().err == ""
    assert run(overwrite=True, verbose=True).results[1]["metrics"] == results[1]["metrics"]
    assert "read 24 graphs" in capsys.readouterr().err
