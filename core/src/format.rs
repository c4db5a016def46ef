//! The header and checksum of every stored blob.
//!
//! All numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 0..4 | `TCIT` |
//! | 4..8 | the kind, four ASCII letters |
//! | 8..12 | the format version of that kind, from 1 |
//! | 12..20 | the length of the payload |
//! | 20..24 | CRC-32 (as in zip) of the payload followed by bytes 0..20 |
//! | 24.. | the payload |
//!
//! It serves for blobs of your own too:
//!
//! ```
//! use tacit_core::format::{self, Error, HEADER_LEN, Kind};
//!
//! const SCORE: Kind = Kind::new(*b"SCOR", 1);
//! let mut blob = [0; HEADER_LEN + 1];
//! blob[HEADER_LEN] = 25;
//! format::seal(SCORE, &mut blob)?;
//! assert_eq!(format::open(SCORE, &blob)?, (1, &[25][..]));
//!
//! blob[HEADER_LEN] = 26;
//! assert_eq!(format::open(SCORE, &blob), Err(Error::Altered));
//! # Ok::<(), Error>(())
//! ```

use core::cmp::Ordering;
use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};

/// The length of the header that precedes every payload.
pub const HEADER_LEN: usize = 24;

const MAGIC: [u8; 4] = *b"TCIT";
const CHECKSUM_AT: usize = 20;
pub(crate) static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// What a blob holds, and the newest version of its format that this release knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    tag: [u8; 4],
    version: u32,
}

impl Kind {
    /// A kind named by four ASCII letters, written at `version`.
    pub const fn new(tag: [u8; 4], version: u32) -> Self {
        Self { tag, version }
    }

    /// Whether `bytes` claim to be of this kind. Nothing else is checked.
    pub fn matches(self, bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC) && bytes.get(4..8) == Some(&self.tag)
    }
}

/// Why a blob was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// It does not start with Tacit's header.
    NotTacit,
    /// It holds something else.
    #[non_exhaustive]
    WrongKind {
        /// The tag that was wanted.
        expected: [u8; 4],
        /// The tag that it has.
        found: [u8; 4],
    },
    /// A later release wrote it.
    #[non_exhaustive]
    NewerVersion {
        /// Its format version.
        found: u32,
        /// The newest that this release reads.
        newest: u32,
    },
    /// It ends before its header says that it does.
    Truncated,
    /// It goes on after its header says that it ends.
    TrailingBytes,
    /// Its checksum does not match.
    Altered,
    /// The buffer to write into is too short.
    NoRoom,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTacit => f.write_str(
                "not a Tacit file: it does not start with TCIT; check that it is the right file",
            ),
            Self::WrongKind { expected, found } => write!(
                f,
                "the wrong kind of Tacit file: {} where {} is needed; check that it is the right file",
                found.escape_ascii(),
                expected.escape_ascii()
            ),
            Self::NewerVersion { found, newest } => write!(
                f,
                "format version {found} is newer than this release reads ({newest}); upgrade Tacit"
            ),
            Self::Truncated => f.write_str("cut short (truncated); copy or make it again"),
            Self::TrailingBytes => f.write_str("extra bytes follow its end; copy or make it again"),
            Self::Altered => f.write_str(
                "damaged or altered: the checksum does not match; copy or make it again",
            ),
            Self::NoRoom => f.write_str("the buffer is too short to hold it"),
        }
    }
}

impl core::error::Error for Error {}

/// A header that has been read, to learn how long a blob is before reading the rest of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The format version of the payload.
    pub version: u32,
    /// The length of the payload in bytes.
    pub payload_len: u64,
    tag: [u8; 4],
    checksum: u32,
}

impl Header {
    /// Reads the header at the start of `bytes`, which must be of this `kind`.
    pub fn read(kind: Kind, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.iter().zip(MAGIC).any(|(&found, wanted)| found != wanted) {
            return Err(Error::NotTacit);
        }
        let mut reader = Reader::new(bytes);
        reader.take(MAGIC.len())?;
        let header = Self {
            tag: reader.array()?,
            version: reader.u32()?,
            payload_len: reader.u64()?,
            checksum: reader.u32()?,
        };
        if header.tag != kind.tag {
            Err(Error::WrongKind { expected: kind.tag, found: header.tag })
        } else if header.version > kind.version {
            Err(Error::NewerVersion { found: header.version, newest: kind.version })
        } else if header.version == 0 {
            Err(Error::Altered)
        } else {
            Ok(header)
        }
    }
}

/// The running checksum of a payload that comes in pieces, being too large to hold twice.
#[derive(Clone)]
pub struct Checksum {
    digest: Digest<'static, u32>,
    len: u64,
}

impl Default for Checksum {
    fn default() -> Self {
        Self { digest: CRC.digest(), len: 0 }
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checksum").field("len", &self.len).finish_non_exhaustive()
    }
}

impl Checksum {
    /// Adds the next piece of the payload.
    #[inline(never)] // One loop serves payload and header, where unrolled copies cost a board 1 KiB.
    pub fn update(&mut self, piece: &[u8]) {
        self.digest.update(piece);
        self.len += piece.len() as u64;
    }

    /// The header that belongs in front of everything added so far.
    pub fn header(mut self, kind: Kind) -> [u8; HEADER_LEN] {
        let mut header = [0; HEADER_LEN];
        header[..4].copy_from_slice(&MAGIC);
        header[4..8].copy_from_slice(&kind.tag);
        header[8..12].copy_from_slice(&kind.version.to_le_bytes());
        header[12..CHECKSUM_AT].copy_from_slice(&self.len.to_le_bytes());
        self.update(&header[..CHECKSUM_AT]);
        header[CHECKSUM_AT..].copy_from_slice(&self.digest.finalize().to_le_bytes());
        header
    }
}

/// Checks a whole blob, and returns its format version and its payload.
pub fn open(kind: Kind, blob: &[u8]) -> Result<(u32, &[u8]), Error> {
    open_with(kind, blob, |pieces| {
        let mut checksum = Checksum::default();
        pieces.iter().for_each(|piece| checksum.update(piece));
        checksum.digest.finalize()
    })
}

/// As [`open`], more slowly, but a program that opens nothing else links no table of 1 KiB.
#[inline(never)]
pub(crate) fn open_without_table(kind: Kind, blob: &[u8]) -> Result<(u32, &[u8]), Error> {
    open_with(kind, blob, |pieces| bitwise_crc(&pieces))
}

fn bitwise_crc(pieces: &[&[u8]]) -> u32 {
    let crc = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    // Knowing that there are two pieces, the compiler would make a loop for each.
    core::hint::black_box(pieces).iter().for_each(|piece| digest.update(piece));
    digest.finalize()
}

fn open_with(
    kind: Kind,
    blob: &[u8],
    crc: impl FnOnce([&[u8]; 2]) -> u32,
) -> Result<(u32, &[u8]), Error> {
    let header = Header::read(kind, blob)?;
    let (front, payload) = blob.split_first_chunk::<HEADER_LEN>().ok_or(Error::Truncated)?;
    match (payload.len() as u64).cmp(&header.payload_len) {
        Ordering::Less => Err(Error::Truncated),
        Ordering::Greater => Err(Error::TrailingBytes),
        _ if crc([payload, &front[..CHECKSUM_AT]]) != header.checksum => Err(Error::Altered),
        _ => Ok((header.version, payload)),
    }
}

/// Writes the header of `blob`, whose payload already follows the first [`HEADER_LEN`] bytes.
pub fn seal(kind: Kind, blob: &mut [u8]) -> Result<(), Error> {
    let (header, payload) = blob.split_first_chunk_mut::<HEADER_LEN>().ok_or(Error::NoRoom)?;
    let mut checksum = Checksum::default();
    checksum.update(payload);
    *header = checksum.header(kind);
    Ok(())
}

/// The checksum that the header of `blob` claims, which tells one blob from another. Nothing is
/// checked.
pub fn fingerprint(blob: &[u8]) -> Option<u32> {
    blob.get(CHECKSUM_AT..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Takes fields from the front of a payload without ever reading past its end.
pub(crate) struct Reader<'a> {
    /// What has not been read yet.
    pub(crate) rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub(crate) fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..len).ok_or(Error::Truncated)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.take(N)?.try_into().map_err(|_| Error::Truncated)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Result<u64, Error> {
        self.array().map(u64::from_le_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::seeded;
    use proptest::prelude::*;
    use std::vec::Vec;

    const KIND: Kind = Kind::new(*b"TEST", 2);

    fn sealed(kind: Kind, payload: &[u8]) -> Vec<u8> {
        let mut blob = [&[0; HEADER_LEN], payload].concat();
        seal(kind, &mut blob).unwrap();
        blob
    }

    #[test]
    fn the_bytes_of_a_header_are_fixed() {
        assert_eq!(sealed(KIND, b"hi"), b"TCITTEST\x02\0\0\0\x02\0\0\0\0\0\0\0\x53\x96\xf5\x5dhi");
        assert_eq!(fingerprint(&sealed(KIND, b"hi")), Some(0x5df5_9653));
        assert_eq!(fingerprint(&[0; HEADER_LEN - 1]), None);
    }

    #[test]
    fn each_refusal_has_its_own_name() {
        assert_eq!(open(KIND, b"t_ms,x,y"), Err(Error::NotTacit));
        assert_eq!(
            open(KIND, &sealed(Kind::new(*b"ELSE", 1), b"")),
            Err(Error::WrongKind { expected: *b"TEST", found: *b"ELSE" })
        );
        assert_eq!(
            open(KIND, &sealed(Kind::new(*b"TEST", 3), b"")),
            Err(Error::NewerVersion { found: 3, newest: 2 })
        );
        assert_eq!(
            open(KIND, &[&sealed(KIND, b"a"), &b"b"[..]].concat()),
            Err(Error::TrailingBytes)
        );
        assert_eq!(seal(KIND, &mut [0; HEADER_LEN - 1]), Err(Error::NoRoom));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn an_older_version_opens_whole(payload: Vec<u8>) {
            let blob = sealed(Kind::new(*b"TEST", 1), &payload);
            prop_assert_eq!(open(KIND, &blob), Ok((1, &payload[..])));
        }

        #[test]
        fn any_cut_or_changed_byte_is_refused(payload: Vec<u8>, at: prop::sample::Index, flip in 1u8..) {
            let mut blob = sealed(KIND, &payload);
            let at = at.index(blob.len());
            prop_assert_eq!(open(KIND, &blob[..at]), Err(Error::Truncated));
            blob[at] ^= flip;
            prop_assert!(open(KIND, &blob).is_err());
            prop_assert_eq!(open_without_table(KIND, &blob), open(KIND, &blob));
        }
    }
}
