//! Cutting a stream of bytes into the records of a trace.

use anyhow::{Context, bail};
use tacit_core::format::{self, Header};
use tacit_core::tree::Error;
use tacit_core::tree::trace::{KIND, Record};

use super::History;

/// Twice the largest tree.
const MAX_RECORD_BYTES: u64 = 2 * crate::MAX_FILE_BYTES;

/// Reads one file or connection, in pieces of any size.
#[derive(Default)]
pub struct Reader {
    /// The start of a record whose end has not come yet.
    pending: Vec<u8>,
    /// The bytes before that.
    done: u64,
}

impl Reader {
    /// Adds each record that `piece` completes. After an error, nothing more can be read.
    pub fn feed(&mut self, piece: &[u8], history: &mut History) -> anyhow::Result<()> {
        self.pending.extend(piece);
        let mut rest = &self.pending[..];
        loop {
            let at = self.done + (self.pending.len() - rest.len()) as u64;
            let added = add_next(&mut rest, history);
            if !added.with_context(|| format!("the trace cannot be read from byte {at}"))? {
                self.pending.drain(..(at - self.done) as usize);
                self.done = at;
                return Ok(());
            }
        }
    }

    /// What to say if the bytes end here, in the middle of a record.
    pub(super) fn cut_short(&self) -> Option<String> {
        (!self.pending.is_empty())
            .then(|| format!("the trace is cut short in the record at byte {}", self.done))
    }
}

/// Returns whether there was a whole record.
fn add_next(bytes: &mut &[u8], history: &mut History) -> anyhow::Result<bool> {
    if Header::read(KIND, bytes).is_ok_and(|header| header.payload_len > MAX_RECORD_BYTES) {
        bail!("a record claims more than {} MiB, so it is damaged", MAX_RECORD_BYTES >> 20);
    }
    match Record::take(bytes) {
        Ok(Some(record)) => history.add(record).map(|()| true),
        Ok(None) => Ok(false),
        Err(Error::Format(format::Error::NotTacit)) => {
            bail!("these bytes are not a record of a trace")
        }
        Err(error) => Err(error.into()),
    }
}
