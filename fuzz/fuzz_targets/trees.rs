//! Behaviour trees, as XML and compiled: drawn, ticked and halted. Also the records of traces.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::tree::Tree;
use tacit_core::tree::trace::Record;
use tacit_fuzz::{RandomAgent, accepted, assert_well_formed, tree_bytes};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let Some(bytes) = tree_bytes(input) else { return };
    if let Some(tree) = accepted(Tree::open(&bytes)) {
        assert!(!tacit_tree::outline(&tree).contains('\x1b'));
        assert_well_formed(&tacit_tree::svg(&tree));
        assert!(run(&tree).is_some(), "a tree that opens can be ticked");
    } else if let Some(unchecked) = accepted(Tree::reopen(&bytes)) {
        // It may decide wrongly, but must neither panic nor hang.
        run(&unchecked);
    } else if let Some(Some(Record::Tick(tick))) = accepted(Record::take(&mut &bytes[..])) {
        assert!(tick.events().count() + tick.layers().count() < bytes.len());
    }
});

fn run(tree: &Tree) -> Option<()> {
    let layers: Vec<u16> = (0..tree.layer_count()).take(8).collect();
    for layers in [&layers[..0], &layers] {
        let (mut state, mut shared) =
            (vec![0; accepted(tree.state_len(layers))?], vec![0; tree.group_len()]);
        let (mut instance, mut agent) =
            (accepted(tree.bind(&mut state, layers))?, RandomAgent::default());
        if !layers.is_empty() {
            instance = accepted(instance.in_group(&accepted(tree.group(&mut shared))?))?;
        }
        agent.run(&instance);
        instance.halt(&mut agent);
    }
    Some(())
}
