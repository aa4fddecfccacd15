"""The Dask client behind `--cluster`. robosurf starts it in a scratch folder, and they talk in lines of JSON.

In come the settings, and then an order for each battle and news of the backlog. The end of the input ends it,
whatever it is doing.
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
import traceback
import zipfile
from pathlib import Path
from typing import NoReturn

import cloudpickle  # type: ignore[import-untyped]
import dask.config
import remote
from distributed import Client
from distributed.comm.addressing import get_address_host_port
from messages import Failure, Refusal, say, warn
from remote import Message, Parcel
from session import PATIENCE_SECONDS, Battle, Session, Work

MAX_PARCEL_BYTES = 1 << 30
CONNECT_TIMEOUT = "10s"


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


class Driver:
    """Keeps a session going, and hands it the orders."""

    def __init__(self, settings: Message) -> None:
        self.settings = settings
        self.address: str = settings["address"]
        self.work = Work()
        self.session: Session | None = None

    def take(self, message: Message) -> None:
        if "backlog" in message:
            self.work.backlog = message["backlog"]
            return
        self.work.battles[message["battle"]] = Battle(message)
        if self.session:
            self.session.submit(message["battle"])

    async def drive(self) -> NoReturn:
        try:
            get_address_host_port(self.address)
        except (ValueError, NotImplementedError) as error:
            raise Refusal(f"`{self.address}` is not a scheduler's address, such as tcp://HOST:8786: {error}") from error
        parcel = pack(self.settings)
        client = await self.connect(f"no Dask scheduler answers at {self.address}")
        say("connected", None)
        while True:
            self.session = Session(client, self.work)
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                await self.session.serve(parcel)
            warn(f"lost the scheduler at {self.address}; trying to reach it again")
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
