"""The Dask client behind `--cluster`. robosurf starts it in a scratch folder, and they talk in lines of JSON.

In come the settings, and then an order for each battle. Out go `connected`, `room`, `played`, `warning`, `refused`
and `failed`, which src/driver.rs describes. The end of the input ends it, whatever it is doing.
"""

from __future__ import annotations

import asyncio
import contextlib
import io
import json
import os
import shutil
import sys
import threading
import time
import traceback
import uuid
import zipfile
from pathlib import Path
from typing import Any, NoReturn

import cloudpickle  # type: ignore[import-untyped]
import dask.config
import remote
from distributed import Client, get_worker
from distributed.comm.addressing import get_address_host_port
from remote import Kit, Message, Parcel, Steward

MAX_PARCEL_BYTES = 1 << 30
# One battle that is played and one that waits, so that no thread idles while a result travels.
BATTLES_PER_THREAD = 2
# How often a battle may be lost with its process, and by Dask, which has by then tried several workers.
MAX_DEATHS = 2
MAX_LOSSES = 5
CONNECT_TIMEOUT = "10s"
SURVEY_SECONDS = 0.5
# How long a scheduler may be silent, and how long a cluster may have no worker that can play before that is told.
SILENCE_SECONDS = 60
PATIENCE_SECONDS = 5


class Failure(Exception):
    """Ends the run, with a message for the user."""


class Refusal(Failure):
    """A failure that wrong input caused."""


def say(kind: str, content: object) -> None:
    # If robosurf is gone, the end of the input follows.
    with contextlib.suppress(OSError):
        print(json.dumps({kind: content}), flush=True)


def pack(settings: Message) -> Parcel:
    files = [(Path(source), name) for name, source in settings["files"].items()]
    if sum(path.stat().st_size for path, _ in files) > MAX_PARCEL_BYTES:
        raise Refusal(f"the program and its robots are too large to send: the limit is {MAX_PARCEL_BYTES >> 20} MiB")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for folder in settings["folders"]:
            archive.writestr(f"{folder}/", b"")
        for path, name in files:
            archive.write(path, name)
    start = settings["program"], settings["arguments"], settings["environment"]
    return Parcel(buffer.getvalue(), remote.this_platform(), *start)


def battle(run: str, order: Message) -> Message:
    """Dask's task."""
    kit: Any = get_worker().plugins.get(run)
    return dict(kit.play(order)) if kit else {"unfit": "it is closing"}


class Session:
    """One connection to the scheduler. `orders` holds the battles that have no result yet, and outlives it."""

    def __init__(self, client: Client, orders: dict[int, Message]) -> None:
        self.client = client
        self.stream = client.scheduler_comm
        self.orders = orders
        self.run = f"robosurf-{uuid.uuid4().hex}"
        self.battles: dict[int, asyncio.Task[None]] = {}
        self.reports: dict[str, Message] = {}
        self.news = asyncio.Event()
        self.failure: Failure | None = None
        # The ids of the workers that can play, by address.
        self.able: dict[str, str] = {}
        self.last_able = time.monotonic()
        self.has_had_able = False
        self.has_warned = False
        self.room = 0

    async def serve(self, parcel: Parcel) -> None:
        """Returns, or raises an OSError, when the scheduler is lost."""
        try:
            await self.check_pythons()
            self.client.subscribe_topic(self.run, self.hear_report)
            kit = cloudpickle.dumps(Kit(self.run, parcel))
            await self.client.register_plugin(Steward(self.run, self.client.id, kit), name=self.run)
            while self.is_connected():
                self.news.clear()
                await self.survey()
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self.news.wait(), SURVEY_SECONDS)
                if self.failure:
                    raise self.failure
        finally:
            self.able = {}
            self.recall()

    def is_connected(self) -> bool:
        # A client reconnects by itself, but the steward has then cleared the run away.
        return self.client.status == "running" and self.client.scheduler_comm is self.stream

    async def check_pythons(self) -> None:
        """Code that is pickled by one version of Python can crash another."""
        versions: Any = await asyncio.wait_for(self.client.get_versions(), SILENCE_SECONDS)  # type: ignore[arg-type]
        workers = {f"the worker {address}": it for address, it in versions["workers"].items()}
        ours = "{}.{}".format(*sys.version_info)
        for who, it in {"the scheduler": versions["scheduler"], **workers}.items():
            theirs = ".".join(it["host"]["python"].split(".")[:2])
            if theirs != ours:
                raise Failure(f"{who} runs Python {theirs}, but Dask needs the same as here, which is {ours}")

    def hear_report(self, event: tuple[float, Message]) -> None:
        _, report = event
        if report["fault"] and report != self.reports.get(report["address"]):
            say("warning", f"the worker {report['address']} is left out: {report['fault']}")
        self.reports[report["address"]] = report
        self.news.set()

    async def survey(self) -> None:
        """Follows the workers' coming and going."""
        reports = dict(self.reports)
        threads: dict[str, int] = await asyncio.wait_for(self.client.nthreads(), SILENCE_SECONDS)
        present = {address: report for address, report in reports.items() if address in threads}
        before, self.able = self.able, {address: it["id"] for address, it in present.items() if not it["fault"]}
        for address in before.keys() - threads.keys():
            say("warning", f"the worker {address} is gone, and its battles are played again")
        if not before.items() & self.able.items():
            # Dask may have parked the battles for want of a worker, and does not wake them for a new resource.
            self.recall()
        for number in self.orders:
            self.submit(number)
        room = BATTLES_PER_THREAD * sum(threads[address] for address in self.able)
        if room != self.room:
            self.room = room
            say("room", room)
        self.watch_for_lack([it["fault"] for it in present.values()], len(threads))

    def watch_for_lack(self, faults: list[str], workers: int) -> None:
        if self.able:
            self.last_able, self.has_had_able, self.has_warned = time.monotonic(), True, False
            return
        are_getting_ready = len(faults) < workers
        if time.monotonic() - self.last_able < (SILENCE_SECONDS if are_getting_ready else PATIENCE_SECONDS):
            return
        if workers and not are_getting_ready and not self.has_had_able:
            raise Failure(f"no worker of the cluster can play: {faults[0]}")
        if not self.has_warned:
            self.has_warned = True
            say("warning", "waiting for a worker that can play to join the cluster")

    def submit(self, number: int) -> None:
        if self.able and number not in self.battles:
            self.battles[number] = asyncio.create_task(self.see_through(number))

    def recall(self) -> None:
        for task in self.battles.values():
            task.cancel()
        self.battles.clear()

    async def see_through(self, number: int) -> None:
        try:
            played = await self.play(self.orders[number])
        except Failure as failure:
            self.failure = failure
            self.news.set()
        else:
            del self.orders[number], self.battles[number]
            say("played", played)

    async def play(self, order: Message) -> Message:
        deaths = losses = 0
        while True:
            answer = await self.attempt(order)
            if "played" in answer:
                return dict(answer["played"])
            if "refused" in answer:
                raise Refusal(answer["refused"])
            if "failed" in answer:
                raise Failure(answer["failed"])
            deaths += "died" in answer
            losses += "lost" in answer and self.is_connected()
            roster = ", ".join(order["roster"])
            if deaths == MAX_DEATHS or losses == MAX_LOSSES:
                raise Failure(f"the battle of {roster} keeps failing: {answer.get('died') or answer['lost']}")
            if "died" in answer:
                say("warning", f"playing {roster} again: {answer['died']}")
            await asyncio.sleep(SURVEY_SECONDS)

    async def attempt(self, order: Message) -> Message:
        future = None
        try:
            key = f"battle-{uuid.uuid4().hex}"
            future = self.client.submit(battle, self.run, order, key=key, resources={self.run: 1})
            return dict(await future)
        except Exception as error:  # noqa: BLE001 (Dask raises whatever went wrong on any machine)
            return {"lost": repr(error)}
        finally:
            if future is not None:
                future.release()


class Driver:
    """Keeps a session going, and hands it the orders."""

    def __init__(self, settings: Message) -> None:
        self.settings = settings
        self.address: str = settings["address"]
        self.orders: dict[int, Message] = {}
        self.session: Session | None = None

    def take(self, order: Message) -> None:
        self.orders[order["battle"]] = order
        if self.session:
            self.session.submit(order["battle"])

    async def drive(self) -> NoReturn:
        try:
            get_address_host_port(self.address)
        except (ValueError, NotImplementedError) as error:
            raise Refusal(f"`{self.address}` is not a scheduler's address, such as tcp://HOST:8786: {error}") from error
        parcel = pack(self.settings)
        client = await self.connect(f"no Dask scheduler answers at {self.address}")
        say("connected", None)
        while True:
            self.session = Session(client, self.orders)
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                await self.session.serve(parcel)
            say("warning", f"lost the scheduler at {self.address}; trying to reach it again")
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                await asyncio.wait_for(client.close(), PATIENCE_SECONDS)
            client = await self.connect(f"the Dask scheduler at {self.address} went away")

    async def connect(self, trouble: str) -> Client:
        try:
            client: Client = await Client(self.address, asynchronous=True, name="robosurf", set_as_default=False)
        except Exception as error:
            raise Failure(f"{trouble}: {error.__cause__ or error}") from error
        return client


def read_orders(driver: Driver, loop: asyncio.AbstractEventLoop) -> NoReturn:
    try:
        for line in sys.stdin.buffer:
            loop.call_soon_threadsafe(driver.take, json.loads(line))
    finally:
        # robosurf may have been killed, so tidying up falls to this process, and to the steward.
        shutil.rmtree(driver.settings["scratch"], ignore_errors=True)
        os._exit(0)


async def main() -> None:
    cloudpickle.register_pickle_by_value(remote)
    dask.config.update_defaults({"distributed": {"comm": {"timeouts": {"connect": CONNECT_TIMEOUT}}}})
    driver = Driver(json.loads(sys.stdin.buffer.readline()))
    threading.Thread(target=read_orders, args=(driver, asyncio.get_running_loop()), daemon=True).start()
    try:
        await driver.drive()
    except Refusal as refusal:
        say("refused", str(refusal))
    except Failure as failure:
        say("failed", str(failure))
    except Exception:  # noqa: BLE001 (robosurf waits to hear of it)
        say("failed", f"Dask failed:\n{traceback.format_exc()}")
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
