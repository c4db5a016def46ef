//! The actions that make up each gesture.

use super::Action::{self, Crouch, Jump, Move, Ping, Stop, Strike};
use super::{Direction, Meaning};

/// An action, and the usual wait after it in milliseconds.
pub(super) type Beat = (Action, u16);

/// An opening, then a phrase that is repeated.
pub(super) struct Pattern {
    opening: &'static [Beat],
    phrase: &'static [Beat],
    pub(super) min_repeats: u8,
    pub(super) max_repeats: u8,
}

/// The combination that is played to show off.
pub(super) const FLOURISH: [Beat; 5] =
    [(Jump, 220), (Strike, 280), (Crouch, 240), (Jump, 220), (Strike, 400)];

const HALT: &[Beat] = &[(Stop, 180)];
const HOP: &[Beat] = &[(Move(Direction::AHEAD), 160), (Jump, 420), (Stop, 520)];
const CIRCLE: &[Beat] = &[
    (Move(Direction::new(6)), 170),
    (Move(Direction::new(7)), 170),
    (Move(Direction::new(0)), 170),
    (Move(Direction::new(1)), 170),
    (Move(Direction::new(2)), 170),
    (Move(Direction::new(3)), 170),
    (Move(Direction::new(4)), 170),
    (Move(Direction::new(5)), 170),
    (Stop, 150),
];

impl Pattern {
    pub(super) fn of(meaning: Meaning) -> Self {
        let (opening, phrase, min_repeats, max_repeats): (&[Beat], &[Beat], _, _) = match meaning {
            // No halt: a warning is given on the run.
            Meaning::Danger => (&[], &[(Ping, 190)], 3, 4),
            Meaning::LookHere => (HALT, &[(Jump, 560)], 3, 5),
            Meaning::ThisWay => (HALT, &[(Strike, 380)], 3, 4),
            Meaning::Hurry => (&[], &[(Ping, 330)], 4, 6),
            Meaning::Resign => (HALT, &[(Crouch, 600)], 4, 5),
            Meaning::Taunt => (CIRCLE, &[(Crouch, 260)], 3, 7),
            Meaning::Hello => (HALT, &[(Crouch, 340)], 3, 4),
            Meaning::Thanks => (HALT, &[(Crouch, 290)], 3, 5),
            Meaning::Sorry => (HALT, &[(Crouch, 480)], 3, 4),
            Meaning::JoinIn => (HALT, &[(Jump, 600)], 4, 7),
            Meaning::WatchMe => (&[], &FLOURISH, 1, 1),
            Meaning::JustForFun => (HALT, HOP, 4, 7),
        };
        Self { opening, phrase, min_repeats, max_repeats }
    }

    pub(super) fn beats(&self, repeats: u8) -> impl Iterator<Item = Beat> {
        let phrases = core::iter::repeat_n(self.phrase, repeats.min(self.max_repeats).into());
        self.opening.iter().chain(phrases.flatten()).copied()
    }
}
