//! The numbers that steer learning, and the update that they go into.

/// A number from 0 to 1 in steps of 1/65,536: a probability, a rate or a discount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fraction(u32);

impl Fraction {
    /// Never, or nothing.
    pub const ZERO: Self = Self(0);
    /// Always, or all.
    pub const ONE: Self = Self(1 << 16);

    /// The nearest fraction to `part / whole`, and at most 1.
    pub const fn ratio(part: u32, whole: u32) -> Self {
        if part >= whole {
            return Self::ONE;
        }
        Self(((((part as u64) << 16) + whole as u64 / 2) / whole as u64) as u32)
    }

    /// The nearest fraction to `value`, if that is from 0 to 1.
    pub fn from_f64(value: f64) -> Option<Self> {
        (0.0..=1.0).contains(&value).then_some(Self((value * 65_536.0 + 0.5) as u32))
    }

    /// The fraction as a float, exactly.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65_536.0
    }

    /// `bits / 65,536`, if that is at most 1.
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits <= Self::ONE.0 { Some(Self(bits)) } else { None }
    }

    /// The fraction times 65,536.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// This much of `amount`, rounded to the nearest.
    #[inline(always)]
    fn of(self, amount: i64) -> i64 {
        amount.wrapping_mul(i64::from(self.0)).wrapping_add(1 << 15) >> 16
    }
}

/// A learning rate that falls as `start × half_life / (half_life + episodes)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Schedule {
    /// The rate of the first episode.
    pub start: Fraction,
    /// The episode by which the rate has halved. With 0 it never falls.
    pub half_life: u32,
}

impl Schedule {
    /// A rate that starts at `start` and has halved after `half_life` episodes.
    pub const fn new(start: Fraction, half_life: u32) -> Self {
        Self { start, half_life }
    }

    /// A rate that never falls.
    pub const fn constant(rate: Fraction) -> Self {
        Self::new(rate, 0)
    }

    /// The rate after this many episodes. A rate that starts above 0 never reaches it.
    pub fn rate(self, episodes: u64) -> Fraction {
        let half_life = u64::from(self.half_life);
        if half_life == 0 || self.start == Fraction::ZERO {
            return self.start;
        }
        let rate = u64::from(self.start.0) * half_life / half_life.saturating_add(episodes);
        Fraction((rate as u32).max(1))
    }
}

/// Which of several equally good actions is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ties {
    /// Each is as likely as the others.
    #[default]
    Random,
    /// The one with the lowest number.
    First,
}

/// How an agent learns. The defaults are those of the published hunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Settings {
    /// γ: what a reward one step later is worth now. 0.8.
    pub discount: Fraction,
    /// ε: how often a random action is taken in place of the best. 0.1.
    pub exploration: Fraction,
    /// α: how far each update moves a value. 0.1, halved after a million episodes.
    pub schedule: Schedule,
}

impl Settings {
    /// The defaults, for use in a constant.
    pub const DEFAULT: Self = Self {
        discount: Fraction::ratio(8, 10),
        exploration: Fraction::ratio(1, 10),
        schedule: Schedule::new(Fraction::ratio(1, 10), 1_000_000),
    };

    /// The rate and discount of updates after this many episodes. It costs a division, so on a
    /// small processor call it once an episode.
    pub fn step(&self, episodes: u64) -> Step {
        Step::new(self.schedule.rate(episodes), self.discount)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The rate and the discount of one update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Step {
    rate: Fraction,
    discount: Fraction,
}

impl Step {
    /// An update at learning rate α and discount γ.
    pub const fn new(rate: Fraction, discount: Fraction) -> Self {
        Self { rate, discount }
    }

    /// What `value` one step later is worth now.
    #[inline(always)]
    pub(crate) fn discounted(self, value: i32) -> i32 {
        self.discount.of(i64::from(value)) as i32
    }

    /// [`discounted`](Self::discounted) for a value that is not negative, which vectorises better.
    #[inline(always)]
    pub(crate) fn discounted_gain(self, value: u32) -> u32 {
        self.discount.of(i64::from(value)) as u32
    }

    /// `value` moved towards `goal`. It lands between the two, so it cannot overflow.
    #[inline(always)]
    pub(crate) fn towards(self, value: i32, goal: i32) -> i32 {
        value.wrapping_add(self.rate.of(i64::from(goal).wrapping_sub(i64::from(value))) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::seeded;
    use proptest::prelude::*;

    #[test]
    fn the_default_schedule_is_the_published_one() {
        for episodes in [0, 1_000_000, 3_000_000] {
            let published = 0.1 * 1e6 / (1e6 + episodes as f64);
            let rate = Settings::DEFAULT.schedule.rate(episodes).to_f64();
            assert!((rate - published).abs() < 2e-5, "{rate} after {episodes}");
        }
        assert_eq!(Settings::DEFAULT.schedule.rate(u64::MAX).to_bits(), 1);
        assert_eq!(Schedule::constant(Fraction::ONE).rate(u64::MAX), Fraction::ONE);
    }

    #[test]
    fn fractions_stay_from_zero_to_one() {
        assert_eq!([f64::NAN, -0.1, 1.1].map(Fraction::from_f64), [None; 3]);
        assert_eq!(Fraction::from_f64(0.1), Some(Fraction::ratio(1, 10)));
        assert_eq!(Fraction::ratio(3, 0), Fraction::ONE);
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn an_update_is_within_half_a_step_of_exact(value: i32, goal: i32, rate in 0..=65_536u32) {
            let moved = Step::new(Fraction(rate), Fraction::ONE).towards(value, goal);
            let gap = f64::from(goal) - f64::from(value);
            let exact = f64::from(value) + Fraction(rate).to_f64() * gap;
            prop_assert!((f64::from(moved) - exact).abs() <= 0.5);
        }
    }
}
