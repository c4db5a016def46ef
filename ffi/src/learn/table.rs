//! The table itself.

use core::ffi::c_void;

use tacit_core::learn::{MAX_ACTIONS, Next, QTable, Settings, Ties, Value, frozen_len};

use super::{TacitChoice, TacitLearning, TacitTransition, choose_all};
use crate::basics::{TacitLayout, TacitRandom};
use crate::call::fill;
use crate::convert::{fraction, require, span};
use crate::growing::Growing;
use crate::object::{items, items_mut, layout, tail_of};
use crate::status::{Result, TacitStatus};

/// The worth of each action in each state of a game of your own, learned by one-step Q-learning.
pub struct TacitQtable(());

object!(TacitQtable, b"qtbl", TableSettings);

/// The size of a Q-table, and how it learns.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitQtableConfig {
    /// Set by `tacit_qtable_defaults`.
    pub size: u32,
    /// States are numbered from 0. 1.
    pub states: u32,
    /// From 1 to 32, numbered from 0. 2.
    pub actions: u32,
    /// Whether the first of equally good actions is taken, and not a random one. No.
    pub first_tie: u32,
    /// What every value starts as. One above any reward makes an agent try everything. 0.
    pub initial_value: f32,
    /// How values are updated.
    pub learning: TacitLearning,
}

growing!(TacitQtableConfig, learning);

pub(crate) struct TableSettings {
    actions: u32,
    ties: Ties,
    learning: Settings,
}

impl TableSettings {
    fn table<S: AsRef<[i32]>>(&self, values: S) -> Result<QTable<S>> {
        let mut table = QTable::new(values, self.actions)?;
        table.set_ties(self.ties);
        Ok(table)
    }
}

impl TacitQtableConfig {
    /// The state, the first value and the length of the tail.
    fn check(self) -> Result<(TableSettings, Value, u64)> {
        require(self.states > 0 && (1..=MAX_ACTIONS).contains(&self.actions))?;
        let len = self.states.checked_mul(self.actions).ok_or(TacitStatus::TooLarge)?;
        let ties = if self.first_tie == 0 { Ties::Random } else { Ties::First };
        let settings =
            TableSettings { actions: self.actions, ties, learning: self.learning.settings()? };
        Ok((settings, value(self.initial_value.into())?, tail_of::<i32>(len)))
    }
}

fn value(number: f64) -> Result<Value> {
    if !number.is_finite() {
        return Err(TacitStatus::NotFinite);
    }
    Value::checked_from_num(number).ok_or(TacitStatus::OutOfRange)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_defaults(
    config: *mut TacitQtableConfig,
    size: usize,
) -> TacitStatus {
    let defaults = TacitQtableConfig {
        size: TacitQtableConfig::SIZE,
        states: 1,
        actions: 2,
        first_tie: 0,
        initial_value: 0.0,
        learning: TacitLearning::DEFAULT,
    };
    enter!(|call| call.give_sized(config, size, defaults))
}

/// The memory that a table needs: 4 bytes for each action in each state, and a few more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_layout(
    config: *const TacitQtableConfig,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        let (.., tail_len) = call.sized(config)?.check()?;
        call.give(out, layout::<TacitQtable>(tail_len)?)
    })
}

/// Starts a table that knows nothing, in `size` bytes at `table`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_init(
    table: *mut TacitQtable,
    size: usize,
    config: *const TacitQtableConfig,
) -> TacitStatus {
    enter!(|call| {
        let (settings, initial, tail_len) = call.sized(config)?.check()?;
        items_mut(call.create(table, size, settings, tail_len)?.1)?.fill(initial.to_bits());
        Ok(())
    })
}

/// Writes an action for each of `count` choices: the best or, with probability `exploration`, a
/// random one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_choose(
    table: *const TacitQtable,
    choices: *const TacitChoice,
    count: usize,
    exploration: f32,
    random: *mut TacitRandom,
    actions: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (settings, tail) = call.object(table)?;
        let (table, exploration) = (settings.table(items(tail)?)?, fraction(exploration)?);
        let (choices, actions) = (call.array(choices, count)?, call.outputs(actions, count)?);
        let size = (table.states(), table.actions());
        choose_all(size, choices, call.change(random)?, actions, |state, offered, rng| {
            table.choose_among(state, offered, exploration, rng)
        })
    })
}

/// Learns from `count` transitions in order, at the rate for this `episode`, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_learn(
    table: *mut TacitQtable,
    transitions: *const TacitTransition,
    count: usize,
    episode: u64,
) -> TacitStatus {
    enter!(|call| {
        let (settings, tail) = call.object_mut(table)?;
        let mut table = settings.table(items_mut(tail)?)?;
        let (transitions, step) =
            (call.array(transitions, count)?, settings.learning.step(episode));
        transitions.iter().try_for_each(|it| it.check(table.states(), table.actions()))?;
        for it in transitions {
            let next = it.next().map_or(Next::End, |to| Next::Offering(to.state, to.offered()));
            table.update(it.state, it.action, it.reward(), next, step)?;
        }
        Ok(())
    })
}

/// Reads `count` values, exactly, from number `first` on. That of an action in a state is number
/// `state * actions + action`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_get(
    table: *const TacitQtable,
    first: u32,
    values: *mut f64,
    count: usize,
) -> TacitStatus {
    enter!(|call| {
        let all: &[i32] = items(call.object(table)?.1)?;
        let wanted = all[span(first, count, all.len())?].iter();
        fill(call.outputs(values, count)?, wanted.map(|&bits| Value::from_bits(bits).to_num()));
        Ok(())
    })
}

/// Writes values as `tacit_qtable_get` reads them, to go on learning from a saved table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_set(
    table: *mut TacitQtable,
    first: u32,
    values: *const f64,
    count: usize,
) -> TacitStatus {
    enter!(|call| {
        let all: &mut [i32] = items_mut(call.object_mut(table)?.1)?;
        let (wanted, values) = (span(first, count, all.len())?, call.array(values, count)?);
        values.iter().try_for_each(|&number| value(number).map(drop))?;
        for (bits, &number) in all[wanted].iter_mut().zip(values) {
            *bits = value(number)?.to_bits();
        }
        Ok(())
    })
}

/// Writes the order of each state's actions as a file for `tacit_policy_init`, in a few bits an action.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_qtable_freeze(
    table: *const TacitQtable,
    out: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let (settings, tail) = call.object(table)?;
        let table = settings.table(items(tail)?)?;
        let needed = frozen_len(table.states(), table.actions(), 0);
        call.give_bytes(out, capacity, length, needed, |out| {
            Ok(table.freeze(&[], out).map(drop)?)
        })
    })
}
