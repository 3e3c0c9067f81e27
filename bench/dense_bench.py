"""Gromov-Wasserstein between dense distance matrices, beside CAJAL's C++ and POT."""

from collections.abc import Iterator

from harness import Comparison, data_folder, peer, run_matrix, table

SHAPES = 40


def rows() -> Iterator[list[str]]:
    shapes_file = data_folder("shapes") / "icdm_euclidean.csv"
    data = {"path": shapes_file, "limit": SHAPES}
    method = {"use": "fgw", "alpha": 1}
    ours, matrix = run_matrix({"data": data, "methods": {"gw": method}, "tasks": ["matrix"]})
    for name, job in (("CAJAL", "cajal"), ("POT", "dense")):
        theirs = peer(job, shapes_file, SHAPES)
        times = (theirs["seconds"], ours.seconds)
        yield [
            name,
            *(f"{1e6 * seconds / theirs['pairs']:,.0f}" for seconds in times),
            *Comparison.of(ours, matrix, theirs["seconds"], theirs["values"]).cells(),
        ]


def main() -> None:
    table("Dense shapes", ["peer", "µs a pair", "Gromlet", "speed", "value", "worse"], rows())
