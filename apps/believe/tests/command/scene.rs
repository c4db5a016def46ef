//! A folder of simulated traces. Styled bots stand in for the humans.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tacit_believe::bot::Bot;
use tempfile::TempDir;

use crate::support::{json_lines, tacit};

pub const HEADER: &str = "trace,subject,kind,t,x,y,z,yaw";

#[derive(Clone)]
pub struct Row {
    pub trace: String,
    pub t: f64,
    pub x: f64,
    pub y: f64,
    pub yaw: f64,
}

impl Row {
    pub fn line(&self, kind: &str) -> String {
        let Self { trace, t, x, y, yaw } = self;
        format!("{trace},{trace},{kind},{t},{x},{y},0,{yaw}")
    }
}

/// Traces named `PREFIX1`, `PREFIX2`... of a bot with these settings.
pub fn rows(prefix: &str, set: &str, count: u32, seconds: f64, seed: u64) -> Vec<Row> {
    let mut text = Vec::new();
    set.parse::<Bot>().unwrap().write_traces(&mut text, count, seconds, seed).unwrap();
    let row = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        let [t, x, y, yaw] = [3, 4, 5, 7].map(|column| cells[column].parse().unwrap());
        Row { trace: cells[0].replace("simulated-", prefix), t, x, y, yaw }
    };
    String::from_utf8(text).unwrap().lines().skip(1).map(row).collect()
}

pub fn changed(rows: &[Row], change: impl Fn(&mut Row)) -> Vec<Row> {
    let mut rows = rows.to_vec();
    rows.iter_mut().for_each(change);
    rows
}

pub fn humans() -> Vec<Row> {
    rows("h", "styled", 12, 40.0, 7)
}

pub struct Scene(pub TempDir);

impl Scene {
    /// A folder that has `humans.csv`.
    pub fn new() -> Self {
        let scene = Self(tempfile::tempdir().unwrap());
        scene.write_humans(&humans());
        scene
    }

    pub fn write(&self, name: &str, header: &str, lines: impl IntoIterator<Item = String>) {
        let text: String =
            [header.into()].into_iter().chain(lines).map(|line| line + "\n").collect();
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn write_humans(&self, rows: &[Row]) {
        self.write("humans.csv", HEADER, rows.iter().map(|row| row.line("human")));
    }

    pub fn write_bots(&self, rows: &[Row]) {
        self.write("bots.csv", HEADER, rows.iter().map(|row| row.line("bot")));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `tacit believe VERB --humans humans.csv` and then `args`, split at blanks.
    pub fn believe(&self, verb: &str, args: &str) -> Command {
        let mut command = tacit(&["believe", verb, "--humans", "humans.csv"]);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn score(&self, args: &str) -> Vec<Value> {
        json_lines(&mut self.believe("score", args))
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn distances(lines: &[Value]) -> Vec<f64> {
    lines.iter().map(|line| number(&line["distance"])).collect()
}
