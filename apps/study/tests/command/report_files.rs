//! What `study report` does to the files that are already in its folder.

use std::fs;

use super::served::{plan, stored_study, study};
use crate::support::{refusal, stdout};

const FOREIGN: [(&str, &str); 3] = [
    ("gaze.csv", "t_ms,x,y\n0,0.5,0.5\n"),
    ("traces.csv", "trace,subject,kind,t,x,y,yaw\nmine,P001,human,0,1,2,3\n"),
    ("hanabi.jsonl", "{\"id\":0,\"players\":[\"Alice\",\"Bob\"],\"actions\":[]}\n"),
];

#[test]
fn a_file_that_no_report_wrote_is_neither_emptied_nor_replaced() {
    let folder = stored_study();
    let folder = folder.path();
    stdout(&mut study(folder, "demo --db walks.db --template hunt --judges 2"));
    for (db, needed) in [("study.db", "hanabi.jsonl"), ("walks.db", "traces.csv")] {
        FOREIGN.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
        let line = format!("report --db {db} --csv .");
        let message = refusal(&mut study(folder, &line));
        assert!(message.contains(needed) && message.contains("would be lost"), "{message}");
        fs::rename(folder.join(needed), folder.join("moved")).unwrap();
        stdout(&mut study(folder, &line));
        stdout(&mut study(folder, &format!("erase --db {db} P001")));
        stdout(&mut study(folder, &line));
        for (name, text) in FOREIGN {
            let name = if name == needed { "moved" } else { name };
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), text);
        }
    }
}

#[test]
fn a_study_keeps_the_clips_that_it_reads_from_an_earlier_report() {
    let folder = stored_study();
    let folder = folder.path();
    stdout(&mut study(folder, "report --db study.db"));
    let games = || fs::read_to_string(folder.join("report-csv/hanabi.jsonl")).unwrap();
    let before = games();
    let rest = r#"matches = { game = "clips", seconds = 10 }
        clips = [
          { name = "a", player = "people", games = "report-csv/hanabi.jsonl" },
          { name = "b", player = "tacit", games = "report-csv/hanabi.jsonl", game = 2 },
        ]"#;
    fs::write(folder.join("plan.toml"), plan("participants = 1", rest)).unwrap();
    stdout(&mut study(folder, "demo --db replays.db --plan plan.toml"));
    stdout(&mut study(folder, "report --db replays.db"));
    assert_eq!(games(), before);
    study(folder, "report --db replays.db --out report-csv/hanabi.jsonl --force").assert().code(2);

    stdout(&mut study(folder, "report --db study.db"));
    stdout(&mut study(folder, "demo --db other.db --template hanabi --judges 2"));
    let message = refusal(&mut study(folder, "report --db other.db"));
    assert!(message.contains("replays.db shows it as clips"), "{message}");
    assert_eq!(games(), before);
}

#[cfg(unix)]
#[test]
fn a_report_is_as_private_as_its_study_even_over_one_that_was_not() {
    use std::os::unix::fs::PermissionsExt;
    let folder = stored_study();
    let folder = folder.path();
    for _ in 0..2 {
        stdout(&mut study(folder, "report --db study.db"));
        let tables = fs::read_dir(folder.join("report-csv")).unwrap().map(|it| it.unwrap().path());
        for path in tables.chain([folder.join("report.html")]) {
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{path:?}");
            fs::set_permissions(path, fs::Permissions::from_mode(0o644)).unwrap();
        }
    }
}

#[test]
fn names_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let rest = r#"matches = { game = "hunt", maps = ["m\u001b[2J"] }
        bots = [{ name = "b\u001b]0;x\u0007\u009b" }]
        conditions = [{ name = "c\u001b[31m" }]"#;
    let plan = plan("participants = 2", rest)
        .replace(r#""people", "bots""#, r#""people", "b\u001b]0;x\u0007\u009b""#);
    fs::write(folder.path().join("plan.toml"), plan).unwrap();
    for line in ["check plan.toml", "demo --db d.db --plan plan.toml", "report --db d.db"] {
        let output = study(folder.path(), line).assert().success().get_output().clone();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("]0;x"), "{said}");
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    }
}
