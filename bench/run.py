#!/usr/bin/env python3
"""Times Gromlet beside its peers: run.py [SUITE...]. Each SUITE_bench.py here is a suite."""

import importlib
import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def main() -> None:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    files = sorted(Path(__file__).parent.glob("*_bench.py"))
    suites = [file.stem.removesuffix("_bench") for file in files]
    chosen = sys.argv[1:] or suites
    if unknown := set(chosen) - set(suites):
        sys.exit(f"no suite named {', '.join(sorted(unknown))}; choose from {', '.join(suites)}")
    peers = ", ".join(f"{name} {version(name)}" for name in ("POT", "cajal", "GraKeL", "numpy"))
    print(f"{processor()}; {peers}")
    for suite in chosen:
        importlib.import_module(f"{suite}_bench").main()


if __name__ == "__main__":
    main()
