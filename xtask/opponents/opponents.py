"""Tank Royale opponents on the official API, so that the other side of a test is not our own client."""

import math
import random
import sys

# The API's packages hide their exports from mypy, and its modules do not.
from robocode_tank_royale.bot_api.bot import Bot
from robocode_tank_royale.bot_api.events.game_ended_event import GameEndedEvent
from robocode_tank_royale.bot_api.events.scanned_bot_event import ScannedBotEvent
from robocode_tank_royale.bot_api.events.skipped_turn_event import SkippedTurnEvent


class Opponent(Bot):
    """Keeps its radar on one bot, and fires where that bot will be if it keeps its speed and direction."""

    quarry: ScannedBotEvent | None = None
    skipped = 0

    def drive(self) -> None:
        """Sets this turn's speed and turn rate."""
        raise NotImplementedError

    def power(self) -> float:
        return 2

    def run(self) -> None:
        self.quarry = None
        self.adjust_gun_for_body_turn = self.adjust_radar_for_body_turn = self.adjust_radar_for_gun_turn = True
        self.set_fire_assist(False)
        while self.running:
            self.drive()
            self.attack()
            self.go()

    def attack(self) -> None:
        quarry = self.quarry
        if quarry is None or quarry.turn_number < self.turn_number - 2:
            self.quarry, self.radar_turn_rate = None, 45
            self.set_fire(0)
            return
        swing = self.radar_bearing_to(quarry.x, quarry.y)
        self.radar_turn_rate = swing + math.copysign(15, swing)
        power = self.power()
        x, y, angle = quarry.x, quarry.y, math.radians(quarry.direction)
        for _ in range(5):
            run = quarry.speed * self.distance_to(x, y) / self.calc_bullet_speed(power)
            x = min(max(quarry.x + run * math.cos(angle), 18), self.arena_width - 18)
            y = min(max(quarry.y + run * math.sin(angle), 18), self.arena_height - 18)
        error = self.gun_bearing_to(x, y)
        self.gun_turn_rate = error
        self.set_fire(power if abs(error) < 10 else 0)

    def on_scanned_bot(self, scanned_bot_event: ScannedBotEvent) -> None:
        if self.quarry is None or self.quarry.scanned_bot_id == scanned_bot_event.scanned_bot_id:
            self.quarry = scanned_bot_event

    def on_skipped_turn(self, skipped_turn_event: SkippedTurnEvent) -> None:
        self.skipped += 1

    def on_game_ended(self, game_ended_event: GameEndedEvent) -> None:
        print(f"Game over for {sys.argv[1]}, with {self.skipped} skipped turns", file=sys.stderr, flush=True)


class Linear(Opponent):
    """Drives at full speed from one random place to the next."""

    goal = (0.0, 0.0)

    def drive(self) -> None:
        if self.turn_number <= 2 or self.distance_to(*self.goal) < 70:
            self.goal = (random.uniform(80, self.arena_width - 80), random.uniform(80, self.arena_height - 80))
        self.turn_rate, self.target_speed = self.bearing_to(*self.goal), 8


class Crasher(Opponent):
    """Stops dead, reverses and hits walls, while firing with any power: all that can hide a shot."""

    motion = (0.0, 8.0)

    def drive(self) -> None:
        if random.random() < 0.06:
            self.motion = (random.uniform(-4, 4), random.choice([8, 8, -8, -8, 0, random.uniform(-8, 8)]))
        self.turn_rate, self.target_speed = self.motion

    def power(self) -> float:
        return random.choice([0.1, 0.6, 1, 3, random.uniform(0.1, 3)])


class Rammer(Opponent):
    """Drives into its quarry."""

    def drive(self) -> None:
        self.turn_rate = self.bearing_to(self.quarry.x, self.quarry.y) if self.quarry else 5
        self.target_speed = 8

    def power(self) -> float:
        return 0.5


if __name__ == "__main__":
    {"Linear": Linear, "Crasher": Crasher, "Rammer": Rammer}[sys.argv[1]]().start()
