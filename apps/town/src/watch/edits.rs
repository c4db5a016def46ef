//! Notices that a town's files have been saved, and compiles them while the town runs on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;
use tacit_tree::read_binary;

use crate::{MAX_FILE_BYTES, Simulation, TownFile, compile};

/// Files are read once they have stayed the same for this long, so that a save in progress is not.
const POLL: Duration = Duration::from_millis(200);
/// While there is an error, all is read again this often, and at most a tenth of the time: the
/// mend may be in a file that the broken ones could not name.
const RETRY: Duration = Duration::from_secs(1);
const NOTE_LASTS: Duration = Duration::from_secs(8);

/// What an edit may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// As for a patch to a save.
    Trees,
}

#[derive(Clone, Default, Serialize)]
pub struct EditsView {
    /// How many edits the town has taken.
    edition: u32,
    note: Option<String>,
    error: Option<String>,
}

#[derive(Default)]
pub struct Edits {
    files: Option<Files>,
    shown: EditsView,
    noted: Option<Instant>,
}

struct Files {
    scope: Scope,
    compiled: Receiver<Result<Vec<u8>, String>>,
    /// The thread ends when this is dropped.
    _wanted: Sender<()>,
}

/// Each file, with when it was written and its length.
type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp =
        |path: &Path| path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())));
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

fn again(old: &Stamps) -> Stamps {
    stamps(old.iter().map(|(path, _)| path.clone()))
}

/// The compiled bytes of a town or tree. The files of a town's trees are added to `seen` as they
/// were before they were compiled.
fn read(path: &Path, seen: &mut Stamps) -> anyhow::Result<Vec<u8>> {
    if let Some(bytes) = read_binary(path, MAX_FILE_BYTES)? {
        return Ok(bytes);
    }
    let file = TownFile::read(path)?;
    let new =
        file.tree_files()?.into_iter().filter(|tree| seen.iter().all(|(known, _)| known != tree));
    seen.extend(stamps(new.collect::<Vec<_>>()));
    Ok(compile(&file)?)
}

impl Edits {
    /// Watches a town's file, or a compiled town or tree, and the files of its `trees`.
    pub fn watch(path: PathBuf, trees: Vec<PathBuf>, scope: Scope) -> Self {
        let ((wanted, is_wanted), (results, compiled)) = (channel(), channel());
        let mut taken = stamps([path.clone()].into_iter().chain(trees));
        std::thread::spawn(move || {
            let (mut seen, mut retry_at) = (taken.clone(), None);
            while is_wanted.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let (now, started) = (again(&seen), Instant::now());
                let is_settled = std::mem::replace(&mut seen, now) == seen;
                if !is_settled || (seen == taken && retry_at.is_none_or(|at| started < at)) {
                    continue;
                }
                let result = read(&path, &mut seen).map_err(|error| format!("{error:#}"));
                if again(&seen) == seen {
                    retry_at =
                        result.is_err().then(|| Instant::now() + RETRY.max(10 * started.elapsed()));
                    taken.clone_from(&seen);
                    // Nobody listens once the command is ending.
                    let _ = results.send(result);
                }
            }
        });
        Self { files: Some(Files { scope, compiled, _wanted: wanted }), ..Self::default() }
    }

    /// Gives the town the latest edit, and returns whether it took one.
    pub(super) fn apply(&mut self, simulation: &mut Simulation) -> bool {
        let Some(files) = &self.files else { return false };
        let Some(compiled) = files.compiled.try_iter().last() else { return false };
        let outcome = compiled.and_then(|edited| {
            let changes = match files.scope {
                Scope::Everything => simulation.edit(&edited),
                Scope::Trees => simulation.patch(&edited).map(|()| Vec::new()),
            };
            changes.map_err(|error| format!("the edit does not fit the running town: {error}"))
        });
        self.shown.note = outcome.as_ref().ok().map(|changes| {
            let patched = simulation.patched.iter().map(ToString::to_string);
            format!(
                "Your edit is in; {}.",
                changes.iter().cloned().chain(patched).collect::<Vec<_>>().join("; ")
            )
        });
        self.shown.edition += u32::from(outcome.is_ok());
        (self.shown.error, self.noted) = (outcome.err(), Some(Instant::now()));
        self.shown.error.is_none()
    }

    pub(super) fn view(&self) -> EditsView {
        let is_fresh = self.noted.is_some_and(|at| at.elapsed() < NOTE_LASTS);
        EditsView { note: self.shown.note.clone().filter(|_| is_fresh), ..self.shown.clone() }
    }
}
