"""`gromlet new-plugin` from the build tree, and its refusals."""

import unittest

from support import PROGRAM, ScratchTest, attempt, run


class NewPlugin(ScratchTest):
    def refusal(self, kind, name):
        before = sorted(self.folder.rglob("*"))
        done = attempt(PROGRAM, "new-plugin", kind, name, cwd=self.folder)
        self.assertEqual(done.returncode, 2, name)
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return done.stderr

    def test_the_printed_commands_work_from_the_build_tree(self):
        advice = run(PROGRAM, "new-plugin", "regularizer", "Not_my-plugin2", cwd=self.folder)
        commands = [line for line in advice.splitlines() if line.startswith("  ")]
        run("bash", "-ec", "\n".join(commands), cwd=self.folder)
        results = self.folder / "Not_my-plugin2/runs/pipeline/results.json"
        self.assertIn('"Not_my-plugin2"', results.read_text())

    def test_a_wrong_kind(self):
        self.assertIn("did you mean 'graph-kernel'?", self.refusal("graph_kernel", "mine"))
        self.assertIn("transport-solver", self.refusal("common", "mine"))

    def test_a_wrong_name(self):
        for name in ("", "../up", "a b", "2fast", 'quo"te', "naïve", "x" * 61):
            self.assertIn("cannot name a plugin", self.refusal("task", name))
        for name in ("none", "true", "null"):
            self.assertIn("meaning of its own", self.refusal("task", name))

    def test_a_name_is_taken_within_its_interface_and_among_methods(self):
        self.assertIn("rbf.so", self.refusal("generation-kernel", "rbf"))
        self.assertIn("taken by the distance", self.refusal("graph-kernel", "fgw"))
        run(PROGRAM, "new-plugin", "node-kernel", "rbf", cwd=self.folder)

    def test_what_exists_is_left_alone(self):
        (self.folder / "mine").mkdir()
        (self.folder / "mine/mine.cpp").write_text("my work")
        (self.folder / "file").write_text("")
        for name in ("mine", "file"):
            self.assertIn("exists already", self.refusal("task", name))
        self.assertEqual((self.folder / "mine/mine.cpp").read_text(), "my work")


if __name__ == "__main__":
    unittest.main()
