"""The host knows a class by its spelling. These give it back with the type that it had."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gromlet._values import kind_of

Class: TypeAlias = int | str | float | bool

_READERS: dict[str, Callable[[str], Class]] = {
    "int": int,
    "float": float,
    "bool": lambda spelling: spelling == "True",
    "str": str,
}


def _class_of(value: Any, position: int) -> Class | None:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if value is None or type(value).__name__ == "NAType":
        return None
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if isinstance(value, int | str):
        return value
    raise ValueError(f"y[{position}] must be a number, text or None, not {kind_of(value)}")


def classes_in(y: Any, graphs: int) -> list[Class | None]:
    """A class for each graph. None, NaN and masked entries mark those without one."""
    given = y.to_numpy(dtype=object) if hasattr(y, "to_numpy") else y
    given = given.tolist() if hasattr(given, "tolist") else given
    if not isinstance(given, Iterable) or isinstance(given, str | dict | set):
        raise ValueError(f"y must list a class for each graph, but is {kind_of(y)}")
    classes = [_class_of(value, position) for position, value in enumerate(given)]
    if len(classes) != graphs:
        raise ValueError(f"y has {len(classes)} classes for {graphs} graphs; give one for each")
    return classes


def is_regression_target(y: Any) -> bool:
    """Whether it has several columns or fractions, as a later step of a Pipeline may want."""
    values = np.asarray(y) if hasattr(y, "shape") else np.array(y, dtype=object)
    if values.ndim > 1 and values.shape[1] > 1:
        return True
    return any(isinstance(each, float) and each % 1 > 0 for each in values.ravel().tolist())


def spelling(value: object) -> str:
    """Of a class or a node's label. 1 and 1.0 are the same."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def type_of(classes: Iterable[Class | None]) -> str:
    present = [each for each in classes if each is not None]
    for kind in (str, bool):
        if all(isinstance(each, kind) for each in present):
            return kind.__name__
    if any(isinstance(each, str) for each in present):
        raise ValueError("the classes mix text and numbers; use one or the other")
    if any(isinstance(each, bool) for each in present):
        raise ValueError("the classes mix True or False with numbers; use one or the other")
    return "int" if all(isinstance(each, int) for each in present) else "float"


def evident_type(spellings: Iterable[str]) -> str:
    """Whole numbers, if that loses nothing: '07' is not 7."""
    whole = all(re.fullmatch("0|-?[1-9][0-9]{0,17}", each) for each in spellings)
    return "int" if whole else "str"


def read_class(spelled: str, class_type: str) -> Class:
    return _READERS.get(class_type, str)(spelled)


def class_array(classes: Sequence[Class | None]) -> NDArray[Any]:
    return np.array(classes, dtype=object if None in classes else None)
