//! Flags that commands of several groups share. For all other flags, `src/tests.rs` checks that one
//! name has one meaning.

use std::fmt::Display;
use std::io;
use std::path::Path;

use clap::Arg;
use serde::Serialize;

use crate::remakeable::{is_of_kind, is_remakeable};
use crate::{terminal, values};

const SEED_HELP: &str = "Fixes every random choice";

#[derive(clap::Args, Clone, Copy)]
pub struct Json {
    /// Print JSON: one object, or one a line where there are many
    #[arg(long, help_heading = None)]
    json: bool,
}

impl Json {
    pub fn is_on(self) -> bool {
        self.json
    }

    /// Prints a result in whichever form was asked for.
    pub fn print(self, fields: &impl Serialize, words: impl Display) -> io::Result<()> {
        if self.json { terminal::print_json(fields) } else { terminal::print(words) }
    }

    /// The same, with the words on stderr, where the result is a file that may be standard output.
    pub fn tell(self, fields: &impl Serialize, words: impl Display) -> io::Result<()> {
        if self.json {
            return terminal::print_json(fields);
        }
        terminal::tell(words);
        Ok(())
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Seed {
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>, help_heading = None,
        help = format!("{SEED_HELP} [default: {}]", Self::DEFAULT))]
    seed: Option<u64>,
}

impl Seed {
    const DEFAULT: u64 = 1;

    pub fn get(self) -> u64 {
        self.seed.unwrap_or(Self::DEFAULT)
    }

    pub fn given(self) -> Option<u64> {
        self.seed
    }

    /// For `mut_arg("seed", …)` in a command that has a default of its own.
    pub fn defaulting_to(default: &str) -> impl FnOnce(Arg) -> Arg {
        move |seed| seed.help(format!("{SEED_HELP} [default: {default}]"))
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Threads {
    /// The most threads to use; the result does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::between(1_usize, 1024), help_heading = None)]
    threads: Option<usize>,
}

impl Threads {
    pub fn given(self) -> Option<usize> {
        self.threads
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace a file even if it could not be made again, such as a recording
    #[arg(long, help_heading = None)]
    force: bool,
}

impl Force {
    /// Whether writing `path` is asked for, or loses nothing that could not be made again.
    pub fn allows(self, path: &Path) -> bool {
        let holds_something = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        self.force || !holds_something || tacit_files::is_stream(path) || is_remakeable(path)
    }

    /// Refuses a `path` that it does not [allow](Self::allows).
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        if self.allows(path) { Ok(()) } else { Err(refusal(path)) }
    }

    /// For a command that can tell its own earlier file, which it may replace.
    pub fn or(self, is_own: bool) -> Self {
        Self { force: self.force || is_own }
    }

    /// The same for a stored `kind` that takes long to make, and so is safe from other commands.
    pub fn or_kind(self, path: &Path, kind: &str) -> Self {
        self.or(path.is_file() && is_of_kind(path, kind))
    }
}

pub(crate) fn refusal(path: &Path) -> anyhow::Error {
    anyhow::anyhow!(
        "{}: it exists, and may hold what cannot be made again; give another name, or add --force",
        path.display()
    )
}
