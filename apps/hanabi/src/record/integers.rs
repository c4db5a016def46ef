//! Whole numbers as data tools write them: `3`, `3.0` or `"3"`.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

/// Floats hold every whole number up to this.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

pub(super) fn of(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && number.abs() <= MAX_EXACT).then_some(number as i64)
}

pub(super) fn optional<'de, D: Deserializer<'de>>(input: D) -> Result<Option<i64>, D::Error> {
    let number = |value: Value| {
        of(&value).ok_or_else(|| {
            Error::custom(format!("{:.40} is not a whole number", value.to_string()))
        })
    };
    Option::<Value>::deserialize(input)?.map(number).transpose()
}

pub(super) fn required<'de, D: Deserializer<'de>>(input: D) -> Result<i64, D::Error> {
    optional(input)?.ok_or_else(|| Error::custom("null is not a whole number"))
}
