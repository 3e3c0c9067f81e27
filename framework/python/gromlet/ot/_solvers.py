"""The components behind POT's functions. They are built once, since a solve takes microseconds."""

import functools
import json
import threading
from collections.abc import Callable
from typing import Any

from gromlet import _core
from gromlet._session import QUICK_CELLS, call, registry
from gromlet._values import Floats

# Its value, coupling and steps, and whether it stopped before its limit.
Solved = tuple[float, Floats, int, bool]

_local = threading.local()


def steps(limit: float) -> int:
    """POT takes limits such as 1e4."""
    return int(min(limit, 2**31 - 1))


@functools.cache
def transport_solver() -> _core.MatrixSolver:
    return _core.MatrixSolver(registry(), "network-simplex")


@functools.lru_cache(maxsize=256)
def distance(
    name: str, solver: tuple[tuple[str, Any], ...] = (), **parameters: Any
) -> _core.MatrixSolver:
    spec = {"use": name, **parameters} | ({"solver": dict(solver)} if solver else {})
    return _core.MatrixSolver(registry(), json.loads(json.dumps(spec, default=float)))


def run(cells: int, work: Callable[[_core.Session], Solved]) -> Solved:
    if cells > QUICK_CELLS:
        return call(work)
    if not hasattr(_local, "session"):
        _local.session = _core.Session(registry(), 1, False)
    return work(_local.session)


def refuse(**arguments: tuple[Any, Any]) -> None:
    """Each argument comes with the only value of it that Gromlet can honour."""
    for name, (given, honoured) in arguments.items():
        if given is not honoured and (honoured is None or given != honoured):
            raise ValueError(f"Gromlet cannot honour {name}={given!r}; leave it at {honoured!r}")


def refuse_others(others: dict[str, Any]) -> None:
    if others:
        raise ValueError(f"Gromlet cannot honour the argument {next(iter(others))!r}; remove it")
