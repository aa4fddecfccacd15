"""One connection to the scheduler: it makes each battle a task, and moves any that cannot go on where it is."""

from __future__ import annotations

import asyncio
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, Future
from messages import Failure, Refusal, say, warn
from remote import Kit, Message, Parcel, Steward, play_battle, python_mismatch

# One battle that is played and one that waits, so that no thread idles while a result travels.
BATTLES_PER_THREAD = 2
# How often a battle may be lost with its process, and by Dask, which has by then tried several workers.
MAX_DEATHS = 2
MAX_LOSSES = 5
SURVEY_SECONDS = 0.5
QUICK_SURVEY_SECONDS = 0.05
# How long a battle waits beside an idle worker, and a cluster has no worker that can play, before something is done.
PATIENCE_SECONDS = 5
# How long an answer may take to come, and a run may stand still while its workers start or are busy with other tasks.
SILENCE_SECONDS = 60


@dataclass
class Battle:
    order: Message
    deaths: int = 0
    losses: int = 0


@dataclass
class Work:
    """What is left of the run. It outlives a session."""

    # The battles that were ordered and have no result yet, by number.
    battles: dict[int, Battle] = field(default_factory=dict)
    # How many more robosurf would order if there were room.
    backlog: int = 0


@dataclass
class Attempt:
    """A battle as one of Dask's tasks."""

    key: str
    task: asyncio.Task[None]
    submitted: float


def new_key() -> str:
    return f"battle-{uuid.uuid4().hex}"


class Session:
    def __init__(self, client: Client, work: Work) -> None:
        self.client = client
        self.stream = client.scheduler_comm
        self.work = work
        self.run = f"robosurf-{uuid.uuid4().hex}"
        self.attempts: dict[int, Attempt] = {}
        self.placeholders: list[Future[Any]] = []
        self.failure: Failure | None = None
        # What the steward last said of each worker, and the threads of those that can play, by address.
        self.workers: dict[str, Message] = {}
        self.able: dict[str, int] = {}
        # Why a worker gave up in mid-run, by its id.
        self.unfit: dict[str, str] = {}
        self.has_played = False
        self.room = 0
        self.last_progress = time.monotonic()
        self.waiting_for: str | None = None

    async def serve(self, parcel: Parcel) -> None:
        """Returns, or raises an OSError, when the scheduler is lost."""
        try:
            await self.send_steward(parcel)
            while self.is_connected():
                await self.survey()
                is_about_to_start = not self.able and any(it["state"] == "starting" for it in self.workers.values())
                await asyncio.sleep(QUICK_SURVEY_SECONDS if is_about_to_start else SURVEY_SECONDS)
                if self.failure:
                    raise self.failure
        finally:
            self.able = {}
            for attempt in self.attempts.values():
                attempt.task.cancel()

    def is_connected(self) -> bool:
        # A client reconnects by itself, but the steward has then cleared the run away.
        return self.client.status == "running" and self.client.scheduler_comm is self.stream

    async def ask_scheduler(self, question: str, **details: object) -> Any:
        if self.client.scheduler is None:
            raise ConnectionError
        return await asyncio.wait_for(getattr(self.client.scheduler, question)(**details), SILENCE_SECONDS)

    async def send_steward(self, parcel: Parcel) -> None:
        if mismatch := python_mismatch(await self.ask_scheduler("versions")):
            raise Failure(f"the scheduler cannot be used: {mismatch}")
        steward = Steward(self.run, self.client.id, cloudpickle.dumps(Kit(parcel)))
        sending = asyncio.ensure_future(self.client.register_plugin(steward, name=self.run))
        while not (await asyncio.wait([sending], timeout=SILENCE_SECONDS))[0]:
            warn("still sending the program to the scheduler")
        await sending

    async def survey(self) -> None:
        census = await self.ask_scheduler(self.run, keys=[attempt.key for attempt in self.attempts.values()])
        self.follow_workers(census["workers"])
        self.recall_stuck(census["tasks"])
        for number in self.work.battles:
            self.submit(number)
        self.show_backlog()
        room = BATTLES_PER_THREAD * sum(self.able.values())
        if room != self.room:
            self.room = room
            say("room", room)
        self.watch_for_standstill(census["tasks"])

    def follow_workers(self, workers: dict[str, Message]) -> None:
        for address, worker in workers.items():
            if worker["id"] in self.unfit:
                worker.update(state="unfit", why=self.unfit[worker["id"]])
            if worker["why"] and worker["why"] != self.workers.get(address, {}).get("why"):
                warn(f"the worker {address} is left out: {worker['why']}")
        for address in self.able.keys() - workers.keys():
            if self.workers[address]["tasks"]:
                warn(f"the worker {address} is gone, and its battles are played again")
        self.workers = workers
        self.able = {address: it["threads"] for address, it in workers.items() if it["state"] == "ready"}

    def recall_stuck(self, tasks: dict[str, Message]) -> None:
        """Takes back the battles that would do better on another worker. They are then submitted again."""
        idle_threads = sum(max(0, threads - self.workers[address]["tasks"]) for address, threads in self.able.items())
        for number, attempt in list(self.attempts.items()):
            task = tasks.get(attempt.key)
            if task is None:
                continue
            state = self.workers[task["worker"]]["state"] if task["worker"] else "gone"
            if task["has_started"]:
                # A worker that pauses still finishes what it has begun.
                is_stuck = state == "silent"
            elif state == "ready":
                is_stuck = idle_threads > 0 and time.monotonic() - attempt.submitted > PATIENCE_SECONDS
                idle_threads -= is_stuck
            else:
                is_stuck = True
            if is_stuck:
                self.attempts.pop(number).task.cancel()

    def show_backlog(self) -> None:
        """A cluster that scales itself goes by its tasks. So each battle that waits has one, which no worker can run."""
        wanted = self.work.backlog + len(self.work.battles) - len(self.attempts)
        # A scheduler may be set to fail such tasks after a while.
        self.placeholders = [future for future in self.placeholders if not future.done()][:wanted]
        if keys := [new_key() for _ in range(wanted - len(self.placeholders))]:
            self.placeholders += self.client.map(str, range(len(keys)), key=keys, resources={self.run: 1})

    def watch_for_standstill(self, tasks: dict[str, Message]) -> None:
        states = Counter(worker["state"] for worker in self.workers.values())
        is_playing = any(task["has_started"] for task in tasks.values())
        if self.able and (is_playing or not self.work.battles):
            self.note_progress()
        is_expected = self.able or states["starting"]
        if time.monotonic() - self.last_progress < (SILENCE_SECONDS if is_expected else PATIENCE_SECONDS):
            return
        if states.keys() == {"unfit"} and not self.has_played:
            raise Failure(f"no worker of the cluster can play: {next(iter(self.workers.values()))['why']}")
        lacking = "a worker's thread that is free of other tasks" if self.able else "a worker that can play"
        if lacking != self.waiting_for:
            self.waiting_for = lacking
            warn(f"waiting for {lacking}")

    def note_progress(self) -> None:
        self.last_progress, self.waiting_for = time.monotonic(), None

    def submit(self, number: int) -> None:
        if self.able and number not in self.attempts:
            key = new_key()
            task = asyncio.create_task(self.see_through(number, key, list(self.able)))
            self.attempts[number] = Attempt(key, task, time.monotonic())

    async def see_through(self, number: int, key: str, workers: list[str]) -> None:
        """Unless the battle is played, the next survey submits it again."""
        battle = self.work.battles[number]
        answer = await self.answer_to(battle.order, key, workers)
        del self.attempts[number]
        if "played" in answer:
            del self.work.battles[number]
            self.has_played = True
            self.note_progress()
            say("played", answer["played"])
        elif "unfit" in answer:
            self.unfit[answer["worker"]] = answer["unfit"]
        elif "refused" in answer:
            self.failure = Refusal(answer["refused"])
        elif "failed" in answer:
            self.failure = Failure(answer["failed"])
        elif self.is_connected():
            self.count_loss(battle, answer)

    async def answer_to(self, order: Message, key: str, workers: list[str]) -> Message:
        run, future = self.run, None
        try:
            # Dask sends a lambda by value. It would send a plain function by its name, which no other machine knows.
            future = self.client.submit(lambda: play_battle(run, order), key=key, workers=workers)
            await future.exception()
            # Answers are fetched together, so one on a silent worker holds up others.
            return dict(await asyncio.wait_for(future, SILENCE_SECONDS))
        except Exception as error:  # noqa: BLE001 (Dask raises whatever went wrong on any machine)
            return {"lost": repr(error)}
        finally:
            if future is not None:
                future.release()

    def count_loss(self, battle: Battle, answer: Message) -> None:
        battle.deaths += "died" in answer
        battle.losses += "lost" in answer
        roster, why = ", ".join(battle.order["roster"]), answer.get("died") or answer["lost"]
        if battle.deaths == MAX_DEATHS or battle.losses == MAX_LOSSES:
            self.failure = Failure(f"the battle of {roster} keeps failing: {why}")
        elif "died" in answer:
            warn(f"playing {roster} again: {why}")
