//! Frozen policies: the order of each state's actions, or only its best, in a few bits.
//!
//! The payload, after the header of [`format`], with numbers little-endian:
//!
//! | Bytes | Field |
//! |---|---|
//! | 4 | the number of states |
//! | 4 | the number of actions |
//! | 4 | the length of the label |
//! | that length | the label, by which a game knows its own policies |
//! | the rest | codes, from the lowest bit of each byte up |
//!
//! A code has just enough bits to hold the number of actions. Version 2 has one for each action of
//! each state: its rank, from 1 for the worst, or 0 if the state does not allow it. Version 1, the
//! compact form, has one for each state: its best action, or the number of actions for none.

use rand_core::Rng;

use super::{Actions, Error, Fraction, MAX_ACTIONS, QTable, Ties, choice};
use crate::format::{self, HEADER_LEN, Header, Kind, Reader};

/// The kind of blob that a frozen policy is.
pub const POLICY_KIND: Kind = Kind::new(*b"PLCY", 2);

const COMPACT_KIND: Kind = Kind::new(*b"PLCY", 1);

const SIZES_LEN: usize = 12;

const fn code_bits(actions: u32) -> u32 {
    u32::BITS - actions.leading_zeros()
}

const fn codes_len(codes: u32, actions: u32) -> u64 {
    (codes as u64 * code_bits(actions) as u64).div_ceil(8)
}

/// The bytes that [`QTable::freeze`] writes for a table of this size and a label of this length.
pub const fn frozen_len(states: u32, actions: u32, label_len: usize) -> usize {
    blob_len(states.saturating_mul(actions), actions, label_len)
}

/// As [`frozen_len`], for [`QTable::freeze_compact`].
pub const fn compact_len(states: u32, actions: u32, label_len: usize) -> usize {
    blob_len(states, actions, label_len)
}

const fn blob_len(codes: u32, actions: u32, label_len: usize) -> usize {
    let codes = codes_len(codes, actions);
    let codes = if codes > usize::MAX as u64 { usize::MAX } else { codes as usize };
    codes.saturating_add(label_len).saturating_add(HEADER_LEN + SIZES_LEN)
}

impl<S: AsRef<[i32]>> QTable<S> {
    /// Writes the order of each state's actions to the start of `out`, and returns those bytes.
    /// Whichever actions the policy is later offered, it then takes one that the table would.
    ///
    /// `label` is stored with them: put in it whatever tells your game's rules from others. If
    /// `out` is shorter than [`frozen_len`], this is [`freeze_compact`](Self::freeze_compact).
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
        if out.len() < frozen_len(self.states(), self.actions(), label.len()) {
            return self.freeze_compact(offered, label, out);
        }
        let rows = (0..).zip(self.as_bits().chunks(self.actions() as usize));
        let ranks = rows.flat_map(|(state, row)| {
            let offered = offered(state);
            (0..).zip(row).map(move |(action, value)| {
                let worse = row.iter().filter(|&other| other < value).count() as u32;
                if offered.contains(action) { 1 + worse } else { 0 }
            })
        });
        self.write(POLICY_KIND, self.states() * self.actions(), ranks, label, out)
    }

    /// Writes only each state's best action among those that it allows, which suits a small device.
    /// It is for games in which a state always offers those same actions: a policy that is denied
    /// its best has no second best, and takes any.
    pub fn freeze_compact<'a>(
        &self,
        mut offered: impl FnMut(u32) -> Actions,
        label: &[u8],
        out: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        let codes = (0..self.states()).map(|state| {
            let offered = offered(state).within(self.actions());
            match self.best(state, offered) {
                Ok((_, best)) if best != offered => best.bits().trailing_zeros(),
                _ => self.actions(),
            }
        });
        self.write(COMPACT_KIND, self.states(), codes, label, out)
    }

    fn write<'a>(
        &self,
        kind: Kind,
        count: u32,
        codes: impl Iterator<Item = u32>,
        label: &[u8],
        out: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        let (states, actions) = (self.states(), self.actions());
        let label_len = u32::try_from(label.len()).map_err(|_| format::Error::NoRoom)?;
        let len = blob_len(count, actions, label.len());
        let blob = out.get_mut(..len).ok_or(format::Error::NoRoom)?;
        let mut slots = blob.iter_mut().skip(HEADER_LEN);
        let mut put = |byte: u8| slots.next().into_iter().for_each(|slot| *slot = byte);
        let sizes = [states, actions, label_len].map(u32::to_le_bytes);
        sizes.as_flattened().iter().chain(label).for_each(|&byte| put(byte));

        let (mut pending, mut pending_bits) = (0u32, 0);
        for code in codes {
            pending |= code << pending_bits;
            pending_bits += code_bits(actions);
            if pending_bits >= 8 {
                put(pending as u8);
                (pending, pending_bits) = (pending >> 8, pending_bits - 8);
            }
        }
        put(pending as u8);
        format::seal(kind, blob)?;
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
    /// Whether it has every action's rank, and is not compact.
    ranked: bool,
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
        let ranked = Header::read(POLICY_KIND, blob)?.version > 1;
        let mut reader = Reader::new(blob);
        reader.take(HEADER_LEN)?;
        let (states, actions, label_len) = (reader.u32()?, reader.u32()?, reader.u32()?);
        let label = reader.take(label_len as usize)?;
        let codes = reader.rest;
        let count = states.checked_mul(if ranked { actions } else { 1 }).ok_or(Error::Malformed)?;
        if !(1..=MAX_ACTIONS).contains(&actions) || codes.len() as u64 != codes_len(count, actions)
        {
            return Err(Error::Malformed);
        }
        Ok(Self { label, codes, states, actions, code_bits: code_bits(actions), ranked })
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

    /// The best action in `state`, or the lowest of several, unless all are worth the same or there
    /// is no such state.
    #[inline]
    pub fn action(&self, state: u32) -> Option<u32> {
        if self.ranked && state < self.states {
            return self.ranked_preference(state, Actions::ALL).0;
        }
        self.compact_action(state)
    }

    /// The best of the `offered` actions, or a random one: with probability `exploration`, and
    /// whenever the policy prefers none of them.
    #[inline]
    pub fn choose<R: Rng + ?Sized>(
        &self,
        state: u32,
        offered: Actions,
        exploration: Fraction,
        rng: &mut R,
    ) -> Result<u32, Error> {
        if !self.ranked {
            return self.choose_compact(state, offered, exploration, rng);
        }
        let (best, allowed) = self.ranked_preference(state, self.check(state, offered)?);
        let best = best.map_or(allowed, |action| Actions::from_bits(1 << action));
        Ok(choice::choose(best, allowed, exploration, Ties::Random, rng.next_u32()))
    }

    pub(crate) fn is_compact(&self) -> bool {
        !self.ranked
    }

    /// [`choose`](Self::choose) for a compact policy. The hunt calls it, and so links no more.
    #[inline]
    pub(crate) fn choose_compact<R: Rng + ?Sized>(
        &self,
        state: u32,
        offered: Actions,
        exploration: Fraction,
        rng: &mut R,
    ) -> Result<u32, Error> {
        let offered = self.check(state, offered)?;
        let best = match self.compact_action(state) {
            Some(action) if offered.contains(action) => Actions::from_bits(1 << action),
            _ => offered,
        };
        Ok(choice::choose(best, offered, exploration, Ties::Random, rng.next_u32()))
    }

    /// Those of the `offered` actions that it has, if there are any, and such a state.
    #[inline]
    fn check(&self, state: u32, offered: Actions) -> Result<Actions, Error> {
        let offered = offered.within(self.actions);
        match offered.bits() {
            _ if state >= self.states => Err(Error::NoSuchState),
            0 => Err(Error::NoSuchAction),
            _ => Ok(offered),
        }
    }

    #[inline]
    fn compact_action(&self, state: u32) -> Option<u32> {
        (state < self.states).then(|| self.code(state)).filter(|&code| code < self.actions)
    }

    /// The action that it prefers among those `offered`, if any, and those that it may take.
    fn ranked_preference(&self, state: u32, offered: Actions) -> (Option<u32>, Actions) {
        let (mut highest, mut best, mut allowed) = (0, 0u32, 0);
        for action in (0..self.actions).filter(|&action| offered.contains(action)) {
            let rank = self.code(state * self.actions + action);
            if rank > highest {
                (highest, best) = (rank, 0);
            }
            best |= u32::from(rank == highest) << action;
            allowed |= u32::from(rank > 0) << action;
        }
        if allowed == 0 {
            return (None, offered);
        }
        ((best != allowed).then(|| best.trailing_zeros()), Actions::from_bits(allowed))
    }

    #[inline]
    fn code(&self, nth: u32) -> u32 {
        // Eight codes fill a whole number of bytes, so no product here needs 64 bits.
        let bit = (nth & 7) * self.code_bits;
        let at = ((nth >> 3) * self.code_bits + (bit >> 3)) as usize;
        let pair = [at, at + 1].map(|at| self.codes.get(at).copied().unwrap_or(0));
        u32::from(u16::from_le_bytes(pair)) >> (bit & 7) & ((1 << self.code_bits) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::seeded;
    use proptest::prelude::*;
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128PlusPlus;
    use std::vec;

    #[test]
    fn the_payload_is_laid_out_as_documented() {
        let table = QTable::new([0, 1, 5, 5, 2, -1], 2).unwrap();
        let mut out = [0xaa; 64];
        let blob = table.freeze(b"hi", &mut out).unwrap();
        assert_eq!(blob, include_bytes!("../../../tests/formats/policy-v2.policy"));
        assert_eq!(&blob[HEADER_LEN..], b"\x03\0\0\0\x02\0\0\0\x02\0\0\0hi\x59\x06");
        let blob = table.freeze_compact(|_| Actions::ALL, b"hi", &mut out).unwrap();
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
        fn whatever_is_offered_a_policy_takes_an_action_that_the_table_would(
            row in prop::collection::vec(-3..3i32, 1..=32),
            [allowed, offered]: [u32; 2],
            seed: u64,
        ) {
            let table = QTable::new(&row[..], row.len() as u32).unwrap();
            let [allowed, offered, both] = [allowed, offered, allowed & offered].map(Actions::from_bits);
            let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
            let mut out = [0; frozen_len(1, 32, 0)];
            for (allowed, usable) in [(Actions::ALL, offered), (allowed, both)] {
                let Ok((_, best)) = table.best(0, usable) else { continue };
                let policy = Policy::open(table.freeze_among(|_| allowed, b"", &mut out)?)?;
                prop_assert!(best.contains(policy.choose(0, offered, Fraction::ZERO, &mut rng)?));
                prop_assert!(usable.contains(policy.choose(0, offered, Fraction::ONE, &mut rng)?));
            }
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
