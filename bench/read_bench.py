"""Reading speed beside NumPy and RDKit, and each format at one and ten times a size."""

import csv
import gzip
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import numpy as np
from harness import GROMLET, data_folder, table
from rdkit import Chem

GRAPHS = 1000
MOLECULES = 100_000


def processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median processor time, which other work on the machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = processor_seconds()
        work()
        times.append(processor_seconds() - start)
    return median(times)


def gromlet(*words: str | Path) -> None:
    subprocess.run([GROMLET, *words], check=True, capture_output=True)


def reading(path: Path) -> float:
    """The whole program: starting, reading, checking and counting."""
    return seconds(lambda: gromlet("inspect", path, "--no-copies"))


def beside_numpy(name: str) -> list[str]:
    folder = data_folder(name)
    files = sorted(folder.glob(f"{name}_*.txt"))
    theirs = seconds(lambda: [np.loadtxt(file, delimiter=",") for file in files])
    ours = reading(folder)
    return [name, f"{theirs:.3f}", f"{ours:.3f}", f"{ours / theirs:.2f}"]


def beside_rdkit(scratch: Path) -> list[str]:
    """ESOL's molecules, repeated."""
    with gzip.open(data_folder("molecules/ogbg_molesol") / "mapping/mol.csv.gz", "rt") as rows:
        known = [row["smiles"].strip() for row in csv.DictReader(rows)]
    molecules = list(islice(cycle(known), MOLECULES))
    file = scratch / "molecules.smi"
    file.write_text("\n".join(molecules))
    theirs = seconds(lambda: [Chem.MolFromSmiles(text) for text in molecules], repeats=1)
    ours = seconds(lambda: gromlet("inspect", file, "--no-copies"), repeats=1)
    return [f"{MOLECULES:,}", f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.2f}"]


def write_edge_table(tu: Path, path: Path) -> None:
    edges = np.loadtxt(tu / f"{tu.name}_A.txt", delimiter=",", dtype=int)
    owners = np.loadtxt(tu / f"{tu.name}_graph_indicator.txt", dtype=int)
    rows = np.column_stack([owners[edges[:, 0] - 1], edges])
    np.savetxt(path, rows, fmt="%d", delimiter=",", header="graph,source,target", comments="")


def in_text_formats(count: int) -> dict[str, dict[str, str]]:
    """For each format that has no writer, the files of so many graphs of 10 nodes."""
    pairs = [(node, (node + 1) % 10) for node in range(10)]
    ring = np.roll(np.eye(10, dtype=int), 1, axis=0)
    nodes = "".join(f"<node id='{node}'/>" for node in range(10))
    edges = "".join(f"<edge source='{a}' target='{b}'/>" for a, b in pairs)
    texts = {
        "smiles": "C1CCCCCCCCC1\n",
        "points": "10\n\n" + "".join(f"C {a} {b * b} 0.5\n" for a, b in pairs),
        "pajek": "*Network\n*Vertices 10\n*Edges\n"
        + "".join(f"{a + 1} {b + 1}\n" for a, b in pairs),
        "gspan": "t 0\n" + "".join(f"v {a} C\n" for a, _ in pairs) + "e 0 1 1\n",
    }
    own_files = {
        "gexf": f"<gexf><graph><nodes>{nodes}</nodes><edges>{edges}</edges></graph></gexf>",
        "matrix": "\n".join(" ".join(map(str, row)) for row in ring + ring.T),
    }
    return {form: {"all": text * count} for form, text in texts.items()} | {
        form: {f"{i}.txt": text for i in range(count)} for form, text in own_files.items()
    }


def write_formats(scratch: Path, count: int) -> dict[str, Path]:
    paths = {}
    for form in ("tu", "graphml", "node-link"):
        path = paths[form] = scratch / f"{form}{count}"
        limit = f"limit={count}"
        gromlet("convert", data_folder("DBLP_v1"), "--set", limit, "--to", form, "--out", path)
    paths["edge-table"] = scratch / f"edges{count}"
    write_edge_table(paths["tu"], paths["edge-table"])
    for form, files in in_text_formats(count).items():
        folder = paths[form] = scratch / f"{form}{count}"
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
    return paths


def growth(scratch: Path) -> Iterator[list[str]]:
    start_up = seconds(lambda: gromlet("plugins"))
    small, large = (write_formats(scratch, count) for count in (GRAPHS, 10 * GRAPHS))
    for form in small:
        times = [reading(paths[form]) - start_up for paths in (small, large)]
        yield [form, *(f"{each:.3f}" for each in times), f"{times[1] / times[0]:.1f}×"]


def main() -> None:
    header = ["set", "loadtxt, s", "Gromlet, s", "share"]
    table("Reading TU files", header, [beside_numpy("DBLP_v1")])
    header = ["format", f"{GRAPHS} graphs, s", f"{10 * GRAPHS} graphs, s", "growth"]
    with tempfile.TemporaryDirectory() as scratch:
        table("Reading, less start-up", header, growth(Path(scratch)))
        header = ["molecules", "RDKit's loop, s", "Gromlet, s", "share"]
        table("Reading SMILES", header, [beside_rdkit(Path(scratch))])
