//! Frozen policies: each state's best action in a few bits.
//!
//! The payload, after the header of [`format`], with numbers little-endian:
//!
//! | Bytes | Field |
//! |---|---|
//! | 4 | the number of states |
//! | 4 | the number of actions |
//! | 4 | the length of the label |
//! | that length | the label, by which a game knows its own policies |
//! | the rest | a code for each state, from the lowest bit of each byte up |
//!
//! A code has just enough bits to hold the number of actions. That number itself means "no
//! preference".

use rand_core::Rng;

use super::{Actions, Error, Fraction, MAX_ACTIONS, QTable, Ties, choice};
use crate::format::{self, HEADER_LEN, Header, Kind, Reader};

/// The kind of blob that a frozen policy is.
pub const POLICY_KIND: Kind = Kind::new(*b"PLCY", 1);

const SIZES_LEN: usize = 12;

const fn code_bits(actions: u32) -> u32 {
    u32::BITS - actions.leading_zeros()
}

const fn codes_len(states: u32, actions: u32) -> u64 {
    (states as u64 * code_bits(actions) as u64).div_ceil(8)
}

/// The bytes that [`QTable::freeze`] writes for a table of this size and a label of this length.
pub const fn frozen_len(states: u32, actions: u32, label_len: usize) -> usize {
    let codes = codes_len(states, actions);
    let codes = if codes > usize::MAX as u64 { usize::MAX } else { codes as usize };
    codes.saturating_add(label_len).saturating_add(HEADER_LEN + SIZES_LEN)
}

impl<S: AsRef<[i32]>> QTable<S> {
    /// Writes each state's best action to the start of `out`, and returns those bytes.
    ///
    /// `label` is stored with them: put in it whatever tells your game's rules from others. A
    /// state whose actions are all worth the same is stored as having no preference, and any
    /// other tie goes to the lowest action.
    pub fn freeze<'a>(&self, label: &[u8], out: &'a mut [u8]) -> Result<&'a [u8], Error> {
        self.freeze_among(|_| Actions::ALL, label, out)
    }

    /// As [`freeze`](Self::freeze), where `offered` gives the actions that each state allows.
    pub fn freeze_among<'a>(
        &self,
        mut offered: impl FnMut(u32) -> Actions,
        label: &[u8],
        out: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        let (states, actions) = (self.states(), self.actions());
        let label_len = u32::try_from(label.len()).map_err(|_| format::Error::NoRoom)?;
        let len = frozen_len(states, actions, label.len());
        let blob = out.get_mut(..len).ok_or(format::Error::NoRoom)?;
        let mut slots = blob.iter_mut().skip(HEADER_LEN);
        let mut put = |byte: u8| slots.next().into_iter().for_each(|slot| *slot = byte);
        let sizes = [states, actions, label_len].map(u32::to_le_bytes);
        sizes.as_flattened().iter().chain(label).for_each(|&byte| put(byte));

        let (mut pending, mut pending_bits) = (0u32, 0);
        for state in 0..states {
            let offered = offered(state).within(actions);
            let code = match self.best(state, offered) {
                Ok((_, best)) if best != offered => best.bits().trailing_zeros(),
                _ => actions,
            };
            pending |= code << pending_bits;
            pending_bits += code_bits(actions);
            if pending_bits >= 8 {
                put(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        put(pending as u8);
        format::seal(POLICY_KIND, blob)?;
        Ok(blob)
    }
}

/// A frozen table, read in place from bytes that may be in flash and need no alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy<'a> {
    label: &'a [u8],
    codes: &'a [u8],
    states: u32,
    actions: u32,
    code_bits: u32,
}

impl<'a> Policy<'a> {
    /// Checks `blob`, checksum included, and borrows it.
    pub fn open(blob: &'a [u8]) -> Result<Self, Error> {
        format::open_without_table(POLICY_KIND, blob)?;
        Self::reopen(blob)
    }

    /// As [`open`](Self::open) without the checksum, in constant time, for bytes that have been
    /// opened before. Damaged bytes can give poor actions, but never a panic.
    pub fn reopen(blob: &'a [u8]) -> Result<Self, Error> {
        Header::read(POLICY_KIND, blob)?;
        let mut reader = Reader::new(blob);
        reader.take(HEADER_LEN)?;
        let (states, actions, label_len) = (reader.u32()?, reader.u32()?, reader.u32()?);
        let label = reader.take(label_len as usize)?;
        let codes = reader.rest;
        if !(1..=MAX_ACTIONS).contains(&actions) || codes.len() as u64 != codes_len(states, actions)
        {
            return Err(Error::Malformed);
        }
        Ok(Self { label, codes, states, actions, code_bits: code_bits(actions) })
    }

    /// The label that it was frozen with.
    pub fn label(&self) -> &'a [u8] {
        self.label
    }

    /// The number of states.
    pub fn states(&self) -> u32 {
        self.states
    }

    /// The number of actions.
    pub fn actions(&self) -> u32 {
        self.actions
    }

    /// The best action in `state`, unless it has no preference or there is no such state.
    #[inline]
    pub fn action(&self, state: u32) -> Option<u32> {
        if state >= self.states {
            return None;
        }
        // Eight codes fill a whole number of bytes, so no product here needs 64 bits.
        let bit = (state & 7) * self.code_bits;
        let at = ((state >> 3) * self.code_bits + (bit >> 3)) as usize;
        let pair = [*self.codes.get(at)?, self.codes.get(at + 1).copied().unwrap_or(0)];
        let code = u32::from(u16::from_le_bytes(pair)) >> (bit & 7) & ((1 << self.code_bits) - 1);
        (code < self.actions).then_some(code)
    }

    /// The best action, or a random one of those `offered`: with probability `exploration`, and
    /// whenever the policy prefers none of them.
    #[inline]
    pub fn choose<R: Rng + ?Sized>(
        &self,
        state: u32,
        offered: Actions,
        exploration: Fraction,
        rng: &mut R,
    ) -> Result<u32, Error> {
        let offered = offered.within(self.actions);
        if state >= self.states {
            return Err(Error::NoSuchState);
        } else if offered.bits() == 0 {
            return Err(Error::NoSuchAction);
        }
        let best = match self.action(state) {
            Some(action) if offered.contains(action) => Actions::from_bits(1 << action),
            _ => offered,
        };
        Ok(choice::choose(best, offered, exploration, Ties::Random, rng.next_u32()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::seeded;
    use proptest::prelude::*;
    use std::vec;

    #[test]
    fn the_payload_is_laid_out_as_documented() {
        let table = QTable::new([0, 1, 5, 5, 2, -1], 2).unwrap();
        let mut out = [0xaa; 64];
        let blob = table.freeze(b"hi", &mut out).unwrap();
        assert_eq!(&blob[..12], b"TCITPLCY\x01\0\0\0");
        assert_eq!(&blob[HEADER_LEN..], b"\x03\0\0\0\x02\0\0\0\x02\0\0\0hi\x09");
        let short = table.freeze(b"hi", &mut [0; 38]).err();
        assert_eq!(short, Some(Error::Format(format::Error::NoRoom)));
    }

    #[test]
    fn an_action_that_was_never_allowed_is_not_frozen_as_the_best() {
        let table = QTable::new([0, -2, -1], 3).unwrap();
        let mut out = [0; 64];
        let blob = table.freeze_among(|_| Actions::from_bits(0b110), b"", &mut out).unwrap();
        assert_eq!(Policy::open(blob).unwrap().action(0), Some(2));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_policy_keeps_every_best_action(
            actions in 1..=32usize,
            values in prop::collection::vec(-1..2i32, 32..400),
        ) {
            let values = &values[..values.len() / actions * actions];
            let table = QTable::new(values, actions as u32).unwrap();
            let mut out = vec![0; frozen_len(table.states(), table.actions(), 1)];
            let policy = Policy::open(table.freeze(b"x", &mut out).unwrap()).unwrap();
            for (state, row) in (0..).zip(values.chunks(actions)) {
                let first = row.iter().position(|value| Some(value) == row.iter().max());
                let expected = first.filter(|_| row.iter().max() != row.iter().min());
                prop_assert_eq!(policy.action(state), expected.map(|action| action as u32));
            }
            prop_assert_eq!(policy.action(table.states()), None);
        }

        #[test]
        fn damage_is_refused_and_harmless_when_unchecked(at in 0..40usize, flip in 1u8..) {
            let mut blob = [0; 40];
            QTable::new([1; 50], 5).unwrap().freeze(b"", &mut blob).unwrap();
            blob[at] ^= flip;
            prop_assert!(Policy::open(&blob).is_err());
            if let Ok(policy) = Policy::reopen(&blob) {
                prop_assert!((0..20).filter_map(|s| policy.action(s)).all(|a| a < policy.actions()));
            }
        }
    }
}
