//! What the game tells a character about the here and now.

use core::ops::{BitOr, BitOrAssign};

use super::Kind;

/// What is true just now of the one who gestures. Join cues with `|`.
///
/// Hold a cue for an event, such as a gift, for as long as a reply would make sense: about five
/// seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Moment(u32);

impl Moment {
    /// Nothing special.
    pub const NONE: Self = Self(0);
    /// Has spotted a threat.
    pub const THREAT: Self = Self(1);
    /// Stands at an item that a partner has missed.
    pub const ITEM: Self = Self(1 << 1);
    /// Stands at a door or a fork, where the group must choose.
    pub const DOOR: Self = Self(1 << 2);
    /// Is being kept waiting.
    pub const WAITING: Self = Self(1 << 3);
    /// Can no longer win.
    pub const HOPELESS: Self = Self(1 << 4);
    /// Stands over a beaten opponent.
    pub const VICTORY: Self = Self(1 << 5);
    /// Has just met someone.
    pub const MEETING: Self = Self(1 << 6);
    /// Has just been given something, or been helped.
    pub const GIFT: Self = Self(1 << 7);
    /// Has just blundered at another's cost.
    pub const BLUNDER: Self = Self(1 << 8);
    /// Is among others with nothing to do.
    pub const LEISURE: Self = Self(1 << 9);
    /// Has an opening for a hard, needless move.
    pub const OPENING: Self = Self(1 << 10);
    /// Is at something hard to climb, with nothing on top.
    pub const PERCH: Self = Self(1 << 11);
    /// Is in a fight, where strikes and crouches have their plain use.
    pub const FIGHTING: Self = Self(1 << 12);
    /// Has something in reach that is there to be struck, such as a crate or a tree.
    pub const TARGET: Self = Self(1 << 13);
    /// Has nobody in sight. Only pings and climbs are then read as gestures.
    pub const ALONE: Self = Self(1 << 14);

    /// The cues whose bits are set. Unknown bits have no effect.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each cue.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether any of `cues` holds.
    pub const fn has(self, cues: Self) -> bool {
        self.0 & cues.0 != 0
    }

    /// These cues if `condition` holds, and otherwise none.
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Moment {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Moment {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The one who would see a gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Watcher {
    /// How well they know the game, from 0 (first minutes) to 255.
    pub skill: u8,
    /// How much they see of the gesture and its occasion, from 0 (nothing) to 255.
    pub information: u8,
}

impl Watcher {
    /// One who knows the game and sees everything.
    pub const EXPERT: Self = Self::new(255, 255);

    /// A watcher with this skill and this much of a view.
    pub const fn new(skill: u8, information: u8) -> Self {
        Self { skill, information }
    }

    /// Whether they know enough, and see enough, to take the point of this kind of gesture.
    pub const fn understands(self, kind: Kind) -> bool {
        let (skill, information) = match kind {
            // A ping shows on the map, so a warning needs the least of a view.
            Kind::Warning => (48, 32),
            Kind::Greeting | Kind::Empathy => (32, 96),
            Kind::Provocation => (64, 96),
            Kind::Notification => (96, 128),
            Kind::ShowingOff | Kind::SelfSatisfaction => (128, 160),
        };
        self.skill >= skill && self.information >= information
    }
}

/// Everything outside a character that bears on whether it gestures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// The occasions that there are for a gesture.
    pub moment: Moment,
    /// Who would see it, if anyone.
    pub watcher: Option<Watcher>,
    /// How much each action counts, from 0 (time to spare) to 255. Idle gestures thin out as it
    /// rises, and are gone from [`Situation::PRESSED`].
    pub pressure: u8,
    /// How the game stands, from -128 (far behind) to 127 (far ahead).
    pub lead: i8,
    /// Whether the character could use words instead. It does when it has the time.
    pub can_chat: bool,
}

impl Situation {
    /// The pressure from which there is no spare time.
    pub const PRESSED: u8 = 128;

    /// A level game with time to spare and no chat.
    pub const fn new(moment: Moment, watcher: Option<Watcher>) -> Self {
        Self { moment, watcher, pressure: 0, lead: 0, can_chat: false }
    }

    /// Whether the three conditions hold for this kind: skill, information and spare time.
    pub(super) fn allows(&self, kind: Kind) -> bool {
        let pressed = self.pressure >= Self::PRESSED;
        let has_time = if kind.is_idle() { !pressed } else { pressed || !self.can_chat };
        let understood = self.watcher.is_some_and(|watcher| watcher.understands(kind));
        has_time && (understood || kind == Kind::SelfSatisfaction)
    }
}
