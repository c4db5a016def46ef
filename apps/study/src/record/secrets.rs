//! The random parts of a new study: its links, its keys and its salt.

use std::io;
use std::path::Path;

use super::{Design, Participant, Standing, code};
use crate::plan::Plan;
use crate::schedule::Schedule;

/// 128 random bits as hex, for a link or a key.
pub fn secret() -> io::Result<String> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

fn random() -> io::Result<u64> {
    getrandom::u64().map_err(|error| io::Error::other(error.to_string()))
}

impl Design {
    /// Fixes a checked plan and its schedule, with new secrets.
    pub fn new(plan: Plan, schedule: Schedule, folder: &Path, scripted: bool) -> io::Result<Self> {
        let folder = std::path::absolute(folder.join("."))?;
        let salt = if scripted { plan.seed } else { random()? };
        Ok(Self { plan, schedule, folder, scripted, secret: secret()?, salt })
    }
}

impl Participant {
    /// The participant with this index, with a new link.
    pub fn new(index: usize, place: usize) -> io::Result<Self> {
        Ok(Self { code: code(index), place, token: secret()?, standing: Standing::Active })
    }
}
