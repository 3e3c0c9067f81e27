"""The other kernels, distances and embeddings, each beside its Python peer."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from harness import ROOT, data, data_folder, run, table

LABELS = {"features": ["labels"]}
ATTRIBUTES = {"features": ["attributes", "max-abs-per-graph"], "iterations": 0}
# The peer, how many of ENZYMES' graphs it gets, and our parameters.
METHODS: dict[str, tuple[str, int, dict[str, Any]]] = {
    "wl-oa": ("GraKeL", 300, LABELS),
    "paths": ("Python and SciPy", 100, LABELS),
    "random-walk": ("GraKeL", 60, LABELS),
    "pyramid-match": ("GraKeL", 200, LABELS),
    "fgsd": ("karateclub", 600, {}),
    "ldp": ("karateclub", 600, {}),
    "feather": ("karateclub", 600, {"node_features": False}),
    "wwl": ("POT", 100, ATTRIBUTES | {"iterations": 3}),
    "linear-fgw": ("POT", 600, ATTRIBUTES | {"atom_size": 24}),
    "gdl": ("POT", 200, ATTRIBUTES | {"atom_size": 24, "batch": 16}),
    "srgw": ("POT", 600, ATTRIBUTES),
    "gwf": ("a loop on POT", 100, ATTRIBUTES | {"atom_size": 24, "batch": 16}),
}


def rows() -> Iterator[list[str]]:
    for name, (peer, count, parameters) in METHODS.items():
        command = [sys.executable, ROOT / "bench/method_peers.py", name, data_folder("ENZYMES")]
        theirs = json.loads(subprocess.check_output([*map(str, command), str(count)]))
        methods = {"m": {"use": name} | parameters}
        task = "matrix" if name == "wwl" else "fit"
        ours = run({"data": data("ENZYMES", count), "methods": methods, "tasks": [task]}).seconds
        yield [
            f"`{name}`",
            str(count),
            peer,
            f"{theirs:.2f}",
            f"{ours:.3f}",
            f"{theirs / ours:.0f}×",
        ]


def main() -> None:
    table("Other methods", ["method", "graphs", "peer", "peer, s", "Gromlet, s", "speed"], rows())
