//! The Q-table.

use core::ops::Range;

use rand_core::Rng;

use super::{Actions, Error, Fraction, MAX_ACTIONS, Step, Ties, Value, choice};

/// Storage whose size is known at compile time: `4 × STATES × ACTIONS` bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array<const STATES: usize, const ACTIONS: usize>([[i32; ACTIONS]; STATES]);

impl<const STATES: usize, const ACTIONS: usize> AsRef<[i32]> for Array<STATES, ACTIONS> {
    fn as_ref(&self) -> &[i32] {
        self.0.as_flattened()
    }
}

impl<const STATES: usize, const ACTIONS: usize> AsMut<[i32]> for Array<STATES, ACTIONS> {
    fn as_mut(&mut self) -> &mut [i32] {
        self.0.as_flattened_mut()
    }
}

/// Where an action led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Next {
    /// The game is over, and nothing more can be won. Running out of time is not an end, unless
    /// the state includes the clock.
    End,
    /// To this state, where every action is allowed.
    State(u32),
    /// To this state, where only these actions are allowed.
    Offering(u32, Actions),
}

/// The worth of each action in each state, as the bits of a [`Value`], one state after another.
///
/// The storage is an [`Array`], a caller's `&mut [i32]`, or anything else that lends a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QTable<S> {
    storage: S,
    states: u32,
    actions: u32,
    ties: Ties,
}

impl<const STATES: usize, const ACTIONS: usize> QTable<Array<STATES, ACTIONS>> {
    /// A table that knows nothing. A bad size fails to compile.
    ///
    /// In a `static` it also takes its size in flash, as not all of it is zeroes. To spare that,
    /// keep only the `i32`s there, and lend them to [`new`](Self::new).
    pub const fn zeroed() -> Self {
        const {
            assert!(STATES > 0 && ACTIONS > 0 && ACTIONS <= MAX_ACTIONS as usize);
            assert!(STATES <= u32::MAX as usize / ACTIONS);
        }
        let storage = Array([[0; ACTIONS]; STATES]);
        Self { storage, states: STATES as u32, actions: ACTIONS as u32, ties: Ties::Random }
    }
}

impl<S: AsRef<[i32]>> QTable<S> {
    /// A table over `storage`, which holds `actions` values for each state. They are kept as they
    /// are: zeroes for a new table, or those of an earlier one to go on learning.
    pub fn new(storage: S, actions: u32) -> Result<Self, Error> {
        let len = u32::try_from(storage.as_ref().len()).map_err(|_| Error::Shape)?;
        if len == 0 || !(1..=MAX_ACTIONS).contains(&actions) || len % actions != 0 {
            return Err(Error::Shape);
        }
        Ok(Self { storage, states: len / actions, actions, ties: Ties::Random })
    }

    /// Sets how [`choose`](Self::choose) breaks ties. The default is at random.
    pub fn set_ties(&mut self, ties: Ties) {
        self.ties = ties;
    }

    /// The number of states.
    pub fn states(&self) -> u32 {
        self.states
    }

    /// The number of actions.
    pub fn actions(&self) -> u32 {
        self.actions
    }

    /// The bits of every value. Keep them, and [`new`](Self::new) goes on learning from them.
    pub fn as_bits(&self) -> &[i32] {
        self.storage.as_ref()
    }

    /// The worth of `action` in `state`.
    pub fn value(&self, state: u32, action: u32) -> Result<Value, Error> {
        let bits = self.row(state)?.get(action as usize).ok_or(Error::NoSuchAction)?;
        Ok(Value::from_bits(*bits))
    }

    /// The highest value among the `offered` actions of `state`, and all of them that have it.
    pub fn best(&self, state: u32, offered: Actions) -> Result<(Value, Actions), Error> {
        let (highest, best) = choice::best(self.row(state)?, offered);
        if best.bits() == 0 {
            return Err(Error::NoSuchAction);
        }
        Ok((Value::from_bits(highest), best))
    }

    /// The best action, or with probability `exploration` a random one.
    pub fn choose<R: Rng + ?Sized>(
        &self,
        state: u32,
        exploration: Fraction,
        rng: &mut R,
    ) -> Result<u32, Error> {
        self.choose_among(state, Actions::ALL, exploration, rng)
    }

    /// As [`choose`](Self::choose), where only the `offered` actions are allowed.
    pub fn choose_among<R: Rng + ?Sized>(
        &self,
        state: u32,
        offered: Actions,
        exploration: Fraction,
        rng: &mut R,
    ) -> Result<u32, Error> {
        let (_, best) = self.best(state, offered)?;
        let offered = offered.within(self.actions);
        Ok(choice::choose(best, offered, exploration, self.ties, rng.next_u32()))
    }

    fn span(&self, state: u32) -> Result<Range<usize>, Error> {
        if state >= self.states {
            return Err(Error::NoSuchState);
        }
        let start = state.wrapping_mul(self.actions);
        Ok(start as usize..start.wrapping_add(self.actions) as usize)
    }

    fn row(&self, state: u32) -> Result<&[i32], Error> {
        self.as_bits().get(self.span(state)?).ok_or(Error::NoSuchState)
    }
}

impl<S: AsRef<[i32]> + AsMut<[i32]>> QTable<S> {
    /// Sets every value. A start above any reward makes an agent try everything.
    pub fn fill(&mut self, value: Value) {
        self.storage.as_mut().fill(value.to_bits());
    }

    /// Learns that `action` in `state` paid `reward` and led to `next`, and returns its new worth:
    /// `Q ← Q + α (reward + γ max Q(next) − Q)`. Values stop at the ends of their range.
    pub fn update(
        &mut self,
        state: u32,
        action: u32,
        reward: Value,
        next: Next,
        step: Step,
    ) -> Result<Value, Error> {
        let later = match next {
            Next::End => Value::ZERO,
            Next::State(next) => self.best(next, Actions::ALL)?.0,
            Next::Offering(next, offered) => self.best(next, offered)?.0,
        };
        let goal = reward.to_bits().saturating_add(step.discounted(later.to_bits()));
        let span = self.span(state)?;
        let row = self.storage.as_mut().get_mut(span).ok_or(Error::NoSuchState)?;
        let value = row.get_mut(action as usize).ok_or(Error::NoSuchAction)?;
        *value = step.towards(*value, goal);
        Ok(Value::from_bits(*value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128PlusPlus;

    const FULL: Step = Step::new(Fraction::ONE, Fraction::ONE);

    #[test]
    fn a_faint_reward_travels_forty_steps_at_the_smallest_published_rate() {
        let mut table = QTable::<Array<41, 1>>::zeroed();
        let step = Step::new(Fraction::ratio(25, 1000), Fraction::ratio(8, 10));
        for _ in 0..3000 {
            table.update(40, 0, Value::from_num(100), Next::End, step).unwrap();
            for state in 0..40 {
                table.update(state, 0, Value::ZERO, Next::State(state + 1), step).unwrap();
            }
        }
        let ratio = table.value(0, 0).unwrap().to_num::<f64>() / (100.0 * 0.8f64.powi(40));
        assert!((ratio - 1.0).abs() < 0.001, "{ratio}");
    }

    #[test]
    fn values_stop_at_the_ends_of_their_range() {
        let mut table = QTable::new([0; 1], 1).unwrap();
        for end in [Value::MAX, Value::MIN] {
            let last = (0..4).map(|_| table.update(0, 0, end, Next::State(0), FULL)).last();
            assert_eq!(last, Some(Ok(end)));
        }
    }

    #[test]
    fn forbidden_actions_are_neither_chosen_nor_counted_on() {
        let mut values = [9, -4, -2, 0, 0, 0];
        let mut table = QTable::new(&mut values[..], 3).unwrap();
        let offered: Actions = [1, 2, 7].into_iter().collect();
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let tried = (0..50).map(|_| table.choose_among(0, offered, Fraction::ONE, &mut rng));
        assert_eq!(tried.map(Result::unwrap).collect::<Actions>().bits(), 0b110);
        let learned = table.update(1, 0, Value::ZERO, Next::Offering(0, offered), FULL);
        assert_eq!(learned, Ok(Value::from_bits(-2)));
    }

    #[test]
    fn what_is_out_of_range_is_refused_and_changes_nothing() {
        for (len, actions) in [(0, 1), (4, 0), (5, 2), (33, 33)] {
            assert_eq!(QTable::new(&[0; 33][..len], actions), Err(Error::Shape));
        }
        let mut table = QTable::<Array<2, 2>>::zeroed();
        let mut update = |state, action, next| table.update(state, action, Value::ONE, next, FULL);
        assert_eq!(update(2, 0, Next::End), Err(Error::NoSuchState));
        assert_eq!(update(0, 2, Next::End), Err(Error::NoSuchAction));
        assert_eq!(update(0, 0, Next::State(u32::MAX)), Err(Error::NoSuchState));
        assert_eq!(
            update(0, 0, Next::Offering(1, Actions::from_bits(4))),
            Err(Error::NoSuchAction)
        );
        assert_eq!(table.as_bits(), [0; 4]);
    }
}
