"""The check that keeps includes from running against the layers."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from support import SOURCE


def complaints(line, allowed):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "file.cpp").write_text(f"#include <vector>\n{line}\n")
        script = SOURCE / "cmake/CheckIncludes.cmake"
        command = ["cmake", f"-DFOLDER={folder}", f"-DALLOWED={allowed}", "-P", script]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return " ".join(done.stderr.split()) if done.returncode else ""


class Layers(unittest.TestCase):
    def test_includes_with_the_grain_pass(self):
        for line in ("#include <gromlet/text.hpp>", '#include "core/yaml.hpp"'):
            self.assertEqual(complaints(line, "core;io"), "")

    def test_includes_against_the_grain_fail(self):
        for line, reason in (
            ("#include <gromlet/numerics/simd.hpp>", "the layer numerics"),
            ("#include <gromlet/interfaces/dictionary.hpp>", "the layer toolkit"),
            ('#include "report/page.hpp"', "the layer report"),
            ('#include "../fgw/space.hpp"', "outside its folder"),
        ):
            self.assertIn(reason, complaints(line, "core;io"))


if __name__ == "__main__":
    unittest.main()
