//! Sets of actions, and ε-greedy choice with no division and no unpredictable branch.

use core::hint::select_unpredictable;

use super::{Fraction, Ties};

/// The most actions that a table may have.
pub const MAX_ACTIONS: u32 = 32;

/// A set of actions, for states in which not every action is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Actions(u32);

impl Actions {
    /// Every action that the table has.
    pub const ALL: Self = Self(u32::MAX);

    /// The set that holds action `n` if bit `n` is set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Bit `n` is set if the set holds action `n`.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the set holds `action`.
    pub const fn contains(self, action: u32) -> bool {
        action < MAX_ACTIONS && self.0 >> action & 1 == 1
    }

    /// Those of the set that a table of `count` actions has.
    pub(crate) const fn within(self, count: u32) -> Self {
        if count < MAX_ACTIONS { Self(self.0 & ((1 << count) - 1)) } else { self }
    }
}

impl FromIterator<u32> for Actions {
    fn from_iter<I: IntoIterator<Item = u32>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1u32.unbounded_shl(action)))
    }
}

/// The highest value among the offered actions, and all of them that have it.
#[inline(always)]
pub(crate) fn best(row: &[i32], offered: Actions) -> (i32, Actions) {
    let mut highest = i32::MIN;
    for (action, &value) in (0..MAX_ACTIONS).zip(row) {
        highest = highest.max(select_unpredictable(offered.contains(action), value, i32::MIN));
    }
    let tied = row.iter().rev().fold(0u32, |tied, &value| tied << 1 | u32::from(value == highest));
    (highest, Actions(tied & offered.0))
}

/// One of `best`, or with probability `exploration` one of `offered`, by 32 random bits.
#[inline(always)]
pub(crate) fn choose(
    best: Actions,
    offered: Actions,
    exploration: Fraction,
    ties: Ties,
    random: u32,
) -> u32 {
    let kept = if ties == Ties::First { best.0.wrapping_neg() } else { u32::MAX };
    let explores = random >> 16 < exploration.to_bits();
    pick(Actions(select_unpredictable(explores, offered.0, best.0 & kept)), random as u16)
}

/// For each set of the first six actions: its members in order, and last their number.
static MEMBERS: [[u8; 8]; 64] = {
    let mut table = [[0; 8]; 64];
    let mut at = 0;
    while at < 64 * 6 {
        let (set, action) = (at / 6, at % 6);
        if set >> action & 1 == 1 {
            table[set][table[set][7] as usize] = action as u8;
            table[set][7] += 1;
        }
        at += 1;
    }
    table
};

/// A member of `set`, each as likely as the others, or 0 if it is empty.
#[inline(always)]
pub(crate) fn pick(set: Actions, random: u16) -> u32 {
    if set.0 < 64 {
        let members = &MEMBERS[set.0 as usize];
        let nth = (u32::from(members[7]) * u32::from(random)) >> 16;
        return u32::from(members[nth as usize & 7]);
    }
    pick_of_many(set, random)
}

#[inline(never)] // The hunt never comes here, and would have a copy for each choice that it makes.
fn pick_of_many(set: Actions, random: u16) -> u32 {
    let nth = (set.0.count_ones() * u32::from(random)) >> 16;
    (0..nth).fold(set.0, |rest, _| rest & rest.wrapping_sub(1)).trailing_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_member_of_a_set_is_picked_equally_often() {
        for set in [0b1, 0b10110, 0b11_1111, 0x8000_0141, u32::MAX] {
            let mut counts = [0u32; 32];
            (0..=u16::MAX).for_each(|random| counts[pick(Actions(set), random) as usize] += 1);
            for (action, count) in (0..).zip(counts) {
                let fair = u32::from(Actions(set).contains(action)) * 65_536 / set.count_ones();
                assert!(count.abs_diff(fair) <= fair.min(1), "{action} of {set:b}: {count}");
            }
        }
    }

    #[test]
    fn the_best_is_sought_only_among_the_offered() {
        assert_eq!(best(&[-3, 9, -1, -1], Actions(0b1101)), (-1, Actions(0b1100)));
        assert_eq!(best(&[0, i32::MIN], Actions(0b10)), (i32::MIN, Actions(0b10)));
    }

    #[test]
    fn exploration_and_ties_follow_their_settings() {
        let (best, offered) = (Actions(0b0110), Actions(0b1111));
        assert_eq!(choose(best, offered, Fraction::ZERO, Ties::Random, 0xffff), 2);
        assert_eq!(choose(best, offered, Fraction::ZERO, Ties::First, 0xffff), 1);
        assert_eq!(choose(best, offered, Fraction::ONE, Ties::First, u32::MAX), 3);
    }
}
