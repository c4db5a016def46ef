//! The settings and records that Q-tables, policies and the hunt's trainer share.

use core::mem::MaybeUninit;

use tacit_core::learn::{Actions, Error, Schedule, Settings, Value};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use crate::basics::TacitRandom;
use crate::convert::{finite, fraction, optional, require, unused};
use crate::status::{Result, TacitStatus};

/// How values are updated.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitLearning {
    /// What a reward one step later is worth now, from 0 to 1. 0.8.
    pub discount: f32,
    /// How far an update moves a value in the first episode, from 0 to 1. 0.1.
    pub rate: f32,
    /// The episode by which the rate has halved, or 0 for never. 1,000,000.
    pub half_life: u32,
    /// Zero.
    pub reserved: [u32; 3],
}

impl TacitLearning {
    pub(crate) const DEFAULT: Self =
        Self { discount: 0.8, rate: 0.1, half_life: 1_000_000, reserved: [0; 3] };

    pub(crate) fn settings(self) -> Result<Settings> {
        unused(self.reserved)?;
        let mut settings = Settings::DEFAULT;
        settings.discount = fraction(self.discount)?;
        settings.schedule = Schedule::new(fraction(self.rate)?, self.half_life);
        Ok(settings)
    }
}

/// One thing that happened to a learner.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitTransition {
    /// Where it was.
    pub state: u32,
    /// What it did.
    pub action: u32,
    /// What that paid: from -128 to under 128, as every value is.
    pub reward: f32,
    /// Where that led, or `TACIT_NONE` if the game is over.
    pub next_state: u32,
    /// A bit for each action that is allowed there, or 0 for all.
    pub next_offered: u32,
    /// Zero.
    pub reserved: u32,
}

impl TacitTransition {
    pub(super) fn next(&self) -> Option<TacitChoice> {
        let offered = self.next_offered;
        optional(self.next_state).map(|state| TacitChoice { state, offered, reserved: 0 })
    }

    pub(super) fn check(&self, states: u32, actions: u32) -> Result {
        unused([self.reserved])?;
        require(self.state < states && self.action < actions)?;
        if !(-128.0..128.0).contains(&self.reward) {
            return finite(self.reward).and(Err(TacitStatus::OutOfRange));
        }
        self.next().map_or(Ok(()), |next| next.check(states, actions))
    }

    /// A checked reward, to the nearest. Adding 1.5 × 2^28 leaves units of 2^−24 in the lowest bits,
    /// which is several times as quick as `Value::from_num`.
    pub(super) fn reward(&self) -> Value {
        Value::from_bits((f64::from(self.reward) + f64::from(3 << 27)).to_bits() as i32)
    }
}

/// A state in which an action is to be chosen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitChoice {
    /// The state.
    pub state: u32,
    /// A bit for each action that is allowed, or 0 for all.
    pub offered: u32,
    /// Zero.
    pub reserved: u32,
}

impl TacitChoice {
    pub(super) fn offered(&self) -> Actions {
        if self.offered == 0 { Actions::ALL } else { Actions::from_bits(self.offered) }
    }

    fn check(&self, states: u32, actions: u32) -> Result {
        unused([self.reserved])?;
        require(self.state < states && self.offered().bits().trailing_zeros() < actions)
    }
}

/// Checks every choice against a table's size, and then has `choose` make each.
pub(crate) fn choose_all(
    (states, actions): (u32, u32),
    choices: &[TacitChoice],
    random: &mut TacitRandom,
    chosen: &mut [MaybeUninit<u32>],
    choose: impl Fn(u32, Actions, &mut Xoshiro128PlusPlus) -> core::result::Result<u32, Error>,
) -> Result {
    choices.iter().try_for_each(|choice| choice.check(states, actions))?;
    random.draw(|rng| {
        for (choice, action) in choices.iter().zip(chosen) {
            action.write(choose(choice.state, choice.offered(), rng)?);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reward_is_rounded_as_the_core_rounds_it() {
        let sizes = (0..128f32.to_bits()).step_by(40_009).map(f32::from_bits);
        for reward in sizes.flat_map(|size| [size, -size]).chain([-128.0, 128f32.next_down()]) {
            let it = TacitTransition { reward, ..TacitTransition::default() };
            assert_eq!((it.check(1, 1), it.reward()), (Ok(()), Value::from_num(reward)));
        }
    }
}
