"""Live trackers."""

import json
import math
import time
from collections.abc import Iterator
from typing import NamedTuple, Self, Unpack

from . import _native
from ._columns import Samples, screen_of, whole_screen
from ._keywords import BackEnds, Geometry, Tracking, encode, only, tell

# Python notices Ctrl-C only between two waits.
LONGEST_WAIT_S = 0.1


class Device(NamedTuple):
    """A tracker. `source` is the name that opens it."""

    source: str
    name: str
    serial_number: str | None
    rate_hz: float | None


def trackers(*places: str, **keywords: Unpack[BackEnds]) -> list[Device]:
    """The trackers that answer in these places, such as `"hid"`, or in the usual ones."""
    found = json.loads(_native.trackers(places, encode(keywords, BackEnds)))
    return [Device(**device) for device in found]


class Source:
    """A tracker, by a name such as `auto`, `tobii`, `lsl:NAME` or `file:PATH`.

    A thread of its own reads it, and finds it again if it is lost. Iterating gives batches of
    samples until a file ends.
    """

    def __init__(self, name: str = "auto", **keywords: Unpack[Tracking]) -> None:
        self._source = _native.Source(name, encode(keywords, Tracking))
        self.screen = whole_screen(only(keywords, Geometry))
        """What was given, then what the tracker says once it is connected, then a common desk."""
        self.device: Device | None = None
        self.problem: str | None = None
        """Why no samples come just now."""
        self.dropped = 0
        """The samples that were thrown away because they were not read in time."""
        self.has_ended = False

    def read(self, timeout: float | None = None) -> Samples:
        """The samples that have come, after waiting up to `timeout` seconds for a first one."""
        return self._read(math.inf if timeout is None else timeout)

    def _read(self, timeout: float) -> Samples:
        deadline = time.monotonic() + timeout
        while True:
            left = max(0.0, deadline - time.monotonic())
            (t_ms, x, y, _), text = self._source.read(min(left, LONGEST_WAIT_S))
            samples = Samples(t_ms=t_ms, x=x, y=y)
            samples.screens = [self.screen]
            news, about, self.dropped = json.loads(text)
            if news == "connected":
                self.device, self.screen = Device(**about[0]), screen_of(about[1])
                self.problem = None
            elif news in ("waiting", "notice"):
                self.problem = about if news == "waiting" else self.problem
                tell([about], 1)
            elif news == "failed" and not len(t_ms):
                raise _native.Error(about)
            self.has_ended = news == "ended"
            if len(t_ms) or self.has_ended or (left == 0 and not news):
                return samples

    def __iter__(self) -> Iterator[Samples]:
        while len((samples := self._read(math.inf))["t_ms"]):
            yield samples

    def close(self) -> None:
        """Tells the tracker to stop."""
        self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
