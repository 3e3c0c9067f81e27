import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest
from numpy.testing import assert_array_equal

import gromlet
from gromlet._session import _Threads

ENDLESS = {"iterations": 2**31 - 1, "tolerance": 0}


@pytest.fixture
def ctrl_c():
    """Pressed from a Python thread, which gets to do so only if the work has released the GIL."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    yield timer
    timer.cancel()
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_a_fit_and_keeps_the_model_before_it(n_jobs, blocks, ctrl_c):
    model = gromlet.Frame(random_state=0, n_jobs=n_jobs).fit(blocks)
    rows = model.transform(blocks)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        model.set_params(**ENDLESS).fit(blocks)
    assert_array_equal(model.transform(blocks), rows)


def test_ctrl_c_frees_the_run_folder_and_spares_other_threads(blocks, ctrl_c):
    pipeline = {"data": blocks, "methods": {"m": {"use": "frame"} | ENDLESS}, "tasks": ["fit"]}
    stop = threading.Event()

    def measure():
        while not stop.is_set():
            gromlet.pairwise(blocks, solver={"starts": 20})

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(measure)
        try:
            with pytest.raises(KeyboardInterrupt):
                ctrl_c.start()
                gromlet.run(pipeline, out="out")
        finally:
            stop.set()
        other.result()
    run = gromlet.run(pipeline, settings={"methods.m.iterations": 1}, out="out", overwrite=True)
    assert run.results[0]["metrics"]["iterations"] == 1


def test_one_model_serves_many_threads(blocks):
    model = gromlet.Frame(random_state=0, n_jobs=2).fit(blocks)
    with ThreadPoolExecutor(4) as pool:
        for rows in pool.map(model.transform, [blocks] * 8):
            assert_array_equal(rows, model.transform(blocks))


def distances_of(graphs):
    return gromlet.pairwise(graphs, n_jobs=-1)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_children_work_after_their_parent_used_threads(blocks):
    expected = distances_of(blocks)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for values in pool.map_async(distances_of, [blocks] * 4).get(timeout=120):
            assert_array_equal(values, expected)


def test_n_jobs_counts_as_in_scikit_learn(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 8)
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    threads = _Threads()
    assert [threads.count(n_jobs) for n_jobs in (None, 3, 99, -1, -2, -99)] == [1, 3, 8, 8, 7, 1]
    with joblib.parallel_config(n_jobs=2):
        assert threads.count(None) == 2
    monkeypatch.setattr("os.getpid", lambda: 0)
    assert threads.count(4) == 1
