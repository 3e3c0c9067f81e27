"""The FRAME paper's tables of all methods, for docs/results.md."""

from harness import config_run, table

SETS = ("ENZYMES", "IMDB-MULTI", "PTC_MR")
PRINTED = {
    "shortest-path": (27.3, 35.0, 55.8),
    "random-walk": (20.7, 35.8, 55.8),
    "wl": (35.3, 49.5, 54.4),
    "pyramid-match": (23.7, 44.1, 52.1),
    "fgsd": (30.5, 38.9, 59.6),
    "ldp": (23.8, 48.7, 56.7),
    "feather": (25.2, 49.3, 55.8),
    "fgw": (26.0, 39.0, 58.2),
    "wwl": (23.8, 33.3, 55.8),
    "linear-fgw": (17.0, 32.3, 53.8),
    "gwf": (24.3, 40.3, 58.9),
    "gdl": (37.0, 40.1, 54.4),
    "srgw": (38.3, 45.6, 59.0),
    "frame": (30.2, 40.6, 58.4),
    "ss-frame": (46.3, 51.9, 60.3),
}


def main() -> None:
    accuracies: dict[str, list[str]] = {}
    clusters: dict[str, list[str]] = {}
    for column, name in enumerate(SETS):
        with config_run(f"paper/tables-{name}") as run:
            for result in run.results:
                method, scores = result["method"], result["metrics"]
                if result["task"] == "classify":
                    cell = f"{100 * scores['accuracy']:.1f} ({PRINTED[method][column]})"
                    accuracies.setdefault(method, []).append(cell)
                else:
                    cell = f"{100 * scores['rand_index']:.1f} ({100 * scores['ari']:.1f})"
                    clusters.setdefault(method.removesuffix("-clusters"), []).append(cell)
    for title, cells in (("Accuracy (printed)", accuracies), ("Rand index (ARI)", clusters)):
        table(title, ["method", *SETS], ([f"`{method}`", *row] for method, row in cells.items()))
