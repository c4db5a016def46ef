//! The game's own conditions and actions, for trees and towns.

use core::ffi::{c_char, c_void};
use core::ptr;

use tacit_core::town::{CitizenId, Game};
use tacit_core::tree::{Agent, Leaf, Status};

use crate::call::usable;
use crate::convert::{require, terminated, unused};
use crate::growing::Growing;
use crate::status::{Result, TacitStatus};

/// How a node of a tree came out.
#[repr(u32)]
pub enum TacitNodeResult {
    /// It is done, or it holds.
    Success = 1,
    /// It cannot be done, or it does not hold.
    Failure = 2,
    /// It needs more ticks.
    Running = 3,
}

/// The condition or action that a callback is asked about. It lasts until the callback returns,
/// and a copy of it has no parameters.
#[repr(C)]
pub struct TacitLeaf {
    /// Set by the library.
    pub size: u32,
    /// The agent's place in the batch or, in a town, the citizen's id.
    pub agent: u32,
    /// Its type: the position of its declaration in the `TreeNodesModel`, from 0.
    pub id: u32,
    /// Its place in the tree, which tells apart two leaves of one type.
    pub node: u32,
    /// How many parameters it has: one for each declared port, in their order.
    pub parameters: u32,
    /// For an action: whether it begins now, and was not left running by the last tick.
    pub starting: u32,
    /// For the library's use.
    pub seal: usize,
}

/// The game's side of a tick. Each function may be null, and must return normally.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TacitCallbacks {
    /// Set by `tacit_callbacks_defaults`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Handed to each function.
    pub user: *mut c_void,
    /// Returns whether a condition holds. Without it, none does.
    pub condition: Option<unsafe extern "C" fn(user: *mut c_void, leaf: *const TacitLeaf) -> u32>,
    /// Does one tick of an action, and returns a `TacitNodeResult`. Anything else is a failure.
    pub action: Option<unsafe extern "C" fn(user: *mut c_void, leaf: *const TacitLeaf) -> u32>,
    /// Called once when a running action is interrupted.
    pub halt: Option<unsafe extern "C" fn(user: *mut c_void, leaf: *const TacitLeaf)>,
}

growing!(TacitCallbacks, halt);

/// What a callback's pointer really points to.
#[repr(C)]
struct SealedLeaf<'a> {
    public: TacitLeaf,
    leaf: Leaf<'a>,
}

/// A value that depends on where a leaf is, so that a copy, which lacks the private part, is refused.
fn seal(leaf: *const TacitLeaf) -> usize {
    leaf.addr() ^ 0x6c65_6166
}

impl TacitCallbacks {
    pub(crate) fn check(self) -> Result<Self> {
        unused([self.reserved]).map(|()| self)
    }

    #[inline]
    fn ask<T>(
        &self,
        callback: Option<unsafe extern "C" fn(*mut c_void, *const TacitLeaf) -> T>,
        agent: u32,
        leaf: Leaf<'_>,
        starting: bool,
    ) -> Option<T> {
        let (callback, starting) = (callback?, starting.into());
        let (id, node) = (leaf.id().into(), leaf.node().into());
        let parameters = leaf.parameter_count() as u32;
        let size = size_of::<TacitLeaf>() as u32;
        let public = TacitLeaf { size, agent, id, node, parameters, starting, seal: 0 };
        let mut sealed = SealedLeaf { public, leaf };
        sealed.public.seal = seal(&raw const sealed.public);
        // SAFETY: the caller gave this function for this signature, and `sealed` outlives the call.
        Some(unsafe { callback(self.user, (&raw const sealed).cast()) })
    }
}

impl Game for TacitCallbacks {
    fn condition(&mut self, citizen: CitizenId, leaf: Leaf<'_>) -> bool {
        self.ask(self.condition, citizen.0, leaf, false).is_some_and(|holds| holds != 0)
    }

    fn action(&mut self, citizen: CitizenId, leaf: Leaf<'_>, starting: bool) -> Status {
        match self.ask(self.action, citizen.0, leaf, starting) {
            Some(result) if result == TacitNodeResult::Success as u32 => Status::Success,
            Some(result) if result == TacitNodeResult::Running as u32 => Status::Running,
            _ => Status::Failure,
        }
    }

    fn halt(&mut self, citizen: CitizenId, leaf: Leaf<'_>) {
        self.ask(self.halt, citizen.0, leaf, false);
    }
}

/// One agent of a batch, which C knows by a number as it does a citizen.
pub(crate) struct BatchAgent(pub TacitCallbacks, pub u32);

impl Agent for BatchAgent {
    #[inline]
    fn condition(&mut self, leaf: Leaf<'_>) -> bool {
        self.0.condition(CitizenId(self.1), leaf)
    }

    #[inline]
    fn action(&mut self, leaf: Leaf<'_>, starting: bool) -> Status {
        self.0.action(CitizenId(self.1), leaf, starting)
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.0.halt(CitizenId(self.1), leaf);
    }
}

/// The leaf behind a callback's pointer, if it has a parameter at `index`.
///
/// # Safety
/// The pointer must keep the crate's contract.
unsafe fn with_parameter<'a>(leaf: *const TacitLeaf, index: u32) -> Result<Leaf<'a>> {
    usable(leaf)?;
    // SAFETY: every release's leaf has a seal, and only one inside a `SealedLeaf` has the right one.
    unsafe {
        if (*leaf).seal != seal(leaf) {
            return Err(TacitStatus::WrongKind);
        }
        require(index < (*leaf).parameters).map(|()| (*leaf.cast::<SealedLeaf>()).leaf)
    }
}

/// Callbacks do this many times in a tick. Nothing stays borrowed, so it needs no `Call`.
///
/// # Safety
/// The pointers must keep the crate's contract.
unsafe fn give_number<T>(
    leaf: *const TacitLeaf,
    index: u32,
    out: *mut T,
    read: impl FnOnce(Leaf) -> Option<T>,
) -> TacitStatus {
    // SAFETY: the caller's promise, and `out` is neither null nor misaligned.
    let given = usable(out).and_then(|()| unsafe {
        let number = read(with_parameter(leaf, index)?).ok_or(TacitStatus::Mismatch)?;
        out.write(number);
        Ok(())
    });
    given.err().unwrap_or(TacitStatus::Ok)
}

/// Fills in no callbacks at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_callbacks_defaults(
    callbacks: *mut TacitCallbacks,
    size: usize,
) -> TacitStatus {
    let defaults = TacitCallbacks {
        size: TacitCallbacks::SIZE,
        reserved: 0,
        user: ptr::null_mut(),
        condition: None,
        action: None,
        halt: None,
    };
    enter!(|call| call.give_sized(callbacks, size, defaults))
}

/// A parameter whose port is a whole number, or a `bool` as 0 or 1. Any other is a mismatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_leaf_int(
    leaf: *const TacitLeaf,
    index: u32,
    out: *mut i32,
) -> TacitStatus {
    // SAFETY: these are the function's own arguments, which the crate's contract covers.
    unsafe { give_number(leaf, index, out, |leaf| leaf.try_int(index as usize)) }
}

/// A parameter whose port is a `float`, a `double` or a whole number. Any other is a mismatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_leaf_float(
    leaf: *const TacitLeaf,
    index: u32,
    out: *mut f32,
) -> TacitStatus {
    // SAFETY: as in `tacit_leaf_int`.
    unsafe { give_number(leaf, index, out, |leaf| leaf.try_float(index as usize)) }
}

/// A parameter whose port is a `string`, in UTF-8. The length counts its final zero byte. Any other
/// is a mismatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_leaf_text(
    leaf: *const TacitLeaf,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        // SAFETY: as in `tacit_leaf_int`.
        let text = unsafe { with_parameter(leaf, index) }?.try_text(index as usize);
        let text = text.ok_or(TacitStatus::Mismatch)?;
        call.array(text.as_ptr(), text.len())?;
        call.give_all(out, capacity, length, || terminated(text))
    })
}
