"""The accuracy and clustering tables of docs/results.md."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from harness import Run, config_run, table

BEST_PUBLISHED = {
    "MUTAG": 88.4,
    "PTC_MR": 66.3,
    "ENZYMES": 73.3,
    "PROTEINS": 77.9,
    "NCI1": 86.4,
    "IMDB-BINARY": 74.3,
    "IMDB-MULTI": 51.9,
    "BZR": 85.1,
    "ENZYMES-dictionary": 46.3,
}
MLG_PRINTED = {"MUTAG": 87.9, "PTC_MR": 63.3, "ENZYMES": 61.8, "PROTEINS": 76.3, "NCI1": 81.8}
FRAME_PRINTED = {"ENZYMES": (30.2, 46.3), "IMDB-MULTI": (40.6, 51.9), "PTC_MR": (58.4, 60.3)}
RAND_PRINTED = {
    "graph": {"ENZYMES": 69.3, "IMDB-MULTI": 54.8, "PTC_MR": 52.1},
    "node": {"AIDS": 57.2, "ENZYMES": 53.1, "PROTEINS": 53.5, "PTC_MR": 51.8},
}
CHOSEN_ON = ("MUTAG", "BZR", "ENZYMES", "IMDB-BINARY")
HELD_OUT = ("PTC_MR", "Cuneiform", "PROTEINS", "AIDS")
# Their attributes are standardised in each fold, so fgw would solve millions of pairs.
TOO_SLOW_FOR_FGW = ("ENZYMES", "PROTEINS", "AIDS")


def percent(result: dict[str, Any], metric: str) -> str:
    return f"{100 * result['metrics'][metric]:.1f}"


def accuracy(result: dict[str, Any]) -> str:
    return f"{percent(result, 'accuracy')} ± {percent(result, 'accuracy_spread')}"


def usual_pick(run: Run) -> str:
    folds = json.loads(run.file(run.results[0], "folds.json").read_text())
    picks = [fold["chosen"].get("methods.best") for fold in folds]
    names = Counter(pick["use"] if isinstance(pick, dict) else pick for pick in picks)
    name, count = names.most_common(1)[0]
    return f"`{name}`, in {count}" if name else "no rival"


def best() -> Iterator[list[str]]:
    for name, published in BEST_PUBLISHED.items():
        with config_run(f"best/{name}") as run:
            result = run.results[0]
            scores = [accuracy(result), str(published), percent(result, "majority")]
            yield [name, *scores, f"{run.cpu_seconds:.0f}", usual_pick(run)]


def with_no_parameters(names: tuple[str, ...]) -> Iterator[list[str]]:
    for name in names:
        methods = ["frame", "ss-frame", "mlg"] + ([] if name in TOO_SLOW_FOR_FGW else ["fgw"])
        tasks = [
            {"use": "classify", "methods": methods},
            {"use": "classify", "methods": ["frame"], "input": "embedding"},
        ]
        with config_run("defaults", {"data": {"name": name}, "tasks": tasks}) as run:
            frame, posterior, *others = run.results
            scores = [percent(result, "accuracy") for result in (frame, *others)] + [""]
            yield [name, *scores[:4], percent(posterior, "accuracy"), percent(frame, "majority")]


def mlg_paper() -> Iterator[list[str]]:
    for name, printed in MLG_PRINTED.items():
        with config_run("paper/mlg-accuracy", {"data": {"name": name}}) as run:
            yield [name, accuracy(run.results[0]), str(printed), f"{run.cpu_seconds:.0f}"]


def frame_paper() -> Iterator[list[str]]:
    for name, printed in FRAME_PRINTED.items():
        with config_run(f"paper/accuracy-{name}") as run:
            plain, supervised = run.results
            scores = [accuracy(plain), str(printed[0]), accuracy(supervised), str(printed[1])]
            yield [name, *scores, percent(plain, "majority")]


def clustering() -> Iterator[list[str]]:
    for item, sets in RAND_PRINTED.items():
        for name, printed in sets.items():
            with config_run(f"paper/{item}-clustering-{name}") as run:
                metrics = ("rand_index", "rand_index_chance", "ari", "nmi")
                ours, *others = (percent(run.results[0], metric) for metric in metrics)
                yield [f"{item}s", name, ours, str(printed), *others]


def main() -> None:
    header = ["set", "ours", "published", "majority", "seconds", "what most folds pick"]
    table("Our best pipelines", header, best())
    header = ["set", "`frame`", "`ss-frame`", "`mlg`", "`fgw`", "posterior", "majority"]
    table("No parameters: the sets that chose the defaults", header, with_no_parameters(CHOSEN_ON))
    table("No parameters: other sets", header, with_no_parameters(HELD_OUT))
    table("The MLG paper", ["set", "ours", "printed", "seconds"], mlg_paper())
    header = ["set", "FRAME", "printed", "ss-FRAME", "printed", "majority"]
    table("The FRAME paper: accuracy", header, frame_paper())
    header = ["items", "set", "ours", "printed", "chance", "ARI", "NMI"]
    table("The FRAME paper: Rand index", header, clustering())
