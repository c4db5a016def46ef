//! Behaviour trees with the game's own conditions and actions.

use core::ffi::{c_char, c_void};
use core::slice::ChunksExactMut;

use tacit_core::tree::Tree;

use crate::basics::{TacitLayout, TacitRandom};
use crate::call::Call;
use crate::callbacks::{Numbered, TacitCallbacks};
use crate::convert::nth;
use crate::object::{Object, layout};
use crate::status::{Result, TacitStatus};

/// A compiled behaviour tree. No call changes it, so all agents and threads can share one.
pub struct TacitTree(());

impl Object for TacitTree {
    const TAG: [u8; 4] = *b"tree";
    type State = ();
}

/// The things in a tree that have names.
#[repr(u32)]
pub enum TacitTreeName {
    /// A type of condition or action: its number is `TacitLeaf.id`.
    Leaf = 0,
    /// A layer, which in a town is a role.
    Layer = 1,
}

/// Agents that have the same layers, with their states side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitAgents {
    /// `count` states that start as zeroes, with no alignment.
    pub states: *mut c_void,
    /// The bytes from one state to the next: at least `tacit_tree_state_size`.
    pub stride: usize,
    /// How many agents.
    pub count: usize,
    /// Their layers, the most important first. To change them, halt the agents and zero their states.
    pub layers: *const u16,
    /// At most 32.
    pub layer_count: usize,
}

struct Batch<'a> {
    tree: Tree<'a>,
    states: ChunksExactMut<'a, u8>,
    layers: &'a [u16],
}

fn open<'a>(call: &mut Call<'a>, tree: *const TacitTree) -> Result<Tree<'a>> {
    Ok(Tree::reopen(call.object(tree)?.1)?)
}

fn batch<'a>(
    call: &mut Call<'a>,
    tree: *const TacitTree,
    agents: *const TacitAgents,
) -> Result<Batch<'a>> {
    let (tree, agents) = (open(call, tree)?, call.input(agents)?);
    let layers = call.array(agents.layers, agents.layer_count)?;
    if agents.stride < tree.state_len(layers)?.max(1) {
        return Err(TacitStatus::ShortBuffer);
    }
    let len = agents.stride.checked_mul(agents.count).ok_or(TacitStatus::TooLarge)?;
    let states = call.array_mut(agents.states.cast(), len)?.chunks_exact_mut(agents.stride);
    Ok(Batch { tree, states, layers })
}

pub(crate) fn find(tree: &Tree<'_>, what: u32, name: &str) -> Result<u32> {
    let found = match nth(&[&TacitTreeName::Leaf, &TacitTreeName::Layer], what)? {
        TacitTreeName::Leaf => tree.leaf_id(name),
        TacitTreeName::Layer => tree.layer_id(name),
    };
    found.map(u32::from).ok_or(TacitStatus::NotFound)
}

/// The memory that a file from `tacit tree compile` needs: little more than its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_layout(
    bytes: *const c_void,
    length: usize,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        Tree::open(call.bytes(bytes, length)?)?;
        call.give(out, layout::<TacitTree>(length as u64)?)
    })
}

/// Checks a compiled tree and copies it. The bytes are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_init(
    tree: *mut TacitTree,
    size: usize,
    bytes: *const c_void,
    length: usize,
) -> TacitStatus {
    enter!(|call| {
        let bytes = call.bytes(bytes, length)?;
        Tree::open(bytes)?;
        call.create(tree, size, (), length as u64)?.1.copy_from_slice(bytes);
        Ok(())
    })
}

/// The number of the leaf or layer with this name. `what` is a `TacitTreeName`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_find(
    tree: *const TacitTree,
    what: u32,
    name: *const c_char,
    out: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let number = find(&open(call, tree)?, what, call.name(name)?)?;
        call.give(out, number)
    })
}

/// The bytes of state that one agent with these layers needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_state_size(
    tree: *const TacitTree,
    layers: *const u16,
    layer_count: usize,
    out: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let size = open(call, tree)?.state_len(call.array(layers, layer_count)?)?;
        call.give(out, size)
    })
}

/// Ticks each agent once. `now_ms` is any clock that does not go back. `results` is null, or gets a
/// `TacitNodeResult` for each. A callback must leave this call's arguments alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_tick(
    tree: *const TacitTree,
    agents: *const TacitAgents,
    now_ms: u64,
    callbacks: *const TacitCallbacks,
    random: *mut TacitRandom,
    results: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let Batch { tree, states, layers } = batch(call, tree, agents)?;
        let mut callbacks = call.config(callbacks)?;
        let wanted = if results.is_null() { 0 } else { states.len() };
        let mut results = call.outputs(results, wanted)?.iter_mut();
        call.change(random)?.draw(|rng| {
            for (number, state) in states.enumerate() {
                let mut agent = Numbered(&mut callbacks, number as u32);
                let status = tree.tick(state, layers, now_ms, rng, &mut agent)?;
                if let Some(result) = results.next() {
                    result.write(status as u32);
                }
            }
            Ok(())
        })
    })
}

/// Interrupts whatever each agent is running. Cooldowns are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_halt(
    tree: *const TacitTree,
    agents: *const TacitAgents,
    callbacks: *const TacitCallbacks,
) -> TacitStatus {
    enter!(|call| {
        let Batch { tree, states, layers } = batch(call, tree, agents)?;
        let mut callbacks = call.config(callbacks)?;
        for (number, state) in states.enumerate() {
            tree.halt(state, layers, &mut Numbered(&mut callbacks, number as u32))?;
        }
        Ok(())
    })
}
