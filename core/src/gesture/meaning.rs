//! What gestures say.

/// The seven kinds of gesture, from the most to the least related to winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Kind {
    /// Tells of danger.
    Warning = 0,
    /// Tells of anything else that bears on the game.
    Notification = 1,
    /// Mocks an opponent.
    Provocation = 2,
    /// Hello, thanks or sorry.
    Greeting = 3,
    /// Invites another to move along.
    Empathy = 4,
    /// Done for how it looks.
    ShowingOff = 5,
    /// Done for its own sake.
    SelfSatisfaction = 6,
}

pub(super) const KINDS: usize = Kind::ALL.len();

impl Kind {
    /// Every kind, in the order of their codes.
    pub const ALL: &'static [Self] = &[
        Self::Warning,
        Self::Notification,
        Self::Provocation,
        Self::Greeting,
        Self::Empathy,
        Self::ShowingOff,
        Self::SelfSatisfaction,
    ];

    /// The kind for which `kind as u8` is `code`.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    /// Its name in lower case, such as `showing-off`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Notification => "notification",
            Self::Provocation => "provocation",
            Self::Greeting => "greeting",
            Self::Empathy => "empathy",
            Self::ShowingOff => "showing-off",
            Self::SelfSatisfaction => "self-satisfaction",
        }
    }

    /// Whether it does nothing towards winning, and so vanishes under pressure.
    pub(super) const fn is_idle(self) -> bool {
        !matches!(self, Self::Warning | Self::Notification)
    }
}

/// What one gesture says. Codes start at 1, so that 0 can stand for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Meaning {
    /// "Look out."
    Danger = 1,
    /// "You missed this."
    LookHere = 2,
    /// "Let us take this door."
    ThisWay = 3,
    /// "Hurry up."
    Hurry = 4,
    /// "I give up."
    Resign = 5,
    /// "I beat you."
    Taunt = 6,
    /// "Hello."
    Hello = 7,
    /// "Thank you."
    Thanks = 8,
    /// "Sorry."
    Sorry = 9,
    /// "Do as I do."
    JoinIn = 10,
    /// "Watch this."
    WatchMe = 11,
    /// A climb for its own sake, which says nothing to anyone.
    JustForFun = 12,
}

impl Meaning {
    /// Every meaning, in the order of their codes.
    pub const ALL: &'static [Self] = &[
        Self::Danger,
        Self::LookHere,
        Self::ThisWay,
        Self::Hurry,
        Self::Resign,
        Self::Taunt,
        Self::Hello,
        Self::Thanks,
        Self::Sorry,
        Self::JoinIn,
        Self::WatchMe,
        Self::JustForFun,
    ];

    /// The meaning for which `meaning as u8` is `code`.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(1)?)).copied()
    }

    /// The meaning with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|meaning| meaning.name() == name)
    }

    /// Its name in lower case, such as `look-here`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Danger => "danger",
            Self::LookHere => "look-here",
            Self::ThisWay => "this-way",
            Self::Hurry => "hurry",
            Self::Resign => "resign",
            Self::Taunt => "taunt",
            Self::Hello => "hello",
            Self::Thanks => "thanks",
            Self::Sorry => "sorry",
            Self::JoinIn => "join-in",
            Self::WatchMe => "watch-me",
            Self::JustForFun => "just-for-fun",
        }
    }

    /// The kind of gesture that says it.
    pub const fn kind(self) -> Kind {
        match self {
            Self::Danger => Kind::Warning,
            Self::LookHere | Self::ThisWay | Self::Hurry | Self::Resign => Kind::Notification,
            Self::Taunt => Kind::Provocation,
            Self::Hello | Self::Thanks | Self::Sorry => Kind::Greeting,
            Self::JoinIn => Kind::Empathy,
            Self::WatchMe => Kind::ShowingOff,
            Self::JustForFun => Kind::SelfSatisfaction,
        }
    }

    /// The gesture that answers it. The others call for deeds, such as taking cover, or nothing.
    pub(super) const fn reply(self) -> Option<Self> {
        match self {
            Self::Hello | Self::Thanks | Self::Sorry => Some(Self::Hello),
            Self::LookHere => Some(Self::Thanks),
            Self::Hurry => Some(Self::Sorry),
            Self::JoinIn | Self::WatchMe => Some(Self::JoinIn),
            Self::Danger | Self::ThisWay | Self::Resign | Self::Taunt | Self::JustForFun => None,
        }
    }
}
