"""How time and memory grow with the work, and the tasks that never hold a matrix."""

from collections.abc import Iterator
from typing import Any

from harness import data, run, run_once, table
from mlg_bench import mlg_pipeline


def frame_pipeline(graphs: int = 500, probability: float = 0.03, atoms: int = 4) -> dict[str, Any]:
    return {
        "data": {"use": "erdos-renyi", "graphs": graphs, "nodes": 60, "probability": probability},
        "methods": {"m": {"use": "frame", "atoms": atoms, "iterations": 3, "tolerance": 0}},
        "tasks": ["fit"],
    }


def frame_rows() -> Iterator[list[str]]:
    base = run(frame_pipeline())
    for label, ours in (
        ("none", base),
        ("10× the graphs", run(frame_pipeline(graphs=5000))),
        ("10× the edges", run(frame_pipeline(probability=0.3))),
        ("10× the atoms", run(frame_pipeline(atoms=40))),
    ):
        yield [
            label,
            f"{ours.seconds:.2f}",
            f"{ours.seconds / base.seconds:.1f}×",
            f"{ours.megabytes:.0f}",
        ]


def tiled_rows() -> Iterator[list[str]]:
    def fgw(name: str, task: str, **parameters: Any) -> dict[str, Any]:
        method = {"use": "fgw", **parameters}
        return {"data": data(name), "methods": {"m": method}, "tasks": [task]}

    for label, pipeline in (
        ("`matrix`, `mlg`, DBLP_v1", mlg_pipeline("DBLP_v1")),
        ("`neighbors`, `mlg`, NCI1", mlg_pipeline("NCI1") | {"tasks": ["neighbors"]}),
        ("`matrix`, `fgw`, AIDS", fgw("AIDS", "matrix")),
        ("`neighbors`, `fgw`, AIDS", fgw("AIDS", "neighbors")),
        ("`neighbors`, `fgw`, ENZYMES", fgw("ENZYMES", "neighbors")),
        ("`neighbors`, `fgw`, PTC_MR", fgw("PTC_MR", "neighbors")),
    ):
        ours = run_once(pipeline)
        yield [
            label,
            f"{8 * ours.metric('graphs') ** 2 / 2**20:,.0f}",
            f"{ours.megabytes:.0f}",
            f"{ours.seconds:.1f}",
            f"{ours.results[0]['metrics'].get('pairs_compared', 1):.0%}",
        ]


def main() -> None:
    table("FRAME's growth", ["change", "seconds", "growth", "MB"], frame_rows())
    header = ["task, method, set", "whole matrix, MB", "memory, MB", "seconds", "pairs compared"]
    table("Without a matrix in memory", header, tiled_rows())
