//! Changes that keep an input well-formed, which libFuzzer's own seldom do.

use std::ops::Range;

use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::SplitMix64;

const EDGE_NUMBERS: &str = "0 1 -1 2 3 5 32 33 64 100 255 256 1000 65535 65536 1000000 \
    2147483647 -2147483648 4294967295 4294967296 9223372036854775807 -9223372036854775807 \
    18446744073709551615 0.0 0.5 -0.5 1e-9 1e-320 1e9 9e15 3e38 1e308 -1e308 nan inf null";

struct Dice(SplitMix64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

/// Changes the first `len` of `bytes`, within `most`, and returns their new length. One change in
/// three is left to `libfuzzer`; the others replace a field, a word or a line.
pub fn mutate(
    bytes: &mut [u8],
    len: usize,
    most: usize,
    seed: u32,
    libfuzzer: fn(&mut [u8], usize, usize) -> usize,
) -> usize {
    let mut dice = Dice(SplitMix64::seed_from_u64(seed.into()));
    if len == 0 || dice.below(3) == 0 {
        return libfuzzer(bytes, len, most);
    }
    let mut changed = bytes[..len].to_vec();
    let (span, replacement) = edit(&changed, &mut dice);
    changed.splice(span, replacement);
    changed.truncate(most);
    bytes[..changed.len()].copy_from_slice(&changed);
    changed.len()
}

fn edit(input: &[u8], dice: &mut Dice) -> (Range<usize>, Vec<u8>) {
    let (here, elsewhere) = (dice.below(input.len()), dice.below(input.len()));
    if input[here.saturating_sub(8)..].iter().take(16).any(|&byte| byte < b'\t') {
        return field(input.len(), here, dice);
    }
    let word = |at| run(input, at, |byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    let line = |at| {
        let text = run(input, at, |byte| byte != b'\n');
        text.start..input.len().min(text.end + 1)
    };
    match dice.below(8) {
        0..4 => {
            let digit = input[here..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let numbers: Vec<&str> = EDGE_NUMBERS.split(' ').collect();
            (word(here + digit), numbers[dice.below(numbers.len())].into())
        }
        4 | 5 => (word(here), input[word(elsewhere)].into()),
        6 => (line(here).start..line(here).start, input[line(elsewhere)].into()),
        _ => (line(here), Vec::new()),
    }
}

/// A little-endian number at or beside zero, or either end of its range.
fn field(len: usize, at: usize, dice: &mut Dice) -> (Range<usize>, Vec<u8>) {
    let width = 1 << dice.below(4);
    let edge = [0, 1u64 << (8 * width - 1)][dice.below(2)];
    let value = edge.wrapping_add(dice.below(8) as u64).wrapping_sub(2);
    let span = at - at % width..len.min(at - at % width + width);
    (span.clone(), value.to_le_bytes()[..span.len()].into())
}

/// The first run of bytes that `belong`, at or after `at`.
fn run(input: &[u8], at: usize, belong: impl Fn(u8) -> bool) -> Range<usize> {
    let at = (at..input.len()).find(|&at| belong(input[at])).unwrap_or(at);
    let before = input[..at].iter().rev().take_while(|&&byte| belong(byte)).count();
    at - before..at + input[at..].iter().take_while(|&&byte| belong(byte)).count()
}
