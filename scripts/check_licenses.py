#!/usr/bin/env python3
"""Checks that wheels and Debian packages carry the notices of all that is in them.

check_licenses.py BUILD_FOLDER PACKAGE...
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

# By Debian's source package. Their licences ask nothing of a program that is built with them.
TOOLCHAIN = {"gcc", "glibc", "linux", "llvm-toolchain", "python"}
# The shared libraries that a wheel may hold, with the start of their notice's name. Read a
# library's licence before you add it: the GPL would then bind the whole wheel.
BUNDLED = {
    "libRDKitDataStructs": "librdkit",
    "libRDKitGraphMol": "librdkit",
    "libRDKitRDGeneral": "librdkit",
    "libRDKitRDGeometryLib": "librdkit",
    "libRDKitSmilesParse": "librdkit",
    "libboost_serialization": "libboost-serialization",
    "libbz2": "libbz2",
    "libcrypto": "libssl",
    "libfmt": "libfmt",
    "libhwy": "libhwy",
    "libnauty": "libnauty",
    "libpugixml": "libpugixml",
    "libsvm": "libsvm",
    "libtbb": "libtbb",
    "libyaml-cpp": "libyaml-cpp",
    "libzip": "libzip",
}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def compiled_in(build: Path) -> set[str]:
    """The libraries whose headers the compiler read, but for the tests and the mpi executor."""
    headers: set[str] = set()
    for unit in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        if not re.match(r"tests/|plugins/executors/mpi/", unit):
            headers.update(re.findall(r"^    (/.*)", unit, re.MULTILINE))
    system = {str(Path(header).resolve()) for header in headers if header.startswith("/usr/")}
    owners = re.findall(r"^([\w.+-]+)\S*: /", output_of("dpkg-query", "-S", *system), re.MULTILINE)
    sources = output_of("dpkg-query", "-W", "-f", "${source:Package}\n", *set(owners)).split()
    names = {re.sub(r"-?[\d.]+$", "", name) if name != "cli11" else name for name in sources}
    names.update("pybind11" for header in headers if "/pybind11/" in header)
    if "eigen" not in names:
        sys.exit(f"{build} has no record of what was compiled; build it first")
    return names - TOOLCHAIN


def faults_in(files: list[Path], libraries: set[str]) -> Iterator[str]:
    notices = {file.stem for file in files if file.match("share/doc/gromlet/licenses/*.txt")}
    for library in sorted(libraries - notices):
        yield f"code of {library} is compiled in, and licenses/{library}.txt is not there"
    copied = [file.name for file in files if file.match("share/doc/bundled/*.txt")]
    for file in files:
        # auditwheel adds a hash to the name of what it bundles.
        shared = re.fullmatch(r"(lib.+?)(-[0-9a-f]{8})?\.so[.\d]*", file.name)
        if not shared or shared[1].startswith("libgromlet"):
            continue
        if shared[1] not in BUNDLED:
            yield f"it holds {file.name}, whose licence nobody has accepted"
        elif not any(name.startswith(BUNDLED[shared[1]]) for name in copied):
            yield f"it holds {file.name} without its notice"


def files_of(package: Path) -> list[Path]:
    if package.suffix == ".whl":
        with zipfile.ZipFile(package) as wheel:
            return [Path(name) for name in wheel.namelist()]
    with tempfile.TemporaryDirectory() as folder:
        output_of("dpkg-deb", "--extract", package, folder)
        return list(Path(folder).rglob("*"))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    build, *packages = map(Path, sys.argv[1:])
    libraries = compiled_in(build)
    faults = [f"{p.name}: {fault}" for p in packages for fault in faults_in(files_of(p), libraries)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"licences: every package has the notices of {', '.join(sorted(libraries))}")


if __name__ == "__main__":
    main()
