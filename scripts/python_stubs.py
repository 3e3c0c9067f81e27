"""Writes gromlet/_signatures.pyi from the schemas of the built plugins: `make generated`."""

from pathlib import Path

from gromlet import _signatures
from gromlet._schema import Parameter, help_for

STUB = Path(__file__).parent.parent / "framework/python/gromlet/_signatures.pyi"

HEADER = """\
# Made from the components' schemas by `make generated`. Do not edit.

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypedDict

from numpy.typing import NDArray

from gromlet._schema import Parameter
from gromlet._values import Component, Features, Folders, PathLike, Seed
"""


def constructor(name: str, parameters: list[Parameter]) -> list[str]:
    return [
        f"class {name}:",
        "    _component: ClassVar[str]",
        "    _parameters: ClassVar[list[Parameter]]",
        *(f"    {each.name}: {each.annotation}" for each in parameters),
        "    def __init__(",
        "        self,",
        "        *,",
        *(f"        {each.name}: {each.annotation} = {each.default!r}," for each in parameters),
        "    ) -> None:",
        '        """',
        *(
            f"        {line}"
            for line in ["Parameters", "-" * 10, *help_for(parameters).split("\n")]
        ),
        '        """',
    ]


def keywords(name: str, parameters: list[Parameter]) -> list[str]:
    return [
        f"{name}: list[Parameter]",
        "",
        f"class {name.title()}Keywords(TypedDict, total=False):",
        *(f"    {each.name}: {each.annotation}" for each in parameters),
    ]


def stub() -> str:
    lines = [HEADER]
    for name, value in vars(_signatures).items():
        if name.endswith("Parameters"):
            lines += [*constructor(name, value._parameters), ""]
        elif name.isupper():
            lines += [*keywords(name, value), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
