"""The reference, the JSON Schema and the completion scripts: fresh, and right."""

import json
import re
import unittest

import jsonschema
import yaml
from support import BUILD, PROGRAM, SOURCE, ScratchTest, attempt, run


class Loader(yaml.SafeLoader):
    """PyYAML follows YAML 1.1, where 1e-4 is text."""


Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9.]+[eE][-+]?[0-9]+$"), list("-+.0123456789")
)


def without_mpi(file):
    """What the file says of the components that every build has."""
    text = file.read_text()
    if file.suffix != ".json":
        return re.sub(r"\bmpi,? ", "", re.sub(r"### mpi\n.*?(?=^#)", "", text, flags=re.M | re.S))
    schema = json.loads(text)
    definitions = schema["definitions"]
    if definitions.pop("executor.mpi", None):
        definitions["name_of_executor"]["else"]["enum"].remove("mpi")
        cases = definitions["map_of_executor"]["allOf"]
        cases[:] = [case for case in cases if '"mpi"' not in json.dumps(case)]
    text = json.dumps(schema)
    for name in list(definitions):
        if text.count(f'"#/definitions/{name}"') <= json.dumps(definitions[name]).count(
            f'/{name}"'
        ):
            del definitions[name]  # Only the plugin's parameters used it.
    return schema


class Freshness(ScratchTest):
    def test_the_files_are_what_the_program_writes(self):
        run(SOURCE / "scripts/generate", PROGRAM, self.folder)
        has_mpi = attempt(PROGRAM, "describe", "mpi").returncode == 0
        read = (lambda file: file.read_text()) if has_mpi else without_mpi
        files = [file.relative_to(self.folder) for file in self.folder.rglob("*") if file.is_file()]
        self.assertEqual(len(files), 5)
        stale = [str(file) for file in files if read(self.folder / file) != read(SOURCE / file)]
        self.assertEqual(stale, [], "stale; run 'make generated'")


BASE = {"data": "{use: sbm, graphs: 8}", "methods": "{m: fgw}", "tasks": "[matrix]"}

RIGHT = [
    "data: sbm",
    "data: {path: ., use: tu, limit: 3}",
    "data: {use: sbm, blocks: 2, seed: auto, nodes: [5, {sweep: [6, 7]}]}",
    "seed: {sweep: [1, 2]}",
    "features: degree",
    "features: {sweep: [[], [degree, {use: standardize}]]}",
    "executor: {use: threads}",
    "methods: {m: {use: fgw, alpha: {tune: [0, 1e-2, 1]}, features: [degree]}}",
    "methods: {m: {use: fgw, solver: {transport: {sweep: [ipot, {use: sinkhorn}]}}}}",
    "methods: {m: {use: {sweep: [fgw, semi-relaxed-fgw]}, alpha: 1}}",
    "methods: {m: {sweep: [fgw, {use: wl}]}}",
    "methods: {m: {use: frame, regularizer: none, atom_size: [3, 4], atoms: 2}}\ntasks: fit",
    "methods: {m: {use: frame, generation: {sigma: {tune: [1, auto]}}}}\ntasks: [fit]",
    "tasks: [{use: matrix, csv: true, methods: m}]",
]

WRONG = [
    "method: {m: fgw}",
    "seed: -1",
    "seed: 1.5",
    "seed: 4294967296",
    "data: {limit: 3}",
    "data: {path: ., limt: 3}",
    "data: {use: sbm, within: 2}",
    "data: {use: tu, path: ., graphs: 2}",
    "features: [degre]",
    "executor: fgw",
    "methods: {}",
    "methods: [fgw]",
    "methods: {use: fgw}",
    "methods: {m: rbf}",
    "methods: {m: {alpha: 1}}",
    "methods: {m: {use: fgw, alhpa: 1}}",
    "methods: {m: {use: fgw, alpha: high}}",
    "methods: {m: {use: fgw, alpha: [0, 1]}}",
    "methods: {m: {use: fgw, alpha: {tune: [0.5, 2]}}}",
    "methods: {m: {use: fgw, alpha: {sweep: []}}}",
    "methods: {m: {use: fgw, alpha: {sweep: 1}}}",
    "methods: {m: {use: fgw, alpha: {sweep: [1], tune: [1]}}}",
    "methods: {m: {use: fgw, structure: adjacent}}",
    "methods: {m: {use: fgw, solver: ipot}}",
    "methods: {m: {use: fgw, solver: none}}",
    "methods: {m: {use: fgw, solver: {transport: {use: ipot, alpha: 1}}}}",
    "methods: {m: {use: frame, distance: {features: []}}}\ntasks: fit",
    "methods: {m: {use: frame, atom_size: [5, 0]}}\ntasks: fit",
    "methods: {m: {use: frame, generation: {sigma: 0}}}\ntasks: fit",
    "tasks: []",
    "tasks: [{use: matrix, csv: 1}]",
    "tasks: [{csv: true}]",
]


class Schema(ScratchTest):
    @classmethod
    def setUpClass(cls):
        schema = json.loads(run(PROGRAM, "schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        cls.validator = jsonschema.Draft7Validator(schema)

    def verdicts(self, change):
        """Whether the schema takes the changed pipeline, and whether the program does."""
        keys = BASE | dict(line.split(": ", 1) for line in change.splitlines())
        file = self.folder / "pipeline.yaml"
        file.write_text("".join(f"{key}: {value}\n" for key, value in keys.items()))
        return (
            self.validator.is_valid(yaml.load(file.read_text(), Loader)),
            attempt(PROGRAM, "check", file).returncode == 0,
        )

    def test_it_takes_every_example_and_what_a_run_writes(self):
        run(PROGRAM, "run", SOURCE / "configs/demo.yaml", "--set", "data.graphs=9", cwd=self.folder)
        examples = list((SOURCE / "configs").rglob("*.yaml"))
        self.assertGreater(len(examples), 10)
        for file in (*examples, self.folder / "runs/demo/pipeline.yaml"):
            with self.subTest(file):
                self.validator.validate(yaml.load(file.read_text(), Loader))

    def test_it_agrees_with_the_program(self):
        for changes, verdict in ((RIGHT, True), (WRONG, False)):
            for change in changes:
                with self.subTest(change):
                    self.assertEqual(self.verdicts(change), (verdict, verdict))


class Completion(ScratchTest):
    def offers(self, line):
        script = f"""
            source <('{PROGRAM}' completion bash)
            COMP_LINE=$1 COMP_POINT=${{#1}}
            _gromlet
            echo "${{COMPREPLY[@]}}"
        """
        return set(run("bash", "-c", script, "bash", line, cwd=self.folder).split())

    def test_bash(self):
        (self.folder / "mine.yaml").touch()
        for line, expected in {
            "gromlet ne": {"new-plugin"},
            "gromlet run ": {"mine.yaml"},
            "gromlet run --quiet --set a.b=1 --threads 2 m": {"mine.yaml"},
            "gromlet run mine.yaml --o": {"--out", "--overwrite"},
            "gromlet run mine.yaml --threads ": set(),
            "gromlet run mine.yaml --out m": {"mine.yaml"},
            "gromlet describe stu": {"student-t"},
            "gromlet new-plugin g": {"generation-kernel", "graph-embedding", "graph-kernel"},
            "gromlet new-plugin task ": set(),
            "gromlet convert x --to gra": {"graphml"},
            "gromlet inspect x --set lim": {"limit="},
        }.items():
            with self.subTest(line):
                self.assertEqual(self.offers(line), expected)

    def test_it_covers_other_plugins(self):
        script = run(PROGRAM, "completion", "bash", "--plugins", BUILD / "tests/plugins/faulty")
        self.assertIn("faulty-writer", script)

    def test_another_shell_is_refused(self):
        done = attempt(PROGRAM, "completion", "csh")
        self.assertEqual((done.returncode, done.stdout), (2, ""))


if __name__ == "__main__":
    unittest.main()
