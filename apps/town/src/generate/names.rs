//! Made-up names for generated towns.

use std::collections::HashMap;

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::file::description::{Name, name};

const GIVEN: [&str; 2] = [
    "Ad Al Bel Bram Cor Dag Ed El Fen Gar Hal Id Jor Kel Lis Mar Nor Od Per Ran Sel Tor Ul Wyn",
    "a an en ia ic in is o ra ric rin wen",
];
const FAMILY: [&str; 2] = [
    "Ash Barley Black Bright Cold Crow Fair Flint Green Hart Hay Iron Long Marsh Oak Red Salt Stone Thorn Wool",
    "bank brook by combe dale field ford gate hill ley mere ridge ton wick wood worth",
];
const SETTLEMENT: [&str; 2] = [
    "Alder Amber Birch Cinder Elm Fern Gull Hazel Heron Larch Mill Otter Pine Raven Rush Willow",
    "bridge burgh cross fall haven holm hollow moor reach stead vale watch",
];

/// Hands out names, with a number after any that it has given before.
#[derive(Default)]
pub(super) struct UniqueNames {
    given: HashMap<String, u32>,
}

fn join(parts: [&str; 2], rng: &mut Xoshiro128PlusPlus) -> String {
    let mut pick = |words: &'_ str| {
        let count = words.split(' ').count() as u32;
        words.split(' ').nth(rng.random_range(0..count) as usize).unwrap_or_default().to_owned()
    };
    pick(parts[0]) + &pick(parts[1])
}

pub(super) fn given(rng: &mut Xoshiro128PlusPlus) -> String {
    join(GIVEN, rng)
}

pub(super) fn family(rng: &mut Xoshiro128PlusPlus) -> String {
    join(FAMILY, rng)
}

pub(super) fn settlement(rng: &mut Xoshiro128PlusPlus) -> String {
    join(SETTLEMENT, rng)
}

impl UniqueNames {
    pub(super) fn unique(&mut self, wanted: String) -> Name {
        let count = self.given.entry(wanted.to_lowercase()).or_default();
        *count += 1;
        name(if *count == 1 { wanted } else { format!("{wanted} {count}") })
    }
}
