//! A save under edited trees. The input stands for the save, and then for the edited town or tree.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_fuzz::{accepted, live_in, resealed};
use tacit_town::{Simulation, patch_town};

/// It has roles and words of its own, a cooldown and a key.
const SCHOLARS: &[u8] = include_bytes!("../seeds/town_patches/scholars.town");

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let blob = resealed(input);
    if let Some((patched, _)) = accepted(patch_town(&blob, SCHOLARS)) {
        accepted(Simulation::new(&patched, None, None)).into_iter().for_each(live_in);
    }
    let running = Simulation::new(SCHOLARS, None, None).expect("the seed is a town");
    for (simulation, edited) in
        [(accepted(Simulation::load(&blob)), SCHOLARS), (Some(running), &blob)]
    {
        let Some(mut simulation) = simulation else { continue };
        if accepted(simulation.patch(edited)).is_some() {
            live_in(simulation);
        }
    }
});
