"""What each release wrote, or was written against it, still works."""

import json
import os
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from support import BUILD, PROGRAM, ScratchTest, run

RELEASES = sorted(path.parent for path in Path(__file__).resolve().parent.glob("*/models.yaml"))
NAMED_SETS = [
    "AIDS",
    "BZR",
    "DBLP_v1",
    "ENZYMES",
    "IMDB-BINARY",
    "IMDB-MULTI",
    "MUTAG",
    "NCI1",
    "PROTEINS",
    "PTC_MR",
]


def results_in(folder):
    return json.loads((folder / "results.json").read_text())["results"]


def cells_of(file):
    return np.loadtxt(file, str, delimiter=",", skiprows=1)


def write_stand_in(folder):
    """Small graphs with labels and attributes, in place of a public data set."""
    random = np.random.default_rng(0)
    folder.mkdir(parents=True)
    edges = [
        (5 * graph + node + 1, 5 * graph + other + 1)
        for graph in range(24)
        for node in range(5)
        for other in range(node)
        if other == node - 1 or random.random() < 0.2 + 0.5 * (graph % 2)
    ]
    tables = {
        "A": edges,
        "graph_indicator": np.repeat(np.arange(1, 25), 5),
        "graph_labels": np.arange(24) % 2,
        "node_labels": random.integers(3, size=120),
        "node_attributes": random.integers(100, size=(120, 2)),
    }
    for name, table in tables.items():
        np.savetxt(folder / f"S_{name}.txt", table, fmt="%d", delimiter=",")


class Released(ScratchTest):
    def assert_same_rows(self, ours, theirs):
        if theirs.suffix == ".npy":
            np.testing.assert_allclose(np.load(ours), np.load(theirs), atol=1e-8, err_msg=theirs)
        else:
            np.testing.assert_array_equal(cells_of(ours)[:, :3], cells_of(theirs)[:, :3])

    def test_models_give_the_rows_that_they_gave(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            methods = set()
            for model in release.glob("models/*/model.npz"):
                with self.subTest(model):
                    out = self.folder / release.name / model.parent.name
                    run(PROGRAM, "apply", model, release / "data/new", "--out", out)
                    for rows in (model.parent / "rows").iterdir():
                        self.assert_same_rows(out / rows.name, rows)
                    methods.add(json.loads(np.load(model)["manifest"].item())["method"]["use"])
            self.assertGreaterEqual(len(methods), 10)

    def test_a_run_folder_opens_and_runs_again(self):
        for release in RELEASES:
            folder = shutil.copytree(release / "run", self.folder / release.name)
            pipeline = folder / "pipeline.yaml"
            self.assertIn("subtrees", run(PROGRAM, "run", pipeline, "--out", folder, "--resume"))
            self.assertEqual(results_in(folder), results_in(release / "run"))

            again = folder / "again"
            run(PROGRAM, "run", pipeline, "--out", again)
            for ours, theirs in zip(results_in(again), results_in(folder), strict=True):
                self.assertLessEqual(theirs.keys(), ours.keys())
                self.assertLessEqual(theirs["metrics"].keys(), ours["metrics"].keys())
                for name in theirs["files"]:
                    file = Path(theirs["folder"], name)
                    if file.suffix != ".json":
                        self.assert_same_rows(again / file, folder / file)

    def test_configs_run(self):
        for name in NAMED_SETS:
            write_stand_in(self.folder / "data" / name)
        configs = [config for release in RELEASES for config in release.glob("configs/**/*.yaml")]
        self.assertGreater(len(configs), 40)
        for number, config in enumerate(configs):
            with self.subTest(config):
                out = self.folder / str(number)
                # Only the long generated sets are cut short.
                limit = ["--set=data.limit=24"] if "erdos-renyi" in config.read_text() else []
                data = {"GROMLET_DATA": str(self.folder / "data"), "GROMLET_DATA_URL": "file:///"}
                run(PROGRAM, "run", config, "--out", out, *limit, **data)
                self.assertTrue(results_in(out))

    def test_templates_build_and_run_against_the_installed_sdk(self):
        prefix = self.folder / "prefix"
        for component in ("runtime", "development"):
            run("cmake", "--install", BUILD, "--prefix", prefix, "--component", component)

        def build_and_test(template):
            plugin = self.folder / template.parents[1].name / template.name
            shutil.copytree(template, plugin)
            sample = " --set path=graphs.my-plugin" if template.name == "source" else ""
            cmake = (template.parent / "common/CMakeLists.txt").read_text()
            cmake = cmake.replace("@PREFIX@", str(prefix)).replace("@SAMPLE@", sample)
            (plugin / "CMakeLists.txt").write_text(cmake)
            run("cmake", "-B", "build", cwd=plugin, CXXFLAGS="-Wall -Wextra -Werror")
            run("cmake", "--build", "build", cwd=plugin)
            run("ctest", "--output-on-failure", "--no-tests=error", cwd=plugin / "build")

        for release in RELEASES:
            templates = [source.parent for source in release.glob("templates/*/my_plugin.cpp")]
            self.assertGreaterEqual(len(templates), 14)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(build_and_test, templates))


if __name__ == "__main__":
    unittest.main()
