"""What fitting leaves in an estimator."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from gromlet import _core
from gromlet._classes import evident_type, read_class
from gromlet._graph import Graph
from gromlet._session import call, folders_of
from gromlet._values import Floats, Folders, PathLike


@dataclass(frozen=True, eq=False)
class Atom:
    """A small dense graph. `features` has the numeric columns, then one for each label."""

    structure: Floats
    features: Floats
    mass: Floats
    # Under `edge_labels`, a matrix for each label. They add up to the structure.
    bonds: dict[str, Floats] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class Drawing:
    """A figure, which a notebook shows."""

    svg: str

    def save(self, path: PathLike) -> None:
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<Drawing>"


class Model:
    """The host's model. Its pickle is the model file, so it lasts as long as the format does."""

    def __init__(self, fitted: _core.Fitted, plugins: Folders, class_type: str = "") -> None:
        self.fitted = fitted
        self.plugins = folders_of(plugins)
        self.facts = fitted.facts()
        spellings = self.facts["classes"]
        evident = evident_type(spellings)
        class_type = class_type or self.facts["class_type"] or evident
        # Noted only where needed, so that the file is otherwise the program's, byte for byte.
        self._noted_type = class_type if spellings and class_type != evident else ""
        self.classes, self.class_order = np.unique(
            [read_class(each, class_type) for each in spellings], return_index=True
        )

    @classmethod
    def from_npz(cls, npz: bytes, name: PathLike, plugins: Folders) -> Self:
        place = os.fsencode(name)
        fitted = call(lambda session: _core.Fitted.load(session, npz, place), plugins=plugins)
        return cls(fitted, plugins)

    def to_npz(self) -> bytes:
        return self.fitted.to_npz(self._noted_type)

    def save(self, path: PathLike) -> None:
        """The file is whole or as it was."""
        partial = Path(f"{os.fspath(path)}.{os.getpid()}.part")
        try:
            partial.write_bytes(self.to_npz())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def __getstate__(self) -> dict[str, Any]:
        return {"npz": self.to_npz(), "plugins": self.plugins, "metrics": self.facts["metrics"]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(self.from_npz(state["npz"], "the pickled model", state["plugins"])))
        self.facts["metrics"] = state["metrics"]


@dataclass(frozen=True, eq=False)
class References:
    """A distance has no model: it keeps the graphs to measure new ones against."""

    method: dict[str, Any]
    graphs: list[Graph]
    seed: int
