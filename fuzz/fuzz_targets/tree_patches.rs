//! Two trees, and damage for a state: an agent is carried from the first to the second, and back.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::tree::Tree;
use tacit_fuzz::{RandomAgent, accepted, parts, tree_bytes};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let [old, new, damage] = parts(input);
    if let Some((old, new)) = tree_bytes(old).zip(tree_bytes(new))
        && let Some((old, new)) = accepted(Tree::reopen(&old)).zip(accepted(Tree::reopen(&new)))
    {
        patch([&old, &new], damage);
    }
});

fn patch(trees: [&Tree<'_>; 2], damage: &[u8]) -> Option<()> {
    let layers = trees.map(|tree| (0..tree.layer_count()).take(4).collect::<Vec<u16>>());
    let mut old_state = vec![0; accepted(trees[0].state_len(&layers[0]))?];
    let mut new_state = vec![0; accepted(trees[1].state_len(&layers[1]))?];
    let mut agent = RandomAgent::default();
    agent.run(&trees[0].bind(&mut old_state, &layers[0]).unwrap());
    for &[at, byte] in damage.as_chunks().0 {
        let len = old_state.len();
        old_state[usize::from(at) % len] = byte;
    }
    let old = accepted(trees[0].bind(&mut old_state, &layers[0]))?;
    let new = trees[1].bind(&mut new_state, &layers[1]).unwrap();
    for (from, to) in [(&old, &new), (&new, &old)] {
        let was_running = from.is_running();
        let patched = to.patch_from(from, &mut agent);
        assert_eq!(to.is_running(), was_running && !patched.halted);
        agent.run(to);
    }
    Some(())
}
