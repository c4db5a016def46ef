//! What the fuzz targets share. `docs/fuzzing.md` lists them.

mod blob;
mod mutation;
mod scratch;
mod town;
mod tree;

pub use blob::resealed;
pub use mutation::mutate;
pub use scratch::Scratch;
pub use town::live_in;
pub use tree::{RandomAgent, tree_bytes};

/// The first `N` parts of an input that holds several files, with a line of `%%` between each two.
/// Those that it lacks are empty.
pub fn parts<const N: usize>(mut input: &[u8]) -> [&[u8]; N] {
    const DIVIDER: &[u8] = b"\n%%\n";
    std::array::from_fn(|_| {
        let end = input.windows(DIVIDER.len()).position(|window| window == DIVIDER);
        let part = &input[..end.map_or(input.len(), |end| end + 1)];
        input = &input[end.map_or(input.len(), |end| end + DIVIDER.len())..];
        part
    })
}

/// What was accepted. A refusal is put into words, since that runs code too.
pub fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|refusal| assert_ne!(refusal.to_string(), "", "a refusal says why")).ok()
}

/// Checks that text from the input has stayed text in a picture.
pub fn assert_well_formed(svg: &str) {
    if let Err(error) = roxmltree::Document::parse(svg) {
        panic!("{error} in {svg}");
    }
}
