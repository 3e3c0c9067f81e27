"""Signatures and help, made from the components' schemas."""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from gromlet._session import registry
from gromlet._values import Folders

Documented = TypeVar("Documented", bound=Callable[..., Any])

METHODS = ["dictionary", "graph-kernel", "graph-embedding", "distance"]

_TYPES = {
    "boolean": "bool",
    "integer": "int",
    "real": "float",
    "text": "str",
    "path": "PathLike",
    "slot": "Component",
    "any": "Any",
}


class Parameter(NamedTuple):
    name: str
    annotation: str
    default: Any
    help: str


# What every estimator has beside its component's parameters.
COMMON = [
    Parameter(
        "features",
        "Features",
        None,
        "The feature steps. None: the labels and the standardised attributes, else the degree.",
    ),
    Parameter("random_state", "Seed", None, "A whole number is the pipeline's seed."),
    Parameter("n_jobs", "int | None", None, "Threads. None is one, and -1 is every core."),
    Parameter("verbose", "bool", False, "Show progress on standard error."),
    Parameter("plugins", "Folders", None, "Folders with more plugins, or Python files."),
]


def _annotation(declared: dict[str, Any]) -> str:
    one = f"Literal{declared['choices']}" if declared["choices"] else _TYPES[declared["type"]]
    kinds = [one]
    if declared["is_list"]:
        kinds += [f"Sequence[{one}]", "NDArray[Any]"]
    if declared["allows_auto"]:
        kinds.append("Literal['auto']")
    if declared["type"] == "slot" and declared["default"] == "none":
        kinds.append("None")
    return " | ".join(kinds)


def _default(declared: dict[str, Any]) -> Any:
    """Immutable, as scikit-learn asks. A slot's default name brings its parameters along."""
    default = declared["default"]
    if declared["type"] == "slot":
        name = default["use"] if isinstance(default, dict) else default
        return None if name == "none" else name
    return tuple(default) if isinstance(default, list) else default


def schema_of(name: str, interfaces: list[str], plugins: Folders = None) -> dict[str, Any]:
    return registry(plugins).schema(name, interfaces)


def parameters_of(name: str, interface: str, without: Iterable[str] = ()) -> list[Parameter]:
    return [
        Parameter(
            each["name"],
            _annotation(each),
            _default(each),
            f"{each['help']} Takes {each['accepts']}.",
        )
        for each in schema_of(name, [interface])["parameters"]
        if each["name"] not in without
    ]


def help_for(parameters: Iterable[Parameter]) -> str:
    """The entries of a NumPy-style docstring."""
    return "\n".join(
        f"{each.name} : default={each.default!r}\n"
        + textwrap.fill(each.help, 88, initial_indent="    ", subsequent_indent="    ")
        for each in parameters
    )


def _keywords(parameters: Iterable[Parameter]) -> list[inspect.Parameter]:
    return [
        inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default)
        for each in parameters
    ]


def with_constructor(name: str, interface: str) -> type:
    """A base class whose constructor stores the component's parameters and the common ones."""
    parameters = parameters_of(name, interface) + COMMON
    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    signature = inspect.Signature([own, *_keywords(parameters)])

    def __init__(self: object, *positional: Any, **given: Any) -> None:
        try:
            bound = signature.bind(self, *positional, **given)
        except TypeError as error:
            known = ", ".join(each.name for each in parameters)
            raise TypeError(f"{type(self).__name__}(): {error}; its keywords are {known}") from None
        bound.apply_defaults()
        vars(self).update(bound.kwargs)

    __init__.__signature__ = signature  # type: ignore[attr-defined]
    members = {"__init__": __init__, "_component": name, "_parameters": parameters}
    return type(f"Parameters[{name}]", (), members)


def documented(parameters: Sequence[Parameter]) -> Callable[[Documented], Documented]:
    """Adds to the docstring's last section, and to the signature of a function."""

    def decorate(target: Documented) -> Documented:
        target.__doc__ = f"{inspect.cleandoc(target.__doc__ or '')}\n{help_for(parameters)}\n"
        if inspect.isfunction(target):
            signature = inspect.signature(target)
            *named, _ = signature.parameters.values()
            listed = signature.replace(parameters=named + _keywords(parameters))
            target.__signature__ = listed  # type: ignore[attr-defined]
        return target

    return decorate
