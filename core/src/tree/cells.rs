//! Values as bytes. A state is a slice of cells, so that a leaf can write to it during a tick.

use core::cell::Cell;

use super::{Fault, Name, Value, ValueType};

pub(super) type Cells = [Cell<u8>];

/// The length of a value of any type: a byte for the type, then room for the largest.
pub const ANY_LEN: usize = 13;

pub(super) fn cells(bytes: &mut [u8]) -> &Cells {
    Cell::from_mut(bytes).as_slice_of_cells()
}

/// A byte of a state or of a compiled tree.
pub(super) trait Byte {
    fn byte(&self) -> u8;
}

impl Byte for u8 {
    #[inline(always)]
    fn byte(&self) -> u8 {
        *self
    }
}

impl Byte for Cell<u8> {
    #[inline(always)]
    fn byte(&self) -> u8 {
        self.get()
    }
}

/// The bytes at a place, or zeroes if it is past the end.
#[inline(always)]
pub(super) fn load<const N: usize>(from: &[impl Byte], at: usize) -> [u8; N] {
    let found = from.get(at..at.wrapping_add(N)).and_then(<[_]>::first_chunk::<N>);
    found.map_or([0; N], |bytes| core::array::from_fn(|at| bytes[at].byte()))
}

#[inline(always)]
pub(super) fn store<const N: usize>(to: &Cells, at: usize, bytes: [u8; N]) {
    if let Some(room) = to.get(at..at.wrapping_add(N)).and_then(<[_]>::first_chunk::<N>) {
        room.iter().zip(bytes).for_each(|(cell, byte)| cell.set(byte));
    }
}

/// Copies as many bytes as both have.
pub(super) fn copy(from: &[impl Byte], to: &Cells) {
    to.iter().zip(from).for_each(|(cell, byte)| cell.set(byte.byte()));
}

/// Some bytes, or none if they are not all there.
pub(super) fn part(of: &Cells, at: usize, len: usize) -> &Cells {
    of.get(at..).and_then(|rest| rest.get(..len)).unwrap_or_default()
}

#[inline(always)]
pub(super) fn decode(kind: ValueType, bytes: &[impl Byte]) -> Result<Value, Fault> {
    Ok(match kind {
        ValueType::Bool => Value::Bool(load(bytes, 0) != [0]),
        ValueType::Int => i32::from_le_bytes(load(bytes, 0)).into(),
        ValueType::Long => i64::from_le_bytes(load(bytes, 0)).into(),
        ValueType::Float => f32::from_le_bytes(load(bytes, 0)).into(),
        ValueType::Double => f64::from_le_bytes(load(bytes, 0)).into(),
        ValueType::Name => Name::from_bits(u32::from_le_bytes(load(bytes, 0))).into(),
        ValueType::Handle => u64::from_le_bytes(load(bytes, 0)).into(),
        ValueType::Vector => [0, 4, 8].map(|at| f32::from_le_bytes(load(bytes, at))).into(),
        ValueType::Any => return decode_any(bytes),
        ValueType::Bytes | ValueType::Queue => return Err(Fault::WrongType),
    })
}

#[inline(never)]
pub(super) fn decode_any(bytes: &[impl Byte]) -> Result<Value, Fault> {
    let (kind, rest) = bytes.split_first().ok_or(Fault::Malformed)?;
    let kind = ValueType::from_code(kind.byte()).filter(|&kind| kind != ValueType::Any);
    decode(kind.ok_or(Fault::Malformed)?, rest)
}

/// Writes a value as a type, or nothing if it does not fit.
#[inline(always)]
pub(super) fn encode(value: Value, kind: ValueType, to: &Cells) -> Result<(), Fault> {
    let finite = |number: f64| Some(number).filter(|n| n.is_finite()).ok_or(Fault::Overflow);
    let real = || finite(value.as_float().ok_or(Fault::WrongType)?);
    match kind {
        ValueType::Bool => match value.whole()? {
            truth @ (0 | 1) => store(to, 0, [truth as u8]),
            _ => return Err(Fault::Overflow),
        },
        ValueType::Int => {
            let number = i32::try_from(value.whole()?).map_err(|_| Fault::Overflow)?;
            store(to, 0, number.to_le_bytes());
        }
        ValueType::Long => store(to, 0, value.whole()?.to_le_bytes()),
        ValueType::Float => store(to, 0, (finite((real()? as f32).into())? as f32).to_le_bytes()),
        ValueType::Double => store(to, 0, real()?.to_le_bytes()),
        ValueType::Name => {
            store(to, 0, value.as_name().ok_or(Fault::WrongType)?.to_bits().to_le_bytes());
        }
        ValueType::Handle => store(to, 0, value.as_handle().ok_or(Fault::WrongType)?.to_le_bytes()),
        ValueType::Vector => {
            let parts = value.as_vector().ok_or(Fault::WrongType)?.map(f32::to_le_bytes);
            copy(parts.as_flattened(), to);
        }
        ValueType::Any => return encode_any(value, to),
        ValueType::Bytes | ValueType::Queue => return Err(Fault::WrongType),
    }
    Ok(())
}

#[inline(never)]
pub(super) fn encode_any(value: Value, to: &Cells) -> Result<(), Fault> {
    let (kind, rest) = to.split_first().ok_or(Fault::Malformed)?;
    encode(value, value.value_type(), rest)?;
    kind.set(value.value_type() as u8);
    Ok(())
}
