//! Checks of plain values from C.

use core::ffi::c_char;
use core::fmt::{self, Write};

use tacit_core::learn::Fraction;

use crate::basics::TACIT_NONE;
use crate::status::{Result, TacitStatus};

pub(crate) fn finite(value: f32) -> Result<f32> {
    if value.is_finite() { Ok(value) } else { Err(TacitStatus::NotFinite) }
}

pub(crate) fn fraction(value: f32) -> Result<Fraction> {
    require((0.0..=1.0).contains(&finite(value)?))?;
    Fraction::from_bits((value * 65_536.0 + 0.5) as u32).ok_or(TacitStatus::OutOfRange)
}

pub(crate) fn require(in_range: bool) -> Result {
    if in_range { Ok(()) } else { Err(TacitStatus::OutOfRange) }
}

pub(crate) fn narrow<T: TryFrom<u32>>(value: u32) -> Result<T> {
    T::try_from(value).map_err(|_| TacitStatus::OutOfRange)
}

/// What a number stands for, given the core's `from_code`.
pub(crate) fn decode<T>(code: u32, from_code: impl FnOnce(u8) -> Option<T>) -> Result<T> {
    from_code(narrow(code)?).ok_or(TacitStatus::OutOfRange)
}

/// What a number stands for, given the values in the order of their numbers.
pub(crate) fn nth<T: Copy>(values: &[T], code: u32) -> Result<T> {
    values.get(code as usize).copied().ok_or(TacitStatus::OutOfRange)
}

pub(crate) fn optional(value: u32) -> Option<u32> {
    (value != TACIT_NONE).then_some(value)
}

pub(crate) fn at<T>(items: &mut [T], index: u32) -> Result<&mut T> {
    items.get_mut(index as usize).ok_or(TacitStatus::OutOfRange)
}

/// The `count` places from `first` on, if they are all below `len`.
pub(crate) fn span(first: u32, count: usize, len: usize) -> Result<core::ops::Range<usize>> {
    let end = (first as usize).checked_add(count).filter(|&end| end <= len);
    Ok(first as usize..end.ok_or(TacitStatus::OutOfRange)?)
}

/// Text that ends in a zero byte, cut short if need be.
pub(crate) fn sentence<const N: usize>(text: impl fmt::Display) -> [c_char; N] {
    struct Sink<'a>(core::slice::IterMut<'a, c_char>);
    impl Write for Sink<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().zip(&mut self.0).for_each(|(byte, slot)| *slot = byte as c_char);
            Ok(())
        }
    }
    let mut room = [0; N];
    let _ = write!(Sink(room[..N - 1].iter_mut()), "{text}");
    room
}

/// The bytes of `text`, and a zero after them.
pub(crate) fn terminated(text: &str) -> impl Iterator<Item = c_char> {
    text.bytes().chain([0]).map(|byte| byte as c_char)
}
