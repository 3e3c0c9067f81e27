"""Installs to a scratch prefix, moves it, and works there as a plugin author would."""

import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from support import BUILD, SOURCE, ScratchTest, run

# The host is built for the baseline, so these meet it with other vector units and alignments.
OTHER_FLAGS = {"coupling-solver": "-march=native", "graph-kernel": "-march=native"}

FRAME = """
plugins:
  [new-generation-kernel/build, new-coupling-solver/build, new-atom-solver/build]
data: {use: sbm, graphs: 60, blocks: [1, 3]}
features: []
methods:
  theirs: frame
  ours:
    use: frame
    generation: new-generation-kernel
    atom_solver: new-atom-solver
    distance: {solver: new-coupling-solver}
tasks: [fit, cluster]
"""


def code_blocks(page):
    """Each fenced block, with the words after its opening fence."""
    blocks = re.findall(r"^```(.*?)\n(.*?)^```$", page.read_text(), re.M | re.S)
    return [(info.split(), text) for info, text in blocks]


def metrics(run_folder):
    results = json.loads((run_folder / "results.json").read_text())["results"]
    return {(result["method"], result["task"]): result["metrics"] for result in results}


class Installed(ScratchTest):
    @classmethod
    def setUpClass(cls):
        root = tempfile.TemporaryDirectory()
        cls.addClassCleanup(root.cleanup)
        first = Path(root.name).resolve() / "first"
        for component in ("runtime", "development"):
            run("cmake", "--install", BUILD, "--prefix", first, "--component", component)
        cls.prefix = first.rename(first.with_name("moved here"))
        cls.program = cls.prefix / "bin/gromlet"

    def write_paths(self):
        """A file of 20 graphs."""
        file = self.folder / "paths.csv"
        edges = (f"{size},{node},{node + 1}" for size in range(2, 22) for node in range(size))
        file.write_text("\n".join(("graph,source,target", *edges)))
        return file

    def test_nothing_leads_back_to_the_checkout(self):
        for file in (self.prefix / "lib/cmake/gromlet").iterdir():
            for tree in (SOURCE, BUILD):
                self.assertNotIn(f"{tree}/", file.read_text(), file)
        for file in (self.program, *self.prefix.rglob("*.so*")):
            found = re.findall(r"libgromlet\S* => (.*)", run("ldd", file))
            self.assertTrue(found or file.name.startswith("libgromlet-core."), file)
            for library in found:
                self.assertTrue(library.startswith(str(self.prefix)), (file, library))

    def test_the_readme_pipeline(self):
        pipeline = next(
            text for info, text in code_blocks(SOURCE / "README.md") if info == ["yaml"]
        )
        (self.folder / "mine.yaml").write_text(pipeline)
        convert = ("convert", self.write_paths(), "--to", "tu", "--out", "data/ENZYMES")
        run(self.program, *convert, cwd=self.folder)
        run(self.program, "run", "mine.yaml", cwd=self.folder)
        self.assertEqual(metrics(self.folder / "runs/mine")["atoms", "fit"]["graphs"], 20)
        run(self.program, "check", self.prefix / "share/gromlet/configs/demo.yaml")

    def test_every_template_passes_its_tests_and_frame_runs_with_them(self):
        components = json.loads(run(self.program, "plugins", "--json"))
        kinds = sorted({component["interface"] for component in components})
        self.assertIn("executor", kinds)
        for kind in kinds:
            with self.subTest(kind):
                run(self.program, "new-plugin", kind, f"new-{kind}", cwd=self.folder)
                plugin = self.folder / f"new-{kind}"
                flags = f"-Wall -Wextra -Werror {OTHER_FLAGS.get(kind, '')}"
                run("cmake", "-B", "build", cwd=plugin, CXXFLAGS=flags)
                run("cmake", "--build", "build", cwd=plugin)
                run("ctest", "--output-on-failure", "--no-tests=error", cwd=plugin / "build")

        (self.folder / "frame.yaml").write_text(FRAME)
        run(self.program, "run", "frame.yaml", cwd=self.folder)
        found = metrics(self.folder / "runs/frame")
        self.assertGreater(found["ours", "cluster"]["ari"], 0.9)
        likelihoods = {found[method, "fit"]["log_likelihood"] for method in ("ours", "theirs")}
        self.assertEqual(len(likelihoods), 2)

        self.check_saved_models()
        self.check_written_graphs()

    def check_saved_models(self):
        for kind, method, file in (
            ("graph-kernel", "kernel", "matrix.npy"),
            ("dictionary", "atoms", "graph_embeddings.npy"),
        ):
            plugin = self.folder / f"new-{kind}"
            data = self.write_paths()
            settings = ("--set", f"data={data}", "--set", "tasks=fit")
            run(self.program, "run", "pipeline.yaml", *settings, cwd=plugin)
            fitted = plugin / "runs/pipeline" / method
            options = ("--plugins", "build", "--out", "applied")
            run(self.program, "apply", fitted / "model.npz", data, *options, cwd=plugin)
            self.assertEqual((plugin / "applied" / file).read_bytes(), (fitted / file).read_bytes())

    def check_written_graphs(self):
        given = self.folder / "new-source/graphs.new-source"
        written = self.folder / "written.gml"
        plugins = ":".join(str(self.folder / f"new-{kind}/build") for kind in ("source", "writer"))
        convert = ("convert", given, "--to", "new-writer", "--out", written)
        run(self.program, *convert, GROMLET_PLUGIN_PATH=plugins)
        read = json.loads(run(self.program, "inspect", written, "--json"))
        self.assertEqual((read["graphs"], read["nodes"], read["edges"]), (6, 30, 27))

    def test_the_tutorial(self):
        # It installs its plugin, so it gets a prefix of its own.
        prefix = shutil.copytree(self.prefix, self.folder / "prefix")
        script = ""
        for info, text in code_blocks(SOURCE / "docs/tutorial.md"):
            if info == ["sh"]:
                script += text
            elif len(info) == 2:  # A file, with its name.
                script += f"cat >{info[1]} <<'END'\n{text}END\n"
        run("bash", "-ec", script, cwd=self.folder, PATH=f"{prefix}/bin:{os.environ['PATH']}")
        self.assertIn("power", run(prefix / "bin/gromlet", "describe", "stretched"))
        self.assertEqual(len(metrics(self.folder / "stretched/runs/compare")), 2)


if __name__ == "__main__":
    unittest.main()
