//! Objects in the caller's memory: a header, a state of fixed size, and a tail of plain bytes.

use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering};

use tacit_core::bytemuck::{self, Pod};

use crate::basics::{TACIT_ALIGNMENT, TacitLayout, tacit_version};
use crate::call::{Call, usable, zeroed};
use crate::status::{Result, TacitStatus};

/// An opaque type of the API.
pub(crate) trait Object {
    /// Tells it from every other kind.
    const TAG: [u8; 4];
    /// It must hold no pointer into the library, which may be reloaded.
    type State: 'static;
}

#[repr(C, align(8))]
struct Header {
    tag: [u8; 4],
    /// The release that wrote it, and the size of its state.
    build: [u32; 2],
    /// Set while a callback may run. It is atomic only so as to be shared with a nested call.
    busy: AtomicU32,
    tail_len: u64,
    /// The complement of `tail_len`, so that a stray write cannot lengthen the object.
    tail_check: u64,
}

const fn build<O: Object>() -> [u32; 2] {
    [tacit_version(), size_of::<O::State>() as u32]
}

const fn tail_at<O: Object>() -> usize {
    const { assert!(align_of::<O::State>() <= TACIT_ALIGNMENT as usize) };
    size_of::<Header>() + size_of::<O::State>().next_multiple_of(TACIT_ALIGNMENT as usize)
}

/// The memory that an object with this much of a tail needs.
pub(crate) fn layout<O: Object>(tail_len: u64) -> Result<TacitLayout> {
    let size = tail_len.checked_add(tail_at::<O>() as u64);
    let size = size.and_then(|size| size.checked_next_multiple_of(TACIT_ALIGNMENT.into()));
    let size = size.and_then(|size| isize::try_from(size).ok()).ok_or(TacitStatus::TooLarge)?;
    Ok(TacitLayout { size: size.cast_unsigned(), alignment: TACIT_ALIGNMENT as usize })
}

/// The length of a tail that is an array.
pub(crate) fn tail_of<T>(count: u32) -> u64 {
    u64::from(count) * size_of::<T>() as u64
}

/// A tail as an array. An empty one has no address of its own, and so no alignment.
pub(crate) fn items<T: Pod>(tail: &[u8]) -> Result<&[T]> {
    if tail.is_empty() {
        return Ok(&[]);
    }
    bytemuck::try_cast_slice(tail).map_err(|_| TacitStatus::Damaged)
}

pub(crate) fn items_mut<T: Pod>(tail: &mut [u8]) -> Result<&mut [T]> {
    if tail.is_empty() {
        return Ok(&mut []);
    }
    bytemuck::try_cast_slice_mut(tail).map_err(|_| TacitStatus::Damaged)
}

/// Refuses other calls on an object until it is dropped.
pub(crate) struct Busy<'a>(&'a AtomicU32);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.store(0, Ordering::Relaxed);
    }
}

impl<'a> Call<'a> {
    /// Starts an object, and returns its state and its tail of zeroes. Nothing may fail after it.
    pub(crate) fn create<O: Object>(
        &mut self,
        memory: *mut O,
        size: usize,
        state: O::State,
        tail_len: u64,
    ) -> Result<(&'a mut O::State, &'a mut [u8])> {
        usable(memory.cast::<Header>())?;
        if size < layout::<O>(tail_len)?.size {
            return Err(TacitStatus::ShortBuffer);
        }
        let header = self.output(memory.cast::<Header>())?;
        let room = self.output(state_of(memory))?;
        let tail: &mut [MaybeUninit<u8>] = self.outputs(tail_start(memory), tail_len as usize)?;
        let (build, busy) = (build::<O>(), AtomicU32::new(0));
        header.write(Header { tag: O::TAG, build, busy, tail_len, tail_check: !tail_len });
        Ok((room.write(state), zeroed(tail)))
    }

    fn header<O: Object>(&mut self, object: *const O) -> Result<&'a Header> {
        let header = self.input(object.cast::<Header>())?;
        if header.tag != O::TAG {
            Err(TacitStatus::WrongKind)
        } else if header.build != build::<O>() {
            Err(TacitStatus::Version)
        } else if header.tail_check != !header.tail_len {
            Err(TacitStatus::Damaged)
        } else if header.busy.load(Ordering::Relaxed) != 0 {
            Err(TacitStatus::Busy)
        } else {
            Ok(header)
        }
    }

    pub(crate) fn object<O: Object>(
        &mut self,
        object: *const O,
    ) -> Result<(&'a O::State, &'a [u8])> {
        let (tail_len, object) = (self.header(object)?.tail_len as usize, object.cast_mut());
        Ok((self.input(state_of(object))?, self.array(tail_start(object), tail_len)?))
    }

    pub(crate) fn object_mut<O: Object>(
        &mut self,
        object: *mut O,
    ) -> Result<(&'a mut O::State, &'a mut [u8])> {
        let tail_len = self.header(object)?.tail_len as usize;
        Ok((self.change(state_of(object))?, self.array_mut(tail_start(object), tail_len)?))
    }

    /// The tail of an object that stays borrowed while the caller's code runs.
    pub(crate) fn lock<O: Object>(&mut self, object: *mut O) -> Result<(Busy<'a>, &'a mut [u8])> {
        let header = self.header(object)?;
        let tail = self.array_mut(tail_start(object), header.tail_len as usize)?;
        header.busy.store(1, Ordering::Relaxed);
        Ok((Busy(&header.busy), tail))
    }
}

fn state_of<O: Object>(object: *mut O) -> *mut O::State {
    object.cast::<u8>().wrapping_add(size_of::<Header>()).cast()
}

fn tail_start<O: Object>(object: *mut O) -> *mut u8 {
    object.cast::<u8>().wrapping_add(tail_at::<O>())
}
