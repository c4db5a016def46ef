//! ISCAN's binary output: the bytes `44 44`, then little-endian words that count tenths.
//!
//! There is no checksum and a word can look like the header, so a place in the stream is trusted
//! only once three headers have come at equal spacing.

const HEADER: [u8; 2] = [0x44; 2];
pub const MAX_WORDS: usize = 16;

pub struct Frames {
    /// The numbers of words that a frame may have.
    words: std::ops::RangeInclusive<usize>,
    /// The length of a frame, while the place is known.
    locked: Option<usize>,
    pending: Vec<u8>,
}

pub enum Piece<'a> {
    Frame(Frame<'a>),
    /// The place was lost, or a longest frame's worth of bytes went by without finding it.
    Noise,
}

pub struct Frame<'a>(&'a [u8]);

impl Frame<'_> {
    /// The value of a word, counted from 1.
    pub fn value(&self, word: usize) -> Option<f64> {
        let bytes = self.0.get(2 * word..)?.first_chunk()?;
        Some(f64::from(u16::from_le_bytes(*bytes)) / 10.0)
    }
}

impl Frames {
    /// Without `words`, the length of a frame is learnt from the stream.
    pub fn new(words: Option<usize>) -> Self {
        let words = words.map_or(2..=MAX_WORDS, |words| words..=words);
        Self { words, locked: None, pending: Vec::new() }
    }

    pub fn feed(&mut self, bytes: &[u8], mut each: impl FnMut(Piece)) {
        self.pending.extend_from_slice(bytes);
        let (mut rest, mut skipped) = (&self.pending[..], 0);
        while rest.len() >= HEADER.len() {
            let Some(length) = self.locked else {
                match self.spacing(rest) {
                    Ok(length) => self.locked = Some(length),
                    Err(NoFrame::NotYet) => break,
                    Err(NoFrame::NotHere) => {
                        (rest, skipped) = (&rest[1..], skipped + 1);
                        if skipped % (2 * MAX_WORDS + 2) == 0 {
                            each(Piece::Noise);
                        }
                    }
                }
                continue;
            };
            let Some((frame, next)) = rest.split_at_checked(length) else { break };
            // A frame is passed on without waiting for the next header, unless it may have lost
            // bytes and run into that header.
            let suspect =
                frame.ends_with(&HEADER[..1]) || frame[2..].windows(2).any(|w| w == HEADER);
            if suspect && next.len() < HEADER.len() {
                break;
            }
            if frame.starts_with(&HEADER) && next.iter().zip(HEADER).all(|(&a, b)| a == b) {
                each(Piece::Frame(Frame(frame)));
                rest = next;
            } else {
                each(Piece::Noise);
                self.locked = None;
            }
        }
        let used = self.pending.len() - rest.len();
        self.pending.drain(..used);
    }

    /// The length of the frame that starts here, if the next frame has the same.
    fn spacing(&self, bytes: &[u8]) -> Result<usize, NoFrame> {
        if !bytes.starts_with(&HEADER) {
            return Err(NoFrame::NotHere);
        }
        let length = self.to_next_header(bytes)?;
        let same = self.to_next_header(&bytes[length..])? == length;
        if same { Ok(length) } else { Err(NoFrame::NotHere) }
    }

    /// Only the nearest header counts: going on to a later one could take two frames for one.
    fn to_next_header(&self, bytes: &[u8]) -> Result<usize, NoFrame> {
        for length in self.words.clone().map(|words| 2 * words + 2) {
            if bytes.get(length..length + 2).ok_or(NoFrame::NotYet)? == HEADER {
                return Ok(length);
            }
        }
        Err(NoFrame::NotHere)
    }
}

enum NoFrame {
    NotYet,
    NotHere,
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn stream(numbers: std::ops::Range<u16>, words: usize) -> Vec<u8> {
        let frame = |n: u16| [0x4444, 10 * n].into_iter().chain(vec![2560; words - 1]);
        numbers.flat_map(frame).flat_map(u16::to_le_bytes).collect()
    }

    fn first_words(bytes: &[u8], cut: usize, words: Option<usize>) -> Vec<f64> {
        let (mut frames, mut found) = (Frames::new(words), Vec::new());
        for chunk in bytes.chunks(cut) {
            frames.feed(chunk, |piece| {
                if let Piece::Frame(frame) = piece {
                    found.extend(frame.value(1));
                }
            });
            assert!(frames.pending.len() <= 4 * MAX_WORDS + 6);
        }
        found
    }

    #[test]
    fn a_value_that_looks_like_the_header_is_a_value() {
        let bytes = [stream(1..4, 3), vec![0x44, 0x44, 0x44, 0x44, 1, 0, 2, 0], stream(5..6, 3)];
        assert_eq!(first_words(&bytes.concat(), 1, None), [1.0, 2.0, 3.0, 1747.6, 5.0]);
    }

    proptest! {
        #![proptest_config(crate::test_support::seeded(256))]

        #[test]
        fn the_place_is_found_again_after_noise(
            noise in vec(prop_oneof![3 => any::<u8>(), 1 => Just(0x44)], 0..60),
            words in 2..7_usize,
            stated: bool,
            cut in 1..40_usize,
        ) {
            let bytes = [&stream(0..10, words)[1..], &noise, &stream(10..40, words)].concat();
            let found = first_words(&bytes, cut, stated.then_some(words));
            prop_assert!(found.starts_with(&(1..9).map(f64::from).collect::<Vec<_>>()));
            prop_assert!(found.ends_with(&(15..40).map(f64::from).collect::<Vec<_>>()), "{found:?}");
        }

        #[test]
        fn a_frame_that_lost_a_byte_is_never_passed_on(lost in 40..48_usize, cut in 1..20_usize) {
            let mut bytes = stream(0..20, 3);
            bytes.remove(lost);
            let found = first_words(&bytes, cut, None);
            prop_assert!(found.len() >= 18 && found.is_sorted() && !found.contains(&5.0), "{found:?}");
        }
    }
}
