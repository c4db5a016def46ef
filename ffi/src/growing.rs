//! Structs that start with their own size, and so may gain fields at the end.
//!
//! A program built before a field was added passes a shorter struct. The field is then read as
//! zero, which must therefore mean what the earlier release did, and it is not written.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use crate::call::{Call, usable};
use crate::status::{Result, TacitStatus};

/// A struct that starts with its size as a `u32`, has no padding, and for which zeroes are valid.
pub(crate) trait Growing: Copy + 'static {
    /// Its size in the first release that had it.
    const FIRST_SIZE: usize;
    const SIZE: u32 = size_of::<Self>() as u32;
}

/// Takes a struct and the field that ended it when it was first released, which never changes.
macro_rules! growing {
    ($type:ty, $last:ident) => {
        impl $crate::growing::Growing for $type {
            const FIRST_SIZE: usize = core::mem::offset_of!($type, $last)
                + $crate::growing::size_of_field(|it: &$type| &it.$last);
        }
    };
}

pub(crate) const fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// Only the alignment of `size` is asked for, since a later field may raise that of the struct.
fn check<T: Growing>(item: *const T, size: usize) -> Result {
    usable(item.cast::<u32>())?;
    if (T::FIRST_SIZE..=size_of::<T>()).contains(&size) {
        Ok(())
    } else {
        Err(TacitStatus::StructSize)
    }
}

/// Room for as much of a struct as its caller knows.
pub(crate) struct Slot<'a, T>(&'a mut [MaybeUninit<u8>], PhantomData<T>);

impl<T: Growing> Slot<'_, T> {
    pub(crate) fn write(self, value: T) {
        let (size, out) = (self.0.len(), self.0.as_mut_ptr());
        // SAFETY: the room is aligned for the `u32` that starts a `T`, and is no longer than one.
        unsafe {
            out.copy_from_nonoverlapping((&raw const value).cast(), size);
            out.cast::<u32>().write(size as u32);
        }
    }
}

impl<'a> Call<'a> {
    /// A copy of the caller's struct.
    pub(crate) fn sized<T: Growing>(&mut self, item: *const T) -> Result<T> {
        let size = self.peek(item.cast::<u32>())? as usize;
        check(item, size)?;
        let given = self.array(item.cast::<MaybeUninit<u8>>(), size)?;
        let mut whole = MaybeUninit::<T>::zeroed();
        // SAFETY: `size` is at most that of a `T`, and both the caller's fields and zeroes are valid.
        unsafe {
            given.as_ptr().copy_to_nonoverlapping(whole.as_mut_ptr().cast(), size);
            Ok(whole.assume_init())
        }
    }

    pub(crate) fn optional_sized<T: Growing>(&mut self, item: *const T) -> Result<Option<T>> {
        (!item.is_null()).then(|| self.sized(item)).transpose()
    }

    /// Room for a struct of the size that the caller was compiled with.
    pub(crate) fn slot<T: Growing>(&mut self, out: *mut T, size: usize) -> Result<Slot<'a, T>> {
        check(out, size)?;
        Ok(Slot(self.outputs(out.cast::<u8>(), size)?, PhantomData))
    }

    pub(crate) fn optional_slot<T: Growing>(
        &mut self,
        out: *mut T,
        size: usize,
    ) -> Result<Option<Slot<'a, T>>> {
        (!out.is_null()).then(|| self.slot(out, size)).transpose()
    }

    /// Writes the only output of a call that changes nothing else.
    pub(crate) fn give_sized<T: Growing>(&mut self, out: *mut T, size: usize, value: T) -> Result {
        self.slot(out, size).map(|slot| slot.write(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct as a later release might have it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown {
        size: u32,
        first: u32,
        added: u64,
    }

    growing!(Grown, first);

    fn call<'a>() -> Call<'a> {
        // SAFETY: each test passes an array that is as long as the size that it states.
        unsafe { Call::new() }
    }

    #[test]
    fn an_older_program_neither_gives_nor_gets_a_newer_field() {
        let mut words = [8, 5, u32::MAX, u32::MAX];
        assert_eq!(call().sized(words.as_ptr().cast()), Ok(Grown { size: 8, first: 5, added: 0 }));
        let newer = Grown { size: Grown::SIZE, first: 6, added: 7 };
        assert_eq!(call().give_sized(words.as_mut_ptr().cast(), 8, newer), Ok(()));
        assert_eq!(words, [8, 6, u32::MAX, u32::MAX]);
    }

    #[test]
    fn a_size_that_no_release_has_had_is_refused() {
        for size in [0, 4, 20] {
            let words = [size; 5];
            assert_eq!(call().sized::<Grown>(words.as_ptr().cast()), Err(TacitStatus::StructSize));
        }
    }
}
