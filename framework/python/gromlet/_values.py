"""Python's values as a pipeline's."""

import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
PathLike: TypeAlias = str | os.PathLike[str]
Folders: TypeAlias = PathLike | Sequence[PathLike] | None
Component: TypeAlias = str | Mapping[str, Any]
Features: TypeAlias = Component | Sequence[Component] | None
Seed: TypeAlias = int | np.random.RandomState | np.random.Generator | None

_DRAWN_SEEDS = 2**31 - 1


def plain(value: Any, place: str = "") -> Any:
    """A copy made of dicts, lists and built-in scalars. `place` is its dotted path."""
    if type(value) in (str, int, float):
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if place.count(".") > 64:
        raise ValueError(f"{place[:40]}... is nested more than 64 deep; does it contain itself?")
    if isinstance(value, Mapping):
        return {str(key): plain(item, f"{place}.{key}") for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item, f"{place}.{position}") for position, item in enumerate(value)]
    raise ValueError(
        f"'{place.lstrip('.')}' must be text, a number, a list or a dict, not {kind_of(value)}"
    )


def kind_of(value: object) -> str:
    return f"an object of type {type(value).__name__}"


def as_map(component: Any) -> dict[str, Any]:
    """A new dict for a component that is a name, a mapping or None."""
    if isinstance(component, Mapping):
        return dict(component)
    return {} if component is None else {"use": component}


def component_of(component: Component, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """None leaves a parameter at its default. `class_` stands for the keyword `class`."""
    given = {
        name.removesuffix("_"): value for name, value in parameters.items() if value is not None
    }
    spec: dict[str, Any] = plain(as_map(component) | given)
    return spec


def seed_of(random_state: Seed) -> int:
    """A whole number is the pipeline's `seed`; anything else draws one, as in scikit-learn."""
    if random_state is None:
        return int(np.random.randint(_DRAWN_SEEDS))
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(_DRAWN_SEEDS))
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(_DRAWN_SEEDS))
    if isinstance(random_state, int | np.integer) and 0 <= random_state < 2**32:
        return int(random_state)
    raise ValueError(
        "random_state must be None, a whole number from 0 to 2**32 - 1 or a NumPy generator, "
        f"not {random_state!r}"
    )
