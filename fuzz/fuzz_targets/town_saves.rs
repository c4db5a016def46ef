//! A compiled town or a saved run: loaded, run, explained and saved again.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_fuzz::{accepted, live_in, resealed};
use tacit_town::Simulation;

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let blob = resealed(input);
    let simulation = if Simulation::is_save(&blob) {
        accepted(Simulation::load(&blob))
    } else {
        accepted(Simulation::new(&blob, None, None))
    };
    simulation.into_iter().for_each(live_in);
});
