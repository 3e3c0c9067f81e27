"""Plugins in Python, as the host calls them. binding/functions.cpp has the other half."""

import contextlib
import functools
import inspect
import math
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gromlet import _core
from gromlet._graph import Graph
from gromlet._reading import graph_from_host
from gromlet._session import FUNCTIONS, PLUGIN_ERRORS
from gromlet._values import Floats, kind_of, plain

_INPUTS = {"feature_map": 1, "features": 1, "kernel": 2, "distance": 2, "generation_kernel": 2}
_TYPES = {bool: "boolean", int: "integer", float: "real", str: "text"}
_TAKEN_BY_THE_HOST = ("use", "features", "model")


class Refusal(ValueError):
    """Raise it for data that your plugin does not take. Any other exception is a fault."""


class FeaturedGraph(Graph):
    """A graph as a plugin gets it."""

    _source: _core.Graph

    @functools.cached_property
    def features(self) -> Floats:
        """A row for each node: the numeric features, then a column for each label."""
        return self._source.features


def _featured(source: _core.Graph) -> Graph:
    graph = graph_from_host(source, kind=FeaturedGraph)
    graph._source = source
    return graph


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    """Only text passes through the host, so the exception itself is kept for the caller."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename not in (__file__, contextlib.__file__)
            and not frame.filename.startswith("<frozen")
        ]
        text = "".join(
            traceback.format_exception_only(error) + traceback.format_list(frames)
        ).rstrip()
        PLUGIN_ERRORS.append((text, error))
        raise RuntimeError(text) from None


def _declared(parameter: inspect.Parameter) -> dict[str, Any]:
    required = parameter.default is parameter.empty
    kind = (
        parameter.annotation
        if required or parameter.annotation is float
        else type(parameter.default)
    )
    return {
        "name": parameter.name,
        "type": _TYPES.get(kind, "any"),
        "default": None if required else plain(parameter.default, parameter.name),
        "required": required,
        "help": "An argument of the function.",
    }


@dataclass
class Plugin:
    kind: str
    name: str
    function: Callable[..., Any]
    prepare: Callable[[Any], Any] | None = None
    slope: Callable[..., float] | None = None
    symmetric: bool = True

    def __post_init__(self) -> None:
        arguments = list(inspect.signature(self.function).parameters.values())
        inputs = _INPUTS[self.kind]
        if len(arguments) < inputs:
            raise TypeError(f"{self.name!r} must take {inputs} argument(s) before its parameters")
        own = [
            each
            for each in arguments[inputs:]
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        if taken := [each.name for each in own if each.name in _TAKEN_BY_THE_HOST]:
            raise TypeError(
                f"{self.name!r}: pipelines use the key {taken[0]!r}; rename that argument"
            )
        self.parameters = [_declared(each) for each in own]
        self.summary = (inspect.getdoc(self.function) or "A function in Python.").partition("\n")[0]
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        self.file = os.path.realpath(code.co_filename) if code else "Python"

    def bind(self, arguments: dict[str, Any]) -> "Bound":
        return Bound(self, arguments)


@dataclass
class Bound:
    """A plugin with the values of its parameters."""

    plugin: Plugin
    arguments: dict[str, Any]

    def counts(self, source: _core.Graph) -> tuple[list[str], list[float]]:
        """A vector has no names."""
        with _reported():
            found = self.plugin.function(_featured(source), **self.arguments)
            if isinstance(found, Mapping):
                return [_name_of(key) for key in found], [float(each) for each in found.values()]
            if np.ndim(found) != 1:
                raise TypeError(f"a feature map gives a dict or a vector, not {kind_of(found)}")
            return [], [float(each) for each in found]

    def summary(self, source: _core.Graph) -> Any:
        with _reported():
            graph = _featured(source)
            return graph if self.plugin.prepare is None else self.plugin.prepare(graph)

    def compare(self, first: Any, second: Any) -> float:
        with _reported():
            return _finite(self.plugin.function(first, second, **self.arguments))

    def columns(self, source: _core.Graph) -> tuple[Floats, list[str]]:
        with _reported():
            found = np.asarray(self.plugin.function(_featured(source), **self.arguments))
            if found.ndim not in (1, 2) or len(found) != source.nodes:
                raise TypeError(
                    f"expected a row for each of {source.nodes} nodes, not the shape {found.shape}"
                )
            if found.dtype.kind in "US" and found.ndim == 1:
                return np.empty((source.nodes, 0)), found.astype(str).tolist()
            numbers = found.astype(np.float64).reshape(source.nodes, -1)
            _finite(numbers.sum())
            return numbers, []

    def cost(self, distance: float, sigma: float) -> float:
        with _reported():
            return _finite(self.plugin.function(distance, sigma, **self.arguments))

    def slope(self, distance: float, sigma: float) -> float:
        if self.plugin.slope is not None:
            with _reported():
                return _finite(self.plugin.slope(distance, sigma, **self.arguments))
        step = 1e-6 * (distance or 1e-3 / sigma)
        low, high = max(distance - step, 0), distance + step
        return (self.cost(high, sigma) - self.cost(low, sigma)) / (high - low)


def _name_of(key: Any) -> str:
    """The same for NumPy's scalars as for Python's, and for any order of a set."""
    if isinstance(key, frozenset):
        return "{" + ", ".join(sorted(map(_name_of, key))) + "}"
    return "(" + ", ".join(map(_name_of, key)) + ")" if isinstance(key, tuple) else str(key)


def _finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ArithmeticError(f"the function gave {number}")
    return number


class _Loading(threading.local):
    """The script that this thread is running, and its plugins so far."""

    file = ""
    plugins: list[Plugin]


_loading = _Loading()


def register(plugin: Plugin) -> None:
    """A script's plugins are only for those who name the script."""
    if _loading.file:
        _loading.plugins.append(plugin)
    if plugin.file != _loading.file:
        is_method = plugin.kind not in ("features", "generation_kernel")
        FUNCTIONS["method" if is_method else plugin.kind, plugin.name] = plugin


@functools.lru_cache(maxsize=64)
def _run_script(file: str, source: bytes) -> list[Plugin]:
    """Once for each version of its text."""
    name = f"_gromlet_plugin_{abs(hash(file))}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = file
    _loading.file, _loading.plugins = file, []
    sys.path.insert(0, os.path.dirname(file))  # As for any script, so that it finds its helpers.
    try:
        exec(compile(source, file, "exec"), vars(module))
    finally:
        _loading.file = ""
        sys.path.remove(os.path.dirname(file))
    return _loading.plugins


def load(file: str) -> list[Plugin]:
    try:
        with _reported():
            return _run_script(file, Path(file).read_bytes())
    except RuntimeError as error:
        raise ValueError(f"{file}: cannot be loaded: {error}") from None
