//! Why no gaze comes, and what to do about it.

use std::fmt;

use tacit_files::printable;

/// What is wrong, and its remedy. It displays as both.
///
/// The words are for people, may name flags of the `tacit` command, and may change in any release.
/// A program should act on the [`kind`](Self::kind).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    kind: ProblemKind,
    message: String,
    remedy: String,
}

/// The sort of a [`Problem`], for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The source's name, or an option in it, is wrong.
    BadName,
    /// A vendor's library is missing, or of a version that is not supported.
    Library,
    /// A licence is missing, was rejected, or does not cover the purpose.
    Licence,
    /// No tracker is there.
    NotFound,
    /// The system does not let this user open the device.
    Denied,
    /// The tracker was there, and has gone.
    Lost,
    /// The tracker is there, but sends nothing.
    Silent,
    /// What it sends cannot be understood.
    Garbled,
    /// It needs to be set up or calibrated, or is being calibrated.
    Calibration,
    /// A file cannot be read, or something about it had to be guessed.
    File,
    /// Anything else.
    Other,
    /// The tracker reports a fault or a warning of its own.
    Fault,
    /// The vendor's library lost samples, because they were not taken from it in time.
    Overflow,
}

impl ProblemKind {
    /// A lower-case name that stays the same in later releases.
    pub fn name(self) -> &'static str {
        match self {
            Self::BadName => "bad_name",
            Self::Library => "library",
            Self::Licence => "licence",
            Self::NotFound => "not_found",
            Self::Denied => "denied",
            Self::Lost => "lost",
            Self::Silent => "silent",
            Self::Garbled => "garbled",
            Self::Calibration => "calibration",
            Self::File => "file",
            Self::Fault => "fault",
            Self::Overflow => "overflow",
            Self::Other => "other",
        }
    }
}

impl Problem {
    pub(super) fn new(
        kind: ProblemKind,
        message: impl AsRef<str>,
        remedy: impl Into<String>,
    ) -> Self {
        Self { kind, message: printable(message.as_ref().trim()), remedy: remedy.into() }
    }

    /// The sort of problem.
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What the user can do, in whole sentences.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.remedy.is_empty() { "" } else { ". " };
        write!(f, "{}{gap}{}", self.message, self.remedy)
    }
}

impl std::error::Error for Problem {}
