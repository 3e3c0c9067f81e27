"""This tree beside release 0.1.0, which is built from the history in git."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

import networkx as nx
import numpy as np
from frame_bench import paper_pipeline
from harness import GROMLET, ROOT, data, package, run_once, table, write_tu

RELEASE = "c807077"
TURNS = 5


def released_program() -> Path:
    tree = ROOT / "build/release-0.1.0"
    if not (tree / "build/bin/gromlet").exists():
        tree.mkdir(exist_ok=True)
        steps = [
            f"git -C '{ROOT}' archive {RELEASE} | tar -x",
            "cmake --preset release -DGROMLET_TESTS=OFF",
            "cmake --build --preset release",
        ]
        subprocess.run(" && ".join(steps), shell=True, cwd=tree, check=True, capture_output=True)
    return tree / "build/bin/gromlet"


def row(label: str, pipeline: dict[str, Any], turns: int = TURNS) -> list[str]:
    programs = released_program(), GROMLET
    runs = [
        [run_once(pipeline | {"seed": turn}, program=each) for each in programs]
        for turn in range(turns)
    ]
    before, now = (median(run.seconds for run in own) for own in zip(*runs, strict=True))
    cells = [label, f"{before:.2f}", f"{now:.2f}", f"{before / now:.1f}×", ""]
    if "log_likelihood" in runs[0][0].results[0]["metrics"]:
        means = (
            mean(run.metric("log_likelihood") for run in own) for own in zip(*runs, strict=True)
        )
        cells[-1] = " and ".join(f"{each:.1f}" for each in means)
    return cells


def matrix_of(source: dict[str, Any], method: str) -> dict[str, Any]:
    return {"data": source, "methods": {"m": method}, "tasks": ["matrix"]}


def rows() -> Iterator[list[str]]:
    yield row("FRAME on ENZYMES", paper_pipeline())
    yield row("`wl` matrix of NCI1", matrix_of(data("NCI1"), "wl"))
    hubs = {"a wheel of 5,000 nodes": nx.wheel_graph(5000)} | {
        f"preferential attachment, 2,000 nodes of {links} links": nx.barabasi_albert_graph(
            2000, links, 0
        )
        for links in (1, 2, 3)
    }
    for label, graph in hubs.items():
        labels = np.random.default_rng(0).integers(3, size=len(graph))
        with tempfile.TemporaryDirectory() as folder:
            write_tu(Path(folder), [np.array(graph.edges)], [labels])
            yield row(f"`mlg`, {label}", matrix_of({"path": folder}, "mlg"), turns=1)


def classify_rows() -> Iterator[list[str]]:
    """A part of the set, since the release takes over an hour for all of it."""
    with tempfile.TemporaryDirectory() as folder:
        source = data("PROTEINS")
        graphs = package().read(source["path"])[::5]
        write_attributed(Path(folder), graphs)
        for program, protocol in (
            (released_program(), "inductive"),
            (GROMLET, "inductive"),
            (GROMLET, "shared-features"),
        ):
            task = {"use": "classify", "protocol": protocol}
            ours = run_once(
                {"data": {"path": folder}, "methods": {"m": "fgw"}, "tasks": [task]},
                program=program,
            )
            name = "this tree" if program == GROMLET else "0.1.0"
            yield [name, f"`{protocol}`", f"{ours.seconds:.0f}", f"{ours.metric('accuracy'):.1%}"]


def write_attributed(folder: Path, graphs: list[Any]) -> None:
    write_tu(folder, [g.edges for g in graphs], [g.labels[:, 0].astype(int) for g in graphs])
    np.savetxt(folder / "SET_node_attributes.txt", np.vstack([g.attributes for g in graphs]))
    np.savetxt(folder / "SET_graph_labels.txt", [g.graph_class for g in graphs], fmt="%d")


def main() -> None:
    table("Beside 0.1.0", ["work", "0.1.0, s", "now, s", "speed", "log-likelihoods"], rows())
    table(
        "`classify` on a fifth of PROTEINS",
        ["program", "protocol", "seconds", "accuracy"],
        classify_rows(),
    )
