//! The game's reading and writing of entries, between ticks or in a callback.

use core::ffi::c_void;

use tacit_core::tree::{Blackboard, KeyInfo, Value, ValueType};

use super::agents::{Batch, TacitAgents};
use super::compiled::{TacitTree, key_info};
use super::values::TacitValue;
use crate::call::{Call, zeroed};
use crate::callbacks::TacitLeaf;
use crate::convert::{optional, unused};
use crate::status::{Result, TacitStatus};

/// Whose entries a call means. Between ticks, set `tree`, `agents` and `agent`; even a read then needs
/// that state and the group to itself. In a callback, set only `leaf`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitBlackboard {
    /// The tree whose keys are used.
    pub tree: *const TacitTree,
    /// A batch of its agents.
    pub agents: *const TacitAgents,
    /// A place in that batch, or `TACIT_NONE` for their group alone.
    pub agent: u32,
    /// Zero.
    pub reserved: u32,
    /// The leaf that the callback was given, for the agent that is being ticked.
    pub leaf: *const TacitLeaf,
}

fn with_entry<'a>(
    call: &mut Call<'a>,
    of: *const TacitBlackboard,
    key: u32,
    work: impl FnOnce(&mut Call<'a>, &Blackboard<'_>, KeyInfo<'_>) -> Result,
) -> Result {
    let of = call.peek(of)?;
    unused([of.reserved])?;
    if !of.leaf.is_null() {
        let blackboard = call.leaf(of.leaf)?.blackboard();
        return work(call, blackboard, key_info(blackboard.tree(), key)?);
    }
    let batch = Batch::read(call, of.tree, of.agents)?;
    let (entry, mut group) = (key_info(&batch.tree, key)?, batch.group_bytes(call)?);
    let mut state = optional(of.agent).map(|agent| batch.state(call, agent)).transpose()?;
    let are_new =
        [&group, &state].map(|bytes| bytes.iter().all(|it| it.iter().all(|&byte| byte == 0)));
    let outcome = batch.group(group.as_deref_mut()).and_then(|group| match state.as_deref_mut() {
        Some(state) => work(call, batch.bind(state, group.as_ref())?.blackboard(), entry),
        None => work(call, &group.ok_or(TacitStatus::Null)?, entry),
    });
    // New bytes have been stamped by now, and a call that fails changes nothing.
    for (bytes, is_new) in [group, state].into_iter().zip(are_new) {
        bytes.filter(|_| is_new && outcome.is_err()).unwrap_or_default().fill(0);
    }
    outcome
}

pub(super) fn read(blackboard: &Blackboard<'_>, entry: KeyInfo<'_>) -> Result<Value> {
    if matches!(entry.value_type, ValueType::Bytes | ValueType::Queue) {
        return Err(TacitStatus::Mismatch);
    }
    blackboard.has(entry.key)?;
    blackboard.get(entry.key).ok_or(TacitStatus::Empty)
}

/// The value of an entry. `tacit_tree_find` gives its key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_get(
    of: *const TacitBlackboard,
    key: u32,
    out: *mut TacitValue,
) -> TacitStatus {
    enter!(|call| with_entry(call, of, key, |call, blackboard, entry| call
        .give(out, read(blackboard, entry)?.into())))
}

/// Writes an entry. A number is converted to the entry's type: a fraction for a whole number is a
/// mismatch, and one that does not fit is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_set(
    of: *const TacitBlackboard,
    key: u32,
    value: *const TacitValue,
) -> TacitStatus {
    enter!(|call| {
        let value = call.peek(value)?.checked()?;
        with_entry(call, of, key, |_, blackboard, entry| Ok(blackboard.set(entry.key, value)?))
    })
}

/// Takes away an entry's value, or empties a queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_unset(of: *const TacitBlackboard, key: u32) -> TacitStatus {
    enter!(|call| with_entry(
        call,
        of,
        key,
        |_, blackboard, entry| Ok(blackboard.unset(entry.key)?)
    ))
}

/// Reads an entry of type `bytes[N]`. Any other `length` than N is a mismatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_get_bytes(
    of: *const TacitBlackboard,
    key: u32,
    out: *mut c_void,
    length: usize,
) -> TacitStatus {
    enter!(|call| with_entry(call, of, key, |call, blackboard, entry| {
        let out = call.outputs(out.cast::<u8>(), length)?;
        if entry.value_type != ValueType::Bytes || entry.len != length {
            return Err(TacitStatus::Mismatch);
        }
        if !blackboard.has(entry.key)? {
            return Err(TacitStatus::Empty);
        }
        Ok(blackboard.get_bytes(entry.key, zeroed(out))?)
    }))
}

/// Writes an entry of type `bytes[N]`. Any other `length` than N is a mismatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_set_bytes(
    of: *const TacitBlackboard,
    key: u32,
    bytes: *const c_void,
    length: usize,
) -> TacitStatus {
    enter!(|call| with_entry(call, of, key, |call, blackboard, entry| {
        Ok(blackboard.set_bytes(entry.key, call.bytes(bytes, length)?)?)
    }))
}

/// Adds a value to the end of a queue. If the queue is full, that is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_push(
    of: *const TacitBlackboard,
    key: u32,
    value: *const TacitValue,
) -> TacitStatus {
    enter!(|call| {
        let value = call.peek(value)?.checked()?;
        with_entry(call, of, key, |_, blackboard, entry| Ok(blackboard.push(entry.key, value)?))
    })
}

/// The values that wait in a queue, from the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_entry_queue(
    of: *const TacitBlackboard,
    key: u32,
    out: *mut TacitValue,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| with_entry(call, of, key, |call, blackboard, entry| {
        if entry.value_type != ValueType::Queue {
            return Err(TacitStatus::Mismatch);
        }
        blackboard.has(entry.key)?;
        call.give_all(out, capacity, length, || blackboard.queue(entry.key).map(Into::into))
    }))
}
