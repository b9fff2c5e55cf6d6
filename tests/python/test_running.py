import concurrent.futures
import logging
import multiprocessing
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading

import lightsout as lo
import numpy as np
import pytest

# Each would take hours, so a test that ends has stopped it.
ENDLESS = [
    "lo.grid(50_000, rule='knight').nullity(progress=begun)",
    "lo.grid(62).solve(lo.grid(62).generate(), search='gray', progress=begun)",
    "lo.nullity_table('1..20000', rule='knight', progress=begun)",
    "lo.sweep('nullity', '1..20000', rule='knight', output='table.csv', progress=begun)",
    "lo.grid(39).solve_many(lo.grid(39).generate(1000), search='gray', progress=begun)",
    "lo.grid(30).worst_case(effort='1d', progress=begun)",
    "lo.grid(39).generate(10**5, presses=400, progress=begun)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_long_work_and_leaves_python_usable(call):
    program = f"""
import lightsout as lo, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
begun = lambda share: print("begun", flush=True)
try:
    {call}
except KeyboardInterrupt:
    print("stopped", lo.grid(119).nullity())
"""
    python = [sys.executable, "-c", program]
    with subprocess.Popen(python, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "begun\n"
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=60)[0].endswith("stopped 46\n")
        finally:
            run.kill()


class Enough(Exception):
    pass


def test_another_thread_runs_during_long_work():
    begun, ran = threading.Event(), threading.Event()

    def watch(share):
        begun.set()
        if ran.is_set():
            raise Enough

    # Only a thread that gives the GIL up lets the other one run.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=lambda: begun.wait() and ran.set()).start()
        with pytest.raises(Enough):
            lo.grid(50_000, rule="knight").nullity(progress=watch)
    finally:
        sys.setswitchinterval(interval)


def test_threads_share_a_puzzle():
    puzzle = lo.grid(30)
    boards = puzzle.generate(40)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(puzzle.solve, boards)) == list(puzzle.solve_many(boards))


def on_two_threads(puzzle):
    return puzzle.solve_many(puzzle.generate(2000), threads=2)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_fork_after_parallel_work_can_do_more():
    puzzles = [lo.grid(5), lo.preset("cube")]
    expected = list(map(on_two_threads, puzzles))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(on_two_threads, puzzles).get(timeout=120) == expected


def test_python_exits_while_a_daemon_thread_is_at_work():
    program = """
import lightsout as lo, threading, time
begun = threading.Event()
work = lambda: lo.grid(50_000, rule='knight').nullity(progress=lambda share: begun.set())
threading.Thread(target=work, daemon=True).start()
begun.wait()
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
import sys; sys.slow = Slow()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_progress_rises_to_one(capsys):
    shares = []
    lo.nullity_table("1..350", rule="knight", progress=shares.append)
    known = [share for share in shares if share is not None]
    assert known == sorted(known) and known[-1] == 1
    lo.grid(5).nullity(progress=True)
    assert "100.0%" in capsys.readouterr().err


def test_a_long_job_is_announced(caplog):
    def stop_once_told(share):
        if caplog.records:
            raise Enough

    with caplog.at_level(logging.WARNING, "lightsout"), pytest.raises(Enough):
        lo.nullity_table("1..20000", rule="knight", progress=stop_once_told)
    assert "`time_limit` sets a bound" in caplog.text


def test_a_search_goes_on_from_its_checkpoint():
    puzzle = lo.grid(39)
    board = puzzle.generate()

    def stop(share):
        if share is not None and share > 0.3:
            raise Enough

    with pytest.raises(Enough):
        puzzle.solve(board, search="walsh", checkpoint="search", progress=stop, threads=1)
    saved = pathlib.Path("search").read_bytes()
    found = puzzle.solve(board, search="walsh", checkpoint="search")
    assert np.array_equal(found.solution, puzzle.solve(board, minimal=True).solution)
    assert len(saved.splitlines()) > 1 and pathlib.Path("search").read_bytes().startswith(saved)
    with pytest.raises(ValueError, match="not the checkpoint"):
        lo.grid(39, topology="torus").solve(search="walsh", checkpoint="search")


@pytest.mark.parametrize("order", ["gemmi, lightsout", "lightsout, gemmi"])
def test_another_nanobind_module_keeps_its_exceptions(order):
    program = f"""
import {order}
for call in (lambda: gemmi.SpaceGroup("none"), lambda: gemmi.Structure()[0],
             lambda: gemmi.read_structure("absent.pdb"), lambda: lightsout.grid(3, rule="none")):
    try:
        call()
    except Exception as error:
        print(type(error).__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "ValueError", "IndexError", "FileNotFoundError", "InputError"]


def test_a_lack_of_memory_in_flint_is_a_limit_error():
    # The memory goes once the job has passed its estimate, and no large block is kept for reuse.
    program = """
import lightsout as lo, resource
limits = resource.getrlimit(resource.RLIMIT_AS)
def starve(share):
    resource.setrlimit(resource.RLIMIT_AS, (1, limits[1]))
try:
    lo.grid(36, rule="knight", topology="klein").determinant(threads=1, progress=starve)
except lo.LimitError as error:
    resource.setrlimit(resource.RLIMIT_AS, limits)
    print(error)
print(lo.grid(6).determinant())
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60,
                                   env={**os.environ, "MALLOC_MMAP_THRESHOLD_": "100000",
                                        "MALLOC_ARENA_MAX": "1"})
    assert said.splitlines() == ["the memory ran out", "2197"]


def test_the_script_runs_the_command(command):
    script = shutil.which("lightsout", path=sysconfig.get_path("scripts"))
    assert subprocess.check_output([script, "--version"], text=True).split()[1] == lo.__version__
    assert "unsolvable" in command("solve --size 5 --start lit:r1c1", code=1)
