//! Reading a list of exactly two items from a plan.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// A list of two. Read straight into an array, TOML would drop a third item in silence.
pub fn required<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<[T; 2], D::Error> {
    exactly_two(Vec::deserialize(from)?)
}

pub fn optional<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<[T; 2]>, D::Error> {
    Option::deserialize(from)?.map(exactly_two).transpose()
}

fn exactly_two<T, E: Error>(items: Vec<T>) -> Result<[T; 2], E> {
    let count = items.len();
    items.try_into().map_err(|_| E::custom(format_args!("give two items, not {count}")))
}
