"""What `auto` scores with no parameters, and what learning and applying cost on many molecules."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import GROMLET, data, measured, run_once, table
from rdkit import Chem
from rdkit.Chem.rdMolDescriptors import CalcCrippenDescriptors

CHOSEN_ON = ("MUTAG", "PTC_MR", "BZR", "ENZYMES", "IMDB-BINARY")
HELD_OUT = ("Cuneiform", "IMDB-MULTI", "PROTEINS", "AIDS", "NCI1")
PIECES = ["C", "CC", "O", "N", "C(=O)", "C(=O)N", "C(F)", "C(C)", "S(=O)(=O)", "c1ccc(cc1)"]
PIECES += ["c1cc(ncc1)", "c1cc(Cl)c(cc1)", "C1CCN(CC1)", "c1cc(sc1)", "C1CC(OC1)"]


def on_tu_sets(names: tuple[str, ...]) -> Iterator[list[str]]:
    for name in names:
        run = run_once({"data": data(name), "methods": {"m": "auto"}, "tasks": ["classify"]}, 2)
        parts = dict.fromkeys(part["use"] for part in run.results[0]["metrics"]["parts"])
        yield [name, f"{100 * run.metric('accuracy'):.1f}", f"{run.seconds:.0f}", ", ".join(parts)]


def on_scaffold_splits() -> Iterator[list[str]]:
    for name, task, metric in (
        ("ogbg_molesol", "regress", "rmse"),
        ("ogbg_molbace", "classify", "roc_auc"),
    ):
        run = run_once({"data": data(name), "methods": {"m": "auto"}, "tasks": [task]}, 2)
        yield [name, metric, f"{run.metric(metric):.3f}", f"{run.seconds:.1f}"]


def random_molecules(count: int, seed: int) -> list[str]:
    random = np.random.default_rng(seed)
    return [
        "C" + "".join(random.choice(PIECES, random.integers(4, 10))) + "O" for _ in range(count)
    ]


def log_p(smiles: str) -> float:
    return float(CalcCrippenDescriptors(Chem.MolFromSmiles(smiles))[0])


def cost(*words: str | Path) -> list[str]:
    """Wall seconds and peak megabytes."""
    started = time.perf_counter()
    megabytes, _ = measured(GROMLET, *words, "--threads=2", "--quiet")
    return [f"{time.perf_counter() - started:.0f}", f"{megabytes:.0f}"]


def at_scale(folder: Path) -> Iterator[list[str]]:
    for count in 200, 50_000:
        rows = (f"{text},{log_p(text)}\n" for text in random_molecules(count, 0))
        (folder / "assay.csv").write_text("smiles,logP\n" + "".join(rows))
        out = folder / f"run-{count}"
        yield [f"`learn` from {count:,}", *cost("learn", folder / "assay.csv", "--out", out)]
    for count in 10_000, 100_000:
        (folder / "new.smi").write_text("\n".join(random_molecules(count, 1)))
        words = (folder / "run-200/auto/predictor.npz", folder / "new.smi")
        figures = cost("apply", *words, "--out", folder / f"predicted-{count}")
        yield [f"`apply` the first to {count:,}", *figures]


def main() -> None:
    table("Scaffold splits", ["set", "metric", "`auto`", "seconds"], on_scaffold_splits())
    header = ["set", "`auto`", "seconds", "parts"]
    table("The sets that chose the recipe", header, on_tu_sets(CHOSEN_ON))
    table("Other sets", header, on_tu_sets(HELD_OUT))
    with tempfile.TemporaryDirectory() as scratch:
        table("Many molecules", ["work", "seconds", "MB"], at_scale(Path(scratch)))
