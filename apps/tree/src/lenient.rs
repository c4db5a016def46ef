//! Makes strict XML of what BehaviorTree.CPP's parser takes, and so of what its users write: a bare
//! `&` or `<` in a value, `--` in a comment, text before the root, and no space between attributes. Lines stay as they are.

/// As in BehaviorTree.CPP. The parser recurses, so these are checked before it runs.
const MAX_NESTING: usize = 256;
const MAX_ATTRIBUTES: usize = 255;

/// A fault, and the byte at which its element starts.
type Refusal = (usize, String);

pub(crate) fn to_strict(text: &str) -> Result<String, Refusal> {
    let (mut strict, mut rest, mut depth) = (String::new(), text, 0usize);
    while let Some(start) = rest.find('<') {
        // Nothing reads the text between elements.
        strict.extend(rest[..start].matches('\n'));
        rest = &rest[start..];
        let at = text.len() - rest.len();
        let unnested = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("</", ">")];
        if let Some((open, close)) = unnested.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let Some(len) = rest[open.len()..].find(close) else { break };
            let (whole, after) = rest.split_at(open.len() + len + close.len());
            depth = depth.saturating_sub((open == "</").into());
            // Nothing reads a comment or the declaration, which may then follow a comment.
            let is_kept = open != "<!--" && open != "<?";
            strict.extend(whole.chars().filter(|&letter| is_kept || letter == '\n'));
            rest = after;
            continue;
        }
        rest = start_tag(rest, &mut strict).map_err(|why| (at, why))?;
        depth += usize::from(!strict.ends_with("/>"));
        if depth > MAX_NESTING {
            return Err((at, format!("too deep: elements nest more than {MAX_NESTING} deep")));
        }
    }
    Ok(strict + rest)
}

/// Copies a start tag, and returns what follows it.
fn start_tag<'t>(mut rest: &'t str, strict: &mut String) -> Result<&'t str, String> {
    for _ in 0..=MAX_ATTRIBUTES {
        let end = rest.find(['"', '\'', '>']).map_or(rest.len(), |at| at + 1);
        let (before, after) = rest.split_at(end);
        strict.push_str(before);
        let Some(quote) = before.chars().last().filter(|last| ['"', '\''].contains(last)) else {
            return Ok(after);
        };
        let (value, after) = after
            .split_once(quote)
            .ok_or(format!("not well-formed XML: a value has no closing {quote}"))?;
        escape(value, strict);
        strict.extend([quote, ' ']);
        rest = after;
    }
    Err(format!("an element may have at most {MAX_ATTRIBUTES} attributes"))
}

fn escape(text: &str, strict: &mut String) {
    const REFERENCES: [&str; 5] = ["&amp;", "&lt;", "&gt;", "&quot;", "&apos;"];
    for (at, letter) in text.char_indices() {
        let is_a_reference = || {
            let number = text[at..]
                .strip_prefix("&#")
                .map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_alphanumeric()));
            number.is_some_and(|after| after.starts_with(';'))
                || REFERENCES.iter().any(|known| text[at..].starts_with(known))
        };
        match letter {
            '<' => strict.push_str("&lt;"),
            '&' if !is_a_reference() => strict.push_str("&amp;"),
            _ => strict.push(letter),
        }
    }
}
