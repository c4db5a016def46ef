//! Behaviour trees, as XML and compiled: drawn, ticked and halted.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::rand_core::{Rng, SeedableRng};
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;
use tacit_core::tree::{Agent, Leaf, Status, Tree};
use tacit_fuzz::{accepted, assert_well_formed, resealed};
use tacit_tree::{Host, Source};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let compiled = if input.starts_with(b"TCIT") { Some(resealed(input)) } else { compile(input) };
    let Some(bytes) = compiled else { return };
    if let Some(tree) = accepted(Tree::open(&bytes)) {
        assert!(!tacit_tree::outline(&tree).contains('\x1b'));
        assert_well_formed(&tacit_tree::svg(&tree));
        assert!(run(&tree).is_some(), "a tree that opens can be ticked");
    } else if let Some(unchecked) = accepted(Tree::reopen(&bytes)) {
        // It may decide wrongly, but must neither panic nor hang.
        run(&unchecked);
    }
});

fn compile(input: &[u8]) -> Option<Vec<u8>> {
    // An `include` would read this machine's files.
    let xml = str::from_utf8(input).ok().filter(|xml| !xml.contains("include"))?;
    Some(accepted(tacit_tree::compile(&[Source::new("tree.xml", xml)], &Host::default(), None))?.bytes)
}

fn run(tree: &Tree) -> Option<()> {
    let layers: Vec<u16> = (0..tree.layer_count()).take(8).collect();
    for layers in [&layers[..0], &layers] {
        let mut state = vec![0; accepted(tree.state_len(layers))?];
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        let mut agent = Fickle(rng.clone());
        for tick in 0..24 {
            accepted(tree.tick(&mut state, layers, tick * tick * 50, &mut rng, &mut agent))?;
        }
        accepted(tree.halt(&mut state, layers, &mut agent))?;
    }
    Some(())
}

/// Reads its parameters, and then answers at random.
struct Fickle(Xoshiro128PlusPlus);

impl Agent for Fickle {
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.action(leaf, true) != Status::Failure
    }

    fn action(&mut self, leaf: Leaf<'_>, _starting: bool) -> Status {
        for index in 0..=leaf.parameter_count() {
            std::hint::black_box((leaf.int(index), leaf.text(index)));
        }
        [Status::Success, Status::Failure, Status::Running][self.0.next_u32() as usize % 3]
    }
}
