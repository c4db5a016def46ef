//! The files that commands write: checked before the work begins, and written whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use serde::Serialize;
use tacit_files::{FileError, is_stream, open_stream};

use crate::terminal::{self, BadUsage};

/// For a file that is made from no other.
pub const NO_INPUTS: [&Path; 0] = [];

/// Refuses an `out` that is one of the `inputs`, or that could not be written.
pub fn check(out: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> anyhow::Result<()> {
    let name = out.display();
    if out == Path::new("-") {
        bail!(BadUsage("`-` is not a file to write; give a name, such as /dev/stdout".into()));
    }
    if inputs.into_iter().any(|input| is_same_file(out, input.as_ref())) {
        bail!(BadUsage(format!("{name}: it is an input, which would be lost; give another name")));
    }
    if out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator) {
        bail!("{name}: cannot write it: it is a folder; name a file");
    }
    if !is_stream(out) {
        if !folder_of(out).is_dir() {
            bail!("{name}: cannot write it: its folder does not exist; make that first");
        }
        spool_for(out)?;
    }
    Ok(())
}

/// Makes a folder for results, and refuses one that could not be written in.
pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    if folder.is_file() {
        bail!("{}: cannot write in it: it is a file; name a folder", folder.display());
    }
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    Ok(probe.map(drop).map_err(unwritable(folder))?)
}

/// Replaces `out` with `bytes`, and says so.
pub fn save(out: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    tacit_files::write_whole(out, bytes)?;
    tell_written(out);
    Ok(())
}

/// Runs `fill` on standard output, or for a file that is replaced only if it succeeds.
pub fn stream<T>(
    out: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let Some(out) = out else { return buffered(io::stdout().lock(), fill) };
    let write = || {
        if is_stream(out) {
            return buffered(open_stream(out)?, fill);
        }
        // The long part goes to a file with no name, so that Ctrl-C leaves nothing behind.
        let mut spool = spool_for(out)?;
        let value = buffered(&spool, fill)?;
        spool.rewind()?;
        tacit_files::write_whole_with(out, |file| io::copy(&mut spool, file))?;
        tell_written(out);
        Ok(value)
    };
    write().map_err(|error| match error.downcast::<io::Error>() {
        Ok(cause) if cause.kind() == io::ErrorKind::BrokenPipe => cause.into(),
        Ok(cause) => unwritable(out)(cause).into(),
        Err(other) => other,
    })
}

pub fn tell_written(path: &Path) {
    terminal::tell(format_args!("wrote {}", path.display()));
}

/// A result's JSON fields, with `out` among them if a file was written.
pub fn with_out(fields: impl Serialize, out: Option<&Path>) -> impl Serialize {
    #[derive(Serialize)]
    struct Written<T> {
        #[serde(flatten)]
        fields: T,
        #[serde(skip_serializing_if = "Option::is_none")]
        out: Option<String>,
    }
    Written { fields, out: out.map(|out| out.to_string_lossy().into()) }
}

/// Names the file in a failure to write it.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError::Write { path: path.into(), cause }
}

fn buffered<T>(
    to: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut buffer = BufWriter::new(to);
    let value = fill(&mut buffer)?;
    buffer.flush()?;
    Ok(value)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| {
        let planned = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(planned)
    };
    (one.is_file() || !is_stream(one)) && real(one).is_some_and(|one| Some(one) == real(other))
}

/// The folder in which `path` is really made, at the end of any link.
fn folder_of(path: &Path) -> PathBuf {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref()).into()
}

fn spool_for(out: &Path) -> Result<File, FileError> {
    tempfile::tempfile_in(folder_of(out)).map_err(unwritable(out))
}
