"""Whole pipelines."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gromlet import _core
from gromlet._conversion import as_graphs, classes_for, for_host
from gromlet._reading import data_of
from gromlet._session import call
from gromlet._tables import table_of
from gromlet._values import PathLike, kind_of, plain


@dataclass(frozen=True, repr=False)
class Run:
    """A finished run. `results` has a dict for each method and task, as results.json has."""

    folder: Path
    results: list[dict[str, Any]]

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    def table(self) -> Any:
        """A row for each result, with its swept values and metrics. See `predict_table`."""
        rows = [
            {"method": each["method"], "task": each["task"]} | each["sweep"] | each["metrics"]
            for each in self.results
        ]
        names = (name for row in rows for name in row if not isinstance(row[name], list | dict))
        return table_of({name: [row.get(name) for row in rows] for name in names})

    def __repr__(self) -> str:
        return f"{_core.tables(self.results, 100)}Results are in {self.folder}"


def _holds_graphs(data: object) -> bool:
    return not isinstance(data, str | os.PathLike | Mapping | None)


def _setting(path: str, value: Any) -> bytes:
    """As --set takes it: YAML, of which JSON is a part, but for the names of data."""
    value = plain(value, path)
    is_name = path in ("data.path", "data.name") and isinstance(value, str)
    return os.fsencode(f"{path}={value if is_name else json.dumps(value, ensure_ascii=False)}")


def run(
    pipeline: PathLike | Mapping[str, Any],
    *,
    data: PathLike | Mapping[str, Any] | Iterable[Any] | None = None,
    y: Any = None,
    settings: Mapping[str, Any] | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    resume: bool = False,
    n_jobs: int | None = None,
    verbose: bool = False,
) -> Run:
    """Runs a pipeline into a run folder, as `gromlet run` does.

    Parameters
    ----------
    pipeline : path or dict
        In a dict, paths are relative to the working folder, and `data` may be a list of graphs.
    data : path, name, dict or list of graphs, optional
        Replaces the pipeline's `data`.
    y : sequence, optional
        The classes of a list of graphs; for the task `regress`, numbers.
    settings : dict, optional
        Values to change, by dotted path: {"methods.m.atoms": 4}.
    out : path, optional
        The run folder. By default the first that is free of runs/NAME, runs/NAME-2 and so on.
    overwrite, resume : bool
        Replace the run that is in the folder, or finish it from its checkpoint.
    n_jobs : int, optional
        Threads. None is one, and -1 is every core.
    verbose : bool
        Show progress on standard error.
    """
    if overwrite and resume:
        raise ValueError("pass either overwrite or resume")
    if isinstance(pipeline, Mapping):
        name, tree = b"pipeline", dict(pipeline)
        if _holds_graphs(tree.get("data")):
            own = tree.pop("data")
            data = own if data is None else data
        written = _core.Written(plain(tree))
    elif isinstance(pipeline, str | os.PathLike):
        name = os.fsencode(pipeline)
        written = _core.Written.read(name)
    else:
        raise ValueError(f"a pipeline is a path or a dict, not {kind_of(pipeline)}")

    changes = dict(settings or {})
    listed = None
    if _holds_graphs(data):
        if ignored := [path for path in changes if path.split(".")[0] == "data"]:
            raise ValueError(f"{ignored[0]!r} cannot be set for a list of graphs")
        graphs = as_graphs(
            data, pipeline.get("features") if isinstance(pipeline, Mapping) else None
        )
        listed = for_host(graphs, classes_for(graphs, y))
    elif y is not None:
        raise ValueError("y goes with a list of graphs; for files, set the key 'classes' of data")
    elif isinstance(data, str | os.PathLike | Mapping):
        changes = {"data": data_of(data)} | changes
    for path, value in changes.items():
        written.apply(_setting(path, value))

    folder = Path(_core.default_run_folder(name, resume) if out is None else out).absolute()
    results = call(
        lambda session: written.run(session, listed, os.fsencode(folder), overwrite, resume),
        n_jobs,
        verbose,
    )
    return Run(folder, results or [])  # Of several processes, only the first has them.
