"""What each instruction set of this x86-64 machine gains over SSE4."""

import ctypes
from collections.abc import Callable, Iterator
from ctypes.util import find_library
from typing import Any

import networkx as nx
from harness import data_folder, package, table, timed

TURNS = 5
# Highway has a bit for each set, and a lower bit is a better set.
SETS = {"SSE4": 1 << 11, "AVX2": 1 << 9, "AVX-512": 1 << 8}


def rows(bits: list[int], disable: Callable[[Any], None]) -> Iterator[list[str]]:
    gromlet = package()

    def seconds(work: Callable[[], Any], widest: int) -> float:
        disable(ctypes.c_int64(widest - 1))
        return timed(work)[0]

    enzymes, molecules = (gromlet.read(data_folder(name)) for name in ("ENZYMES", "MUTAG"))
    neurons = gromlet.read(data_folder("shapes") / "icdm_euclidean.csv")[:60]
    networks = [nx.barabasi_albert_graph(1000, 4, seed) for seed in range(2)]
    works: dict[str, Callable[[], Any]] = {
        "FGW matrix of MUTAG": lambda: gromlet.pairwise(molecules),
        "FGW matrix, 100 of ENZYMES": lambda: gromlet.pairwise(enzymes[:100]),
        "GW matrix, 60 neurons": lambda: gromlet.pairwise(neurons, alpha=1),
        "FRAME on ENZYMES": lambda: gromlet.Frame(atoms=6, random_state=0).fit(enzymes),
        "MLG on ENZYMES": lambda: gromlet.MLG(random_state=0).fit_transform(enzymes),
        "`align`, 1,000 nodes": lambda: gromlet.align(*networks, starts=1),
    }
    for label, work in works.items():
        turns = [[seconds(work, bit) for bit in bits] for _ in range(TURNS)]
        narrow, *wider = map(min, zip(*turns, strict=True))
        yield [label, f"{narrow:.2f}", *(f"{narrow / each:.2f}×" for each in wider)]
    disable(ctypes.c_int64(0))


def main() -> None:
    highway = ctypes.CDLL(find_library("hwy"))
    available = highway._ZN3hwy16SupportedTargetsEv()
    sets = {name: bit for name, bit in SETS.items() if bit & available}
    found = rows(list(sets.values()), highway._ZN3hwy14DisableTargetsEl)
    table("Instruction sets", ["work", "SSE4, s", *list(sets)[1:]], found)
