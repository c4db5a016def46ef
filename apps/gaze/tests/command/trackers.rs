//! `tacit gaze devices`, `live` and `record`, against stand-in trackers.
#![cfg(unix)]

#[path = "../../../../host/tests/stand_ins/mod.rs"]
mod stand_ins;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{in_checkout, json, json_lines, refusal, stdout, tacit};
use serde_json::Value;
use stand_ins::{GazepointServer, PATIENCE, SerialSocket, TobiiLibrary, gazepoint_record};

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A command that runs beside the test, and is killed with it.
struct Running(Child);

impl Running {
    fn start(args: &[&str], stdout: impl Into<Stdio>) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
        Self(command.args(args).stdout(stdout).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn eventually(mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Two seconds at 100 Hz: a second on the left, then one on the right that ends in a blink.
fn two_looks(folder: &Path) -> String {
    let row = |tick| match tick {
        ..100 => format!("{},480,540\n", tick * 10),
        100..190 => format!("{},1440,540\n", tick * 10),
        _ => format!("{},,\n", tick * 10),
    };
    let path = folder.join("looks.csv");
    fs::write(&path, format!("t_ms,x_px,y_px\n{}", (0..200).map(row).collect::<String>())).unwrap();
    format!("file:{},speed=max", path.display())
}

#[test]
fn devices_lists_trackers_and_gives_each_empty_back_end_a_reason() {
    let (library, socket) = (TobiiLibrary::pro_sdk(2), SerialSocket::new());
    let (serial, folder) = (socket.source(""), text(library.folder()));
    let args = ["gaze", "devices", "tobii", "stream-engine", &serial];
    let libraries = ["--tobii-library", folder, "--stream-engine-library", folder];
    let found = json(tacit(&args).args(libraries));
    assert_eq!(found["devices"][0]["source"], "tobii:tobii-prp://STAND-IN-1");
    assert!(found["notes"][0].as_str().unwrap().contains("--stream-engine-library"));
    assert_eq!(found["problems"][1]["kind"], "not_found");
    assert!(stdout(tacit(&args).args(libraries)).contains("250 Hz, 528x297 mm"));
    assert!(stdout(&mut tacit(&["gaze", "devices", "--udev-rule"])).contains("uaccess"));
    tacit(&["gaze", "devices", "webcam"]).assert().code(2);
}

#[test]
fn live_streams_events_that_say_where_the_eyes_rested() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["gaze", "live", "--source", &two_looks(folder.path())];
    let events = json_lines(tacit(&args).arg("--samples"));
    let named = |name: &str| events.iter().filter(|it| it["event"] == name).collect::<Vec<_>>();
    let places: Vec<_> =
        named("fixation").iter().map(|it| (it["x"].as_f64(), it["y_px"].as_f64())).collect();
    assert_eq!(places, [(Some(0.25), Some(540.0)), (Some(0.75), Some(540.0))]);
    assert_eq!(
        [named("connected").len(), named("fixation_start").len(), named("sample").len()],
        [1, 2, 200]
    );
    let end = events.last().unwrap();
    assert_eq!((&end["event"], &end["rate_hz"]), (&"end".into(), &100.0.into()));
    assert_eq!(end["loss"], 10.0 / 101.0);
    assert!(stdout(&mut tacit(&args)).lines().nth(1).unwrap().ends_with("ms at 0.750, 0.500"));

    let movements = named("eye_movement");
    let kinds: Vec<_> = movements.iter().map(|it| it["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["fixation", "saccade", "fixation", "blink"]);
    assert_eq!((&movements[2]["x"], &movements[2]["y_px"]), (&0.75.into(), &540.0.into()));
    let lines = stdout(tacit(&args).arg("--events"));
    assert!(lines.lines().nth(1).unwrap().contains("to 0.750, 0.500: 23.4° at up to"), "{lines}");
}

#[test]
fn live_waits_for_a_late_tracker_and_ends_quietly_on_a_closed_pipe() {
    let socket = SerialSocket::new();
    let args = ["gaze", "live", "--json", "--source", &socket.source("")];
    let message = refusal(tacit(&args).args(["--seconds", "0.1"]));
    assert!(message.contains("no gaze came: cannot open the serial port"), "{message}");

    let mut live = Running::start(&args, Stdio::piped());
    let lines = BufReader::new(live.0.stdout.take().unwrap()).lines().take(60);
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert_eq!(events.find(|it| it["event"] == "waiting").unwrap()["kind"], "not_found");
    let mut cable = socket.plug();
    (0..50).for_each(|tick| cable.send(format!("G,{},0.5,0.25\n", tick * 10)));
    assert_eq!(events.find(|it| it["event"] == "fixation").unwrap()["y"], 0.25);
    drop(events);
    assert!(live.0.wait().unwrap().success());
}

#[test]
fn stream_engine_shows_in_a_terminal_but_needs_the_statement_for_anything_else() {
    let library = TobiiLibrary::stream_engine(4);
    let source = ["--source", "stream-engine", "--stream-engine-library", text(&library.library)];
    let out = library.folder().join("gaze.csv");
    let record = ["record", "--out", text(&out)];
    for command in [&["live"][..], &["live", "--json"], &record] {
        let mut command = tacit(&[&["gaze"], command, &source, &["--seconds", "0.2"]].concat());
        assert!(refusal(&mut command).contains("--analytical-licence"));
        assert!(!out.exists());
        command.arg("--analytical-licence").assert().success();
    }

    let (mut screen, terminal) = serialport::TTYPort::pair().unwrap();
    serialport::SerialPort::set_timeout(&mut screen, PATIENCE).unwrap();
    let path = serialport::SerialPort::name(&terminal).unwrap();
    let terminal = fs::File::options().write(true).open(path).unwrap();
    let _live = Running::start(&[&["gaze", "live"], &source[..]].concat(), terminal);
    let mut shown = Vec::new();
    eventually(|| {
        let mut bytes = [0; 8192];
        let count = screen.read(&mut bytes).unwrap();
        shown.extend(&bytes[..count]);
        let shown = String::from_utf8_lossy(&shown);
        shown.contains("fixation at 0.250, 0.500") && shown.contains("250 Hz, 0% lost")
    });
    assert_eq!(library.calls().iter().rev().nth(1).unwrap(), "interactive");
}

#[test]
fn a_recording_that_is_killed_keeps_its_samples_and_its_screen() {
    let (server, folder) = (GazepointServer::new(), tempfile::tempdir().unwrap());
    let out = folder.path().join("gaze.csv");
    let args = ["gaze", "record", "--source", &server.source(), "--out", text(&out)];
    let recorder = Running::start(&args, Stdio::null());
    let (mut client, _) = server.accept();
    for tick in 0..150 {
        let record = gazepoint_record(f64::from(tick) / 150.0, 0.25, tick != 70);
        client.write_all(record.as_bytes()).unwrap();
    }
    eventually(|| fs::read_to_string(&out).is_ok_and(|csv| csv.lines().count() == 152));
    drop(recorder);
    let csv = fs::read_to_string(&out).unwrap();
    assert!(csv.starts_with("# tacit-gaze version=1 screen_px=1600x900\n"), "{csv}");
    assert!(csv.ends_with(",400,675\n"));
    let info = json(&mut tacit(&["gaze", "info", text(&out)]));
    assert_eq!((&info["samples"], &info["valid"]), (&150.into(), &149.into()));
}

#[test]
fn record_replaces_a_file_only_when_told_to_and_only_with_gaze() {
    let folder = tempfile::tempdir().unwrap();
    let (looks, out) = (two_looks(folder.path()), folder.path().join("gaze.csv"));
    let record = |source: &str| tacit(&["gaze", "record", "--source", source, "--out", text(&out)]);
    fs::write(&out, "precious").unwrap();
    assert!(refusal(&mut record(&looks)).contains("--force"));
    refusal(record(&SerialSocket::new().source("")).args(["--force", "--seconds", "0.1"]));
    assert_eq!(fs::read_to_string(&out).unwrap(), "precious");
    let totals = json(record(&looks).arg("--force"));
    assert_eq!((&totals["samples"], &totals["valid"]), (&200.into(), &190.into()));
}

#[test]
fn each_kind_of_bad_input_has_its_own_remedy() {
    let (library, newer) = (TobiiLibrary::pro_sdk(1), TobiiLibrary::stream_engine(5));
    library.enter("unlicensed");
    let notes = library.folder().join("stand_in.h");
    let unknown_export = format!("file:{}", notes.display());
    for (source, flag, path, remedy) in [
        ("tobii", "--tobii-library", newer.folder(), "Get the Pro SDK"),
        ("tobii", "--tobii-library", library.folder(), "--tobii-licence FILE"),
        ("auto", "--tobii-library", newer.folder(), "Get the Pro SDK"),
        ("stream-engine", "--stream-engine-library", newer.folder(), "--allow-unknown-version"),
        (&unknown_export, "--tobii-library", library.folder(), "stand_in.h"),
    ] {
        let args = ["gaze", "live", "--analytical-licence", "--source", source, flag, text(path)];
        let message = refusal(&mut tacit(&args));
        assert!(message.contains(remedy), "{message}");
    }
    for flags in [["--seconds", "nan"], ["--seconds", "0"], ["--screen-mm", "1x1"]] {
        tacit(&["gaze", "live", "--source", &unknown_export]).args(flags).assert().code(2);
    }
}

#[test]
fn the_manuals_serial_lines_are_read_as_it_says() {
    let manual = fs::read_to_string(in_checkout("docs/trackers.md")).unwrap();
    let example = manual.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let socket = SerialSocket::new();
    let mut cable = socket.plug();
    cable.send(example);
    let args = ["gaze", "live", "--samples", "--seconds", "0.5", "--source", &socket.source("")];
    let events = json_lines(&mut tacit(&args));
    let samples = events.iter().filter(|it| it["event"] == "sample");
    let across: Vec<_> = samples.map(|it| it["x"].as_f64()).collect();
    assert_eq!(across, [Some(0.25), Some(0.25), None, Some(0.26)]);
}
