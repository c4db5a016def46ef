//! What the end-to-end tests share.

pub mod manual;

use std::io::Write;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

/// The command under test, with these arguments.
pub fn tacit(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tacit"));
    command.args(args);
    command
}

/// Runs a command that must succeed, and returns what it printed.
pub fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// Runs a command that must succeed with `--json`, and returns its one object.
pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command.arg("--json"))).unwrap()
}

/// Runs a command that must succeed with `--json`, and returns an object for each line.
pub fn json_lines(command: &mut Command) -> Vec<Value> {
    let text = stdout(command.arg("--json"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs a command that must refuse its input, and returns its message.
pub fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

/// A file in the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file in `../shared`, which holds other people's recordings under their own licences. A
/// clone without that folder is told what was left out.
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = in_checkout("../shared");
    if folder.join("data").is_dir() {
        return Some(folder.join(path));
    }
    // Written past the test runner's capture, so that it is seen.
    let note = format!("left out: a test that needs ../shared/{path}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    None
}
