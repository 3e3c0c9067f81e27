"""What each of FRAME's variants costs beside plain FRAME, and what the solvers give."""

from collections.abc import Iterator
from typing import Any

from fgw_bench import matrix_pipeline
from frame_bench import paper_pipeline
from harness import Run, data_folder, run, run_once, table

REDUNDANCY = {"use": "redundancy", "beta": 1}
VARIANTS: dict[str, dict[str, Any]] = {
    "ss-frame, 10% labelled": {"use": "ss-frame", "labeled": 0.1},
    "online-frame": {"use": "online-frame"},
    "redundancy": {"regularizer": REDUNDANCY},
    "gaussian": {"generation": "gaussian"},
    "laplace": {"generation": "laplace"},
    "student-t": {"generation": "student-t"},
    "semi-relaxed-fgw": {"distance": "semi-relaxed-fgw"},
    "gradient-descent": {"atom_solver": "gradient-descent"},
    "gradient-descent, redundancy": {"atom_solver": "gradient-descent", "regularizer": REDUNDANCY},
    "q = 1": {"distance": {"q": 1}},
    "q = 3": {"distance": {"q": 3}},
}
SOLVERS: dict[str, Any] = {
    "annealed": "annealed",
    "conditional-gradient, annealing: 0": {"annealing": 0},
    "conditional-gradient, 8 starts": {"starts": 8},
    "conditional-gradient, ipot": {"transport": "ipot"},
    "conditional-gradient, sinkhorn": {"transport": "sinkhorn"},
    "proximal-point": "proximal-point",
    "entropic": "entropic",
}


def beside(pipeline: dict[str, Any], plain: dict[str, Any]) -> tuple[str, Run, Run]:
    """The ratio of the best of three times each, taken in turns to meet the same noise."""
    pairs = [(run_once(pipeline), run_once(plain)) for _ in range(3)]
    ratio = min(ours.seconds for ours, _ in pairs) / min(base.seconds for _, base in pairs)
    return f"{ratio:.1f}×", *pairs[0]


def variant_costs() -> Iterator[list[str]]:
    for label, changes in VARIANTS.items():
        yield [label, beside(paper_pipeline(**changes), paper_pipeline())[0]]


def solver_values() -> Iterator[list[str]]:
    for label, solver in SOLVERS.items():
        row = [label]
        for name in ("MUTAG", "ENZYMES"):
            method = {"use": "fgw", "solver": solver}
            time, ours, default = beside(
                matrix_pipeline(name, method), matrix_pipeline(name, "fgw")
            )
            row += [time, f"{ours.metric('mean') / default.metric('mean'):.3f}"]
        yield row


def spread_by_beta() -> Iterator[list[str]]:
    for solver in ("closed-form", "gradient-descent"):
        regularizer = {"use": "redundancy", "beta": {"sweep": [0, 0.1, 1, 3, 10]}}
        swept = run(paper_pipeline(atom_solver=solver, regularizer=regularizer), repeats=1)
        yield [solver, *(f"{r['metrics']['least_atom_distance']:.3f}" for r in swept.results)]


def online() -> Iterator[list[str]]:
    def row(label: str, data: dict[str, Any], method: dict[str, Any]) -> list[str]:
        task = {"use": "fit", "node_embeddings": False}
        ours = run({"data": data, "methods": {"m": method}, "tasks": [task]}, repeats=1)
        likelihood = f"{ours.metric('embedding_log_likelihood'):.0f}"
        return [label, likelihood, f"{ours.seconds:.1f}", f"{ours.megabytes:.0f}"]

    dblp = {"path": data_folder("DBLP_v1")}
    settings = {"atoms": 4, "generation": {"sigma": 15}}
    yield row("DBLP_v1, frame", dblp, {"use": "frame", **settings})
    yield row("DBLP_v1, online-frame, 2 passes", dblp, {"use": "online-frame", **settings})
    for graphs in (100_000, 1_000_000):
        generated = {"use": "sbm", "graphs": graphs}
        yield row(
            f"{graphs:,} block models, 1 pass", generated, {"use": "online-frame", "passes": 1}
        )


def main() -> None:
    table("Variants on ENZYMES", ["variant", "time / plain FRAME's"], variant_costs())
    header = ["solver", "MUTAG: time", "value", "ENZYMES: time", "value"]
    table("Solvers beside the default", header, solver_values())
    header = ["atom solver", "β = 0", "0.1", "1", "3", "10"]
    table("Least distance between atoms on ENZYMES", header, spread_by_beta())
    table("Online EM", ["", "log-likelihood", "seconds", "MB"], online())
