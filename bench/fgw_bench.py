"""FGW matrices beside POT: the first 60 graphs, labels, alpha 0.5."""

from collections.abc import Iterator
from typing import Any

from harness import Comparison, data, peer, run_matrix, table

GRAPHS = 60


def matrix_pipeline(name: str, method: Any, graphs: int = GRAPHS) -> dict[str, Any]:
    return {
        "data": data(name, graphs),
        "features": ["labels"],
        "methods": {"distance": method},
        "tasks": ["matrix"],
    }


def rows() -> Iterator[list[str]]:
    for name in ("MUTAG", "PTC_MR", "BZR", "ENZYMES"):
        plain, batched = peer("fgw", name, GRAPHS), peer("batch", name, GRAPHS)
        times = [plain["seconds"], batched["seconds"] * plain["pairs"] / batched["pairs"]]
        ours, matrix = run_matrix(matrix_pipeline(name, "fgw"))
        more = run_matrix(matrix_pipeline(name, {"use": "fgw", "solver": "annealed"}))
        yield [
            name,
            *(f"{1e6 * seconds / plain['pairs']:,.0f}" for seconds in [*times, ours.seconds]),
            *Comparison.of(ours, matrix, min(times), plain["values"]).cells(),
            *Comparison.of(*more, min(times), plain["values"]).cells(),
            f"{batched['marginal_error']:.2f}",
        ]


def main() -> None:
    header = ["set", "POT, µs a pair", "POT batched", "Gromlet", "speed", "value", "worse"]
    header += ["`annealed`: speed", "value", "worse", "batched: marginal error"]
    table("FGW matrices", header, rows())
