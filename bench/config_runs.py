"""Runs the pipelines of configs/ on one thread, and lends their run folders."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import GROMLET, ROOT


@dataclass
class ConfigRun:
    folder: Path
    results: list[dict[str, Any]]
    cpu_seconds: float

    def file(self, result: dict[str, Any], name: str) -> Path:
        return Path(self.folder, result["folder"], name)


@contextmanager
def config_run(name: str, settings: dict[str, Any] | None = None) -> Iterator[ConfigRun]:
    """configs/NAME.yaml, with `settings` as --set takes them."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        command = [str(GROMLET), "run", str(ROOT / "configs" / f"{name}.yaml"), f"--out={out}"]
        for path, value in (settings or {}).items():
            command += ["--set", f"{path}={json.dumps(value)}"]
        process = subprocess.Popen([*command, "--quiet", "--threads=1"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"gromlet failed: {' '.join(command)}")
        results = json.loads((out / "results.json").read_text())["results"]
        yield ConfigRun(out, results, usage.ru_utime + usage.ru_stime)
