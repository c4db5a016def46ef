//! Files that are read or written in one piece.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::text::{UTF8_MARK, utf16_of};

/// Why a file could not be read or written. The message names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("{}: cannot read it: {}", path.display(), explain(cause))]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}: cannot write it: {}", path.display(), explain(cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}: it is larger than the limit of {limit} bytes for this kind of file; check that it is \
         the right one", path.display())]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{}: it is binary, not text; check that it is the right file", path.display())]
    Binary { path: PathBuf },
}

/// The system's error in plain words, with what to do about it.
pub(crate) fn explain(cause: &io::Error) -> String {
    use io::ErrorKind::*;
    let words = match cause.kind() {
        NotFound => "there is no such file or folder; check the path",
        IsADirectory => "it is a folder; name a file",
        NotADirectory => "a file is where its path needs a folder; check the path",
        PermissionDenied | ReadOnlyFilesystem => {
            "permission is denied; change its permissions, or use another path"
        }
        StorageFull | QuotaExceeded => "the disk is full; make room, or use another path",
        _ => return cause.to_string(),
    };
    words.into()
}

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause| FileError::Read { path: path.into(), cause };
    let too_large = || FileError::TooLarge { path: path.into(), limit };
    let file = File::open(path).map_err(unreadable)?;
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated > limit {
        return Err(too_large());
    }
    // A pipe states no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes, saved as UTF-8, UTF-16 or Windows-1252. Every line
/// ending becomes `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let bytes = read_bytes(path, limit)?;
    let text = match utf16_of(&bytes).or(bytes.starts_with(UTF8_MARK).then_some(UTF_8)) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    if text.contains('\0') {
        return Err(FileError::Binary { path: path.into() });
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Replaces `path` with `bytes`. After a failure or a crash, it still holds what it did before.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_whole_with(path, |out| out.write_all(bytes.as_ref()))
}

/// As [`write_whole`], for content that `fill` streams out.
pub fn write_whole_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<T>,
) -> Result<T, FileError> {
    replace(path, |file| {
        let mut out = BufWriter::new(file);
        let value = fill(&mut out)?;
        out.flush()?;
        Ok(value)
    })
    .map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Whether it must be written through, and never replaced: a pipe, a device, or a name for what
/// this process already has open, which may be a log that the shell appends to.
pub fn is_stream(path: &Path) -> bool {
    let open_already = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    open_already.iter().any(|start| path.starts_with(start))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opens what [`is_stream`], to write after what it holds.
pub fn open_stream(path: &Path) -> io::Result<File> {
    // Opened afresh, it would have a position of its own, and later results would overwrite it.
    #[cfg(unix)]
    if path == Path::new("/dev/stdout") {
        return Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into());
    }
    File::options().append(true).open(path)
}

fn replace<T>(path: &Path, fill: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    if is_stream(path) {
        return fill(&open_stream(path)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made by hand for the usual permissions, where a temporary file's are private.
    let draft = tempfile::Builder::new()
        .prefix(".tacit-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    let value = fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_whole(&path, "old").unwrap();
        let failed = write_whole_with(&path, |out| {
            out.write_all(b"half")?;
            Err::<(), _>(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().contains("kept: cannot write it: disk full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_file_is_told_of_alike_by_both_readers() {
        let path = Path::new("no-such.csv");
        let expected =
            "no-such.csv: cannot read it: there is no such file or folder; check the path";
        assert_eq!(read_text(path, 1).unwrap_err().to_string(), expected);
        assert_eq!(crate::Lines::open(path).err().unwrap().to_string(), expected);
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("text");
        let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in
            ["é\nb".as_bytes(), "\u{feff}é\rb".as_bytes(), b"\xe9\r\nb", &utf16, &utf16[2..]]
        {
            fs::write(&path, saved).unwrap();
            assert_eq!(read_text(&path, 100).unwrap(), "é\nb");
        }
        assert!(matches!(read_text(&path, 3), Err(FileError::TooLarge { limit: 3, .. })));
        fs::write(&path, b"TCITPLCY\x01\0\0\0").unwrap();
        assert!(matches!(read_text(&path, 100), Err(FileError::Binary { .. })));
    }
}
