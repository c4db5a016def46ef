//! What can go wrong, and what to do about it.

/// A failure, with what happened (its `Display`) and what to do ([`Error::remedy`]).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    remedy: &'static str,
    code: Option<i32>,
}

/// The sort of an [`Error`], for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The library is absent, cannot be loaded, or is not the one expected.
    Library,
    /// The library's major version has a binary interface that this crate does not know.
    Version,
    /// The tracker cannot be reached just now. Trying again may work.
    Connection,
    /// The tracker wants a licence, or rejected the one that it was given.
    Licence,
    /// Anything else.
    Other,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>, remedy: &'static str) -> Self {
        Self { kind, message: message.into(), remedy, code: None }
    }

    /// A call into the library returned `code`, which means `meaning`.
    pub(crate) fn call(kind: ErrorKind, doing: &str, meaning: &str, code: i32) -> Self {
        let message = format!("cannot {doing}: {meaning} (Tobii code {code})");
        let remedy = match kind {
            ErrorKind::Connection => "Check the tracker's cable, and that Tobii's service runs.",
            ErrorKind::Licence => "Apply the licence file that Tobii issued for this tracker.",
            _ => "Check that Tobii's own software sees the tracker, and close what else uses it.",
        };
        Self { kind, message, remedy, code: Some(code) }
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What the user can do about it, as a sentence.
    pub fn remedy(&self) -> &str {
        self.remedy
    }

    /// The number that Tobii's library gave, if it gave one.
    pub fn code(&self) -> Option<i32> {
        self.code
    }
}
