"""Decorators that make a function a component, under a name that estimators and pipelines use.

    @gromlet.plugins.feature_map("sizes")
    def sizes(graph, edges=True):
        return {"nodes": graph.nodes, "edges": len(graph.edges) if edges else 0}

The function's further arguments are the component's parameters, and its docstring's first line is
the summary. It gets `gromlet.Graph`s that also have `features`, the rows that the feature steps
made. It must not change them, and must give the same result for the same input.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from gromlet._functions import Plugin, Refusal, register

__all__ = ["Refusal", "distance", "feature_map", "features", "generation_kernel", "kernel"]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _decorator(kind: str, name: str, **options: Any) -> Callable[[_Function], _Function]:
    if not isinstance(name, str) or not name:
        raise TypeError(f'give the plugin a name: @gromlet.plugins.{kind}("NAME")')

    def decorate(function: _Function) -> _Function:
        register(Plugin(kind, name, function, **options))
        return function

    return decorate


def feature_map(name: str) -> Callable[[_Function], _Function]:
    """f(graph) gives a dict of counts, or a vector. The kernel compares those."""
    return _decorator("feature_map", name)


def kernel(
    name: str, *, prepare: Callable[[Any], Any] | None = None
) -> Callable[[_Function], _Function]:
    """f(first, second) gives their similarity. With `prepare`, it gets what that makes of each."""
    return _decorator("kernel", name, prepare=prepare)


def distance(
    name: str, *, prepare: Callable[[Any], Any] | None = None, symmetric: bool = True
) -> Callable[[_Function], _Function]:
    """f(first, second) gives their distance. With `prepare`, it gets what that makes of each."""
    return _decorator("distance", name, prepare=prepare, symmetric=symmetric)


def features(name: str) -> Callable[[_Function], _Function]:
    """f(graph) gives a number, a row of numbers or a text label for each node."""
    return _decorator("features", name)


def generation_kernel(
    name: str, *, slope: Callable[..., float] | None = None
) -> Callable[[_Function], _Function]:
    """f(distance, sigma) gives -log p(graph | atom), which rises with both.

    `slope` is its derivative by the distance, with the same arguments. By default it is estimated.
    """
    return _decorator("generation_kernel", name, slope=slope)
