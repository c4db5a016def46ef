//! A study that is being served, and the pages of its participants.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tacit_study::record::Record;
use tacit_study::store::Store;
use tacit_study::web::demo::client;
use tempfile::TempDir;

use crate::support::{json, tacit};

/// The rows of a table in `folder`'s report, by column.
pub fn table(folder: &Path, name: &str) -> Vec<HashMap<String, String>> {
    let path = folder.join(format!("report-csv/{name}.csv"));
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// A plan with one question after each match, to be completed by `rest`.
pub fn plan(procedure: &str, rest: &str) -> String {
    format!(
        r#"kind = "tacit-study-plan"
version = 1
title = "Test"
procedure = {{ consent = "Agree?", debrief = "The truth.", {procedure} }}
analysis = {{ primary = {{ test = "paired-t", measure = "human", compare = ["people", "bots"] }} }}
questions.after_match = [{{ id = "human", type = "yes-no", text = "A person?" }}, {{ id = "why", type = "text", text = "Why?", optional = true }}]
{rest}"#
    )
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "never: {what}");
        thread::sleep(Duration::from_millis(25));
    }
}

/// Something that answers HTTP under one address.
#[derive(Clone)]
pub struct Page {
    pub url: String,
    client: ureq::Agent,
}

impl Page {
    pub fn at(url: String) -> Self {
        Self { url, client: client() }
    }

    pub fn get(&self, path: &str) -> Result<Value, ureq::Error> {
        self.client.get(format!("{}/{path}", self.url)).call()?.body_mut().read_json()
    }

    pub fn post(&self, path: &str, body: Value) -> Result<(), ureq::Error> {
        self.client
            .post(format!("{}/{path}", self.url))
            .send_json(body)?
            .body_mut()
            .read_to_vec()
            .map(drop)
    }

    pub fn view(&self) -> Value {
        self.get("state").unwrap()
    }

    pub fn hand_in(&self, step: &str, answers: Value) -> Result<(), ureq::Error> {
        self.post("forms", json!({ "step": step, "answers": answers }))
    }

    pub fn consent(&self) {
        self.hand_in("consent", json!({ "agree": true })).unwrap();
    }
}

/// Keeps all the pages open until each is at `stage`, and returns what they show.
pub fn all_reach(pages: &[&Page], stage: &str) -> Vec<Value> {
    eventually(stage, || {
        let views: Vec<Value> = pages.iter().map(|page| page.view()).collect();
        views.iter().all(|view| view["stage"] == stage).then_some(views)
    })
}

pub fn status<T>(outcome: Result<T, ureq::Error>) -> u16 {
    match outcome {
        Ok(_) => 200,
        Err(ureq::Error::StatusCode(status)) => status,
        Err(other) => panic!("{other}"),
    }
}

pub struct Served {
    pub folder: TempDir,
    pub server: Child,
    pub experimenter: Page,
}

fn launch(folder: &Path) -> (Child, Page) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
    command.args(["study", "serve", "plan.toml", "--port", "0", "--no-open"]).current_dir(folder);
    let errors = fs::File::create(folder.join("errors")).unwrap();
    let mut server = command.stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next();
    let url =
        url.unwrap_or_else(|| panic!("{}", fs::read_to_string(folder.join("errors")).unwrap()));
    (server, Page::at(url.unwrap()))
}

impl Served {
    /// Serves `plan` from a new folder that also holds these files.
    pub fn start(plan: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("plan.toml", plan)].iter().chain(files) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (server, experimenter) = launch(folder.path());
        Self { folder, server, experimenter }
    }

    pub fn kill(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }

    pub fn restart(&mut self) {
        (self.server, self.experimenter) = launch(self.folder.path());
    }

    pub fn db(&self) -> PathBuf {
        self.folder.path().join("study.db")
    }

    pub fn record(&self) -> Record {
        Store::open(&self.db()).unwrap().load().unwrap()
    }

    pub fn origin(&self) -> &str {
        self.experimenter.url.split_once("/e/").unwrap().0
    }

    /// The page of every participant, in the order of their codes.
    pub fn pages<const N: usize>(&self) -> [Page; N] {
        let participants = self.record().participants;
        assert_eq!(participants.len(), N);
        std::array::from_fn(|at| {
            Page::at(format!("{}/p/{}", self.origin(), participants[at].token))
        })
    }

    /// Writes the report, and returns its summary.
    pub fn report(&self) -> Value {
        json(tacit(&["study", "report", "--db", "study.db"]).current_dir(&self.folder))
    }

    pub fn command(&self, command: Value) {
        self.experimenter.post("commands", command).unwrap();
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
    }
}
