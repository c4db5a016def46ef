//! A town's TOML file: checked, compiled and run.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_fuzz::{accepted, live_in};
use tacit_town::{Simulation, TownFile};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let Some(file) = accepted(TownFile::parse(&text, "town.toml")) else { return };
    // Its trees would be read from this machine's files.
    if file.town.trees.is_empty() && accepted(tacit_town::check(&file)).is_some() {
        let compiled = tacit_town::compile(&file).expect("a town that was checked compiles");
        accepted(Simulation::new(&compiled, None, None)).into_iter().for_each(live_in);
    }
});
