//! Keeps on disk what the person has asked to keep: recordings, and the trust in their gaze.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tacit_core::format;
use tacit_core::hanabi::gaze::Trust;
use tacit_files::FileError;

use super::Sitting;

const USUAL_NAME: &str = "hanabi.jsonl";

#[derive(Debug, thiserror::Error)]
pub enum TrustError {
    #[error("{}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: format::Error },
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Debug, Default)]
pub struct Keeper {
    recordings: Option<PathBuf>,
    /// The file of the game in progress, that game's seed, and the moves that the file has.
    current: Option<(PathBuf, u64, usize)>,
    trust: Option<PathBuf>,
}

impl Keeper {
    /// Records each game at `path`, or inside it if it is a folder. A name that is taken gets a
    /// number, so nothing is overwritten.
    pub fn record_to(&mut self, path: &Path) -> Result<(), FileError> {
        let unwritable = |cause| FileError::Write { path: path.into(), cause };
        let is_folder = path.is_dir() || path.extension().is_none();
        let first = if is_folder { path.join(USUAL_NAME) } else { path.into() };
        std::fs::create_dir_all(first.parent().unwrap_or(path)).map_err(unwritable)?;
        // Better to fail now than after the first move.
        std::fs::remove_file(claim(&first)?).map_err(unwritable)?;
        self.recordings = Some(first);
        Ok(())
    }

    /// Keeps trust in this file from now on, and returns what it holds, if it exists.
    pub fn trust_in(&mut self, path: &Path) -> Result<Trust, TrustError> {
        self.trust = Some(path.into());
        if !path.exists() {
            tacit_files::write_whole(path, Trust::FRESH.to_bytes())?;
        }
        let bytes = tacit_files::read_bytes(path, 1 << 20)?;
        Trust::from_bytes(&bytes).map_err(|cause| TrustError::Damaged { path: path.into(), cause })
    }

    pub fn records(&self) -> bool {
        self.recordings.is_some()
    }

    /// Saves the game as it stands. Returns the recording's path when it is a new one.
    pub fn save(&mut self, sitting: &Sitting) -> Result<Option<PathBuf>, FileError> {
        if let Some(path) = &self.trust {
            tacit_files::write_whole(path, sitting.trust().to_bytes())?;
        }
        let (Some(first), Some(recording)) = (&self.recordings, sitting.recording()) else {
            return Ok(None);
        };
        let (seed, moves) = (sitting.setup().seed, sitting.turns().len());
        // The next game may have the seed of a resumed one.
        let known = self.current.take().filter(|&(_, game, saved)| game == seed && saved < moves);
        let is_new = known.is_none();
        let path = known.map_or_else(|| claim(first), |(path, ..)| Ok(path))?;
        let (path, ..) = self.current.insert((path, seed, moves));
        recording.save(path)?;
        Ok(is_new.then(|| path.clone()))
    }
}

/// Makes an empty file named `first` or, if that is taken, with the lowest free number added.
fn claim(first: &Path) -> Result<PathBuf, FileError> {
    let mut path = first.to_path_buf();
    for number in 2u64.. {
        match File::create_new(&path) {
            Ok(_) => break,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                let mut name = first.file_stem().unwrap_or_default().to_os_string();
                name.push(format!("-{number}."));
                name.push(first.extension().unwrap_or_default());
                path.set_file_name(name);
            }
            Err(cause) => return Err(FileError::Write { path, cause }),
        }
    }
    Ok(path)
}
