//! Traces of behaviour trees, as the debugger reads and shows them.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_fuzz::{accepted, resealed};
use tacit_tree::debugger::{History, Query, Reader};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    // The first byte is left out of the sealing, which would make one record of the whole input.
    let bytes = resealed(&[&[0], input].concat());
    let (mut reader, mut history) = (Reader::default(), History::default());
    for piece in bytes[1..].chunks(100) {
        if accepted(reader.feed(piece, &mut history)).is_none() {
            break;
        }
        std::hint::black_box(history.view(Query::default()));
    }
});
