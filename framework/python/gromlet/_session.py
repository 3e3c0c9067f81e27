"""Calls into the host: their threads, their plugins, Ctrl-C, progress and warnings."""

import functools
import inspect
import os
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

import joblib
import numpy as np

from gromlet import _core
from gromlet._values import Folders

__version__ = _core.version

Result = TypeVar("Result")

_POLL_SECONDS = 0.1
# Larger problems get a thread of their own, so that Ctrl-C can stop them.
QUICK_CELLS = 40_000

# The decorated functions, by what they are and their name.
FUNCTIONS: dict[tuple[str, str], object] = {}
# Their latest exceptions, each with the text that went through the host in its place.
PLUGIN_ERRORS: deque[tuple[str, Exception]] = deque(maxlen=16)


class GromletWarning(UserWarning):
    """What the program would print as a warning."""


def warn(message: str) -> None:
    """Blames the line that called the package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(("gromlet.", "sklearn.")):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, GromletWarning, stacklevel=level)


class _Threads:
    """A forked child has the thread pool's memory but not its threads, so it must not use it."""

    def __init__(self) -> None:
        self._pool_owner: int | None = None

    def count(self, n_jobs: int | None) -> int:
        if n_jobs is None:
            n_jobs = joblib.effective_n_jobs(None)  # 1, unless joblib.parallel_config says more.
        if not isinstance(n_jobs, int | np.integer) or n_jobs == 0:
            raise ValueError(f"n_jobs must be None or a whole number but 0, not {n_jobs!r}")
        threads = int(n_jobs) if n_jobs > 0 else int(joblib.cpu_count() + 1 + n_jobs)
        if threads <= 1 or self._pool_owner not in (None, os.getpid()):
            return 1
        self._pool_owner = os.getpid()
        return min(threads, os.cpu_count() or 1)


_threads = _Threads()


def folders_of(plugins: Folders) -> list[str]:
    folders = [plugins] if isinstance(plugins, str | os.PathLike) else plugins or []
    return [os.path.abspath(folder) for folder in folders]


@functools.cache
def installed_registry() -> _core.Registry:
    return _core.Registry()


def registry(plugins: Folders = None) -> _core.Registry:
    """The user's folders are listed again each time, since a plugin may just have been built."""
    folders = [] if plugins is None else folders_of(plugins)
    is_plain = not folders and not os.environ.get("GROMLET_PLUGIN_PATH")
    if is_plain and not FUNCTIONS:
        return installed_registry()
    found = installed_registry().copy() if is_plain else _core.Registry()
    for function in FUNCTIONS.values():
        found.add_function(function)
    for folder in folders:
        found.add_folder(os.fsencode(folder))
    return found


def _show_progress(session: _core.Session) -> None:
    text = session.take_text()
    for warning in session.warnings():
        text = text.replace(f"warning: {warning}\n", "")
    if text:
        print(text, end="", file=sys.stderr, flush=True)


def _work_aside(
    work: Callable[[_core.Session], Result], session: _core.Session, verbose: bool
) -> Result:
    """On another thread, so that this one is free to take signals and to print."""
    outcome: Future[Result] = Future()

    def attempt() -> None:
        try:
            if outcome.set_running_or_notify_cancel():
                outcome.set_result(work(session))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=attempt, name="gromlet").start()
        while True:
            done = wait([outcome], _POLL_SECONDS).done
            if verbose:
                _show_progress(session)
            if done:
                break
    except BaseException:
        session.interrupt()
        if not outcome.cancel():
            wait([outcome])  # So that a run folder is free again. A second Ctrl-C ends the wait.
        raise
    return outcome.result()


def _as_the_user_knows(error: Exception, reword: Callable[[str], str]) -> Exception:
    for text, own in list(PLUGIN_ERRORS):
        if isinstance(error, RuntimeError) and text in str(error):
            PLUGIN_ERRORS.clear()
            own.add_note(str(error).partition(text)[0].rstrip(": "))
            return own
    if isinstance(error, ValueError):
        error.args = (reword(str(error)),)
    return error.with_traceback(None)  # The other thread's frames say nothing to the user.


def call(
    work: Callable[[_core.Session], Result],
    n_jobs: int | None = 1,
    verbose: bool = False,
    plugins: Folders = None,
    reword: Callable[[str], str] = str,
    cells: int | None = None,
) -> Result:
    """`cells` is the coupling's size, if the work is one solve. Small ones need no thread."""
    session = _core.Session(registry(plugins), _threads.count(n_jobs), bool(verbose))
    is_quick = cells is not None and cells <= QUICK_CELLS
    try:
        result = work(session) if is_quick else _work_aside(work, session, verbose)
        failure = None
    except Exception as error:
        failure = _as_the_user_knows(error, reword)
    for warning in session.warnings():
        warn(reword(warning))
    if failure is not None:
        raise failure
    return result
