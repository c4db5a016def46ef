//! What gestures say.

use crate::coded_enum::coded_enum;

coded_enum! {
    /// The seven kinds of gesture, from the most to the least related to winning.
    Kind {
        /// Tells of danger.
        Warning = 0, "warning";
        /// Tells of anything else that bears on the game.
        Notification = 1, "notification";
        /// Mocks an opponent.
        Provocation = 2, "provocation";
        /// Hello, thanks or sorry.
        Greeting = 3, "greeting";
        /// Invites another to move along.
        Empathy = 4, "empathy";
        /// Done for how it looks.
        ShowingOff = 5, "showing-off";
        /// Done for its own sake.
        SelfSatisfaction = 6, "self-satisfaction";
    }
}

pub(super) const KINDS: usize = Kind::ALL.len();

impl Kind {
    /// Whether it does nothing towards winning, and so vanishes under pressure.
    pub(super) const fn is_idle(self) -> bool {
        !matches!(self, Self::Warning | Self::Notification)
    }
}

coded_enum! {
    /// What one gesture says. Codes start at 1, so that 0 can stand for none.
    Meaning {
        /// "Look out."
        Danger = 1, "danger";
        /// "You missed this."
        LookHere = 2, "look-here";
        /// "Let us take this door."
        ThisWay = 3, "this-way";
        /// "Hurry up."
        Hurry = 4, "hurry";
        /// "I give up."
        Resign = 5, "resign";
        /// "I beat you."
        Taunt = 6, "taunt";
        /// "Hello."
        Hello = 7, "hello";
        /// "Thank you."
        Thanks = 8, "thanks";
        /// "Sorry."
        Sorry = 9, "sorry";
        /// "Do as I do."
        JoinIn = 10, "join-in";
        /// "Watch this."
        WatchMe = 11, "watch-me";
        /// A climb for its own sake, which says nothing to anyone.
        JustForFun = 12, "just-for-fun";
    }
}

impl Meaning {
    /// The meaning with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|meaning| meaning.name() == name)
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
