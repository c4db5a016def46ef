#!/usr/bin/env python3
"""Fits the weights in core/src/gaze/intent.rs, and prints them as they stand there.

    scripts/fit/intent.py ../shared/data/gaze-choices

The model is a softmax over the options. Its terms are an option's recent dwell and, for the option
looked at last: 1, whether the eyes came back to it, and ln(options - 1).

LIVE gains most over a plain model (dwell and the last look alone) on the data set and at the moment
where it gains least: at the choice, or 500 ms earlier. CHOOSING has the least log loss at the choice.

The weight of ln(options - 1) is not fitted, since each data set has one number of options, and a fit
would only tell the tasks apart. It is 0 in LIVE. It is 1 in CHOOSING, where the last look is right
about as often among two options as among four.
"""

import csv
import math
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

HALF_LIFE_MS = 500
EARLY_MS = 500
NAMES = ["dwell", "last", "returned", "crowd"]

Vector = list[float]
Look = tuple[int, float, float]


class Case(NamedTuple):
    """A trial at one moment. `marks` are the terms of the last look after its dwell."""

    dwell: Vector
    last: int
    marks: Vector
    choice: int


class Loss(NamedTuple):
    value: float
    slope: Vector
    curvature: list[Vector]


def case(options: int, looks: list[Look], choice: int, before_ms: int) -> Case:
    now = looks[-1][2] - before_ms
    dwell, seen, last, returned = [0.0] * options, set(), -1, False
    for option, start, end in looks:
        if start >= now and before_ms:
            break
        ages = now - min(end, now), now - start
        dwell[option] += 2 ** (-ages[0] / HALF_LIFE_MS) - 2 ** (-ages[1] / HALF_LIFE_MS)
        if option != last:
            last, returned = option, option in seen
            seen.add(option)
    return Case(dwell, last, [1.0, float(returned), math.log(options - 1)], choice)


def load(looks_file: Path, before_ms: int) -> list[Case]:
    looks: dict[tuple[str, str, int], list[Look]] = defaultdict(list)
    with looks_file.open(newline="") as file:
        for row in csv.DictReader(file):
            look = int(row["option"]), float(row["start_ms"]), float(row["end_ms"])
            looks[row["person"], row["trial"], int(row["options"])].append(look)
    with Path(str(looks_file).replace("_looks.csv", "_choices.csv")).open(newline="") as file:
        chosen = {(row["person"], row["trial"]): int(row["choice"]) for row in csv.DictReader(file)}
    return [case(key[2], trial, chosen[key[:2]], before_ms) for key, trial in looks.items()]


def loss(cases: list[Case], weights: Vector) -> Loss:
    terms = range(len(NAMES))
    value, slope, curvature = 0.0, [0.0 for _ in terms], [[0.0 for _ in terms] for _ in terms]
    for it in cases:
        bonus = sum(w * mark for w, mark in zip(weights[1:], it.marks, strict=True))
        odds = [math.exp(weights[0] * d + bonus * (n == it.last)) for n, d in enumerate(it.dwell)]
        chances = [odd / sum(odds) for odd in odds]
        value -= math.log(chances[it.choice])
        on_last = chances[it.last] if it.last >= 0 else 0.0
        mean = sum(p * d for p, d in zip(chances, it.dwell, strict=True))
        slope[0] += mean - it.dwell[it.choice]
        curvature[0][0] += sum(p * (d - mean) ** 2 for p, d in zip(chances, it.dwell, strict=True))
        for i, mark in enumerate(it.marks, 1):
            slope[i] += mark * (on_last - (it.choice == it.last))
            curvature[0][i] += mark * on_last * (it.dwell[it.last] - mean)
            curvature[i][0] = curvature[0][i]
            for j, other in enumerate(it.marks, 1):
                curvature[i][j] += mark * other * on_last * (1 - on_last)
    n = len(cases)
    return Loss(value / n, [g / n for g in slope], [[h / n for h in row] for row in curvature])


def newton(weights: Vector, losses: list[Loss], shares: Vector, free: int) -> Vector:
    """One step on the first `free` weights, by Gauss-Jordan elimination."""
    parts = list(zip(shares, losses, strict=True))
    rows = [
        [sum(share * it.curvature[i][j] for share, it in parts) for j in range(free)]
        + [sum(share * it.slope[i] for share, it in parts)]
        for i in range(free)
    ]
    for i in range(free):
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [w - (rows[i][-1] if i < free else 0) for i, w in enumerate(weights)]


def fit(sets: list[list[Case]], weights: Vector, free: int) -> Vector:
    for _ in range(7):
        weights = newton(weights, [loss(it, weights) for it in sets], [1.0] * len(sets), free)
    return weights


def fit_worst(sets: list[list[Case]], plain: Vector, free: int) -> Vector:
    """Raises the share of the sets that gain least, until none can gain more."""
    before = [loss(it, plain).value for it in sets]
    weights, shares = plain, [1.0] * len(sets)
    for _ in range(80):
        losses = [loss(it, weights) for it in sets]
        gains = [old - it.value for old, it in zip(before, losses, strict=True)]
        shares = [share * math.exp(-3 * gain) for share, gain in zip(shares, gains, strict=True)]
        weights = newton(weights, losses, shares, free)
    return weights


def main() -> None:
    files = sorted(Path(sys.argv[1]).glob("*_looks.csv")) if len(sys.argv) == 2 else []
    if not files:
        sys.exit("usage: intent.py FOLDER, which has SET_looks.csv and SET_choices.csv")
    at_choice, early = ([load(file, before) for file in files] for before in (0, EARLY_MS))
    plain = fit(at_choice + early, [0.0] * len(NAMES), 2)
    models = {
        "PLAIN": plain,
        "LIVE": fit_worst(at_choice + early, plain, 3),
        "CHOOSING": fit(at_choice, [0.0, 0.0, 0.0, 1.0], 3),
    }
    for name, weights in models.items():
        # The core's scores are in 256ths of a doubling, and its crowd term is a log2 already.
        units = [256 / math.log(2)] * 3 + [256]
        fields = (f"{n}: {round(w * u)}" for n, w, u in zip(NAMES, weights, units, strict=True))
        print(f"const {name}: Weights = Weights {{ {', '.join(fields)} }};")
        for file, *moments in zip(files, at_choice, early, strict=True):
            now, before = (loss(it, weights).value for it in moments)
            print(f"// {file.name}: log loss {now:.3f} at the choice, {before:.3f} early")


if __name__ == "__main__":
    main()
