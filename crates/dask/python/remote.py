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
import sys
import threading
import uuid
import zipfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Scheduler, SchedulerPlugin, Worker, WorkerPlugin, get_worker
from distributed.core import Status
from distributed.metrics import time
from distributed.scheduler import TaskState, WorkerState

Message = dict[str, Any]

# Starts each of a player's answers. Any other line is something that a bot printed.
MARK = b"robosurf-answer "
LAST_WORDS = 5
SECONDS_TO_LEAVE = 5
# A worker's heartbeats are a few seconds apart at most. Dask itself waits five minutes for one.
SECONDS_WITHOUT_HEARTBEAT = 20
SECONDS_TO_START = 60


def this_platform() -> str:
    return f"{platform.system()} on {platform.machine()}"


def python_mismatch(versions: Message) -> str | None:
    """Code that is pickled by one version of Python can crash another, so none is sent to it."""
    ours, theirs = "{}.{}".format(*sys.version_info), ".".join(versions["host"]["python"].split(".")[:2])
    return None if ours == theirs else f"it runs Python {theirs}, but Dask needs the same everywhere, which is {ours}"


@dataclass
class Parcel:
    """A zip of the user's program and what it needs, and how to start it where that is unpacked."""

    archive: bytes
    platform: str
    program: str
    arguments: list[str]
    environment: dict[str, str]


class Died(Exception):
    """A player ended without an answer, or could not start."""

    def __repr__(self) -> str:
        # This is how Dask words a plugin's error.
        return str(self)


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
    """A run's files and players on one worker."""

    def __init__(self, parcel: Parcel) -> None:
        self.parcel = parcel

    async def setup(self, worker: Worker) -> None:
        """Raises the reason if this worker cannot play."""
        self.worker = worker
        self.folder = Path(worker.local_directory, f"robosurf-{uuid.uuid4().hex}").absolute()
        self.lock = threading.Lock()
        self.closed = False
        self.players: list[Player] = []
        self.idle: list[Player] = []
        # A JVM takes seconds to start, which must not hold up the worker.
        await asyncio.to_thread(self.prepare)

    async def teardown(self, worker: Worker) -> None:
        await asyncio.to_thread(self.close)

    def prepare(self) -> None:
        if this_platform() != self.parcel.platform:
            raise Died(f"its platform is {this_platform()}, but this program is built for {self.parcel.platform}")
        try:
            with self.lock:
                if not self.closed:
                    self.folder.mkdir(mode=0o700)
                    zipfile.ZipFile(io.BytesIO(self.parcel.archive)).extractall(self.folder)
                    (self.folder / self.parcel.program).chmod(0o700)
        except OSError as error:
            raise Died(f"it cannot store this program: {error}") from error
        self.parcel.archive = b""
        self.idle.append(self.start_player())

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
        try:
            with self.lock:
                warm = self.idle.pop() if self.idle else None
            player = warm or self.start_player()
        except Died as error:
            return {"unfit": str(error)}
        try:
            answer = player.ask(order)
        except Died as error:
            return {"unfit": "it is closing"} if self.closed else {"died": f"on {self.worker.address} {error}"}
        self.idle.append(player)
        return answer

    def close(self) -> None:
        with self.lock:
            self.closed = True
        for player in self.players:
            player.end()
        shutil.rmtree(self.folder, ignore_errors=True)


def play_battle(run: str, order: Message) -> Message:
    """Dask's task."""
    worker = get_worker()
    kit: Any = worker.plugins.get(run)
    answer = kit.play(order) if kit else {"lost": f"the worker {worker.address} has been restarted"}
    return {**answer, "worker": worker.id}


@dataclass
class Delivery:
    """A kit on its way to a worker. The task ends with the reason why that worker cannot play, if there is one."""

    task: asyncio.Task[str | None]
    sent: float


class Steward(SchedulerPlugin):
    """Keeps a run's kit on the workers for just as long as its client is connected, however that ends.

    It serves each worker by itself. Dask would hand a plugin to any that joins, and stop the worker if that failed.
    """

    def __init__(self, run: str, client: str, pickled_kit: bytes) -> None:
        self.run = run
        self.client = client
        self.pickled_kit = pickled_kit

    async def start(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        # By the worker's address and id, as one that restarts can keep its address.
        self.deliveries: dict[tuple[str, str], Delivery] = {}
        self.client_left = asyncio.Event()
        scheduler.handlers[self.run] = self.census
        self.serving = asyncio.create_task(self.serve())

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self.client:
            self.client_left.set()

    async def serve(self) -> None:
        if self.client in self.scheduler.clients:
            await self.client_left.wait()
        del self.scheduler.handlers[self.run]
        await asyncio.gather(*(self.take_back(address, it) for (address, _), it in self.deliveries.items()))
        self.scheduler.remove_plugin(self.run)

    def census(self, keys: list[str]) -> Message:
        """The state of every worker, and the place of each of those tasks. A new worker is sent the kit."""
        workers = {}
        for address, worker in self.scheduler.workers.items():
            state, why = self.state_of(worker)
            load = {"threads": worker.nthreads, "tasks": len(worker.processing)}
            workers[address] = {"id": worker.server_id, "state": state, "why": why, **load}
        tasks = [self.scheduler.tasks[key] for key in keys if key in self.scheduler.tasks]
        return {"workers": workers, "tasks": {task.key: place for task in tasks if (place := place_of(task))}}

    def state_of(self, worker: WorkerState) -> tuple[str, str | None]:
        """With the reason, if the user should hear that the worker is left out."""
        name = (worker.address, worker.server_id)
        if name not in self.deliveries and worker.status == Status.running:
            self.deliveries[name] = Delivery(asyncio.create_task(self.deliver(worker)), time())
        delivery = self.deliveries.get(name)
        if delivery and delivery.task.done() and delivery.task.result():
            return "unfit", delivery.task.result()
        if time() - worker.last_seen > SECONDS_WITHOUT_HEARTBEAT:
            return "silent", f"it has not been heard from for {SECONDS_WITHOUT_HEARTBEAT} seconds"
        if worker.status == Status.paused:
            return "paused", "it has paused, as Dask's workers do when they are short of memory"
        if delivery and not delivery.task.done() and time() - delivery.sent > SECONDS_TO_START:
            return "slow", f"it is not ready after {SECONDS_TO_START} seconds"
        if worker.status not in (Status.init, Status.running):
            return "leaving", None
        return "ready" if delivery and delivery.task.done() else "starting", None

    async def deliver(self, worker: WorkerState) -> str | None:
        return python_mismatch(worker.versions) or await self.tell(
            worker.address, "plugin-add", plugin=self.pickled_kit
        )

    async def take_back(self, address: str, delivery: Delivery) -> None:
        was_delivered = delivery.task.done()
        await self.tell(address, "plugin-remove")
        if not was_delivered:
            # That either ended a player which was still starting, or came before the kit did.
            await delivery.task
            await self.tell(address, "plugin-remove")

    async def tell(self, address: str, operation: str, **details: object) -> str | None:
        """Returns what went wrong, if anything did."""
        if address not in self.scheduler.workers:
            return "it is gone"
        try:
            message = {"op": operation, "name": self.run, **details}
            answer = (await self.scheduler.broadcast(msg=message, workers=[address]))[address]
        except Exception as error:  # noqa: BLE001 (Dask raises whatever went wrong on the worker or on the way)
            return f"its setup failed: {error}"
        return None if answer["status"] == "OK" else str(answer["exception_text"])


def place_of(task: TaskState) -> Message | None:
    """None for a task that is just coming or going."""
    if task.processing_on:
        return {"worker": task.processing_on.address, "has_started": task in task.processing_on.executing}
    if task.who_has:
        return {"worker": next(iter(task.who_has)).address, "has_started": True}
    return {"worker": None, "has_started": False} if task.state == "no-worker" else None
