"""The `gromlet` command. It runs within Python, so that pipelines can have plugins in Python."""

import os
import signal
import sys

from gromlet import _core


def main() -> None:
    program = os.path.join(os.path.dirname(_core.__file__), "bin", "gromlet")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it.
    sys.exit(_core.run_program([os.fsencode(word) for word in (program, *sys.argv[1:])]))


if __name__ == "__main__":
    main()
