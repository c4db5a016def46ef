//! The words and settings that gestures and towns share.

use tacit_core::gesture::{Kind, Moment, Settings, Temperament};

use crate::convert::{narrow, require};
use crate::status::Result;

/// What a gesture says.
#[repr(u32)]
pub enum TacitMeaning {
    /// No gesture.
    None = 0,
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

/// The kinds of gesture, from the most to the least related to winning.
#[repr(u32)]
pub enum TacitGestureKind {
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

/// Bits for what is true just now of one who gestures. Hold an event for about five seconds.
#[repr(u32)]
pub enum TacitMoment {
    /// Has spotted a threat.
    Threat = 1,
    /// Stands at an item that a partner has missed.
    Item = 2,
    /// Stands at a door or a fork, where the group must choose.
    Door = 4,
    /// Is being kept waiting.
    Waiting = 8,
    /// Can no longer win.
    Hopeless = 16,
    /// Stands over a beaten opponent.
    Victory = 32,
    /// Has just met someone.
    Meeting = 64,
    /// Has just been given something, or been helped.
    Gift = 128,
    /// Has just blundered at another's cost.
    Blunder = 256,
    /// Is among others with nothing to do.
    Leisure = 512,
    /// Has an opening for a hard, needless move.
    Opening = 1024,
    /// Is at something hard to climb, with nothing on top.
    Perch = 2048,
    /// Is in a fight, where strikes and crouches have their plain use.
    Fighting = 4096,
    /// Has something in reach that is there to be struck, such as a crate or a tree.
    Target = 8192,
    /// Has nobody in sight. Only pings and climbs are then read as gestures.
    Alone = 16384,
}

pub(crate) fn moment(bits: u32) -> Result<Moment> {
    require(bits < 2 * TacitMoment::Alone as u32).map(|()| Moment::from_bits(bits))
}

/// How readily a character gestures: each from 0 (never) to 255 (at every occasion).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitTemperament {
    /// For warnings, notifications and greetings. 192 is friendly.
    pub warmth: u8,
    /// For provocation. 32 is seldom rude.
    pub spite: u8,
    /// For empathy and self-satisfaction. 96 is usual.
    pub playfulness: u8,
    /// For showing off. 64 is usual.
    pub vanity: u8,
    /// Zero.
    pub reserved: u32,
}

impl TacitTemperament {
    #[inline]
    pub(crate) fn read(self) -> Temperament {
        Temperament::new(self.warmth, self.spite, self.playfulness, self.vanity)
    }
}

impl From<Temperament> for TacitTemperament {
    fn from(it: Temperament) -> Self {
        Self {
            warmth: it.warmth(),
            spite: it.spite(),
            playfulness: it.playfulness(),
            vanity: it.vanity(),
            reserved: 0,
        }
    }
}

/// A game's rules for gestures. What it says of a kind that does not exist yet is ignored.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitGestureRules {
    /// The least wait between two gestures of each `TacitGestureKind`, up to 255.
    pub cooldown_seconds: [u16; 16],
    /// A bit for each kind that nobody makes.
    pub switched_off: u32,
}

impl TacitGestureRules {
    pub(crate) fn of(settings: Settings) -> Self {
        let mut rules = Self { cooldown_seconds: [0; 16], switched_off: 0 };
        for &kind in Kind::ALL {
            rules.cooldown_seconds[kind as usize] = settings.cooldown_seconds(kind).into();
            rules.switched_off |= u32::from(!settings.is_on(kind)) << kind as u32;
        }
        rules
    }

    pub(crate) fn check(self) -> Result<Settings> {
        Kind::ALL.iter().try_fold(Settings::DEFAULT, |settings, &kind| {
            let seconds = narrow(self.cooldown_seconds[kind as usize].into())?;
            let on = self.switched_off & 1 << kind as u32 == 0;
            Ok(settings.with_cooldown(kind, seconds).with_kind(kind, on))
        })
    }
}
