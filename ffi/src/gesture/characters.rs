//! The gestures of many characters, a batch at a time.

use tacit_core::gesture::{
    Action, Chooser, Direction, Meaning, Moment, Performer, Progress, Reader, Settings, Situation,
    Watcher,
};
use tacit_core::rand_core::SeedableRng;
use tacit_core::rand_xoshiro::Xoshiro128PlusPlus;

use super::{TacitGestureRules, TacitTemperament, moment};
use crate::basics::TacitLayout;
use crate::call::fill;
use crate::convert::{at, decode, nth, require, unused};
use crate::growing::Growing;
use crate::object::{items_mut, layout, tail_of};
use crate::status::{Result, TacitStatus};

/// The gestures of a number of characters and players. Its times are real milliseconds, and may wrap.
pub struct TacitGestures(());

object!(TacitGestures, b"gest", (Settings, Xoshiro128PlusPlus));

/// What each character has, as an array for each part, since a batch reads only one or two.
struct Characters<'a> {
    choosers: &'a mut [Chooser],
    performers: &'a mut [Performer],
    readers: &'a mut [Reader],
}

type Character = (Chooser, Performer, Reader);

impl<'a> Characters<'a> {
    fn of(tail: &'a mut [u8]) -> Result<Self> {
        let count = tail.len() / size_of::<Character>();
        let (choosers, rest) = tail.split_at_mut(count * size_of::<Chooser>());
        let (performers, readers) = rest.split_at_mut(count * size_of::<Performer>());
        let (choosers, performers) = (items_mut(choosers)?, items_mut(performers)?);
        Ok(Self { choosers, performers, readers: items_mut(readers)? })
    }
}

/// How many gesture, and by what rules.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TacitGesturesConfig {
    /// Set by `tacit_gestures_defaults`.
    pub size: u32,
    /// Characters and players together, numbered from 0. 1.
    pub characters: u32,
    /// Every kind is on.
    pub rules: TacitGestureRules,
}

growing!(TacitGesturesConfig, rules);

/// The ordinary actions that gestures are made of, and the two ways that a performance ends.
#[repr(u32)]
pub enum TacitBeatKind {
    /// Start moving, or change direction, until the next move or stop.
    Move = 0,
    /// Stop moving.
    Stop = 1,
    /// Jump once.
    Jump = 2,
    /// Duck and rise again.
    Crouch = 3,
    /// Swing or shoot once.
    Strike = 4,
    /// Put a mark on the map.
    Ping = 5,
    /// The gesture is complete.
    Finished = 6,
    /// Danger has cut it short, perhaps in mid-move.
    Abandoned = 7,
}

/// What a performing character should do now.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitBeat {
    /// Who.
    pub character: u32,
    /// A `TacitBeatKind`.
    pub kind: u32,
    /// For a move: eighths of a turn anticlockwise from whatever the gesture is about.
    pub direction: u32,
    /// The `TacitMeaning` that it is part of.
    pub meaning: u32,
    /// Zero.
    pub reserved: [u32; 2],
}

/// A player's key going down, and not its auto-repeat.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitPress {
    /// Who.
    pub character: u32,
    /// A `TacitBeatKind`, up to the ping.
    pub kind: u32,
    /// For a move: from 0 to 7 eighths of a turn anticlockwise, in any fixed frame.
    pub direction: u32,
    /// When.
    pub time_ms: u32,
    /// `TacitMoment` bits.
    pub moment: u32,
    /// Zero.
    pub reserved: [u32; 2],
}

impl TacitPress {
    fn check(&self, characters: usize) -> Result<(Action, Moment)> {
        unused(self.reserved)?;
        require((self.character as usize) < characters && self.direction < 8)?;
        let going = Action::Move(Direction::new(self.direction as u8));
        let actions =
            [going, Action::Stop, Action::Jump, Action::Crouch, Action::Strike, Action::Ping];
        Ok((nth(&actions, self.kind)?, moment(self.moment)?))
    }
}

/// Everything that bears on whether one character gestures.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TacitSituation {
    /// Who.
    pub character: u32,
    /// `TacitMoment` bits: the occasions that there are.
    pub moment: u32,
    /// The `TacitMeaning` of a gesture to answer, or none to weigh the occasions.
    pub seen: u32,
    /// How readily it gestures.
    pub temperament: TacitTemperament,
    /// How well the one who would see it knows the game, from 0 to 255.
    pub watcher_skill: u8,
    /// How much they would see of it, from 0 (there is nobody) to 255.
    pub watcher_view: u8,
    /// How much each action counts, from 0 to 255. From 128 there are no idle gestures.
    pub pressure: u8,
    /// How the game stands, from -128 (far behind) to 127.
    pub lead: i8,
    /// Whether it could use words instead.
    pub can_chat: u32,
    /// Zero.
    pub reserved: [u32; 2],
}

impl TacitSituation {
    fn check(&self, characters: usize) -> Result {
        unused([self.reserved[0], self.reserved[1], self.temperament.reserved])?;
        moment(self.moment)?;
        require((self.character as usize) < characters && self.seen as usize <= Meaning::ALL.len())
    }

    /// What a checked situation says.
    fn read(&self) -> (Situation, Option<Meaning>) {
        let watcher = Watcher::new(self.watcher_skill, self.watcher_view);
        let moment = Moment::from_bits(self.moment);
        let mut it = Situation::new(moment, (self.watcher_view > 0).then_some(watcher));
        (it.pressure, it.lead, it.can_chat) = (self.pressure, self.lead, self.can_chat != 0);
        (it, Meaning::from_code(self.seen as u8))
    }
}

fn meaning(code: u32) -> Result<Option<Meaning>> {
    (code != 0).then(|| decode(code, Meaning::from_code)).transpose()
}

fn beat(progress: Progress) -> Option<(TacitBeatKind, u8)> {
    Some(match progress {
        Progress::Act(Action::Move(direction)) => (TacitBeatKind::Move, direction.eighths()),
        Progress::Act(Action::Stop) => (TacitBeatKind::Stop, 0),
        Progress::Act(Action::Jump) => (TacitBeatKind::Jump, 0),
        Progress::Act(Action::Crouch) => (TacitBeatKind::Crouch, 0),
        Progress::Act(Action::Strike) => (TacitBeatKind::Strike, 0),
        Progress::Act(Action::Ping) => (TacitBeatKind::Ping, 0),
        Progress::Finished => (TacitBeatKind::Finished, 0),
        Progress::Abandoned => (TacitBeatKind::Abandoned, 0),
        _ => return None,
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_defaults(
    config: *mut TacitGesturesConfig,
    size: usize,
) -> TacitStatus {
    let rules = TacitGestureRules::of(Settings::DEFAULT);
    let defaults = TacitGesturesConfig { size: TacitGesturesConfig::SIZE, characters: 1, rules };
    enter!(|call| call.give_sized(config, size, defaults))
}

/// The memory that gestures need: 64 bytes a character, and a few more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_layout(
    config: *const TacitGesturesConfig,
    out: *mut TacitLayout,
) -> TacitStatus {
    enter!(|call| {
        let config = call.sized(config)?;
        config.rules.check()?;
        call.give(out, layout::<TacitGestures>(tail_of::<Character>(config.characters))?)
    })
}

/// Starts with nobody gesturing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_init(
    gestures: *mut TacitGestures,
    size: usize,
    config: *const TacitGesturesConfig,
    seed: u64,
) -> TacitStatus {
    enter!(|call| {
        let config = call.sized(config)?;
        let state = (config.rules.check()?, Xoshiro128PlusPlus::seed_from_u64(seed));
        call.create(gestures, size, state, tail_of::<Character>(config.characters)).map(drop)
    })
}

/// Has a character in each of `count` situations decide whether to gesture, and writes each one's
/// `TacitMeaning`. Those who do start performing. It may be called at any rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_choose(
    gestures: *mut TacitGestures,
    now_ms: u32,
    situations: *const TacitSituation,
    count: usize,
    meanings: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let ((rules, rng), tail) = call.object_mut(gestures)?;
        let Characters { choosers, performers, .. } = Characters::of(tail)?;
        let (situations, meanings) =
            (call.array(situations, count)?, call.outputs(meanings, count)?);
        situations.iter().try_for_each(|it| it.check(choosers.len()))?;
        for (it, out) in situations.iter().zip(meanings) {
            // With nothing to weigh, only cooldowns would move, and they catch up when next asked.
            if it.moment | it.seen == 0 {
                out.write(0);
                continue;
            }
            let ((situation, seen), temperament) = (it.read(), it.temperament.read());
            let chooser = at(choosers, it.character)?;
            let chosen = match seen {
                Some(seen) => chooser.answer(now_ms, seen, &situation, temperament, rules),
                None => chooser.choose(now_ms, &situation, temperament, rules, rng),
            };
            if let Some(meaning) = chosen {
                at(performers, it.character)?.start(now_ms, meaning, rng);
            }
            out.write(chosen.map_or(0, |meaning| meaning as u32));
        }
        Ok(())
    })
}

/// Has a character perform a `TacitMeaning` that was decided elsewhere, as by a town. None stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_start(
    gestures: *mut TacitGestures,
    now_ms: u32,
    character: u32,
    meaning: u32,
) -> TacitStatus {
    enter!(|call| {
        let ((_, rng), tail) = call.object_mut(gestures)?;
        let performer = at(Characters::of(tail)?.performers, character)?;
        match self::meaning(meaning)? {
            Some(meaning) => performer.start(now_ms, meaning, rng),
            None => performer.cancel(),
        }
        Ok(())
    })
}

/// Moves every performance on, and writes up to `capacity` beats; the rest wait for the next call.
/// `danger` is null, or a byte for each character: unless it is 0, only a warning goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_step(
    gestures: *mut TacitGestures,
    now_ms: u32,
    danger: *const u8,
    beats: *mut TacitBeat,
    capacity: usize,
    count: *mut usize,
) -> TacitStatus {
    enter!(|call| {
        let ((_, rng), tail) = call.object_mut(gestures)?;
        let characters = Characters::of(tail)?.performers;
        let danger = call.optional_array(danger, characters.len())?;
        let (beats, count) = (call.outputs(beats, capacity)?, call.output(count)?);
        let due = characters.iter_mut().enumerate().filter_map(|(index, performer)| {
            let meaning = performer.meaning()? as u32;
            let in_danger = danger.get(index).is_some_and(|&byte| byte != 0);
            let (kind, direction) = beat(performer.poll(now_ms, in_danger, rng))?;
            let (character, direction) = (index as u32, direction.into());
            Some(TacitBeat { character, kind: kind as u32, direction, meaning, reserved: [0; 2] })
        });
        count.write(fill(beats, due));
        Ok(())
    })
}

/// Takes `count` of the players' presses, and writes for each the `TacitMeaning` that it makes clear.
/// Each gesture is named once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tacit_gestures_read(
    gestures: *mut TacitGestures,
    presses: *const TacitPress,
    count: usize,
    meanings: *mut u32,
) -> TacitStatus {
    enter!(|call| {
        let characters = Characters::of(call.object_mut(gestures)?.1)?.readers;
        let (presses, meanings) = (call.array(presses, count)?, call.outputs(meanings, count)?);
        presses.iter().try_for_each(|it| it.check(characters.len()).map(drop))?;
        for (it, out) in presses.iter().zip(meanings) {
            let (action, moment) = it.check(characters.len())?;
            let read = at(characters, it.character)?.read(it.time_ms, action, moment);
            out.write(read.map_or(0, |meaning| meaning as u32));
        }
        Ok(())
    })
}
