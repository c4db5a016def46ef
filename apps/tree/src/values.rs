//! The values of ports.

use super::suggestion;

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
    /// A whole number from 0 to this.
    UpTo(i32),
    Bool,
    Float,
    Text,
    TimeOfDay,
    /// With advice for when a word is not among them.
    Word(Words, &'static str),
}

impl PortType {
    /// The type for a C++ type's name, as an editor writes it. Any other type is kept as text.
    pub(super) fn named(name: &str) -> Self {
        match name.trim().trim_start_matches("std::") {
            "int" | "long" | "short" | "long int" | "int8_t" | "int16_t" | "int32_t"
            | "int64_t" => Self::Int,
            "unsigned" | "unsigned int" | "unsigned long" | "unsigned short" | "size_t"
            | "uint8_t" | "uint16_t" | "uint32_t" | "uint64_t" => Self::Unsigned,
            "bool" => Self::Bool,
            "float" | "double" => Self::Float,
            "TimeOfDay" => Self::TimeOfDay,
            _ => Self::Text,
        }
    }

    /// The narrowest type that holds all of `values`, for a port declared without one.
    pub(super) fn holding(values: &[&str]) -> Self {
        let holds = |kind: &Self| values.iter().all(|value| kind.number(value).is_ok());
        [Self::Int, Self::Float, Self::Bool].into_iter().find(holds).unwrap_or(Self::Text)
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Int | Self::UpTo(_) => "int",
            Self::Unsigned => "unsigned",
            Self::Bool => "bool",
            Self::Float => "float",
            Self::Text => "string",
            Self::TimeOfDay => "time of day",
            Self::Word(..) => "word",
        }
    }

    /// The number that a value compiles to, or what it should have been. Text is not a number.
    pub(super) fn number(&self, value: &str) -> Result<i32, String> {
        let value = value.trim();
        let (parsed, wanted) = match self {
            Self::Int => (value.parse().ok(), "a whole number that fits in 32 bits"),
            Self::Unsigned => {
                (value.parse().ok().map(u32::cast_signed), "a whole number from 0 to 4294967295")
            }
            Self::UpTo(most) => {
                let number = value.parse().ok().filter(|number| (0..=*most).contains(number));
                return number.ok_or_else(|| format!("must be a whole number from 0 to {most}"));
            }
            Self::Bool => (parse_bool(value).map(i32::from), "true or false"),
            Self::Float => {
                let number = value.parse::<f32>().ok().filter(|number| number.is_finite());
                (number.map(|number| number.to_bits().cast_signed()), "a number such as 2.5")
            }
            Self::Text => (None, "text"),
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
