//! What a hunter knows, as the number of a row in its table.
//!
//! A state has four parts. From the least significant: where the partner is, the partner's last
//! moves, where the target is, and the turns since it was seen.

// An index into several arrays at once reads better than a tower of `zip`.
#![allow(clippy::needless_range_loop)]

use super::grid::Torus;
use super::lanes::{Cells, Lanes};
use super::{Cell, Rules};

impl<const N: usize> Lanes<N> {
    /// The number of `hunter`'s state, from its four parts.
    #[inline(always)]
    pub fn state(&self, rules: &Rules, hunter: usize, lane: usize) -> u32 {
        let (target, partner) = self.surroundings(rules, hunter, lane);
        present(rules, target, partner).wrapping_add(self.past(rules, hunter, lane))
    }

    /// [`state`](Self::state) in every lane, with the work on bytes in a loop of its own.
    #[inline(always)]
    pub fn states(&self, rules: &Rules, hunter: usize) -> [u32; N] {
        let (mut targets, mut partners) = (Cells::<N>::ORIGIN, Cells::<N>::ORIGIN);
        for lane in 0..N {
            let (target, partner) = self.surroundings(rules, hunter, lane);
            targets.set(lane, target);
            partners.set(lane, partner);
        }
        let (targets, partners) = core::hint::black_box((&targets, &partners));
        let mut states = [0; N];
        for lane in 0..N {
            states[lane] = present(rules, targets.get(lane), partners.get(lane));
        }
        if rules.settings.history != 0 || rules.settings.memory != 0 {
            for lane in 0..N {
                states[lane] = states[lane].wrapping_add(self.past(rules, hunter, lane));
            }
        }
        states
    }

    /// Where `hunter` takes the target to be, and where its partner is, relative to itself.
    #[inline(always)]
    fn surroundings(&self, rules: &Rules, hunter: usize, lane: usize) -> (Cell, Cell) {
        let (torus, me) = (rules.torus(), self.hunters[hunter].get(lane));
        // The target is never on the hunter's own cell, which is thus free to mean "unknown".
        let told = self.is_told[hunter][lane] != 0;
        let heard = Cell::select(told, self.told[hunter].get(lane), me);
        let known = Cell::select(self.sees[hunter][lane] != 0, self.target.get(lane), heard);
        let target = if rules.tells_exactly() {
            torus.relative(me, known)
        } else {
            torus.in_view(me, known)
        };
        (target, torus.relative(me, self.hunters[hunter ^ 1].get(lane)))
    }

    /// The part of a state that is remembered.
    #[inline(always)]
    fn past(&self, rules: &Rules, hunter: usize, lane: usize) -> u32 {
        let since_seen = u32::from(self.since_seen[hunter][lane]).wrapping_mul(rules.memory_stride);
        self.trail[hunter ^ 1][lane].wrapping_mul(rules.history_stride).wrapping_add(since_seen)
    }
}

/// The part of a state that says where the target and the partner are.
#[inline(always)]
fn present(rules: &Rules, target: Cell, partner: Cell) -> u32 {
    let Torus { size, view } = rules.torus();
    let number = |cell: Cell, side: u8| {
        u16::from(cell.y).wrapping_mul(u16::from(side)).wrapping_add(u16::from(cell.x))
    };
    let target = u32::from(number(target, if rules.tells_exactly() { size } else { view }));
    let partner = u32::from(number(partner, size).wrapping_sub(1));
    target.wrapping_mul(rules.target_stride).wrapping_add(partner)
}
