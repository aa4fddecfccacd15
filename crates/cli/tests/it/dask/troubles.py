"""Runs a command on a Dask cluster that has some trouble. All of the cluster is in this process, on loopback.

Usage: python troubles.py TROUBLE COMMAND...
"""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from typing import Any
from unittest import mock

from distributed import Client, Event, LocalCluster, Worker

# Only a test that fails waits this long.
PATIENCE_SECONDS = 120
LOOPBACK: dict[str, Any] = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}


async def until(is_so: Callable[[], object]) -> None:
    while not is_so():
        await asyncio.sleep(0.005)


def new_worker(cluster: Any) -> Any:
    return Worker(cluster.scheduler_address, nthreads=1, **LOOPBACK)


def has_player(worker: Any) -> bool:
    return any(getattr(plugin, "players", None) for plugin in worker.plugins.values())


async def pause(cluster: Any, only_worker: Any) -> None:
    only_worker.memory_manager.memory_pause_fraction = 1e-9
    await until(lambda: not cluster.scheduler.running)


async def scales_from_zero(cluster: Any) -> None:
    """It must grow to two workers, which the two battles that one worker holds would never call for."""
    cluster.adapt(minimum=0, maximum=2, interval="100ms")
    await until(lambda: sum(map(has_player, cluster.workers.values())) == 2)


async def pauses(cluster: Any) -> None:
    """The only worker pauses for good with a battle waiting on it, and then another joins."""
    first = await new_worker(cluster)
    await until(lambda: first.state.executed_count)
    await pause(cluster, first)
    await new_worker(cluster)


async def is_busy(cluster: Any) -> None:
    """Another client's task takes the only worker's thread for good, and then another worker joins."""
    first = await new_worker(cluster)
    await until(lambda: first.state.executed_count)
    async with Client(cluster, asynchronous=True) as client:
        endless = client.submit(lambda: Event("never").wait(), priority=1)
        await until(lambda: any(task.key == endless.key for task in first.state.executing))
        await new_worker(cluster)


async def has_unfit_workers(cluster: Any) -> None:
    """These join late, and stay. The one that can play pauses meanwhile, so that the run outlasts them."""
    able = await new_worker(cluster)
    await until(lambda: able.state.executed_count)
    await pause(cluster, able)
    other_python, no_disk, broken = (new_worker(cluster) for _ in range(3))
    no_disk.local_directory += "/missing"
    broken.handlers["plugin-add"] = lambda **_: 1 / 0
    with mock.patch("distributed.versions.get_system_info", lambda: {"python": "3.1.4.final.0"}):
        await other_python
    await asyncio.gather(no_disk, broken)
    await until(lambda: any(name.startswith("robosurf") for name in no_disk.plugins))
    assert not has_player(other_python) and len(cluster.scheduler.workers) == 4
    able.memory_manager.memory_pause_fraction = 1.0


async def main(trouble: str, *command: str) -> int:
    settings: dict[str, Any] = {"processes": False, "threads_per_worker": 1, "silence_logs": logging.CRITICAL}
    cluster = await LocalCluster(
        n_workers=0, asynchronous=True, worker_dashboard_address="127.0.0.1:0", **settings, **LOOPBACK
    )
    run = await asyncio.create_subprocess_exec(*command, "--cluster", cluster.scheduler_address)
    try:
        staging = asyncio.create_task(globals()[trouble](cluster))
        if await asyncio.wait_for(run.wait(), PATIENCE_SECONDS) == 0:
            # This raises unless all of the trouble has come about.
            staging.result()
    finally:
        if run.returncode is None:
            run.kill()
    return await run.wait()


if __name__ == "__main__":
    # An orderly end would wait for the endless task.
    os._exit(asyncio.new_event_loop().run_until_complete(main(*sys.argv[1:])))
