"""Times `tacit.events` beside pymovements' I-VT and REMoDNaV, on the same recordings in memory."""

import csv
import logging
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pymovements
import remodnav
import tacit

RATE_HZ = 500
COPIES = 10


def joined(folder: Path) -> tuple[tacit.Columns, tacit.Screen]:
    """The folder's recordings at 500 Hz end to end, which are all on one screen."""
    with (folder / "geometry.csv").open() as table:
        rows = list(csv.reader(table))[1:]
    width_px, height_px, width_mm, height_mm, distance_mm = (
        round(float(it)) for it in rows[0][1:6]
    )
    screen = tacit.Screen((width_px, height_px), (width_mm, height_mm), distance_mm)
    files = [tacit.read(folder / row[0], **screen._asdict()) for row in rows]
    files = [it for it in files if abs((it.rate_hz or 0) - RATE_HZ) < 5]
    x, y = (np.concatenate([it[axis] for it in files] * COPIES) for axis in "xy")
    return {"t_ms": np.arange(len(x)) * 1000.0 / RATE_HZ, "x": x, "y": y}, screen


def best_s(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(runs))


def main() -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    gaze, screen = joined(Path(sys.argv[1]))
    count = len(gaze["x"])
    (width_px, height_px), (width_mm, height_mm), distance_mm = screen
    experiment = pymovements.Experiment(
        width_px, height_px, width_mm / 10, height_mm / 10, distance_mm / 10, "upper left", RATE_HZ
    )

    def with_pymovements() -> object:
        pixels = np.stack([gaze["x"], gaze["y"]])
        frame = pymovements.gaze.from_numpy(time=gaze["t_ms"], pixel=pixels, experiment=experiment)
        frame.pix2deg()
        frame.pos2vel()
        frame.detect("ivt")
        return frame.events

    deg_per_px = float(np.degrees(width_mm / distance_mm)) / width_px
    velocity = np.gradient(np.stack([gaze["x"], gaze["y"]], axis=1), axis=0) * deg_per_px * RATE_HZ
    # REMoDNaV slows with length, so it gets one copy.
    short = count // COPIES

    def with_remodnav() -> object:
        classifier = remodnav.EyegazeClassifier(deg_per_px, RATE_HZ)
        samples = np.rec.fromarrays(
            [gaze["x"][:short], gaze["y"][:short]], dtype=[("x", float), ("y", float)]
        )
        return classifier(classifier.preproc(samples))

    rates = {
        "tacit.events": count / best_s(lambda: tacit.events(gaze, **screen._asdict()), 9),
        "tacit.fixations": count / best_s(lambda: tacit.fixations(gaze, **screen._asdict()), 9),
        "pymovements I-VT, from pixels": count / best_s(with_pymovements, 3),
        "pymovements I-VT, given speeds": count
        / best_s(lambda: pymovements.events.ivt(velocity), 3),
        "REMoDNaV": short / best_s(with_remodnav, 1),
    }
    print(
        f"{count} samples; millions a second of processor time, and how many times Tacit's events beat it"
    )
    for name, rate in rates.items():
        print(f"{name:32} {rate / 1e6:8.3f} {rates['tacit.events'] / rate:8.1f}")


if __name__ == "__main__":
    main()
