import io
import subprocess

import numpy as np
import pandas as pd
import pytest
import tacit

DESK = {"screen_px": (1920, 1080), "screen_mm": (531, 299), "distance_mm": 650}


@pytest.mark.filterwarnings("ignore::tacit.Note")
@pytest.mark.parametrize("find", [tacit.events, tacit.fixations])
def test_every_real_export_gives_what_the_command_prints(find, data, command):
    files = [*data.glob("gaze-exports/*.asc"), *data.glob("gaze-exports/**/*.[ct]sv")]
    assert len(files) == 12
    for file in files:
        run = subprocess.run(
            [command, "gaze", find.__name__, file], capture_output=True, check=True
        )
        printed = pd.read_csv(io.BytesIO(run.stdout), dtype={"trial": str}).fillna({"trial": ""})
        for gaze in (file, tacit.read(file)):
            found = pd.DataFrame(find(gaze))
            pd.testing.assert_frame_equal(found, printed, check_dtype=False, atol=1e-6, rtol=0)


@pytest.mark.filterwarnings("error")
def test_a_data_frame_is_split_by_its_labels(simulated):
    trial = pd.DataFrame(simulated)
    frame = pd.concat([trial.assign(trial=label) for label in ("a", None)]).astype({"x": "Float64"})
    found = pd.DataFrame(tacit.events(frame, **DESK))
    kinds = ["fixation", "saccade", "fixation", "blink", "fixation"]
    assert list(found.kind) == kinds * 2
    assert list(found.trial) == ["a"] * 5 + [""] * 5
    assert found.amplitude_deg[1] == pytest.approx(26.8, abs=0.1)


def test_a_table_has_a_files_marks_of_loss_and_names_for_people(simulated):
    frame = pd.DataFrame(simulated).assign(participant=np.arange(300) // 50 > 0)
    marked = frame.assign(x=frame.x.fillna(0), y=frame.y.where(frame.x.notna(), 0))
    with pytest.warns(tacit.Note, match="0, 0 were taken as lost"):
        found = pd.DataFrame(tacit.events(marked, **DESK))
    pd.testing.assert_frame_equal(found, pd.DataFrame(tacit.events(frame, **DESK)))
    assert list(found.participant[:2]) == [False, True] and found.end_ms[0] == 490


def test_batches_give_the_same_as_the_whole(simulated):
    classifier = tacit.Classifier(tacit.Screen(**DESK))
    frame = pd.DataFrame(simulated)
    pieces = [classifier.push(frame[first : first + 7]) for first in range(0, 300, 7)]
    live = pd.concat(map(pd.DataFrame, [*pieces, classifier.flush()]), ignore_index=True)
    pd.testing.assert_frame_equal(
        live, pd.DataFrame(tacit.events(frame, **DESK)), check_dtype=False
    )


def test_no_samples_give_no_events():
    found = tacit.fixations({"t_ms": [], "x": [], "y": [], "trial": []}, **DESK)
    assert pd.DataFrame(found).shape == (0, 5)


def test_an_assumed_screen_is_told_at_the_callers_line(simulated, simulated_file):
    for find, gaze in [
        (tacit.events, simulated),
        (tacit.events, simulated_file),
        (tacit.read, simulated_file),
    ]:
        with pytest.warns(tacit.Note, match="assuming.*distance_mm") as told:
            find(gaze, screen_px=(1920, 1080))
        assert told[0].filename == __file__


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda it: {"t_ms": it["t_ms"], "x": it["x"]}, "lacks y"),
        (lambda it: it | {"x": it["x"][1:]}, "one length"),
        (lambda it: it | {"t_ms": it["x"]}, "no time in row 200"),
        (lambda it: it | {"t_ms": it["t_ms"] / 1000}, "milliseconds"),
        (lambda it: it | {"t_ms": it["t_ms"].astype("timedelta64[ms]")}, "milliseconds"),
        (lambda it: it | {"x": it["x"] / 1920, "y": it["y"] / 1080}, "pixels"),
        (lambda it: it | {"y": -it["y"]}, "off the screen"),
        (lambda it: it | {"recording": np.arange(300) % 2}, "interleaved"),
    ],
)
def test_a_table_that_cannot_be_gaze_is_refused(change, problem, simulated):
    with pytest.raises(tacit.Error, match=problem):
        tacit.events(change(simulated), **DESK)


def test_a_bad_argument_gives_pythons_usual_error(simulated, simulated_file, tmp_path):
    with pytest.raises(FileNotFoundError):
        tacit.read(tmp_path / "gone.csv")
    with pytest.raises(TypeError, match="'screen'"):
        tacit.read(simulated_file, screen=(1, 2))
    with pytest.raises(TypeError, match="is for a file"):
        tacit.events(simulated, units="deg")
    with pytest.raises(ValueError, match="ivt"):
        tacit.fixations(simulated_file, velocity=30, **DESK)
    with pytest.raises(ValueError, match="finite"):
        tacit.read(simulated_file, distance_mm=np.nan)
    (tmp_path / "odd.csv").write_text("when,x,y\n0,1,2\n")
    with pytest.raises(tacit.Error, match="name it with time_column"):
        tacit.read(tmp_path / "odd.csv")
