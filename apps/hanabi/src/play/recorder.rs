//! Keeps on disk what the person has asked to keep: recordings, and the trust in their gaze.
//!
//! Whatever cannot be written waits in memory, and every later save tries it again.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tacit_core::hanabi::gaze::Trust;
use tacit_files::FileError;

use super::GameSession;
use super::recording::Text;

const USUAL_NAME: &str = "hanabi.jsonl";

#[derive(Default)]
pub struct Recorder {
    /// The name for recordings, before any number is added.
    name: Option<PathBuf>,
    /// The game in progress, after any earlier ones that are not yet on disk.
    games: Vec<GameFile>,
    trust_path: Option<PathBuf>,
    unsaved_trust: Option<Trust>,
}

#[derive(Default)]
struct GameFile {
    moves: usize,
    text: Text,
    path: Option<PathBuf>,
    /// How much of `text` is known to be on disk.
    saved: usize,
}

impl Recorder {
    /// Records each game at `path`, or inside it if it is a folder. A name that is taken gets a
    /// number, so nothing is overwritten.
    pub fn record_to(&mut self, path: &Path) -> Result<(), FileError> {
        let is_folder = path.is_dir() || path.extension().is_none();
        let name = if is_folder { path.join(USUAL_NAME) } else { path.into() };
        // Better to fail now than after the first move.
        let tried = create_numbered(&name).and_then(fs::remove_file);
        self.name = Some(name);
        tried.map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    /// Keeps trust in this file from now on, and returns what it holds, if it exists.
    pub fn trust_in(&mut self, path: &Path) -> anyhow::Result<Trust> {
        self.trust_path = Some(path.into());
        if !path.exists() {
            tacit_files::write_private(path, Trust::FRESH.to_bytes())?;
        }
        let bytes = tacit_files::read_bytes(path, 1 << 20)?;
        Trust::from_bytes(&bytes).with_context(|| path.display().to_string())
    }

    pub fn records(&self) -> bool {
        self.name.is_some()
    }

    /// Takes note of the game after a move, for [`save`](Self::save) to write.
    pub fn update(&mut self, session: &GameSession) {
        self.unsaved_trust = Some(session.trust());
        let Some(recording) = session.recording() else { return };
        // Moves only add up, so a count that has not grown means another game.
        let moves = session.turns().len();
        let mut game = self.games.pop_if(|game| game.moves < moves).unwrap_or_default();
        game.moves = moves;
        game.text.catch_up(&recording);
        self.games.push(game);
    }

    /// Writes all that is not yet on disk, and tells `begun` of each new recording. A file that
    /// fails holds up no other.
    pub fn save(&mut self, mut begun: impl FnMut(&Path)) -> Vec<FileError> {
        let mut errors = Vec::new();
        if let Some(name) = &self.name {
            for game in &mut self.games {
                if let Err(cause) = game.append(name, &mut begun) {
                    let path = game.path.as_ref().unwrap_or(name).clone();
                    errors.push(FileError::Write { path, cause });
                }
            }
            let current = self.games.pop();
            self.games.retain(|game| !game.is_saved());
            self.games.extend(current);
        }
        if let (Some(path), Some(trust)) = (&self.trust_path, self.unsaved_trust) {
            match tacit_files::write_private(path, trust.to_bytes()) {
                Ok(()) => self.unsaved_trust = None,
                Err(error) => errors.push(error),
            }
        }
        errors
    }
}

impl GameFile {
    fn is_saved(&self) -> bool {
        self.saved == self.text.bytes().len()
    }

    fn append(&mut self, name: &Path, begun: impl FnOnce(&Path)) -> io::Result<()> {
        if self.is_saved() {
            return Ok(());
        }
        let bytes = self.text.bytes();
        // Someone who makes room may move or empty this very file. The game then gets a new one.
        let expected = self.saved as u64..=bytes.len() as u64;
        self.path.take_if(|path| !path.metadata().is_ok_and(|file| expected.contains(&file.len())));
        let path = match &self.path {
            Some(path) => path,
            None => {
                self.saved = 0;
                let path = self.path.insert(create_numbered(name)?);
                begun(path);
                path
            }
        };
        let mut file = File::options().write(true).open(path)?;
        // A failed attempt may have left part of a line, which this writes over.
        file.seek(SeekFrom::Start(self.saved as u64))?;
        file.write_all(&bytes[self.saved..])?;
        file.sync_data()?;
        self.saved = bytes.len();
        Ok(())
    }
}

/// Makes an empty file that only its owner can read: `name`, or that with the lowest free number.
fn create_numbered(name: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(name.parent().unwrap_or(name))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let (mut path, mut number) = (name.to_path_buf(), 1_u64);
    loop {
        match options.write(true).create_new(true).open(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
        let mut numbered = name.file_stem().unwrap_or_default().to_os_string();
        numbered.push(format!("-{number}."));
        numbered.push(name.extension().unwrap_or_default());
        path.set_file_name(numbered);
    }
}
