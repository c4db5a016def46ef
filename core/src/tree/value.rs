//! What a blackboard holds, and what can go wrong with it.

use core::fmt;

use super::Key;

/// A word such as `flee`, kept as a hash of its text. It means the same in every tree and release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Name(u32);

impl Name {
    /// The name with this text. [`Tree::text_of`](super::Tree::text_of) leads back.
    pub const fn new(text: &str) -> Self {
        // FNV-1a.
        let (mut hash, mut rest) = (0x811c_9dc5_u32, text.as_bytes());
        while let [byte, after @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), after);
        }
        Self(hash)
    }

    /// The name with this hash.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Its hash.
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}

/// The value of an entry, a port or a script.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// True or false. As a number, 1 or 0.
    Bool(bool),
    /// A real number.
    Float(f64),
    /// A word.
    Name(Name),
    /// Something of the game's, such as an entity. It can be copied and compared.
    Handle(u64),
    /// A point or a direction.
    Vector([f32; 3]),
}

macro_rules! values_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values_from!(i32 => Int, u32 => Int, i64 => Int, bool => Bool, f32 => Float, f64 => Float);
values_from!(Name => Name, u64 => Handle, [f32; 3] => Vector);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Name(Name::new(text))
    }
}

impl Value {
    /// A number with no fraction.
    #[inline]
    pub fn as_int(self) -> Option<i64> {
        self.whole().ok()
    }

    /// Any number.
    #[inline]
    pub fn as_float(self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(number as f64),
            Self::Bool(truth) => Some(u8::from(truth).into()),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Whether a number or a handle is other than 0.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::Int(number) => Some(number != 0),
            Self::Bool(truth) => Some(truth),
            Self::Float(number) => Some(number != 0.0),
            Self::Handle(handle) => Some(handle != 0),
            _ => None,
        }
    }

    /// A name.
    pub fn as_name(self) -> Option<Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// A handle, or a whole number that is not negative.
    pub fn as_handle(self) -> Option<u64> {
        match self {
            Self::Handle(handle) => Some(handle),
            Self::Int(number) => number.try_into().ok(),
            _ => None,
        }
    }

    /// A vector.
    pub fn as_vector(self) -> Option<[f32; 3]> {
        if let Self::Vector(vector) = self { Some(vector) } else { None }
    }

    /// The type that holds it without loss.
    pub fn value_type(self) -> ValueType {
        match self {
            Self::Int(_) => ValueType::Long,
            Self::Bool(_) => ValueType::Bool,
            Self::Float(_) => ValueType::Double,
            Self::Name(_) => ValueType::Name,
            Self::Handle(_) => ValueType::Handle,
            Self::Vector(_) => ValueType::Vector,
        }
    }

    #[inline]
    pub(super) fn whole(self) -> Result<i64, Fault> {
        const LIMIT: f64 = i64::MAX as f64;
        match self {
            Self::Int(number) => Ok(number),
            Self::Bool(truth) => Ok(truth.into()),
            Self::Float(number) if !(-LIMIT..LIMIT).contains(&number) => Err(Fault::Overflow),
            Self::Float(number) if number as i64 as f64 == number => Ok(number as i64),
            Self::Float(_) => Err(Fault::Fraction),
            _ => Err(Fault::WrongType),
        }
    }
}

coded! {
    /// What an entry of a blackboard can hold. It is settled when the tree is compiled.
    #[non_exhaustive]
    pub enum ValueType {
        /// True or false.
        Bool = 0,
        /// A whole number of 32 bits.
        Int = 1,
        /// A whole number of 64 bits.
        Long = 2,
        /// A real number of 32 bits.
        Float = 3,
        /// A real number of 64 bits.
        Double = 4,
        /// A [`Name`].
        Name = 5,
        /// A [`Value::Handle`].
        Handle = 6,
        /// A [`Value::Vector`].
        Vector = 7,
        /// Any [`Value`], where nothing in the tree says which.
        Any = 8,
        /// Bytes that only the game understands.
        Bytes = 9,
        /// Values that wait for a `Loop` node.
        Queue = 10,
    }
}

impl ValueType {
    /// Its name in a `TreeNodesModel`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::Name => "string",
            Self::Handle => "handle",
            Self::Vector => "vector3",
            Self::Any => "any",
            Self::Bytes => "bytes",
            Self::Queue => "queue",
        }
    }
}

/// Why a node failed without deciding to, or why a blackboard refused a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault {
    /// This entry has no value.
    Empty(Key),
    /// A value is not of the type that is needed, or bytes are not of the declared length.
    WrongType,
    /// A number is too large for its type or is no number at all, or a queue is full.
    Overflow,
    /// A number with a fraction is where a whole one is needed.
    Fraction,
    /// A script divided by zero.
    DivisionByZero,
    /// A time is negative, or a count is more than the node has children.
    OutOfRange,
    /// The condition of an `IfThenElse` or `WhileDoElse` was skipped.
    SkippedCondition,
    /// The blackboard has no such entry, or the leaf has no such output.
    NoSuchEntry,
    /// One of the game's controls was not answered, named a child that it lacks, or would not end.
    BadStep,
    /// The tree's bytes are damaged.
    Malformed,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty(_) => "an entry has no value",
            Self::WrongType => "a value is of the wrong type",
            Self::Overflow => "overflow: a value does not fit",
            Self::Fraction => "a fraction where a whole number is needed",
            Self::DivisionByZero => "division by zero",
            Self::OutOfRange => "a time or a count is out of range",
            Self::SkippedCondition => "the condition was skipped, so no branch can be chosen",
            Self::NoSuchEntry => "there is no such entry or output port",
            Self::BadStep => "the game gave this control no step that it can take",
            Self::Malformed => "the tree is damaged; compile it again",
        })
    }
}

impl core::error::Error for Fault {}
