"""The `gromlet` command: this process becomes the program that the package holds."""

import os
import signal
import sys
from importlib.util import find_spec


def main() -> None:
    extension = find_spec("gromlet._core")
    if extension is None or extension.origin is None:
        sys.exit("gromlet: the package is not built; install it with pip")
    program = os.path.join(os.path.dirname(extension.origin), "bin", "gromlet")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would keep that.
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
