"""Gromov-Wasserstein between dense distance matrices, beside CAJAL's C++ and POT."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Comparison, data_folder, peer, run_matrix, table
from shapes import read_shapes

SHAPES = 40


def write_edge_table(shapes_file: Path, file: Path) -> None:
    with file.open("w") as out:
        out.write("graph,source,target,weight\n")
        for number, shape in enumerate(read_shapes(shapes_file)[:SHAPES]):
            for i, row in enumerate(shape):
                out.writelines(f"{number},{i},{j},{row[j]:.17g}\n" for j in range(i))


def rows() -> Iterator[list[str]]:
    shapes_file = data_folder("shapes") / "icdm_euclidean.csv"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "shapes.csv")
        write_edge_table(shapes_file, file)
        method = {"use": "fgw", "alpha": 1}
        pipeline = {"data": {"path": file}, "features": [], "methods": {"gw": method}}
        ours, matrix = run_matrix(pipeline | {"tasks": ["matrix"]})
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
