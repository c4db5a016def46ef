//! Frozen policies, read in place.

use core::ffi::c_void;

use tacit_core::learn::Policy;

use crate::basics::{TacitLayout, TacitRandom};
use crate::call::Call;
use crate::convert::fraction;
use crate::learn::{TacitChoice, choose_all};
use crate::object::{layout, tail_at};
use crate::status::{Result, TacitStatus};

/// Enough memory for a `TacitPolicy` in this and every later release, for a program with no heap.
pub const TACIT_POLICY_SIZE: u32 = 128;

const _: () = assert!(tail_at::<TacitPolicy>() <= TACIT_POLICY_SIZE as usize);

/// A frozen Q-table: of your own game, or of the hunt. It is the only object that holds a pointer,
/// to its file's bytes, so that they can stay in flash.
pub struct TacitPolicy(());

object!(TacitPolicy, b"plcy", (*const c_void, usize));

/// The bytes that a policy was opened from.
pub(crate) fn file<'a>(call: &mut Call<'a>, policy: *const TacitPolicy) -> Result<&'a [u8]> {
    let &(bytes, length) = call.object(policy)?.0;
    call.bytes(bytes, length)
}

/// The memory that a policy needs beside its file: a few dozen bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_policy_layout(out: *mut TacitLayout) -> TacitStatus {
    enter!(|call| call.give(out, layout::<TacitPolicy>(0)?))
}

/// Checks a file from `tacit hunt export` or a `_freeze` function. The bytes are not copied: keep
/// them where they are for as long as the policy is used. They need no alignment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_policy_init(
    policy: *mut TacitPolicy,
    size: usize,
    bytes: *const c_void,
    length: usize,
) -> TacitStatus {
    enter!(|call| {
        Policy::open(call.bytes(bytes, length)?)?;
        call.create(policy, size, (bytes, length), 0).map(drop)
    })
}

/// As `tacit_qtable_choose`. Where the offered actions are all worth the same, it takes a random one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_policy_choose(
    policy: *const TacitPolicy,
    choices: *const TacitChoice,
    count: usize,
    exploration: f32,
    random: *mut TacitRandom,
    actions: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let (policy, exploration) = (Policy::reopen(file(call, policy)?)?, fraction(exploration)?);
        let (choices, actions) = (call.array(choices, count)?, call.outputs(actions, count)?);
        let size = (policy.states(), policy.actions());
        choose_all(size, choices, call.change(random)?, actions, |state, offered, rng| {
            policy.choose(state, offered, exploration, rng)
        })
    })
}
