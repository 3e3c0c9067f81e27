"""Where the time goes, and how busy the core is there. Needs perf and valgrind, on x86-64.

Virtual machines often hide the core's counters. So perf samples the time, valgrind counts the
instructions of a second run, and a chain of multiplications gives the clock.
"""

import json
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fgw_bench import matrix_pipeline
from frame_bench import paper_pipeline
from harness import GROMLET, table
from mlg_bench import mlg_pipeline

LEAST_SHARE = 0.04
MULTIPLICATIONS = 10**9
CYCLES_EACH = 3
CHAIN = f"""int main() {{
  for (long i = 0, x = 3; i < {MULTIPLICATIONS}; ++i) asm volatile("imul %0, %0" : "+r"(x));
}}"""


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def cycles_per_second(scratch: Path) -> float:
    (scratch / "chain.c").write_text(CHAIN)
    output_of("cc", "-O1", scratch / "chain.c", "-o", scratch / "chain")
    started = time.perf_counter()
    output_of(scratch / "chain")
    return CYCLES_EACH * MULTIPLICATIONS / (time.perf_counter() - started)


def short_name(symbol: str) -> str:
    """Without namespaces, templates and arguments, so that both tools spell it alike."""
    symbol = symbol.replace("(anonymous namespace)", "")
    while (plainer := re.sub(r"<[^<>]*>", "", symbol)) != symbol:
        symbol = plainer
    return re.split(r"::| ", symbol.split("(")[0].strip())[-1]


def totals(listing: str, pattern: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for count, symbol in re.findall(pattern, listing, re.MULTILINE):
        found[short_name(symbol)] += int(count.replace(",", ""))
    return found


def hot_functions(
    label: str, pipeline: dict[str, Any], scratch: Path, clock: float
) -> Iterator[list[str]]:
    file, samples, counts = (scratch / name for name in ("pipeline.yaml", "samples", "counts"))
    file.write_text(json.dumps(pipeline, default=str))
    run = [str(GROMLET), "run", str(file), f"--out={scratch}/out", "--overwrite", "--threads=1"]
    output_of("perf", "record", "-e", "cpu-clock", "-o", samples, *run)
    nanoseconds = totals(
        output_of("perf", "report", "-i", samples, "--stdio", "--fields=period,sym"),
        r"^ *(\d+) +\[.\] (.*)",
    )
    output_of("valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}", *run)
    instructions = totals(
        output_of("callgrind_annotate", "--threshold=100", counts),
        r"^ *([\d,]+) \(.*?%\) +[^:]*:(.*) \[",
    )
    for name, spent in nanoseconds.most_common():
        if spent >= LEAST_SHARE * nanoseconds.total() and instructions[name]:
            busy = instructions[name] / (spent * 1e-9 * clock)
            yield [label, f"`{name}`", f"{spent / nanoseconds.total():.0%}", f"{busy:.1f}"]
            label = ""


def main() -> None:
    if not (shutil.which("perf") and shutil.which("valgrind")):
        print("\nThe profile is left out: it needs perf and valgrind.")
        return
    works = {
        "FGW matrix, 150 of ENZYMES": matrix_pipeline("ENZYMES", "fgw", 150),
        "FRAME on ENZYMES": paper_pipeline(),
        "MLG matrix, 1,500 of NCI1": mlg_pipeline("NCI1", 1500),
    }
    with tempfile.TemporaryDirectory() as folder:
        clock = cycles_per_second(Path(folder))
        table(
            f"Hot functions, at {clock / 1e9:.2f} GHz",
            ["work", "function", "share of the time", "instructions a cycle"],
            (row for work in works.items() for row in hot_functions(*work, Path(folder), clock)),
        )
