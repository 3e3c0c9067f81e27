"""SMILES and RDKit's molecules, with the labels of the source `smiles`. RDKit is never imported."""

import functools
import re
import sys
from collections.abc import Sequence
from typing import Any

from gromlet._graph import Graph
from gromlet._reading import read_text

_BOND_TYPES = ("single", "double", "triple", "quadruple", "aromatic", "dative")


@functools.cache
def _reading_of_smiles() -> dict[str, Any] | None:
    """What a model remembers, so that `gromlet apply` reads an SDF with the same labels."""
    return read_text("CC", {"use": "smiles"})[0]._reading


def from_smiles(smiles: Sequence[str], positions: Sequence[int]) -> list[Graph]:
    """All in one call. `positions` name them in messages."""
    for position, text in zip(positions, smiles, strict=True):
        if not re.fullmatch(r"\s*[A-Z\[*bcnops][^\s\"]*( \|.*\|)?\s*", text) or text == "smiles":
            raise ValueError(f"graph '{position}': {text!r} is not a valid SMILES")
    table = "smiles\n" + "".join(f"{text.strip()}\n" for text in smiles)
    try:
        graphs = read_text(table, {"use": "smiles"})
    except ValueError as error:
        if not (found := re.search(r":(\d+): (.*?)(; mend it.*)?$", str(error))):
            raise
        raise ValueError(f"graph '{positions[int(found[1]) - 2]}': {found[2]}") from None
    for graph in graphs:
        graph.id, graph._reading = None, _reading_of_smiles()
    return graphs


def is_rdkit(graph: object) -> bool:
    chem = sys.modules.get("rdkit.Chem")
    return chem is not None and isinstance(graph, chem.Mol)


def from_rdkit(given: Any) -> Graph:
    """Nodes keep the atoms' order and have their indices as ids, also where hydrogens are gone."""
    chem = sys.modules["rdkit.Chem"]
    molecule = chem.Mol(given)
    for atom in molecule.GetAtoms():
        atom.SetIntProp("index", atom.GetIdx())
    molecule = chem.RemoveHs(molecule)
    atoms, bonds = list(molecule.GetAtoms()), list(molecule.GetBonds())
    types = [str(bond.GetBondType()).lower() for bond in bonds]
    graph = Graph.from_edges(
        len(atoms),
        [(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in bonds],
        labels=[
            (
                chem.GetPeriodicTable().GetElementSymbol(atom.GetAtomicNum()),
                atom.GetDegree(),
                atom.GetTotalNumHs(),
                atom.GetFormalCharge(),
                int(atom.GetIsAromatic()),
                int(atom.IsInRing()),
            )
            for atom in atoms
        ],
        edge_labels=[each if each in _BOND_TYPES else "other" for each in types] or None,
        node_ids=[atom.GetIntProp("index") for atom in atoms],
    )
    graph._asked = frozenset()
    graph._reading = _reading_of_smiles()
    return graph
