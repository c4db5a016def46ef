//! Recognising gestures in a player's actions.
//!
//! The reader counts runs of a few shapes. A shape says little alone: the moment decides how
//! long a run must be, and what it means.

use bytemuck::{Pod, Zeroable};

use super::pattern::FLOURISH;
use super::{Action, Direction, Meaning, Moment};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Crouches,
    Pings,
    /// On the spot.
    Jumps,
    /// On the spot, at nothing that is there to be struck.
    Swings,
    /// Jumps on the move, with a halt after each.
    Hops,
    /// Counted in eighths of a turn.
    Circle,
    Flourish,
}

const SHAPES: usize = Shape::Flourish as usize + 1;
const ONE_KEY_SHAPES: [Shape; 4] = [Shape::Crouches, Shape::Pings, Shape::Jumps, Shape::Swings];

/// The count of a run that has been reported, however long it goes on.
const REPORTED: u8 = u8::MAX;
/// The same meaning again within this time is part of the same gesture.
const ECHO_MS: u32 = 3_000;
/// A key that comes again this soon has bounced.
const BOUNCE_MS: u32 = 60;

impl Shape {
    /// The longest wait that does not end a run.
    fn max_gap_ms(self) -> u32 {
        match self {
            Self::Pings | Self::Circle | Self::Flourish => 900,
            Self::Crouches | Self::Swings => 1_100,
            Self::Jumps => 1_500,
            Self::Hops => 3_000,
        }
    }

    /// What a run means at this moment, and the count from which it does.
    fn reading(self, moment: Moment) -> Option<(Meaning, u8)> {
        let has = |cues| moment.has(cues);
        Some(match self {
            Self::Pings if has(Moment::THREAT) => (Meaning::Danger, 2),
            Self::Pings if has(Moment::WAITING) => (Meaning::Hurry, 3),
            Self::Pings if has(Moment::ITEM) => (Meaning::LookHere, 3),
            Self::Pings if has(Moment::DOOR) => (Meaning::ThisWay, 3),
            Self::Pings => (Meaning::Danger, 3),
            Self::Hops if has(Moment::PERCH) && !has(Moment::FIGHTING) => (Meaning::JustForFun, 3),
            _ if has(Moment::ALONE) => return None,
            Self::Flourish => (Meaning::WatchMe, FLOURISH.len() as u8),
            Self::Crouches if has(Moment::HOPELESS) => (Meaning::Resign, 3),
            _ if has(Moment::FIGHTING) => return None,
            Self::Circle if has(Moment::VICTORY) => (Meaning::Taunt, 6),
            Self::Crouches | Self::Swings if has(Moment::VICTORY) => (Meaning::Taunt, 3),
            Self::Crouches if has(Moment::BLUNDER) => (Meaning::Sorry, 2),
            Self::Crouches if has(Moment::GIFT) => (Meaning::Thanks, 2),
            Self::Crouches if has(Moment::MEETING) => (Meaning::Hello, 2),
            // Ducking in and out of cover.
            Self::Crouches if has(Moment::THREAT) => return None,
            Self::Crouches => (Meaning::Hello, 3),
            Self::Swings if has(Moment::THREAT) => (Meaning::Danger, 3),
            Self::Swings if has(Moment::DOOR) => (Meaning::ThisWay, 3),
            Self::Jumps | Self::Swings if has(Moment::ITEM) => (Meaning::LookHere, 3),
            Self::Jumps if has(Moment::PERCH) => return None,
            Self::Jumps | Self::Swings if has(Moment::WAITING) => (Meaning::Hurry, 3),
            Self::Jumps | Self::Swings => (Meaning::JoinIn, 3),
            Self::Hops | Self::Circle => return None,
        })
    }
}

/// Watches one player's actions, and names each gesture once, as soon as it is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Reader {
    last_ms: [u32; SHAPES],
    reported_ms: u32,
    counts: [u8; SHAPES],
    reported: u8,
    /// A bit for each run that has already been forgiven one wrong key.
    slipped: u8,
    heading: u8,
    /// The sense of the circle so far: 1 or -1.
    spin: i8,
    state: u8,
}

const MOVING: u8 = 1;
const HALTED_SINCE_JUMP: u8 = 2;

impl Reader {
    /// Takes the player's next action: a key going down, not its auto-repeat.
    pub fn read(&mut self, now_ms: u32, action: Action, moment: Moment) -> Option<Meaning> {
        let meaning = match action {
            Action::Move(direction) => self.turn(now_ms, direction, moment),
            Action::Stop => {
                self.state = HALTED_SINCE_JUMP;
                None
            }
            Action::Crouch => self.press(now_ms, action, Shape::Crouches, moment),
            Action::Ping => self.press(now_ms, action, Shape::Pings, moment),
            Action::Jump => self.press(now_ms, action, Shape::Jumps, moment),
            Action::Strike => self.press(now_ms, action, Shape::Swings, moment),
        }?;
        let echo =
            self.reported == meaning as u8 && now_ms.wrapping_sub(self.reported_ms) < ECHO_MS;
        (self.reported, self.reported_ms) = (meaning as u8, now_ms);
        (!echo).then_some(meaning)
    }

    fn press(&mut self, now_ms: u32, key: Action, shape: Shape, moment: Moment) -> Option<Meaning> {
        if self.counts[shape as usize] > 0 && self.since(now_ms, shape) < BOUNCE_MS {
            return None;
        }
        for other in ONE_KEY_SHAPES.into_iter().filter(|&other| other != shape) {
            let bit = 1 << other as u8;
            if self.slipped & bit != 0 {
                self.counts[other as usize] = 0;
            }
            self.slipped |= bit;
        }
        let flourish = self.follow_flourish(now_ms, key, moment);
        let hop = if key == Action::Jump { self.hop(now_ms, moment) } else { None };
        let moving = self.state & MOVING != 0;
        let has_plain_use = match shape {
            Shape::Jumps => moving,
            Shape::Swings => moving || moment.has(Moment::TARGET | Moment::FIGHTING),
            // Nobody gives up while still running about.
            Shape::Crouches => {
                moment.has(Moment::FIGHTING) && (moving || !moment.has(Moment::HOPELESS))
            }
            _ => false,
        };
        if has_plain_use {
            self.counts[shape as usize] = 0;
            return flourish.or(hop);
        }
        flourish.or(hop).or(self.extend(now_ms, shape, 1, moment))
    }

    fn follow_flourish(&mut self, now_ms: u32, key: Action, moment: Moment) -> Option<Meaning> {
        let done = usize::from(self.count(now_ms, Shape::Flourish));
        // After a wrong key, the last few may still be the start of another try.
        let played = FLOURISH.get(..done).unwrap_or_default();
        let kept = (0..=played.len()).rev().find(|&kept| {
            let tail = played[played.len() - kept..].iter().map(|beat| beat.0);
            tail.chain([key]).eq(FLOURISH.iter().take(kept + 1).map(|beat| beat.0))
        });
        self.counts[Shape::Flourish as usize] = kept.unwrap_or(0) as u8;
        kept.and_then(|_| self.extend(now_ms, Shape::Flourish, 1, moment))
    }

    fn hop(&mut self, now_ms: u32, moment: Moment) -> Option<Meaning> {
        let careful = self.state & HALTED_SINCE_JUMP != 0;
        self.state &= MOVING;
        if careful && moment.has(Moment::PERCH) {
            self.extend(now_ms, Shape::Hops, 1, moment)
        } else {
            None
        }
    }

    fn turn(&mut self, now_ms: u32, direction: Direction, moment: Moment) -> Option<Meaning> {
        let turn = Direction::new(self.heading).turn_to(direction);
        self.heading = direction.eighths();
        self.state |= MOVING;
        if turn == 0 {
            return None;
        }
        // Four keys make a circle in quarter turns. Anything sharper is a dodge.
        let rounded = turn.abs() <= 2;
        if !rounded || turn.signum() != self.spin {
            self.counts[Shape::Circle as usize] = 0;
        }
        self.spin = turn.signum();
        if rounded { self.extend(now_ms, Shape::Circle, turn.unsigned_abs(), moment) } else { None }
    }

    fn since(&self, now_ms: u32, shape: Shape) -> u32 {
        now_ms.wrapping_sub(self.last_ms[shape as usize])
    }

    fn count(&self, now_ms: u32, shape: Shape) -> u8 {
        let lapsed = self.since(now_ms, shape) > shape.max_gap_ms();
        if lapsed { 0 } else { self.counts[shape as usize] }
    }

    /// Lengthens a run, and returns its meaning if it has only now become clear.
    fn extend(&mut self, now_ms: u32, shape: Shape, by: u8, moment: Moment) -> Option<Meaning> {
        let before = self.count(now_ms, shape);
        self.last_ms[shape as usize] = now_ms;
        if before == REPORTED {
            return None;
        }
        if before == 0 {
            self.slipped &= !(1 << shape as u8);
        }
        let count = before.saturating_add(by).min(REPORTED - 1);
        let clear = shape.reading(moment).filter(|&(_, needed)| count >= needed);
        self.counts[shape as usize] = if clear.is_some() { REPORTED } else { count };
        clear.map(|(meaning, _)| meaning)
    }
}
