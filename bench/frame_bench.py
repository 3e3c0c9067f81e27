"""FRAME beside an EM loop on POT, and FRAME with its defaults on six sets."""

from collections.abc import Iterator
from typing import Any

from harness import data, peer, run, table


def paper_pipeline(
    name: str = "ENZYMES", limit: int | None = None, **changes: Any
) -> dict[str, Any]:
    """6 atoms of 5 nodes, sigma 15, and 10 x 10 rounds with no early stop."""
    method = {"use": "frame", "atoms": 6, "atom_size": 5, "generation": {"sigma": 15}}
    if changes.get("use") != "online-frame":
        method["tolerance"] = 0
    return {
        "data": data(name, limit),
        "features": ["attributes" if name == "ENZYMES" else "degree", "max-abs-per-graph"],
        "methods": {"atoms": method | changes},
        "tasks": ["fit"],
    }


def beside_pot() -> Iterator[list[str]]:
    # On all of DBLP_v1, POT would take more than half an hour.
    sets = (("ENZYMES", None), ("PTC_MR", None), ("IMDB-MULTI", None), ("DBLP_v1", 1000))
    for name, limit in sets:
        theirs = peer("frame", name, limit)
        ours = run(paper_pipeline(name, limit, atoms=theirs["atoms"]))
        yield [
            name,
            f"{ours.metric('graphs'):,.0f}",
            f"{theirs['seconds']:.1f}",
            f"{ours.seconds:.2f}",
            f"{theirs['seconds'] / ours.seconds:.0f}×",
            f"{theirs['log_likelihood']:.1f}",
            f"{ours.metric('log_likelihood'):.1f}",
        ]


def with_defaults() -> Iterator[list[str]]:
    for name in ("ENZYMES", "PTC_MR", "IMDB-MULTI", "PROTEINS", "AIDS", "DBLP_v1"):
        pipeline = {"data": data(name), "methods": {"m": "frame"}}
        ours = run(pipeline | {"tasks": ["fit"]}, repeats=1)
        atoms = ours.results[0]["parameters"]["atoms"]
        couplings = ours.metric("graphs") * atoms * (10 * ours.metric("iterations") + 2)
        each = f"{1e6 * ours.seconds / couplings:.1f}"
        yield [name, str(atoms), f"{ours.seconds:.2f}", each, f"{ours.megabytes:.0f}"]


def main() -> None:
    header = ["set", "graphs", "POT loop, s", "Gromlet, s", "speed", "POT: ℓ", "Gromlet: ℓ"]
    table("FRAME", header, beside_pot())
    header = ["set", "atoms", "seconds", "µs a coupling", "MB"]
    table("FRAME with its defaults", header, with_defaults())
