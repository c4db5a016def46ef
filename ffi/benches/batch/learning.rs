//! Q-tables and the hunt.

use std::hint::black_box;

use tacit_core::hunt::Policy;
use tacit_core::learn::{Actions, Fraction, Next, QTable, Settings, Value};
use tacit_ffi::{hunt::*, learn::*, policy::*};

use crate::harness::{CROWD, MEMORY, Memory, compare, defaults, generators, scramble};

const STATES: u32 = 10_000;
const ACTIONS: u32 = 5;
const BATCHES: usize = 8;

fn tables() -> (QTable<Vec<i32>>, Memory) {
    let (mut object, mut config) = (Memory::new(), defaults(tacit_qtable_defaults));
    (config.states, config.actions) = (STATES, ACTIONS);
    c!(tacit_qtable_init(object.at(), MEMORY, &config));
    (QTable::new(vec![0; (STATES * ACTIONS) as usize], black_box(ACTIONS)).unwrap(), object)
}

fn crowd() -> impl Iterator<Item = u32> {
    (0..CROWD as u32).map(scramble)
}

pub fn choose() {
    let choice =
        |bits: u32| TacitChoice { state: bits % STATES, offered: bits >> 16 | 1, reserved: 0 };
    let choices = &crowd().map(choice).collect::<Vec<_>>();
    let own = |it: &TacitChoice| (it.state, Actions::from_bits(it.offered));
    let rust_choices = &choices.iter().map(own).collect::<Vec<_>>();
    compare("Q-table: a choice", BATCHES * CROWD, || {
        let ((table, mut object), (mut rng, mut random)) = (tables(), generators());
        let (mut actions, mut c_actions) = (vec![0; CROWD], vec![0; CROWD]);
        let rust = move |_| {
            for _ in 0..BATCHES {
                let exploration = black_box(Fraction::ratio(1, 8));
                for (&(state, offered), action) in rust_choices.iter().zip(&mut actions) {
                    *action = table.choose_among(state, offered, exploration, &mut rng).unwrap();
                }
            }
            actions[CROWD - 1].into()
        };
        let c = move |_| {
            let (table, out) = (object.at(), c_actions.as_mut_ptr());
            for _ in 0..BATCHES {
                c!(tacit_qtable_choose(
                    table,
                    choices.as_ptr(),
                    CROWD,
                    0.125,
                    &raw mut random,
                    out
                ));
            }
            c_actions[CROWD - 1].into()
        };
        (rust, c)
    });
}

pub fn learn() {
    let transition = |bits: u32| TacitTransition {
        state: bits % STATES,
        action: (bits >> 16) % ACTIONS,
        reward: (bits % 7) as f32 - 2.5,
        next_state: scramble(bits) % STATES,
        next_offered: bits >> 16 | 1,
        reserved: 0,
    };
    let transitions = &crowd().map(transition).collect::<Vec<_>>();
    let own = |it: &TacitTransition| {
        let next = Next::Offering(it.next_state, Actions::from_bits(it.next_offered));
        (it.state, it.action, Value::from_num(it.reward), next)
    };
    let (steps, first) = (&transitions.iter().map(own).collect::<Vec<_>>(), transitions[1]);
    compare("Q-table: an update", BATCHES * CROWD, || {
        let (mut table, mut object) = tables();
        let rust = move |episode: u32| {
            for _ in 0..BATCHES {
                let step = black_box(Settings::DEFAULT).step(episode.into());
                for &(state, action, reward, next) in steps {
                    table.update(state, action, reward, next, step).unwrap();
                }
            }
            table.value(first.state, first.action).unwrap().to_num::<f64>().to_bits()
        };
        let c = move |episode: u32| {
            let (table, mut value) = (object.at(), 0.0);
            for _ in 0..BATCHES {
                c!(tacit_qtable_learn(table, transitions.as_ptr(), CROWD, episode.into()));
            }
            c!(tacit_qtable_get(table, first.state * ACTIONS + first.action, &raw mut value, 1));
            value.to_bits()
        };
        (rust, c)
    });
}

pub fn hunt(bytes: &[u8]) {
    let policy = Policy::open(bytes).unwrap();
    compare("hunt: an episode, in batches of 500", 500, || {
        let (mut object, mut out) = (Memory::new(), Memory::new());
        c!(tacit_policy_init(object.at(), MEMORY, bytes.as_ptr().cast(), bytes.len()));
        let rust = |seed: u32| {
            policy.evaluate(seed.into(), 0..500, black_box(Fraction::ratio(1, 8))).turns
        };
        let c = move |seed: u32| {
            let (tally, size) = (out.at::<TacitHuntTally>(), size_of::<TacitHuntTally>());
            c!(tacit_hunt_evaluate(object.at(), seed.into(), 0, 500, 0.125, tally, size));
            // SAFETY: the call has written a tally there.
            unsafe { (*tally).turns }
        };
        (rust, c)
    });
}
