"""Sends simulated gaze through the real pylsl, and reads it with `tacit`. Run by scripts/checks/lsl."""

import importlib
import itertools
import json
import math
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("liblsl is loaded only where loopback is the one interface: run scripts/checks/lsl")
pylsl = importlib.import_module("pylsl")
TACIT = sys.argv[1]
os.environ["TACIT_LSL_LIBRARY"] = str(Path(pylsl.__file__ or "").parent / "lib")
RATE = 100
Event = dict[str, Any]

# Each channel is label/eye/type/unit, or the start of that.
TOBII = [
    f"{eye}_{axis.lower()}/{eye}/Screen{axis}/screencoords"
    for eye in ("left", "right")
    for axis in "XY"
]
PIXELS = ["Screen_X/both/ScreenX/pixels", "Screen_Y/both/ScreenY/pixels"]


@contextmanager
def sending(
    name: str, channels: list[str], rows: list[list[Any]], kind: str = "float32", source: str = "a"
) -> Iterator[None]:
    """Sends `rows` round and round, with stamps that are exactly 10 ms apart."""
    info = pylsl.StreamInfo(name, "Gaze", len(rows[0]), RATE, kind, source)
    described = info.desc().append_child("channels")
    for channel in channels:
        node = described.append_child("channel")
        for field, value in zip(("label", "eye", "type", "unit"), channel.split("/"), strict=False):
            node.append_child_value(field, value)
    stop = threading.Event()

    def send() -> None:
        outlet = pylsl.StreamOutlet(info)
        start = pylsl.local_clock()
        for count, row in enumerate(itertools.cycle(rows)):
            if stop.wait(start + count / RATE - pylsl.local_clock()):
                return
            outlet.push_sample(row, start + count / RATE)

    thread = threading.Thread(target=send)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@contextmanager
def reading(source: str) -> Iterator[Iterator[Event]]:
    command = [TACIT, "gaze", "live", "--json", "--samples", "--source", source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        deadline = threading.Timer(60, process.kill)
        deadline.start()
        try:
            yield map(json.loads, process.stdout or [])
        finally:
            deadline.cancel()
            process.kill()


def take(events: Iterator[Event], name: str, count: int = 1) -> list[Event]:
    found = list(itertools.islice((it for it in events if it["event"] == name), count))
    assert len(found) == count, f"only {len(found)} of {count} events named {name}"
    return found


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [TACIT, "gaze", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


def test_two_eyes_keep_their_places_their_losses_and_their_stamps() -> None:
    rows = [[0.125, 0.5, 0.375, 0.5], [math.nan, math.nan, 0.75, 0.25], [math.nan] * 4]
    name = "Lab's <Tobii>"
    with sending(name, TOBII, rows), reading(f"lsl:{name}") as events:
        assert '"left_x" and "left_y"' in take(events, "notice")[0]["message"]
        assert take(events, "connected")[0]["rate_hz"] == RATE
        samples = take(events, "sample", 150)
    follows = {(0.25, 0.5): (0.75, 0.25), (0.75, 0.25): (None, None), (None, None): (0.25, 0.5)}
    for before, after in itertools.pairwise(samples):
        assert follows[before["x"], before["y"]] == (after["x"], after["y"])
        assert abs(after["t_ms"] - before["t_ms"] - 1000 / RATE) < 0.01


def test_a_stream_may_come_late_and_come_back() -> None:
    with reading("lsl:Late,size=1600x1200") as events:
        assert take(events, "waiting")[0]["kind"] == "not_found"
        for x in (400, 800):
            with sending("Late", PIXELS, [[x, 300]], "int16"):
                assert take(events, "connected")[0]["screen_px"] == [1600, 1200]
                assert take(events, "sample")[0]["x_px"] == x
            assert take(events, "waiting")[0]["kind"] == "lost"


def test_what_cannot_be_known_is_asked_for() -> None:
    with (
        sending("Pixels", PIXELS, [[1, 2]]),
        sending("Bare", [], [[0.25, 0.5]], "double64"),
        sending("Marks", [], [["start"]], "string"),
    ):
        listed = json.loads(run("devices", "lsl", "--json").stdout)["devices"]
        assert [it["source"] for it in listed] == ["lsl:Bare", "lsl:Marks", "lsl:Pixels"]
        asked = {":Pixels": "size=", ":Bare": "x=1,y=2", ":Marks": "sends text", "": "lsl:NAME"}
        for name, words in asked.items():
            refusal = run("live", "--source", f"lsl{name}")
            assert refusal.returncode != 0 and words in refusal.stderr, refusal.stderr
        with reading("lsl:Bare,x=1,y=2,size=1x1") as events:
            assert take(events, "sample")[0]["x"] == 0.25


def test_of_two_streams_with_one_name_neither_is_picked_for_the_user() -> None:
    with (
        sending("Twin", TOBII, [[0.25] * 4], source="ann"),
        sending("Twin", TOBII, [[0.75] * 4], source="bo"),
    ):
        with reading("lsl:Twin") as events:
            assert "id=ID" in take(events, "waiting")[0]["remedy"]
        with reading("lsl:Twin,id=bo") as events:
            assert take(events, "sample")[0]["x"] == 0.75


for title, test in list(globals().items()):
    if title.startswith("test_"):
        started = time.monotonic()
        test()
        print(f"ok in {time.monotonic() - started:.0f} s: {title[5:].replace('_', ' ')}")
