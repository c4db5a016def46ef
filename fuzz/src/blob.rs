//! Gets changed bytes past the checksums of stored blobs.

use tacit_core::format::{self, HEADER_LEN, Kind};

/// `input` with the right checksum on every blob in it, and the right length on the outermost.
pub fn resealed(input: &[u8]) -> Vec<u8> {
    let mut bytes = input.to_vec();
    // From the end, since the checksum of a blob covers those of the blobs within it.
    for start in (0..input.len()).rev().filter(|&start| input[start..].starts_with(b"TCIT")) {
        reseal(&mut bytes[start..], start == 0);
    }
    bytes
}

fn reseal(bytes: &mut [u8], is_outermost: bool) -> Option<()> {
    let header = bytes.get(..HEADER_LEN)?;
    let version = u32::from_le_bytes(*header[8..].first_chunk()?);
    let kind = Kind::new(*header[4..].first_chunk()?, version);
    let stated = usize::try_from(u64::from_le_bytes(*header[12..].first_chunk()?)).ok();
    let len = if is_outermost { bytes.len() } else { stated?.checked_add(HEADER_LEN)? };
    format::seal(kind, bytes.get_mut(..len)?).ok()
}
