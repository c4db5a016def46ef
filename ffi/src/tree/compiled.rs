//! A compiled tree, and the names and sizes that it knows.

use core::ffi::{c_char, c_void};

use tacit_core::heapless::Vec;
use tacit_core::tree::{Key, KeyInfo, Name, Tree};

use super::values::TacitValueKind;
use crate::basics::TacitLayout;
use crate::call::Call;
use crate::convert::{narrow, nth, require, terminated};
use crate::growing::Growing;
use crate::object::layout;
use crate::status::{Result, TacitStatus};

pub(super) const MAX_LAYERS: usize = 32;

/// A compiled behaviour tree. No call changes it, so all agents and threads can share one.
pub struct TacitTree(());

object!(TacitTree, b"tree", ());

/// The things in a tree that have names.
#[repr(u32)]
pub enum TacitTreeName {
    /// A type of the game's nodes: its number is `TacitLeaf.id`.
    Leaf = 0,
    /// A layer.
    Layer = 1,
    /// An entry of the blackboard, such as `enemy`, a group's `@alarm` or a subtree's `Patrol/post`.
    Key = 2,
}

/// What an entry of the blackboard can hold.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitKeyInfo {
    /// Set by the library.
    pub size: u32,
    /// A `TacitValueKind`.
    pub kind: u32,
    /// The bytes that its value takes in a state. For `bytes[N]`, that is N.
    pub length: u32,
}

growing!(TacitKeyInfo, length);

pub(super) fn open<'a>(call: &mut Call<'a>, tree: *const TacitTree) -> Result<Tree<'a>> {
    Ok(Tree::reopen(call.object(tree)?.1)?)
}

pub(crate) fn narrow_layers(layers: &[u32]) -> Result<Vec<u16, MAX_LAYERS>> {
    require(layers.len() <= MAX_LAYERS)?;
    layers.iter().map(|&layer| narrow(layer)).collect()
}

pub(super) fn key_info<'a>(tree: &Tree<'a>, key: u32) -> Result<KeyInfo<'a>> {
    let index = u16::try_from(key).ok();
    index.and_then(|index| tree.key_info(Key::from_index(index))).ok_or(TacitStatus::NotFound)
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

/// The number of the leaf, layer or key with this name. `what` is a `TacitTreeName`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_find(
    tree: *const TacitTree,
    what: u32,
    name: *const c_char,
    out: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (tree, name) = (open(call, tree)?, call.name(name)?);
        let parts = [&TacitTreeName::Leaf, &TacitTreeName::Layer, &TacitTreeName::Key];
        let found = match nth(&parts, what)? {
            TacitTreeName::Leaf => tree.leaf_id(name),
            TacitTreeName::Layer => tree.layer_id(name),
            TacitTreeName::Key => tree.key(name).map(Key::index),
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

/// The bytes that a group of agents needs for the `@` entries that they share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_group_size(
    tree: *const TacitTree,
    out: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let size = open(call, tree)?.group_len();
        call.give(out, size)
    })
}

/// Describes an entry. Keys are numbered from 0, in order of name, until one is not found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_key_info(
    tree: *const TacitTree,
    key: u32,
    out: *mut TacitKeyInfo,
    size: usize,
) -> TacitStatus {
    enter!(|call| {
        let info = key_info(&open(call, tree)?, key)?;
        let (kind, length) = (TacitValueKind::of(info.value_type) as u32, info.len as u32);
        call.give_sized(out, size, TacitKeyInfo { size: TacitKeyInfo::SIZE, kind, length })
    })
}

/// The name of a key, in UTF-8. The length counts its final zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_key_name(
    tree: *const TacitTree,
    key: u32,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let name = key_info(&open(call, tree)?, key)?.name;
        call.give_all(out, capacity, length, || terminated(name))
    })
}

/// The text of a `TacitValue.name`, which is found only if it is somewhere in the tree. The length
/// counts its final zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_tree_text(
    tree: *const TacitTree,
    name: u32,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let text = open(call, tree)?.text_of(Name::from_bits(name)).ok_or(TacitStatus::NotFound)?;
        call.give_all(out, capacity, length, || terminated(text))
    })
}
