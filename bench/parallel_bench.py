"""Two threads and two ranks beside one thread, and what the two cores can give at all."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median
from typing import Any

from fgw_bench import matrix_pipeline
from frame_bench import paper_pipeline
from harness import run_once, table
from mlg_bench import mlg_pipeline

TURNS = 9


def side_by_side(pipeline: dict[str, Any]) -> float:
    """The time for each run's worth of work, when two separate runs share the machine."""
    with ThreadPoolExecutor(2) as pool:
        return mean(run.seconds for run in pool.map(run_once, [pipeline] * 2)) / 2


def row(label: str, pipeline: dict[str, Any]) -> list[str]:
    ways: list[Callable[[], float]] = [
        lambda: run_once(pipeline).seconds,
        lambda: run_once(pipeline, threads=2).seconds,
        lambda: run_once(pipeline, ranks=2).seconds,
        lambda: side_by_side(pipeline),
    ]
    # In turns, to meet the same noise.
    turns = [[way() for way in ways] for _ in range(TURNS)]
    one, *others = map(median, zip(*turns, strict=True))
    return [label, f"{one:.2f}", *(f"{one / seconds:.2f}×" for seconds in others)]


def rows() -> Iterator[list[str]]:
    yield row("FGW matrix, 200 of ENZYMES", matrix_pipeline("ENZYMES", "fgw", 200))
    yield row("FRAME on ENZYMES", paper_pipeline())
    yield row("MLG matrix of NCI1", mlg_pipeline("NCI1"))
    yield row("FRAME, 10 folds of PTC_MR", paper_pipeline("PTC_MR") | {"tasks": ["classify"]})


def main() -> None:
    table("Two cores", ["work", "1 thread, s", "2 threads", "2 ranks", "2 separate runs"], rows())
