//! The values of ports.

use tacit_core::tree::encoding::{self, Source};
use tacit_core::tree::{Value, ValueType};

use super::keys::KeyType;
use super::suggestion;

/// The most bytes in an entry, and the most items in a queue.
const MAX_COUNT: u16 = 4096;

/// The words that a port may take, with the number that each compiles to.
pub type Words = Vec<(String, i32)>;

/// Whether two words differ only in letter case, or in `_`, `-` and space.
pub fn same_word(a: &str, b: &str) -> bool {
    fn folded(word: &str) -> impl Iterator<Item = char> {
        let letters = word.trim().chars().flat_map(char::to_lowercase);
        letters.map(|letter| if matches!(letter, '_' | ' ') { '-' } else { letter })
    }
    folded(a).eq(folded(b))
}

/// Minutes since midnight, from `7:30` or `07:30`. `24:00` is the end of the day.
pub fn parse_time_of_day(text: &str) -> Option<u32> {
    let (hours, minutes) = text.trim().split_once(':').filter(|(_, minutes)| minutes.len() == 2)?;
    let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
    Some(u32::from(hours) * 60 + u32::from(minutes)).filter(|&all| minutes < 60 && all <= 24 * 60)
}

#[derive(Clone, Debug, PartialEq)]
pub enum PortType {
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    /// A whole number from 0 to this.
    UpTo(i32),
    Bool,
    Float,
    Double,
    Text,
    TimeOfDay,
    /// With advice for when a word is not among them.
    Word(Words, &'static str),
    /// A handle, a vector, bytes or a queue; or whatever an untyped port's entries are.
    Entry(KeyType),
    /// A C++ type that only the game knows. A literal is kept as text.
    Other(String),
    /// For built-in nodes: a script, and the name of an entry without its braces.
    Script,
    KeyName,
}

impl PortType {
    pub(crate) const QUEUE: Self = Self::Entry(KeyType { kind: ValueType::Queue, count: 16 });

    /// The type for a C++ type's name, as an editor writes it, unless that stands for any type.
    pub(crate) fn named(name: &str) -> Result<Option<Self>, String> {
        let name = name.trim().trim_start_matches("std::");
        let sized = |word: &str| name.strip_prefix(word)?.strip_prefix('[')?.strip_suffix(']');
        for kind in [ValueType::Bytes, ValueType::Queue] {
            if let Some(count) = sized(kind.name()) {
                let count =
                    count.trim().parse().ok().filter(|count| (1..=MAX_COUNT).contains(count));
                let count =
                    count.ok_or(format!("the size in {name} must be from 1 to {MAX_COUNT}"))?;
                return Ok(Some(Self::Entry(KeyType { kind, count })));
            }
        }
        Ok(Some(match name {
            "" | "any" | "BT::Any" | "BT::AnyTypeAllowed" => return Ok(None),
            "int" | "short" | "int8_t" | "int16_t" | "int32_t" => Self::Int,
            "long" | "long int" | "long long" | "int64_t" => Self::Long,
            "unsigned" | "unsigned int" | "unsigned short" | "uint8_t" | "uint16_t"
            | "uint32_t" => Self::Unsigned,
            "unsigned long" | "size_t" => Self::UnsignedLong,
            "bool" => Self::Bool,
            "float" => Self::Float,
            "double" => Self::Double,
            "TimeOfDay" => Self::TimeOfDay,
            "uint64_t" | "handle" | "Handle" => Self::Entry(ValueType::Handle.into()),
            "vector3" | "Vector3" | "Vector3f" | "Vec3" | "vec3" | "glm::vec3" | "FVector" => {
                Self::Entry(ValueType::Vector.into())
            }
            "queue" => Self::QUEUE,
            "string" | "name" | "Name" => Self::Text,
            _ if name.trim_start_matches("__cxx11::").starts_with("basic_string<") => Self::Text,
            _ => Self::Other(name.into()),
        }))
    }

    /// The type of an entry that is joined to such a port.
    pub(crate) fn key_type(&self) -> KeyType {
        match self {
            Self::Int | Self::UpTo(_) | Self::TimeOfDay | Self::Word(..) => ValueType::Int,
            Self::Unsigned | Self::Long | Self::UnsignedLong => ValueType::Long,
            Self::Bool => ValueType::Bool,
            Self::Float => ValueType::Float,
            Self::Double => ValueType::Double,
            Self::Text => ValueType::Name,
            Self::Entry(kind) => return *kind,
            Self::Other(_) | Self::Script | Self::KeyName => ValueType::Any,
        }
        .into()
    }

    pub(crate) fn key_name(&self) -> String {
        if let Self::Other(name) = self { name.clone() } else { self.key_type().to_string() }
    }

    /// How a literal is stored, unless it needs a constant.
    pub(crate) fn source(&self) -> Source {
        match self {
            Self::Int | Self::Long | Self::UpTo(_) => Source::Int,
            Self::Unsigned | Self::UnsignedLong => Source::Unsigned,
            Self::Bool => Source::Bool,
            Self::Float | Self::Double => Source::Float,
            Self::TimeOfDay | Self::Word(..) => Source::Code,
            Self::Entry(_) => Source::Constant,
            Self::Text | Self::Other(_) | Self::Script | Self::KeyName => Source::Text,
        }
    }

    /// Whether a literal takes more than the 32 bits of a parameter.
    pub(crate) fn needs_constant(&self, text: &str) -> bool {
        match self {
            Self::Long => self.number(text).is_err(),
            Self::UnsignedLong => self.number(text).is_err() && !text.contains('-'),
            _ => self.source() == Source::Constant,
        }
    }

    /// The narrowest type that holds all of `values`, for a port declared without one.
    pub(super) fn holding(values: &[&str]) -> Self {
        let holds = |kind: &Self| values.iter().all(|value| kind.number(value).is_ok());
        [Self::Int, Self::Float, Self::Bool].into_iter().find(holds).unwrap_or(Self::Text)
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Int | Self::Long | Self::UpTo(_) => "int",
            Self::Unsigned | Self::UnsignedLong => "unsigned",
            Self::Bool => "bool",
            Self::Float | Self::Double => "float",
            Self::TimeOfDay => "time of day",
            Self::Word(..) => "word",
            Self::Entry(kind) => return kind.to_string(),
            Self::Text | Self::Other(_) | Self::Script | Self::KeyName => "string",
        }
        .into()
    }

    /// The number that a value compiles to, or what it should have been. Text is not a number.
    pub(super) fn number(&self, value: &str) -> Result<i32, String> {
        let value = value.trim();
        let (parsed, wanted) = match self {
            Self::Int | Self::Long => (value.parse().ok(), "a whole number that fits in 32 bits"),
            Self::Unsigned | Self::UnsignedLong => {
                (value.parse().ok().map(u32::cast_signed), "a whole number from 0 to 4294967295")
            }
            Self::UpTo(most) => {
                let number = value.parse().ok().filter(|number| (0..=*most).contains(number));
                return number.ok_or_else(|| format!("must be a whole number from 0 to {most}"));
            }
            Self::Bool => (parse_bool(value).map(i32::from), "true or false"),
            Self::Float | Self::Double => {
                let number = value.parse::<f32>().ok().filter(|number| number.is_finite());
                (number.map(|number| number.to_bits().cast_signed()), "a number such as 2.5")
            }
            Self::Text | Self::Entry(_) | Self::Other(_) | Self::Script | Self::KeyName => {
                (None, "text")
            }
            Self::TimeOfDay => {
                (parse_time_of_day(value).map(u32::cast_signed), "a time of day such as 07:30")
            }
            Self::Word(words, advice) => {
                let found = words.iter().find(|(word, _)| same_word(word, value));
                return found.map(|&(_, number)| number).ok_or_else(|| {
                    let known = words.iter().map(|(word, _)| word.as_str());
                    format!("is not a known word{advice}{}", suggestion(value, known))
                });
            }
        };
        parsed.ok_or_else(|| format!("must be {wanted}"))
    }
}

pub(super) fn parse_bool(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// An unquoted literal as a whole number, a real one or a truth, if it looks like one.
pub(crate) fn natural(text: &str) -> Value {
    let word = text.trim();
    let real = || word.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Float);
    let truth = || word.parse().ok().map(Value::Bool);
    word.parse().ok().map(Value::Int).or_else(real).or_else(truth).unwrap_or_else(|| text.into())
}

/// A literal as the value of an entry, or what it should have been.
pub(crate) fn read_as(text: &str, kind: ValueType) -> Result<Value, String> {
    let (value, wanted) = match kind {
        ValueType::Name => return Ok(text.into()),
        ValueType::Any => return Ok(natural(text)),
        ValueType::Bytes | ValueType::Queue => return Err("cannot be written as a literal".into()),
        ValueType::Bool => (parse_bool(text).map(Value::Bool), "true or false"),
        ValueType::Handle => {
            (text.trim().parse().ok().map(Value::Handle), "a whole number, 0 or more")
        }
        ValueType::Vector => {
            (parse_vector(text).map(Value::Vector), "three numbers, such as 1;2;0.5")
        }
        ValueType::Int => (Some(natural(text)), "a whole number that fits in 32 bits"),
        ValueType::Long => (Some(natural(text)), "a whole number that fits in 64 bits"),
        _ => (Some(natural(text)), "a number such as 2.5"),
    };
    value
        .filter(|&value| encoding::constant(value, kind).is_ok())
        .ok_or(format!("must be {wanted}"))
}

fn parse_vector(text: &str) -> Option<[f32; 3]> {
    let words = text.trim().trim_matches(['(', ')', '[', ']']).split([';', ',', ' ']);
    let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
    words.filter(|word| !word.is_empty()).map(number).collect::<Option<Vec<f32>>>()?.try_into().ok()
}
