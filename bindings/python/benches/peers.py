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

Work = Callable[[tacit.Columns], object]


def recordings(folder: Path) -> tuple[list[tacit.Columns], tacit.Screen]:
    """Those at 500 Hz, which are all on one screen."""
    with (folder / "geometry.csv").open() as table:
        rows = list(csv.reader(table))[1:]
    width_px, height_px, width_mm, height_mm, distance_mm = (
        round(float(it)) for it in rows[0][1:6]
    )
    screen = tacit.Screen((width_px, height_px), (width_mm, height_mm), distance_mm)
    files = [tacit.read(folder / row[0], **screen._asdict()) for row in rows]
    return [joined([it]) for it in files if abs((it.rate_hz or 0) - RATE_HZ) < 5], screen


def joined(files: list[tacit.Columns]) -> tacit.Columns:
    x, y = (np.concatenate([it[axis] for it in files]) for axis in "xy")
    return {"t_ms": np.arange(len(x)) * 1000.0 / RATE_HZ, "x": x, "y": y}


def with_pymovements(screen: tacit.Screen) -> Work:
    """The steps of its tutorial, from pixels to fixations."""
    (width_px, height_px), (width_mm, height_mm), distance_mm = screen
    experiment = pymovements.Experiment(
        width_px, height_px, width_mm / 10, height_mm / 10, distance_mm / 10, "upper left", RATE_HZ
    )

    def find(gaze: tacit.Columns) -> object:
        pixels = np.stack([gaze["x"], gaze["y"]])
        frame = pymovements.gaze.from_numpy(time=gaze["t_ms"], pixel=pixels, experiment=experiment)
        frame.pix2deg()
        frame.pos2vel()
        frame.detect("ivt")
        return frame.events

    return find


def with_remodnav(screen: tacit.Screen) -> Work:
    deg_per_px = float(np.degrees(screen.screen_mm[0] / screen.distance_mm)) / screen.screen_px[0]

    def find(gaze: tacit.Columns) -> object:
        classifier = remodnav.EyegazeClassifier(deg_per_px, RATE_HZ)
        samples = np.rec.fromarrays([gaze["x"], gaze["y"]], dtype=[("x", float), ("y", float)])
        return classifier(classifier.preproc(samples))

    return find


def rate(work: Work, files: list[tacit.Columns], runs: int) -> float:
    """Samples in a second of processor time, in the best run."""

    def once() -> float:
        start = time.process_time()
        for gaze in files:
            work(gaze)
        return time.process_time() - start

    return sum(len(it["x"]) for it in files) / min(once() for _ in range(runs))


def main() -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    files, screen = recordings(Path(sys.argv[1]))
    works: dict[str, tuple[Work, int]] = {
        "tacit.events": (lambda gaze: tacit.events(gaze, **screen._asdict()), 9),
        "tacit.fixations": (lambda gaze: tacit.fixations(gaze, **screen._asdict()), 9),
        "pymovements I-VT": (with_pymovements(screen), 5),
        "REMoDNaV": (with_remodnav(screen), 1),
    }
    print("Millions of samples a second, and how many times as fast tacit.events is")
    for title, batch in [("one by one", files), ("joined, ten times", [joined(files * 10)])]:
        print(f"{len(files)} recordings {title}: {sum(len(it['x']) for it in batch)} samples")
        rates = {name: rate(work, batch, runs) for name, (work, runs) in works.items()}
        for name, found in rates.items():
            print(f"  {name:18} {found / 1e6:8.3f} {rates['tacit.events'] / found:8.1f}")


if __name__ == "__main__":
    main()
