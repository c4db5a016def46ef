//! Behaviour trees with the game's own conditions and actions.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;
use core::ptr;

use tacit_core::heapless::Vec;
use tacit_core::tree::Tree;

use crate::basics::{SharedRandom, TacitLayout, TacitRandom};
use crate::call::Call;
use crate::callbacks::{BatchAgent, TacitCallbacks};
use crate::convert::{narrow, nth, require};
use crate::growing::Growing;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

const MAX_LAYERS: usize = 32;

/// A compiled behaviour tree. No call changes it, so all agents and threads can share one.
pub struct TacitTree(());

object!(TacitTree, b"tree", ());

/// The things in a tree that have names.
#[repr(u32)]
pub enum TacitTreeName {
    /// A type of condition or action: its number is `TacitLeaf.id`.
    Leaf = 0,
    /// A layer.
    Layer = 1,
}

/// Agents that have the same layers. Their states may be an array of their own, or a field of each
/// of the game's entities: the bytes between two states are neither read nor written.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitAgents {
    /// Set by `tacit_agents_defaults`.
    pub size: u32,
    /// How many agents. 0.
    pub count: u32,
    /// The first one's state. Each starts as zeroes, and needs no alignment.
    pub states: *mut c_void,
    /// The bytes from one state to the next: at least `tacit_tree_state_size`.
    pub stride: usize,
    /// Their layers, the most important first. To change them, halt the agents and zero their states.
    pub layers: *const u32,
    /// At most 32. 0.
    pub layer_count: usize,
}

growing!(TacitAgents, layer_count);

fn open<'a>(call: &mut Call<'a>, tree: *const TacitTree) -> Result<Tree<'a>> {
    Ok(Tree::reopen(call.object(tree)?.1)?)
}

pub(crate) fn narrow_layers(layers: &[u32]) -> Result<Vec<u16, MAX_LAYERS>> {
    require(layers.len() <= MAX_LAYERS)?;
    layers.iter().map(|&layer| narrow(layer)).collect()
}

/// A call's arguments. All but the tree are copies, since a callback may change the game's own.
struct Batch<'a> {
    tree: Tree<'a>,
    agents: TacitAgents,
    layers: Vec<u16, MAX_LAYERS>,
    game: BatchAgent,
}

impl<'a> Batch<'a> {
    fn read(
        call: &mut Call<'a>,
        tree: *const TacitTree,
        agents: *const TacitAgents,
        callbacks: *const TacitCallbacks,
    ) -> Result<Self> {
        let (tree, agents) = (open(call, tree)?, call.sized(agents)?);
        let layers = narrow_layers(call.array(agents.layers, agents.layer_count)?)?;
        Ok(Self { tree, agents, layers, game: BatchAgent(call.sized(callbacks)?.check()?, 0) })
    }

    fn states(&self, call: &mut Call<'a>) -> Result<impl Iterator<Item = &'a mut [u8]> + use<'a>> {
        let TacitAgents { states, stride, count, .. } = self.agents;
        let len = self.tree.state_len(&self.layers)?;
        let states = call.strided(states.cast(), len, stride, count as usize)?;
        // A call that fails changes nothing, so no agent is ticked if any is another tree's.
        states.clone().try_for_each(|state| self.tree.check_state(state, &self.layers))?;
        Ok(states)
    }
}

/// Fills in no agents at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_agents_defaults(
    agents: *mut TacitAgents,
    size: usize,
) -> TacitStatus {
    let defaults = TacitAgents {
        size: TacitAgents::SIZE,
        count: 0,
        states: ptr::null_mut(),
        stride: 0,
        layers: ptr::null(),
        layer_count: 0,
    };
    enter!(|call| call.give_sized(agents, size, defaults))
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
        let (tree, name) = (open(call, tree)?, call.name(name)?);
        let found = match nth(&[&TacitTreeName::Leaf, &TacitTreeName::Layer], what)? {
            TacitTreeName::Leaf => tree.leaf_id(name),
            TacitTreeName::Layer => tree.layer_id(name),
        };
        call.give(out, found.ok_or(TacitStatus::NotFound)?.into())
    })
}

/// The bytes of state that one agent with these layers needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_state_size(
    tree: *const TacitTree,
    layers: *const u32,
    layer_count: usize,
    out: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let size =
            open(call, tree)?.state_len(&narrow_layers(call.array(layers, layer_count)?)?)?;
        call.give(out, size)
    })
}

/// Ticks each agent once. `now_ms` is any clock that does not go back. `results` is null, or gets a
/// `TacitNodeResult` for each. A callback may draw from `random`, and use any memory but the tree
/// and these states, which must stay where they are.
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
        let mut it = Batch::read(call, tree, agents, callbacks)?;
        let wanted = if results.is_null() { 0 } else { it.agents.count as usize };
        let results = call.shared(results.cast::<MaybeUninit<u32>>(), wanted)?;
        let mut rng = SharedRandom(call.shared_one(random)?);
        for (number, state) in it.states(call)?.enumerate() {
            it.game.1 = number as u32;
            let status = it.tree.tick(state, &it.layers, now_ms, &mut rng, &mut it.game)?;
            if let Some(result) = results.get(number) {
                result.set(MaybeUninit::new(status as u32));
            }
        }
        Ok(())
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
        let mut it = Batch::read(call, tree, agents, callbacks)?;
        for (number, state) in it.states(call)?.enumerate() {
            it.game.1 = number as u32;
            it.tree.halt(state, &it.layers, &mut it.game)?;
        }
        Ok(())
    })
}
