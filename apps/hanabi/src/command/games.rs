//! A file of games, read so that one bad game does not hide the others.

use std::io;
use std::path::Path;

use anyhow::bail;
use tacit_command::terminal;

use crate::record::{MAX_FILE_BYTES, Record, games_in};

/// Refusals after this many are only counted.
const MAX_MESSAGES: usize = 50;

/// How the reading of a file went.
#[must_use]
pub struct Count {
    pub read: usize,
    pub refused: usize,
}

/// Gives `each` every good game of `path` (`-` is standard input) with its number and its line,
/// and says on stderr why any other was refused.
pub fn for_each(
    path: &Path,
    mut each: impl FnMut(usize, usize, Record) -> anyhow::Result<()>,
) -> anyhow::Result<Count> {
    let text = if path == Path::new("-") {
        tacit_files::read_text_from("standard input".as_ref(), io::stdin(), MAX_FILE_BYTES)?
    } else {
        tacit_files::read_text(path, MAX_FILE_BYTES)?
    };
    let mut count = Count { read: 0, refused: 0 };
    for entry in games_in(&text) {
        let (number, line) = (entry.number, entry.line);
        match entry.record {
            Ok(record) => {
                count.read += 1;
                each(number, line, record)?;
            }
            Err(cause) => {
                count.refused += 1;
                if count.refused <= MAX_MESSAGES {
                    let path = path.display();
                    terminal::tell(format_args!(
                        "error: {path}, line {line}, game {number}: {cause}"
                    ));
                } else if count.read == 0 && count.refused > 20 * MAX_MESSAGES {
                    bail!(
                        "{}: it holds no games in hanab.live's JSON; check that it is the right file",
                        path.display()
                    );
                }
            }
        }
    }
    if count.read + count.refused == 0 {
        bail!(
            "{}: it is empty; it needs a game in hanab.live's JSON, or one a line",
            path.display()
        );
    }
    Ok(count)
}

impl Count {
    /// Fails if any game was refused.
    pub fn verdict(self, path: &Path) -> anyhow::Result<()> {
        let (refused, all) = (self.refused, self.read + self.refused);
        if refused > 0 {
            bail!("{}: refused {refused} of {all}; mend or remove the games named", path.display());
        }
        Ok(())
    }
}
