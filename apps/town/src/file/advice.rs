//! The TOML parser's complaints, in a designer's words.

use tacit_tree::suggestion;

/// The end of the parser's message, and what to say in its place.
const ENDINGS: [(&str, &str); 9] = [
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected u16", "expected a whole number from 0 to 65535"),
    ("expected u32", "expected a whole number, 0 or more"),
    ("expected u64", "expected a whole number, 0 or more"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected a list, in [brackets], or a table in [[two pairs]]"),
    ("must be quoted, expected literal string", "must be in plain \"quotes\""),
    ("duplicate key", "this is given twice; to have several of a table, write it in [[two pairs]]"),
    ("`u`, `U`", "`u`, `U`; write a path with / in place of \\"),
];

/// The fields that come before the first table.
const TOP: [&str; 7] =
    ["format", "seed", "clock_rate", "reconsider_seconds", "gestures_off", "trees", "words"];

/// Rewords the parser's `message` about a town's `text`.
pub(crate) fn explain(message: &str, text: &str) -> String {
    if text.trim_start().starts_with('<') {
        return "this is XML, and a town's file is TOML; list a tree there under `trees`".into();
    }
    if let Some(rest) = message.strip_prefix("unknown field `") {
        let mut quoted = rest.split('`').step_by(2);
        let field = quoted.next().unwrap_or_default();
        return if TOP.contains(&field) {
            format!("move `{field}` up, above the first [[table]]")
        } else {
            format!("unknown field `{field}`{}", suggestion(field, quoted))
        };
    }
    let reworded = |(old, new): (&str, &str)| Some(format!("{}{new}", message.strip_suffix(old)?));
    ENDINGS.into_iter().find_map(reworded).unwrap_or_else(|| message.into())
}
