"""The measures of real files, against a count in pandas that shares only the fixations with them."""

import io
import subprocess
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import tacit

pytestmark = pytest.mark.filterwarnings("ignore::tacit.Note")

# From the smallest to the largest. The polygon is an L, so that its box would not do.
REGIONS = """name,x,y,width,height,radius,points
disc,512,384,,,120,
ell,,,,,,560 60; 1000 60; 1000 700; 800 700; 800 260; 560 260
left,0,0,520,768,,
"""


def region_of(fixations):
    x, y = fixations.x, fixations.y
    holds = {
        "disc": np.hypot(x - 512, y - 384) <= 120,
        "ell": (x.between(560, 1000) & y.between(60, 260))
        | (x.between(800, 1000) & y.between(60, 700)),
        "left": x.between(0, 520) & y.between(0, 768),
    }
    return np.select(list(holds.values()), list(holds), "")


def raw_pupils(file):
    """The mean pupil of each sample, read without Tacit."""
    if file.suffix == ".asc":
        text = file.read_text(errors="replace")
        rows = [line.split() for line in text.splitlines() if line[:1].isdigit()]
        eyes = pd.DataFrame(rows)[[3, 6] if "LEFT\tRIGHT" in text else [3]].astype(float)
    elif "gazepoint" in file.name:
        table = pd.read_csv(file)
        eyes = pd.concat([table[it].where(table[it + "V"] == 1) for it in ("LPMM", "RPMM")], axis=1)
        eyes = eyes.where(table.BPOGV == 1, axis=0)
    elif "studio2_decimal" in file.name:
        table = pd.read_csv(file, sep="\t", decimal=",", index_col=False)
        eyes = table[table.ValidityLeft.notna()][["PupilLeft", "PupilRight"]]
    elif "tx300" in file.name:
        eyes = pd.read_csv(file, sep="\t")[["LPupilDm", "RPupilDm"]]
    elif "prosdk" in file.name:
        eyes = pd.read_csv(file, sep=";")[["left_pupil_diameter", "right_pupil_diameter"]]
    else:
        return np.nan
    return eyes.where(eyes > 0).mean(axis=1).to_numpy()


def count(file, window_ms):
    read = tacit.read(file)
    samples = pd.DataFrame({"trial": ""} | read).assign(pupil=raw_pupils(file))
    fixations = pd.DataFrame(tacit.fixations(read))
    fixations = fixations.assign(trial=fixations.get("trial", ""), region=region_of(fixations))
    screen = read.screen
    deg_per_px = np.degrees(np.divide(screen.screen_mm, screen.distance_mm)) / screen.screen_px
    regions, trials = [], []
    for trial, seen in samples.groupby("trial", sort=False):
        if not trial and "trial" in read:
            continue
        start, end = seen.t_ms.iloc[0] + np.array(window_ms)
        seen = seen[seen.t_ms.between(start - 1e-6, end + 1e-6)]
        own = fixations[fixations.trial == trial]
        own = own.assign(start_ms=own.start_ms.clip(lower=start), end_ms=own.end_ms.clip(upper=end))
        own = own.assign(length=own.end_ms - own.start_ms).query("length > 0")
        arrives = (own.region != own.region.shift()) | (own.start_ms - own.end_ms.shift() >= 1000)
        own = own.assign(visit=arrives.cumsum())

        def during(fixation, seen=seen):
            return seen[seen.t_ms.between(fixation.start_ms - 1e-6, fixation.end_ms + 1e-6)]

        for region in ("disc", "ell", "left"):
            on = own[own.region == region]
            pupils = pd.Series(
                [size for it in on.itertuples() for size in during(it).pupil], dtype=float
            )
            regions.append(
                {
                    "trial": trial,
                    "region": region,
                    "dwell_ms": on.length.sum(),
                    "share": on.length.sum() / own.length.sum() if len(own) else np.nan,
                    "fixations": len(on),
                    "first_fixation_ms": on.start_ms.min() - start,
                    "first_pass_ms": on[on.visit == on.visit.min()].length.sum(min_count=1),
                    "visits": on.visit.nunique(),
                    "mean_pupil": pupils.mean(),
                }
            )
        steps = [(during(it)[["x", "y"]].diff() * deg_per_px) ** 2 for it in own.itertuples()]
        squares = pd.Series([it for step in steps for it in step.x + step.y], dtype=float)
        trials.append(
            {
                "trial": trial,
                "samples": len(seen),
                "fixations": len(own),
                "precision_deg": np.sqrt(squares.mean()),
                "mean_pupil": seen.pupil.mean(),
            }
        )
    return pd.DataFrame(regions), pd.DataFrame(trials)


def assert_has(table, expected, file):
    found = pd.DataFrame(table)[expected.columns]
    pd.testing.assert_frame_equal(
        found, expected, check_dtype=False, atol=6e-5, rtol=0, obj=file.name
    )


@pytest.fixture
def regions(tmp_path):
    (tmp_path / "regions.csv").write_text(REGIONS)
    return tmp_path / "regions.csv"


@pytest.fixture
def real_files(data):
    exports = [*data.glob("gaze-exports/*.asc"), *data.glob("gaze-exports/**/*.[ct]sv")]
    return [*exports, *data.glob("gaze-labelled/lund_*.csv"), *data.glob("gaze-moving/lund_*.csv")]


def fixations_with_travel(file):
    """Each fixation, its samples, and the degrees that the eyes got from where it began."""
    read = tacit.read(file)
    samples, screen = pd.DataFrame(read), read.screen
    deg_per_px = np.degrees(np.divide(screen.screen_mm, screen.distance_mm)) / screen.screen_px
    for fixation in pd.DataFrame(tacit.fixations(read)).itertuples():
        own = samples[samples.t_ms.between(fixation.start_ms, fixation.end_ms)]
        path = own[["x", "y"]].groupby((own.t_ms - fixation.start_ms) // 60).mean() * deg_per_px
        yield fixation, own, np.hypot(*(path - path.iloc[0]).T.to_numpy()).max()


@pytest.mark.parametrize("window_ms", [(0, 1e9), (300, 2_500)])
def test_real_files_give_what_pandas_counts(window_ms, real_files, regions):
    still = [
        file for file in real_files if not any(it[2] > 3 for it in fixations_with_travel(file))
    ]
    looked_at = 0
    for file in still:
        measured = tacit.measures(file, regions, window_ms=window_ms)
        for table, expected in zip(measured, count(file, window_ms), strict=True):
            assert_has(table, expected, file)
        looked_at += np.count_nonzero(measured.regions["fixations"])
    assert len(real_files) == 31 and len(still) >= 20 and looked_at > 30


def test_real_pursuit_is_shared_out_as_its_samples_are(real_files, regions):
    """Eyes that follow something have no one place, so there each sample is counted by itself."""
    pursuits = 0
    for file in real_files:
        counted = Counter()
        for fixation, own, travel in fixations_with_travel(file):
            pursuits += travel > 3
            names = region_of(own.dropna(subset="x") if travel > 3 else pd.DataFrame([fixation]))
            for name in names:
                counted[name] += (fixation.end_ms - fixation.start_ms) / len(names)
        found = pd.DataFrame(tacit.measures(file, regions).regions).groupby("region").dwell_ms.sum()
        if file.suffix != ".asc":  # Those have fixations outside their trials.
            miss = max(abs(dwell_ms - counted[name]) for name, dwell_ms in found.items())
            assert miss <= 0.03 * counted.total(), (file.name, found, counted)
    assert pursuits > 10


def test_the_command_gives_the_same_tables(real_files, regions, command):
    for flags, table in zip(
        [["--regions", regions], []], tacit.measures(real_files, regions), strict=True
    ):
        line = [command, "gaze", "measures", *real_files, *flags]
        text = subprocess.run(line, capture_output=True, check=True).stdout
        words = {name: str for name, column in table.items() if column.dtype == object}
        printed = pd.read_csv(io.BytesIO(text), dtype=words).fillna(dict.fromkeys(words, ""))
        pd.testing.assert_frame_equal(pd.DataFrame(table), printed, check_dtype=False)


def test_an_unreadable_file_does_not_lose_the_rest(simulated_file, regions, tmp_path):
    with pytest.raises(tacit.Incomplete, match="gone.csv") as raised:
        tacit.measures([tmp_path / "gone.csv", simulated_file], regions)
    assert list(raised.value.measures.regions["fixations"]) == [0, 0, 1]
