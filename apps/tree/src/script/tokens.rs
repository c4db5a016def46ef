//! Cuts a script into words, numbers, texts and signs.

use tacit_core::tree::Value;

/// The longer come first, so that `<=` is not taken for `<`.
const SIGNS: [&str; 29] = [
    ":=", "+=", "-=", "*=", "/=", "||", "&&", "==", "!=", "<=", ">=", "..", "=", "?", ":", "<",
    ">", "|", "^", "&", "+", "-", "*", "/", "~", "!", "(", ")", ";",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Value(Value),
    Text,
    Name,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub(super) kind: Kind,
    /// As it was written, with any quotes.
    pub(super) text: &'s str,
}

pub(super) fn tokens(script: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut all, mut rest) = (Vec::new(), script.trim_start());
    while let Some(first) = rest.chars().next() {
        // BehaviorTree.CPP's users end a line with `\` when the script goes on.
        if first == '\\' && rest[1..].starts_with(char::is_whitespace) {
            rest = rest[1..].trim_start();
            continue;
        }
        let (kind, len) = if first == '\'' || first == '"' {
            let end = rest[1..].find(first).ok_or(format!("a text has no closing {first}"))?;
            (Kind::Text, end + 2)
        } else if first.is_ascii_digit() {
            let len = number_len(rest);
            (Kind::Value(number(&rest[..len])?), len)
        } else if first.is_alphabetic() || first == '_' || first == '@' {
            let start = usize::from(first == '@');
            let len = start + word_len(&rest[start..]);
            match &rest[..len] {
                "true" => (Kind::Value(true.into()), len),
                "false" => (Kind::Value(false.into()), len),
                _ => (Kind::Name, len),
            }
        } else {
            let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
            let advice =
                if first == '{' { "; in a script, write a key without braces" } else { "" };
            (Kind::Sign, sign.ok_or(format!("{first} means nothing{advice}"))?.len())
        };
        all.push(Token { kind, text: &rest[..len] });
        rest = rest[len..].trim_start();
    }
    Ok(all)
}

fn word_len(text: &str) -> usize {
    text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len())
}

/// Letters are taken in too, so that `12abc` is one bad number.
fn number_len(text: &str) -> usize {
    let mut len = word_len(text);
    if text[len..].starts_with('.') && !text[len..].starts_with("..") {
        len += 1 + word_len(&text[len + 1..]);
    }
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    if !is_hex && text[..len].ends_with(['e', 'E']) && text[len..].starts_with(['+', '-']) {
        len += 1 + word_len(&text[len + 1..]);
    }
    len
}

fn number(text: &str) -> Result<Value, String> {
    let value = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => i64::from_str_radix(digits, 16).ok().map(Value::Int),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok().map(Value::Int),
        None => text.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Float),
    };
    value.ok_or(format!("{text} is not a number that fits in 64 bits"))
}
