//! How every command talks: results on stdout, progress and messages on stderr.
//!
//! `println!` panics on a closed pipe, so commands write through this module instead. It also
//! keeps any control character in a user's text from reaching the terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints one line of the result.
pub fn print(line: impl Display) -> io::Result<()> {
    print_styled(escaped(&line.to_string()))
}

/// Prints a line that has colours. Any user's text in it must be made printable first.
pub fn print_styled(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{line}")
}

/// Prints one JSON object on a line of its own.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(serde_json::to_string(value)?)
}

/// Ignores a closed pipe, for a command that must still write its file or give its exit status.
pub fn despite_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Prints a message that is not part of the result.
pub fn tell(message: impl Display) {
    // Wipes any bar, which draws itself again below.
    if io::stderr().is_terminal() {
        let _ = console::Term::stderr().clear_line();
    }
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{}", escaped(&message.to_string()));
}

/// Spells out each control character but a tab or a line ending, as JSON would: `\u001b`. So JSON
/// stays valid, and keeps its values.
fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c.is_control() && !matches!(c, '\t' | '\n') && !text[at..].starts_with("\r\n") {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Passes text on [`escaped`]. Each write must be of whole characters.
pub(crate) struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // With no early exit, this loop is compiled to check many bytes at once.
        let is_plain = |byte| matches!(byte, b'\n' | b' '..=b'~');
        if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(escaped(&String::from_utf8_lossy(bytes)).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Prints a remark on a result that is valid all the same.
pub fn note(note: impl Display) {
    tell(format_args!("note: {note}"));
}

pub fn notes(notes: impl IntoIterator<Item = impl Display>) {
    notes.into_iter().for_each(note);
}

/// A bar that counts `total` of something, drawn only on a terminal.
pub fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// A spinner for work of unknown length, drawn only on a terminal.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.unwrap_or(ProgressStyle::default_spinner()))
        .with_message(doing)
        .with_finish(indicatif::ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

/// A flag that Ctrl-C sets, so that long work can stop and keep what it has. A second Ctrl-C
/// ends the process at once.
pub fn interrupted() -> &'static AtomicBool {
    static FLAG: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let installed = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        if let Err(error) = installed {
            note(format_args!("Ctrl-C will end this at once: {error}"));
        }
    });
    &FLAG
}

/// Flags that make no sense together, where the parser cannot tell. Exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadUsage(pub String);
