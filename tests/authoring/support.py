import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GROMLET_BUILD", SOURCE / "build")).resolve()
PROGRAM = BUILD / "bin/gromlet"

for variable in ("GROMLET_PLUGIN_PATH", "CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(variable, None)


def attempt(*command, cwd=None, **environment):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def run(*command, **options):
    """The command's standard output. It must succeed."""
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


class ScratchTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
