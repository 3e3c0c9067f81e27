"""The memory of the largest rank, as ranks share a million small graphs."""

from collections.abc import Iterator

from harness import run_once, table

PIPELINE = {
    "data": {"use": "sbm", "graphs": 1_000_000, "nodes": [8, 12], "blocks": [1, 2]},
    "methods": {"m": {"use": "frame", "atoms": 2, "iterations": 2, "rounds": 2}},
    "tasks": [{"use": "fit", "node_embeddings": False}],
}


def rows() -> Iterator[list[str]]:
    for ranks in 1, 2, 4:
        ours = run_once(PIPELINE, ranks=ranks)
        figures = [f"{ours.megabytes:,.0f}", f"{ours.seconds:.0f}"]
        yield [str(ranks), *figures, f"{ours.metric('log_likelihood'):,.3f}"]


def main() -> None:
    table("A million graphs", ["ranks", "MB a rank", "seconds", "log-likelihood"], rows())
