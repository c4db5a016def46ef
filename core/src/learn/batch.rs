//! [`choice`](super::choice) for many states at once, with up to eight actions.
//!
//! The results are the same. The rows are first copied into columns, so that their reads of
//! memory overlap and all the rest can run as vector instructions.

// An index into several arrays at once reads better than a tower of `zip`.
#![allow(clippy::needless_range_loop)]

use super::{Actions, Fraction, Ties};

/// For each of `N` states: the highest value, the actions that have it, and those offered.
pub(crate) struct Outlooks<const N: usize> {
    pub highest: [i32; N],
    best: [u16; N],
    offered: [u16; N],
}

/// A state's values, or zeroes if the table has no such state.
#[inline(always)]
pub(crate) fn row<const ACTIONS: usize>(table: &[i32], state: u32) -> &[i32; ACTIONS] {
    table.as_chunks().0.get(state as usize).unwrap_or(&[0; ACTIONS])
}

/// Looks up `N` states. `offered` is asked by a state's place among them.
#[inline(always)]
pub(crate) fn outlooks<const ACTIONS: usize, const N: usize>(
    table: &[i32],
    states: &[u32],
    offered: impl Fn(usize) -> Actions,
) -> Outlooks<N> {
    // Safe code cannot prefetch, but a loop this short has every cache miss under way at once.
    let touch = |sum: i32, &state: &u32| {
        let row = row::<ACTIONS>(table, state);
        sum ^ row[0] ^ row[ACTIONS - 1]
    };
    core::hint::black_box(states.iter().fold(0, touch));

    let mut columns = [[0; N]; ACTIONS];
    for (at, &state) in (0..N).zip(states) {
        let row = row::<ACTIONS>(table, state);
        for action in 0..ACTIONS {
            columns[action][at] = row[action];
        }
    }
    let mut outlooks = Outlooks { highest: [0; N], best: [0; N], offered: [0; N] };
    for at in 0..N {
        let offered = offered(at);
        let (mut highest, mut tied) = (i32::MIN, 0u32);
        for action in 0..ACTIONS {
            let value = columns[action][at];
            highest = highest.max(if offered.contains(action as u32) { value } else { i32::MIN });
        }
        for action in 0..ACTIONS {
            tied |= if columns[action][at] == highest { 1 << action } else { 0 };
        }
        outlooks.highest[at] = highest;
        outlooks.best[at] = (tied & offered.to_bits()) as u16;
        outlooks.offered[at] = offered.to_bits() as u16;
    }
    outlooks
}

impl<const N: usize> Outlooks<N> {
    /// An ε-greedy action for each state, by its own 32 random bits.
    #[inline(never)]
    pub fn choose<const ACTIONS: usize>(
        &self,
        exploration: Fraction,
        ties: Ties,
        random: &[u32; N],
    ) -> [u8; N] {
        let always = exploration == Fraction::ONE;
        let threshold = exploration.to_bits() as u16;
        let every_tie = if ties == Ties::First { 0 } else { u16::MAX };
        // With nothing wider than 16 bits in the main loop, a vector holds eight states.
        let (mut whether, mut which) = ([0; N], [0; N]);
        for at in 0..N {
            (whether[at], which[at]) = ((random[at] >> 16) as u16, random[at] as u16);
        }
        let (whether, which) = core::hint::black_box((&whether, &which));
        let mut actions = [0; N];
        for at in 0..N {
            let best = self.best[at] & (self.best[at].wrapping_neg() | every_tie);
            let explores = always | (whether[at] < threshold);
            let set = best | (self.offered[at] & u16::from(explores).wrapping_neg());
            let mut members_so_far = [0; ACTIONS];
            let mut count = 0u16;
            for action in 0..ACTIONS {
                count = count.wrapping_add(set >> action & 1);
                members_so_far[action] = count;
            }
            let nth = (u32::from(count).wrapping_mul(u32::from(which[at])) >> 16) as i16;
            let mut chosen = 0u16;
            for action in 0..ACTIONS - 1 {
                chosen = chosen.wrapping_add(u16::from(members_so_far[action] as i16 <= nth));
            }
            actions[at] = chosen as u8;
        }
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::choice;
    use crate::test_support::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_batch_chooses_as_single_states_do(
            values in prop::array::uniform6(-1..2i32),
            offered in 1..64u32,
            quarters in 0..=4u32,
            ties in prop::sample::select(&[Ties::First, Ties::Random][..]),
            random: u32,
        ) {
            let (offered, exploration) = (Actions::from_bits(offered), Fraction::ratio(quarters, 4));
            let (highest, best) = choice::best(&values, offered);
            let action = choice::choose(best, offered, exploration, ties, random);
            let batch = outlooks::<6, 1>(&values, &[0], |_| offered);
            prop_assert_eq!(batch.highest, [highest]);
            prop_assert_eq!(batch.choose::<6>(exploration, ties, &[random]), [action as u8]);
        }
    }
}
