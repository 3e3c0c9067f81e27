"""Runs Gromlet and its peers, each in a process of its own, and prints tables."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GROMLET = ROOT / "build/bin/gromlet"


@dataclass
class Run:
    """The results.json entries of one run, and its peak memory."""

    results: list[dict[str, Any]]
    megabytes: float

    @property
    def seconds(self) -> float:
        return float(self.results[0]["seconds"])

    def metric(self, name: str) -> float:
        return float(self.results[0]["metrics"][name])


def data_folder(name: str) -> Path:
    roots = [Path(root) for root in [os.environ.get("GROMLET_DATA")] if root]
    for root in [*roots, ROOT.parent / "shared/data"]:
        for folder in (root / name, root / "tu" / name):
            if folder.is_dir():
                return folder.resolve()
    sys.exit(f"there is no data set {name}; set GROMLET_DATA to the folder that holds it")


def run_once(pipeline: dict[str, Any], threads: int = 1, ranks: int = 1) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        file, out = Path(scratch, "pipeline.yaml"), Path(scratch, "out")
        file.write_text(json.dumps(pipeline, default=str))
        command = [str(GROMLET), "run", str(file), "--out", str(out), "--quiet"]
        if ranks > 1:
            command = ["mpirun", "--allow-run-as-root", "-n", str(ranks), *command]
            command += ["--set", "executor=mpi"]
        process = subprocess.Popen([*command, f"--threads={threads}"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"gromlet failed on {pipeline}")
        results = json.loads((out / "results.json").read_text())["results"]
        return Run(results, usage.ru_maxrss / 1024)


def run(pipeline: dict[str, Any], threads: int = 1, repeats: int = 3) -> Run:
    """The run of median time."""
    runs = sorted((run_once(pipeline, threads) for _ in range(repeats)), key=lambda r: r.seconds)
    return runs[len(runs) // 2]


def data(name: str, limit: int | None = None) -> dict[str, Any]:
    return {"path": data_folder(name), **({"limit": limit} if limit else {})}


def peer(job: str, name: str | Path, *arguments: int | None) -> dict[str, Any]:
    folder = name if isinstance(name, Path) else data_folder(name)
    command = [sys.executable, str(ROOT / "bench/peers.py"), job, str(folder)]
    command += [str(argument) for argument in arguments if argument is not None]
    figures: dict[str, Any] = json.loads(subprocess.check_output(command))
    return figures


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Prints Markdown, a row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
