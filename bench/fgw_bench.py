"""FGW matrices beside POT: the first 60 graphs, labels, alpha 0.5."""

from collections.abc import Iterator
from statistics import geometric_mean
from typing import Any

from harness import data, peer, run, table

GRAPHS = 60


def matrix_pipeline(name: str, method: Any, graphs: int = GRAPHS) -> dict[str, Any]:
    return {
        "data": data(name, graphs),
        "features": ["labels"],
        "methods": {"distance": method},
        "tasks": ["matrix"],
    }


def rows() -> Iterator[list[str]]:
    ratios = []
    for name in ("MUTAG", "PTC_MR", "BZR", "ENZYMES"):
        plain, batched = peer("fgw", name, GRAPHS), peer("batch", name, GRAPHS)
        times = [plain["seconds"], batched["seconds"] * plain["pairs"] / batched["pairs"]]
        faster = min(times)
        ours = run(matrix_pipeline(name, "fgw"))
        more = run(matrix_pipeline(name, {"use": "fgw", "solver": {"starts": 8}}))
        ratios.append(
            [faster / ours.seconds, ours.metric("mean") / plain["mean"]]
            + [faster / more.seconds, more.metric("mean") / plain["mean"]]
        )
        yield [
            name,
            *(f"{1e6 * seconds / plain['pairs']:,.0f}" for seconds in [*times, ours.seconds]),
            *cells(ratios[-1]),
            f"{batched['marginal_error']:.2f}",
        ]
    means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
    yield ["geometric mean", "", "", "", *cells(means), ""]


def cells(ratios: list[float]) -> list[str]:
    return [f"{ratios[0]:.0f}×", f"{ratios[1]:.3f}", f"{ratios[2]:.0f}×", f"{ratios[3]:.3f}"]


def main() -> None:
    header = ["set", "POT, µs a pair", "POT batched", "Gromlet", "speed", "value"]
    table("FGW matrices", [*header, "8 starts: speed", "value", "batched: marginal error"], rows())
