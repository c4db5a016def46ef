//! The values of entries and ports.

use core::ffi::c_char;

use tacit_core::tree::{Name, Value, ValueType};

use crate::convert::{finite, nth, unused};
use crate::status::{Result, TacitStatus};

/// What a value is, or what an entry can hold.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum TacitValueKind {
    /// True or false: `whole` is 1 or 0.
    Bool = 1,
    /// A whole number, in `whole`.
    Int = 2,
    /// A real number, in `real`.
    Float = 3,
    /// A word, in `name`.
    Name = 4,
    /// Something of the game's, such as an entity, in `handle`.
    Handle = 5,
    /// A point or a direction, in `vector`.
    Vector = 6,
    /// Only of an entry: it takes a value of any kind above.
    Any = 7,
    /// Only of an entry: see `tacit_entry_get_bytes`.
    Bytes = 8,
    /// Only of an entry: see `tacit_entry_push`.
    Queue = 9,
}

impl TacitValueKind {
    pub(super) fn of(value_type: ValueType) -> Self {
        match value_type {
            ValueType::Bool => Self::Bool,
            ValueType::Int | ValueType::Long => Self::Int,
            ValueType::Float | ValueType::Double => Self::Float,
            ValueType::Name => Self::Name,
            ValueType::Handle => Self::Handle,
            ValueType::Vector => Self::Vector,
            ValueType::Bytes => Self::Bytes,
            ValueType::Queue => Self::Queue,
            _ => Self::Any,
        }
    }
}

/// The value of an entry or a port. Only the field that `kind` names is read. In a value that the
/// library gives, a truth or a whole number is in `real` too, and the other fields are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TacitValue {
    /// A `TacitValueKind`.
    pub kind: u32,
    /// A word, as `tacit_name` gives it.
    pub name: u32,
    /// A whole number, or whether it is true.
    pub whole: i64,
    /// A real number.
    pub real: f64,
    /// Something of the game's.
    pub handle: u64,
    /// A point or a direction.
    pub vector: [f32; 3],
    /// Zero.
    pub reserved: u32,
}

impl From<Value> for TacitValue {
    fn from(value: Value) -> Self {
        let (kind, real) =
            (TacitValueKind::of(value.value_type()) as u32, value.as_float().unwrap_or(0.0));
        let base = Self { kind, real, ..Self::default() };
        match value {
            Value::Bool(truth) => Self { whole: truth.into(), ..base },
            Value::Int(whole) => Self { whole, ..base },
            Value::Name(name) => Self { name: name.to_bits(), ..base },
            Value::Handle(handle) => Self { handle, ..base },
            Value::Vector(vector) => Self { vector, ..base },
            _ => base,
        }
    }
}

impl TacitValue {
    pub(super) fn checked(self) -> Result<Value> {
        use TacitValueKind::{Bool, Float, Handle, Int, Vector};
        unused([self.reserved])?;
        let kinds = [Bool, Int, Float, TacitValueKind::Name, Handle, Vector];
        Ok(match nth(&kinds, self.kind.wrapping_sub(1))? {
            Bool => Value::Bool(self.whole != 0),
            Int => Value::Int(self.whole),
            Float if self.real.is_finite() => Value::Float(self.real),
            Float => return Err(TacitStatus::NotFinite),
            Handle => Value::Handle(self.handle),
            Vector => {
                let [x, y, z] = self.vector.map(finite);
                Value::Vector([x?, y?, z?])
            }
            _ => Value::Name(Name::from_bits(self.name)),
        })
    }
}

/// A word as `TacitValue.name` holds it: a hash of its text, the same in every tree and release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_name(text: *const c_char, out: *mut u32) -> TacitStatus {
    enter!(|call| {
        let name = Name::new(call.name(text)?);
        call.give(out, name.to_bits())
    })
}
