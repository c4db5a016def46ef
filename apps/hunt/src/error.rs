//! What can go wrong in the hunt on a PC.

use std::path::PathBuf;

use tacit_core::hunt;
use tacit_files::FileError;

use super::readable_size;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Rules(#[from] hunt::Error),
    #[error("{}: {cause}", path.display())]
    Refused { path: PathBuf, cause: hunt::Error },
    #[error(
        "{}: it is an exported policy, which has no values to go on learning from; resume from the \
         file that `tacit hunt train` wrote",
        path.display()
    )]
    NotResumable { path: PathBuf },
    #[error(
        "the table would need {} of memory, and {}; lower --history, --memory or --size, or add \
         --shared",
        readable_size(*needed),
        available.map_or("the system refuses that much".into(), |bytes| format!("only {} is free", readable_size(bytes)))
    )]
    NoMemory { needed: u64, available: Option<u64> },
    #[error("cannot start threads: {0}; lower --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
