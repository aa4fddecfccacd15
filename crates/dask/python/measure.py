"""Measures `--cluster` on loopback: what it adds to a battle, and how many battles one driver can feed.

Usage: python measure.py ROBOSURF, with a release build of robosurf and a Python that has Dask.
"""

from __future__ import annotations

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TURNS = 3
# Of the surfers' duels this is the shortest, and so shows the most overhead.
DUEL = ("butterfly", "drifter", 35)
SECONDS_OF_DUELS = 6
# A battle that takes next to no time leaves only the cost of sending it.
TRIFLE = ("rammer", "sitter", 1)
TRIFLES = 1200
FEEDING_THREADS = 16
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
POLL_SECONDS = 0.005


@dataclass
class Timing:
    """`each` is the time from the first result to the last, for each battle between them."""

    whole: float
    each: float
    output: bytes


@contextlib.contextmanager
def dask(*arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def cluster(threads: int) -> Iterator[list[str]]:
    """Gives the flag for a cluster of one worker."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scheduler.json")
        with dask("scheduler", "--port", "0", "--scheduler-file", str(file)) as scheduler:
            while not (file.exists() and file.read_text().endswith("}")):
                if scheduler.poll() is not None:
                    sys.exit("the scheduler did not start: is Dask installed?")
                time.sleep(POLL_SECONDS)
            address = json.loads(file.read_text())["address"]
            with dask("worker", address, "--no-nanny", f"--nthreads={threads}", f"--local-directory={folder}"):
                yield ["--cluster", address]


def challenge(battle: tuple[str, str, int], battles: int, flags: list[str]) -> Timing:
    bot, opponent, rounds = battle
    with tempfile.TemporaryDirectory() as folder:
        file, log = Path(folder, "a.rrc"), Path(folder, "a.log")
        file.write_text(f"Measure\nPERCENT_SCORE\n{rounds}\n{opponent}\n")
        log.touch()
        command = [sys.argv[1], "challenge", bot, str(file), f"--seasons={battles}", f"--log={log}", "--json", *flags]
        environment = {**os.environ, "ROBOSURF_PYTHON": sys.executable}
        start = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as run, log.open("rb") as growing:
            # When each of the log's lines appeared. The first is its header.
            times: list[float] = []
            running = True
            while running:
                time.sleep(POLL_SECONDS)
                running = run.poll() is None
                times += [time.perf_counter()] * growing.read().count(b"\n")
            output, _ = run.communicate()
        if run.returncode != 0:
            sys.exit("the challenge failed")
        return Timing(time.perf_counter() - start, (times[-1] - times[1]) / (battles - 1), output)


def show(label: str, values: list[float], unit: str) -> None:
    print(f"{label}: {statistics.median(values):.1f}{unit} ({min(values):.1f} to {max(values):.1f})", flush=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with cluster(threads=1) as flag:
        duels = max(4, round(SECONDS_OF_DUELS / challenge(DUEL, 3, flag).each))
        pairs = [(challenge(DUEL, duels, ["--jobs=1"]), challenge(DUEL, duels, flag)) for _ in range(TURNS)]
    if any(near.output != far.output for near, far in pairs):
        sys.exit("the cluster gave other results")
    print(f"{DUEL[0]} against {DUEL[1]}, {duels} battles of {DUEL[2]} rounds; the median and range of {TURNS} turns")
    show("a battle on one local thread", [1000 * near.each for near, _ in pairs], " ms")
    show("a battle on one worker's thread", [1000 * far.each for _, far in pairs], " ms")
    show("overhead for a battle", [100 * (far.each / near.each - 1) for near, far in pairs], "%")
    show("start and end of a run", [far.whole - duels * far.each for _, far in pairs], " s")

    with cluster(FEEDING_THREADS) as flag:
        rates = [1 / challenge(TRIFLE, TRIFLES, flag).each for _ in range(TURNS)]
    duel = statistics.median(near.each for near, _ in pairs)
    show("battles that one driver feeds", rates, " a second")
    show("cores that this keeps busy with such duels", [rate * duel for rate in rates], "")


if __name__ == "__main__":
    main()
