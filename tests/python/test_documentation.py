"""Signatures, stubs and the manual say what the code does."""

import ast
import inspect
import json
import re
import runpy
from pathlib import Path

import pytest
from manual import examples_in

import gromlet
from gromlet import _core

PACKAGE = Path(gromlet.__file__).parent


def test_the_generated_stub_is_current(root):
    stub = runpy.run_path(root / "scripts/python_stubs.py")["stub"]()
    assert (PACKAGE / "_signatures.pyi").read_text() == stub, "run `make generated`"
    assert (PACKAGE / "py.typed").exists()


def assert_describes(body, owner):
    described = {
        node.target.id if isinstance(node, ast.AnnAssign) else node.name: node
        for node in body
        if isinstance(node, ast.AnnAssign | ast.ClassDef | ast.FunctionDef)
    }
    assert described.keys() - {"__init__"} == {name for name in vars(owner) if name[0] != "_"}
    for name, node in described.items():
        if isinstance(node, ast.ClassDef):
            assert_describes(node.body, getattr(owner, name))
        elif isinstance(node, ast.FunctionDef):
            bound = re.findall(r"(\w+): ", getattr(owner, name).__doc__)
            assert [each.arg for each in node.args.args] == bound


def test_the_extensions_stub_has_its_names_and_parameters():
    assert_describes(ast.parse((PACKAGE / "_core.pyi").read_text()).body, _core)


def test_type_checkers_see_every_public_name():
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    seen = {each.asname for each in ast.walk(tree) if isinstance(each, ast.alias)}
    assert seen - {None, "_import_module"} == set(dir(gromlet))
    assert all(getattr(gromlet, name).__doc__ for name in gromlet.__all__)


def test_signatures_and_help_are_the_schemas(program):
    components = {each["name"]: each for each in json.loads(program("plugins", "--json").stdout)}
    for name, documented in ("ss-frame", gromlet.SemiSupervisedFrame), ("fgw", gromlet.fgw):
        signature = inspect.signature(documented).parameters
        for parameter in components[name]["parameters"]:
            assert parameter["help"] in " ".join(documented.__doc__.split())
            if isinstance(parameter["default"], int | float):
                assert signature[parameter["name"]].default == parameter["default"]


# The stand-in data has attributes that say nothing of its classes.
@pytest.mark.filterwarnings("ignore:.*(no better than chance|kernel is nearly 0)")
@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/pot.md", "docs/alignment.md"]
)
def test_the_examples_run(page, root, write_tu):
    write_tu("data/ENZYMES")
    names = {}
    for example in examples_in(root / page):
        exec(example, names)
