//! Reads a compiled node's ports back from the text that it keeps of them.

/// Such as `place=reading room minutes=30`. A port that was left to its default is not there.
#[derive(Clone, Copy)]
pub struct Ports<'a>(pub &'a str);

impl<'a> Ports<'a> {
    pub fn get(self, name: &str) -> Option<&'a str> {
        let mut pieces = self.0.split('=');
        let mut port = pieces.next()?;
        while let Some(piece) = pieces.next() {
            let is_last = pieces.clone().next().is_none();
            let (value, next) = piece.rsplit_once(' ').filter(|_| !is_last).unwrap_or((piece, ""));
            if std::mem::replace(&mut port, next) == name {
                return Some(value.trim());
            }
        }
        None
    }

    pub fn is(self, name: &str, word: &str) -> bool {
        self.get(name).is_some_and(|value| tacit_tree::same_word(value, word))
    }

    pub fn is_true(self, name: &str) -> bool {
        self.is(name, "true") || self.is(name, "1")
    }

    /// A whole number, which is `default` if the port is left out, and unknown if it is a `{key}`.
    pub fn number(self, name: &str, default: i32) -> Option<i32> {
        self.get(name).map_or(Some(default), |value| value.parse().ok())
    }
}

#[test]
fn a_value_may_have_spaces() {
    let ports = Ports("place=reading room minutes={long} doing=read aloud");
    let read = ["place", "doing", "room"].map(|name| ports.get(name));
    assert_eq!(read, [Some("reading room"), Some("read aloud"), None]);
    assert_eq!([ports.number("minutes", 0), ports.number("vary", 3)], [None, Some(3)]);
}
