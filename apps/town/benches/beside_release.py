"""A day's core time, and the memory for reading a town's file, beside the first release's.

Usage: beside_release.py day|reading OLD_TACIT NEW_TACIT [CITIZENS]
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path


def core_seconds(tacit: str, citizens: int) -> tuple[float, int]:
    """The core's time for a day, and its decisions."""
    run = [tacit, "town", "run", "--citizens", str(citizens), "--days", "1", "--json"]
    report = json.loads(subprocess.check_output(run))
    return report["decisions"] * report["ns_per_decision"] / 1e9, report["decisions"]


def day(old: str, new: str, citizens: int) -> None:
    rounds = [[core_seconds(tacit, citizens) for tacit in (old, new)] for _ in range(3)]
    before, now = (min(runs) for runs in zip(*rounds, strict=True))
    for label, (seconds, decisions) in (("release", before), ("now", now)):
        each = f"{decisions / citizens:.0f} decisions each of {seconds / decisions * 1e9:.0f} ns"
        print(f"{label}: a day of {citizens} citizens in {seconds:.3f} s, {each}")
    print(f"share of the release's time: {now[0] / before[0]:.2f}")


def peak_bytes(*command: str | Path) -> int:
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return usage.ru_maxrss * 1024


def inline(lines: Iterator[str]) -> Iterator[str]:
    """The same town with each list on one line, and no space to spare."""
    current, comma = "", ""
    for line in lines:
        if line.startswith("[["):
            name = line.strip("[]\n")
            yield "},{" if name == current else ("}]\n" if current else "") + name + "=[{"
            current, comma = name, ""
        elif not current:
            yield line
        elif line.strip():
            yield comma + line.strip().replace(" = ", "=").replace('", ', '",')
            comma = ","
    yield "}]\n"


def reading(old: str, new: str, citizens: int) -> None:
    """Files are streamed, since a child's peak is never less than this program's."""
    with tempfile.TemporaryDirectory() as folder:
        tables, out = Path(folder, "tables.toml"), Path(folder, "out.town")
        peak_bytes(new, "town", "new", "--citizens", str(citizens), "--out", tables)
        with tables.open() as lines, Path(folder, "inline.toml").open("w") as file:
            file.writelines(inline(lines))
        with tables.open() as lines, Path(folder, "crlf.toml").open("w", newline="\r\n") as file:
            file.writelines(lines)
        for path in sorted(Path(folder).iterdir()):
            size = path.stat().st_size
            check = peak_bytes(new, "town", "check", path) / size
            build = peak_bytes(new, "town", "compile", path, "--out", out) / size
            print(f"{path.name}, {size / 1e6:.0f} MB: check {check:.1f}x, compile {build:.1f}x")
        peak_bytes(old, "town", "new", "--citizens", "100000", "--out", tables, "--force")
        ratio = peak_bytes(old, "town", "check", tables) / tables.stat().st_size
        print(f"release, 100000 citizens: check {ratio:.1f}x")


if __name__ == "__main__":
    part, citizens = {"day": (day, 10_000), "reading": (reading, 400_000)}[sys.argv[1]]
    part(sys.argv[2], sys.argv[3], int(sys.argv[4]) if sys.argv[4:] else citizens)
