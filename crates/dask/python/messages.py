"""What the driver tells robosurf, a line of JSON each. src/driver.rs describes the kinds."""

from __future__ import annotations

import contextlib
import json


class Failure(Exception):
    """Ends the run, with a message for the user."""


class Refusal(Failure):
    """A failure that wrong input caused."""


def say(kind: str, content: object) -> None:
    # If robosurf is gone, the end of the input follows.
    with contextlib.suppress(OSError):
        print(json.dumps({kind: content}), flush=True)


def warn(message: str) -> None:
    say("warning", message)
