"""What runs on Dask's scheduler and workers. It travels by value, so nothing is installed there."""

from __future__ import annotations

import asyncio
import contextlib
import io
import json
import os
import platform
import shutil
import subprocess
import tempfile
import threading
import zipfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Scheduler, SchedulerPlugin, Worker, WorkerPlugin

Message = dict[str, Any]

# Starts each of a player's answers. Any other line is something that a bot printed.
MARK = b"robosurf-answer "
LAST_WORDS = 5
SECONDS_TO_LEAVE = 5


def this_platform() -> str:
    return f"{platform.system()} on {platform.machine()}"


@dataclass
class Parcel:
    """A zip of the user's program and what it needs, and how to start it where that is unpacked."""

    archive: bytes
    platform: str
    program: str
    arguments: list[str]
    environment: dict[str, str]


class Died(Exception):
    """A player ended without an answer."""


class Player:
    """A process of the user's program. It plays one battle at a time, and ends at once when its input closes."""

    def __init__(self, parcel: Parcel, folder: Path) -> None:
        # With a cache of its own, a run leaves nothing in the worker's home.
        environment = {**os.environ, **parcel.environment, "XDG_CACHE_HOME": str(folder / "cache")}
        self.process = subprocess.Popen(
            [str(folder / parcel.program), *parcel.arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def ask(self, order: Message) -> Message:
        assert self.process.stdin
        # If it has ended, its output says why.
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(json.dumps(order).encode() + b"\n")
            self.process.stdin.flush()
        return self.answer()

    def answer(self) -> Message:
        assert self.process.stdout
        printed: deque[bytes] = deque(maxlen=LAST_WORDS)
        for line in self.process.stdout:
            if line.startswith(MARK):
                return dict(json.loads(line[len(MARK) :]))
            if line.strip():
                printed.append(b"\n  " + line.rstrip())
        self.end()
        raise Died(
            f"the program ended with status {self.process.returncode}{b''.join(printed).decode(errors='replace')}"
        )

    def end(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


class Kit(WorkerPlugin):
    """A run's files and players on one worker.

    A worker that proves able to play offers the resource that bears the run's name, and so Dask sends battles to no
    other. Either way it reports on the topic of that name.
    """

    def __init__(self, run: str, parcel: Parcel) -> None:
        self.run = run
        self.parcel = parcel

    def setup(self, worker: Worker) -> None:
        self.worker = worker
        self.loop = asyncio.get_running_loop()
        self.folder = Path(tempfile.mkdtemp(prefix="robosurf-", dir=worker.local_directory)).absolute()
        self.lock = threading.Lock()
        self.closed = False
        self.fault: str | None = None
        self.players: list[Player] = []
        self.idle: list[Player] = []
        # A JVM takes seconds to start, which must not hold up the worker.
        self.joining = asyncio.create_task(self.join())

    async def teardown(self, worker: Worker) -> None:
        self.joining.cancel()
        await asyncio.to_thread(self.close)

    async def join(self) -> None:
        self.fault = await asyncio.to_thread(self.prepare)
        if self.fault is None:
            await self.worker.set_resources(**{self.run: self.worker.state.nthreads})
        self.report()

    async def withdraw(self) -> None:
        # Only the scheduler is told, so that the battles that wait here still start, and are handed back.
        await self.worker.scheduler.set_resources(worker=self.worker.address, resources={self.run: 0})
        self.report()

    def report(self) -> None:
        self.worker.log_event(self.run, {"address": self.worker.address, "id": self.worker.id, "fault": self.fault})

    def prepare(self) -> str | None:
        """Unpacks the parcel and starts the first player, or says why this worker cannot play."""
        if this_platform() != self.parcel.platform:
            return f"its platform is {this_platform()}, but this program is built for {self.parcel.platform}"
        try:
            with self.lock:
                if not self.closed:
                    zipfile.ZipFile(io.BytesIO(self.parcel.archive)).extractall(self.folder)
                    (self.folder / self.parcel.program).chmod(0o700)
            self.parcel.archive = b""
            self.idle.append(self.start_player())
        except (OSError, Died) as error:
            return str(error)
        return None

    def start_player(self) -> Player:
        with self.lock:
            if self.closed:
                raise Died("it is closing")
            try:
                player = Player(self.parcel, self.folder)
            except OSError as error:
                raise Died(f"it cannot run this program: {error}") from error
            self.players.append(player)
        greeting = player.answer()
        if "unfit" in greeting:
            player.end()
            raise Died(greeting["unfit"])
        return player

    def play(self, order: Message) -> Message:
        """The player's answer, or `died`, or `unfit` if the battle is for another worker to play."""
        if self.fault is not None:
            return {"unfit": self.fault}
        try:
            with self.lock:
                warm = self.idle.pop() if self.idle else None
            player = warm or self.start_player()
        except Died as error:
            return self.give_up(str(error))
        try:
            answer = player.ask(order)
        except Died as error:
            return {"unfit": "it is closing"} if self.closed else {"died": f"on {self.worker.address} {error}"}
        self.idle.append(player)
        return self.give_up(answer["unfit"]) if "unfit" in answer else answer

    def give_up(self, fault: str) -> Message:
        self.fault = fault
        if not self.closed:
            asyncio.run_coroutine_threadsafe(self.withdraw(), self.loop)
        return {"unfit": fault}

    def close(self) -> None:
        with self.lock:
            self.closed = True
        for player in self.players:
            player.end()
        shutil.rmtree(self.folder, ignore_errors=True)


class Steward(SchedulerPlugin):
    """Keeps a run's kit on all workers for just as long as its client is connected, however that ends."""

    def __init__(self, run: str, client: str, pickled_kit: bytes) -> None:
        self.run = run
        self.client = client
        self.pickled_kit = pickled_kit

    async def start(self, scheduler: Scheduler) -> None:
        self.client_left = asyncio.Event()
        self.serving = asyncio.create_task(self.serve(scheduler))

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self.client:
            self.client_left.set()

    async def serve(self, scheduler: Scheduler) -> None:
        if self.client in scheduler.clients:
            # A worker that dies meanwhile fails these calls, but the others are served all the same.
            with contextlib.suppress(OSError):
                await scheduler.register_worker_plugin(None, self.pickled_kit, self.run, idempotent=False)
            await self.client_left.wait()
            with contextlib.suppress(OSError):
                await scheduler.unregister_worker_plugin(None, self.run)
        scheduler.remove_plugin(self.run)
