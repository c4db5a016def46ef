//! What holds for every command. `src/tests.rs` checks their flags and their help.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::support::{refusal, stdout, tacit};

#[test]
fn no_arguments_show_where_to_start_and_wrong_ones_are_bad_usage() {
    assert!(stdout(&mut tacit(&[])).contains("Where to start:\n  tacit play"));
    tacit(&["nonsense"]).assert().code(2);
    tacit(&["play", "--agent", "nobody"]).assert().code(2);
}

#[test]
fn completions_and_man_pages_cover_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(stdout(&mut tacit(&["completions", shell])).contains("fixations"), "{shell}");
    }
    assert!(stdout(&mut tacit(&["man"])).contains(".TH tacit 1"));
    let folder = tempfile::tempdir().unwrap();
    tacit(&["man", "--out"]).arg(folder.path()).assert().success();
    assert!(folder.path().join("tacit-hunt-train.1").is_file());
}

/// Commands that end in the flag for a file to write. Most would work for hours or refuse the file
/// `in`, which holds nothing of use, so each shows that its output is checked first.
const WRITERS: [&str; 20] = [
    "believe bot --count 10000 --seconds 1e6 --out",
    "believe check --humans in in --update --baseline-file",
    "believe report --humans in in --out",
    "believe tune --humans in --waypoint-bot --out",
    "gaze convert in --out",
    "gaze dwell in --regions in --out",
    "gaze fixations in --out",
    "gaze plot in --out",
    "gaze record --source file:in --force --out",
    "hanabi replay in --out",
    "hanabi sim --games 100000000 --baseline full --out",
    "hunt export in --out",
    "hunt train --episodes 1_000_000_000_000 --out",
    "hunt watch in --out",
    "study demo --plan in --db",
    "study new open-judging --out",
    "study report --db in --out",
    "town run in --out",
    "tree compile in --out",
    "tree draw in --out",
];

#[test]
fn a_file_that_cannot_be_written_is_refused_alike_and_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "mine").unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    for line in WRITERS {
        let words: Vec<&str> = line.split(' ').collect();
        let to = |out| {
            let mut command = tacit(&[&words[..], &[out]].concat());
            command.current_dir(folder.path()).timeout(std::time::Duration::from_secs(120));
            command
        };
        for (out, cause) in [("folder", "it is a folder"), ("no/out", "its folder does not exist")]
        {
            let message = refusal(&mut to(out));
            let expected = format!("error: {out}: cannot write it: {cause};");
            assert!(message.starts_with(&expected), "{line}: {message}");
        }
        if words.contains(&"in") || words.contains(&"file:in") {
            to("./in").assert().code(2).stderr(predicates::str::contains("it is an input"));
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_replaced_recording_is_kept_under_its_other_name() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("in"), "t_ms,x,y\n0,1,1\n10,1,1\n").unwrap();
    fs::write(at("backup"), "mine").unwrap();
    fs::hard_link(at("backup"), at("out")).unwrap();
    let line = "gaze record --source file:in --force --out out";
    stdout(tacit(&[]).args(line.split(' ')).current_dir(&folder));
    assert!(fs::read_to_string(at("out")).unwrap().starts_with("# tacit-gaze"));
    assert_eq!(fs::read_to_string(at("backup")).unwrap(), "mine");
}

fn into_closed_pipe(line: &str, folder: &Path) -> Output {
    let (_, closed) = std::io::pipe().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
    command.args(line.split(' ')).current_dir(folder).stdout(closed).output().unwrap()
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for line in ["believe bot", "hunt watch", "hanabi sim --games 1 --json", "town new", "man"] {
        let ended = into_closed_pipe(line, Path::new("."));
        assert!(ended.status.success() && ended.stderr.is_empty(), "{line}: {ended:?}");
    }
}

#[test]
fn a_closed_pipe_neither_passes_a_check_nor_loses_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let homeless = "format = 'tacit-town 1'\n[[citizen]]\nname = 'Ann'\n";
    fs::write(folder.join("town.toml"), homeless).unwrap();
    for line in [
        "hanabi sim --agents random --games 3 --out games",
        "hanabi replay games --out copy",
        "believe bot --set styled --as-humans --seconds 30 --out people",
        "believe bot --set plain --seconds 30 --out bots",
        "believe bot --set styled --seconds 30 --seed 2 --out good",
        "believe check --humans people good --baseline-file base --update",
    ] {
        let ended = into_closed_pipe(line, folder);
        assert!(ended.status.success(), "{line}: {ended:?}");
    }
    assert_eq!(fs::read(folder.join("copy")).unwrap(), fs::read(folder.join("games")).unwrap());
    for (line, why) in [
        ("town check town.toml", "needs a bed"),
        ("believe check --humans people bots --baseline-file base", "less human"),
    ] {
        let ended = into_closed_pipe(line, folder);
        let told = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(1) && told.contains(why), "{line}: {ended:?}");
    }
}

#[cfg(unix)]
#[test]
fn standard_output_is_written_through_even_when_it_is_a_file() {
    for line in ["believe bot --count 1 --seconds 1", "tree draw --town"] {
        let mut log = tempfile::NamedTempFile::new().unwrap();
        std::io::Write::write_all(&mut log, b"earlier\n").unwrap();
        let line = format!("{line} --json --out /dev/stdout");
        let piped = stdout(tacit(&[]).args(line.split(' ')));
        let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
        command.args(line.split(' ')).stdout(log.as_file().try_clone().unwrap());
        assert!(command.output().unwrap().status.success(), "{line}");
        assert!(fs::read_to_string(log.path()).unwrap() == format!("earlier\n{piped}"), "{line}");
    }
}

#[test]
fn no_escape_in_a_name_reaches_the_terminal() {
    const NAME: &str = "a\x1b[2J\u{9b}\x07b";
    let folder = tempfile::tempdir().unwrap();
    let rows: String = (0..40).map(|tick| format!("{},400,300,{NAME}\n", tick * 10)).collect();
    fs::write(folder.path().join("gaze"), format!("t_ms,x,y,recording\n{rows}")).unwrap();
    fs::write(
        folder.path().join("regions"),
        format!("name,x,y,width,height\n{NAME},0,0,800,600\n"),
    )
    .unwrap();
    let printed = |line: &str| {
        let ended = tacit(&[]).args(line.split(' ')).current_dir(&folder).output().unwrap();
        let [stdout, stderr] =
            [ended.stdout, ended.stderr].map(|it| String::from_utf8(it).unwrap());
        let is_obeyed = |c: char| c.is_control() && c != '\n';
        assert!(!stdout.contains(is_obeyed) && !stderr.contains(is_obeyed), "{line:?}");
        (stdout, stderr)
    };
    for line in ["gaze fixations gaze", "gaze convert gaze", "gaze dwell gaze --regions regions"] {
        assert!(printed(line).0.contains(r"a\u001b[2J\u009b\u0007b"), "{line}");
    }
    let (json, _) = printed("gaze dwell gaze --regions regions --json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["region"], NAME);
    assert!(printed(&format!("town check {NAME}")).1.contains("no such file"));
    assert!(printed(&format!("town check one {NAME}")).1.contains("unexpected argument"));
}
