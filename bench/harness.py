"""Runs Gromlet and its peers, each in a process of its own, and prints tables."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform

ROOT = Path(__file__).resolve().parent.parent
GROMLET = ROOT / "build/bin/gromlet"


@dataclass
class Run:
    """A run folder, the entries of its results.json, and what the run cost."""

    folder: Path
    results: list[dict[str, Any]]
    megabytes: float
    cpu_seconds: float

    @property
    def seconds(self) -> float:
        return float(self.results[0]["seconds"])

    def metric(self, name: str) -> float:
        return float(self.results[0]["metrics"][name])

    def file(self, result: dict[str, Any], name: str) -> Path:
        return Path(self.folder, result["folder"], name)


def data_folder(name: str) -> Path:
    root = Path(os.environ.get("GROMLET_DATA", "."))
    for folder in (root / kind / name for kind in ("", "tu", "molecules", "formats/ogb")):
        if folder.is_dir():
            return folder.resolve()
    sys.exit(f"there is no data set {name}; set GROMLET_DATA to the folder that holds it")


def measured(*command: str | Path, detail: str = "") -> tuple[float, float]:
    """Peak megabytes and processor seconds. A fork would count our memory, so `time` starts it."""
    with tempfile.NamedTemporaryFile("r") as peak:
        timer = ["/usr/bin/time", "-f%M", f"-o{peak.name}"]
        process = subprocess.Popen([*timer, *command], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"gromlet failed: {' '.join(map(str, command))}\n{detail}")
        return int(peak.read()) / 1024, usage.ru_utime + usage.ru_stime


@contextmanager
def run_file(
    file: Path,
    settings: dict[str, Any] | None = None,
    threads: int = 1,
    ranks: int = 1,
    program: Path = GROMLET,
) -> Iterator[Run]:
    """Lends the run folder. `settings` are as --set takes them."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        command = [str(program), "run", str(file), f"--out={out}", f"--threads={threads}"]
        for path, value in (settings or {}).items():
            command += ["--set", f"{path}={json.dumps(value)}"]
        if ranks > 1:
            command = [
                "mpirun",
                "--allow-run-as-root",
                "--oversubscribe",
                "-n",
                str(ranks),
                *command,
            ]
            command += ["--set", "executor=mpi"]
        megabytes, cpu_seconds = measured(*command, "--quiet", detail=file.read_text())
        results = json.loads((out / "results.json").read_text())["results"]
        yield Run(out, results, megabytes, cpu_seconds)


def config_run(name: str, settings: dict[str, Any] | None = None) -> AbstractContextManager[Run]:
    return run_file(ROOT / "configs" / f"{name}.yaml", settings)


@contextmanager
def run_pipeline(
    pipeline: dict[str, Any], threads: int = 1, ranks: int = 1, program: Path = GROMLET
) -> Iterator[Run]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "pipeline.yaml")
        file.write_text(json.dumps(pipeline, default=str))
        with run_file(file, threads=threads, ranks=ranks, program=program) as finished:
            yield finished


def run_once(
    pipeline: dict[str, Any], threads: int = 1, ranks: int = 1, program: Path = GROMLET
) -> Run:
    """Its folder is gone when it returns."""
    with run_pipeline(pipeline, threads, ranks, program) as finished:
        return finished


def run(pipeline: dict[str, Any], threads: int = 1, repeats: int = 3) -> Run:
    """The run of median time."""
    runs = sorted((run_once(pipeline, threads) for _ in range(repeats)), key=lambda r: r.seconds)
    return runs[len(runs) // 2]


def run_matrix(pipeline: dict[str, Any], repeats: int = 3) -> tuple[Run, Any]:
    """The run of median time, and the matrix that its first task wrote."""
    runs = []
    for _ in range(repeats):
        with run_pipeline(pipeline) as finished:
            runs.append((finished, np.load(finished.file(finished.results[0], "matrix.npy"))))
    return sorted(runs, key=lambda each: each[0].seconds)[repeats // 2]


@dataclass
class Comparison:
    """Our distances beside a peer's."""

    speed: float
    value: float  # Our mean over theirs.
    worse: float  # The share of pairs where ours is over 5% higher.

    @classmethod
    def of(cls, ours: Run, matrix: Any, seconds: float, values: list[float]) -> "Comparison":
        mine, theirs = squareform(matrix, checks=False), np.array(values)
        worse = mine > 1.05 * theirs + 1e-12 * theirs.mean()
        return cls(seconds / ours.seconds, mine.mean() / theirs.mean(), worse.mean())

    def cells(self) -> list[str]:
        speed = f"{self.speed:.0f}×" if self.speed >= 10 else f"{self.speed:.1f}×"
        return [speed, f"{self.value:.3f}", f"{self.worse:.1%}"]


def package(name: str = "gromlet") -> Any:
    """A module of the built Python package."""
    sys.path.insert(0, str(ROOT / "build/python"))
    return import_module(name)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The processor time, and the result."""
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def write_tu(folder: Path, edges: Sequence[Any], labels: Sequence[Any]) -> None:
    """Each graph is its edges, between nodes from 0, and a label for each node."""
    sizes = [len(each) for each in labels]
    firsts = np.cumsum([1, *sizes[:-1]])
    ends = np.vstack([each + first for each, first in zip(edges, firsts, strict=True)])
    ends = ends[ends[:, 0] != ends[:, 1]]
    tables = {
        "A": np.unique(np.vstack([ends, ends[:, ::-1]]), axis=0),
        "graph_indicator": np.repeat(np.arange(len(sizes)) + 1, sizes),
        "graph_labels": np.arange(len(sizes)) % 2,
        "node_labels": np.concatenate(labels),
    }
    for name, rows in tables.items():
        np.savetxt(folder / f"SET_{name}.txt", rows, fmt="%d", delimiter=",")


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
