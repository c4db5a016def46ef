//! Checks of plain values from C.

use core::ffi::c_char;
use core::fmt::{self, Write};

use tacit_core::learn::Fraction;

use crate::basics::TACIT_NONE;
use crate::status::{Result, TacitStatus};

pub(crate) fn finite(value: f32) -> Result<f32> {
    if value.is_finite() { Ok(value) } else { Err(TacitStatus::NotFinite) }
}

/// The nearest fraction. It is worked out from the bits, so that a board which only plays a policy
/// links no floating-point code.
pub(crate) fn fraction(value: f32) -> Result<Fraction> {
    let bits = value.to_bits();
    let (exponent, mantissa) = (bits >> 23 & 0xff, bits & 0x7f_ffff | 1 << 23);
    if exponent == 0xff {
        return Err(TacitStatus::NotFinite);
    }
    require(bits <= 1f32.to_bits() || bits == (-0f32).to_bits())?;
    // The value is mantissa × 2^(exponent − 150), and a fraction counts in units of 2^−16.
    let halves = mantissa.unbounded_shr(133 - exponent);
    Fraction::from_bits(halves.div_ceil(2)).ok_or(TacitStatus::OutOfRange)
}

/// Refusing anything but zero today is what lets a later release give these a meaning.
#[inline]
pub(crate) fn unused<const N: usize>(reserved: [u32; N]) -> Result {
    if reserved == [0; N] { Ok(()) } else { Err(TacitStatus::Reserved) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_the_nearest_one() {
        let spread = (0..1f32.to_bits()).step_by(40_009).map(f32::from_bits);
        for value in spread.chain([-0.0, 0.1, 1.0, 0.5 / 65_536.0]) {
            let nearest = (f64::from(value) * 65_536.0 + 0.5) as u32;
            assert_eq!(fraction(value).map(Fraction::to_bits), Ok(nearest), "{value}");
        }
        assert_eq!(fraction(1f32.next_up()), Err(TacitStatus::OutOfRange));
        assert_eq!(fraction(-1e-40), Err(TacitStatus::OutOfRange));
        assert_eq!(fraction(f32::NEG_INFINITY), Err(TacitStatus::NotFinite));
    }
}
