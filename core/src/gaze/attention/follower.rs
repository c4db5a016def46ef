//! Follows the player's attention from frame to frame.

use heapless::Vec;

use super::motion::Eyes;
use super::rival::{self, Reading, Rival, UNSEEN};
use super::scene::{RIVALS, Scene, Seen};
use super::vector::Vector;
use super::{Error, Settings, Sight, Target};
use crate::gaze::angle::{Angle, DEGREE};
use crate::gaze::offset::Misses;
use crate::gaze::{Following, Regard};

/// After a longer wait than this between two frames, every look is a new one.
const LONGEST_FRAME_US: i64 = 2_000_000;
/// The eyes have landed once they have not jumped for this long, in seconds.
const LANDED: f32 = 0.012;
/// A frame of this many seconds is too long to fall within a saccade.
const LONGEST_SACCADE: f32 = 0.09;
/// By how much another target must beat the one that is looked at.
const MARGIN: f32 = 0.5;
/// How much further than the tolerance a target is kept, or taken up if it is pursued.
const STRETCH: f32 = 1.5;
/// The degrees a second at which pursuit begins, and below which it ends.
const PURSUIT: [f32; 2] = [3.5, 2.0];
/// On a target of a wider radius than this in degrees, the eyes may be far from the centre.
const SMALL: f32 = 2.0;

/// What is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Focus {
    /// The target's id.
    pub id: u32,
    /// Its place in this frame's slice.
    pub index: usize,
    /// When the look began, in microseconds.
    pub since_us: i64,
    /// What the look has become by now.
    pub regard: Regard,
    /// Whether the eyes are moving along with it.
    pub is_pursued: bool,
    /// From the eye to its surface.
    pub distance: f32,
    /// By how many degrees the gaze misses the part of it that shows.
    pub miss_deg: f32,
}

/// The look in hand, which outlasts a short time in which its target is not seen.
#[derive(Clone, Copy, Debug)]
struct Held {
    id: u32,
    since_us: i64,
    seen_us: i64,
    is_pursued: bool,
    /// From its centre to the corrected gaze, when the eyes were last seen.
    from_centre: Vector,
    /// How far the eyes have turned during it.
    travelled: Vector,
}

/// One player's attention. It holds no target and no pointer, so targets may come, go and change
/// places in their slice between frames.
#[derive(Clone, Debug)]
pub struct Attention {
    settings: Settings,
    misses: Misses,
    following: Following,
    eyes: Eyes,
    /// The time and the mark of the last frame in which the eyes were seen.
    previous: Option<(i64, Vector)>,
    /// When the eyes last jumped to somewhere new.
    landed_us: i64,
    rivals: Vec<Rival, { RIVALS + 2 }>,
    held: Option<Held>,
    focus: Option<Focus>,
}

impl Attention {
    /// Starts with nothing looked at, and no offset.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            misses: Misses::NONE,
            following: Following::new(),
            eyes: Eyes::NEW,
            previous: None,
            landed_us: 0,
            rivals: Vec::new(),
            held: None,
            focus: None,
        }
    }

    /// What the last frame found.
    pub const fn focus(&self) -> Option<Focus> {
        self.focus
    }

    /// The tracker's offset as learned so far: rightwards and downwards, in thousandths of a degree.
    pub fn offset_mdeg(&self) -> [i32; 2] {
        self.misses.offset_mdeg()
    }

    /// Ends the look in hand, as at a cut to another scene. The offset is kept.
    pub fn restart(&mut self) {
        *self = Self { misses: self.misses, ..Self::new(self.settings) };
    }

    /// Learns the tracker's offset from a moment when the eyes should be on `point`, as when the
    /// player clicks something small. Returns whether the gaze was near enough to count.
    pub fn confirm(&mut self, sight: &Sight, point: [f32; 3]) -> Result<bool, Error> {
        let place = sight.place_of(super::error::checked("point", point)?);
        Ok(sight.gaze.zip(place).is_some_and(|(gaze, place)| self.misses.add(angle(gaze - place))))
    }

    /// Takes one frame, and returns what is looked at. After an error nothing has changed.
    pub fn update(
        &mut self,
        time_us: i64,
        sight: &Sight,
        targets: &[Target],
    ) -> Result<Option<Focus>, Error> {
        Target::check_all(targets)?;
        let Some(reported) = sight.gaze else { return Ok(self.wait(time_us, sight, targets)) };
        let gaze = reported - degrees(self.misses.offset());
        let scene = Scene::new(sight, targets, gaze, STRETCH * self.settings.tolerance_deg());
        let since = self.previous.map(|(then, _)| time_us.saturating_sub(then));
        if since.is_none_or(|since| !(0..=LONGEST_FRAME_US).contains(&since)) {
            self.restart();
            self.landed_us = time_us;
        }
        let read = |seen: &Seen| self.read(seen, &targets[seen.index], sight, reported);
        let readings: Vec<Reading, RIVALS> =
            scene.rivals(self.held.map(|it| it.id)).iter().map(read).collect();

        let previous = self.previous.replace((time_us, sight.mark(reported)));
        let step = previous.map_or(Vector::ZERO, |(_, mark)| sight.step_from(mark, reported));
        let seconds = previous.map_or(0.0, |(then, _)| seconds_between(then, time_us));
        self.weigh(time_us, step, seconds.max(1e-4), &readings);
        let has_landed = previous.is_none()
            || seconds >= LONGEST_SACCADE
            || seconds_between(self.landed_us, time_us) >= LANDED;
        if has_landed {
            self.choose(time_us, &readings);
        }
        self.focus = self.hold(time_us, step, &readings);
        Ok(self.focus)
    }

    /// While the eyes are lost, the look stays on its target for a time, if that still shows.
    fn wait(&mut self, time_us: i64, sight: &Sight, targets: &[Target]) -> Option<Focus> {
        self.held = self.held.filter(|held| self.is_in_grace(held, time_us));
        self.focus = self.held.and_then(|held| {
            let target = targets.iter().find(|target| target.id() == held.id)?;
            let gaze = sight.place_of(Vector(target.centre()))? + held.from_centre;
            let reach = STRETCH * self.settings.tolerance_deg();
            let rivals = Scene::new(sight, targets, gaze, reach).rivals(Some(held.id));
            let seen = rivals.iter().find(|seen| targets[seen.index].id() == held.id)?;
            Some(self.describe(&held, time_us, &self.read(seen, target, sight, gaze)))
        });
        self.focus
    }

    fn read(&self, seen: &Seen, target: &Target, sight: &Sight, reported: Vector) -> Reading {
        let Seen { index, miss, distance, place } = *seen;
        let centre = Vector(target.centre());
        let from_centre = reported - sight.place_of(centre).unwrap_or(place);
        let off_centre = (from_centre - degrees(self.misses.offset())).length();
        let radius = sight.degrees_of(target.radius(), centre);
        let error = (self.settings.tolerance_deg() / 2.0).max(0.01);
        let cost = rival::cost(miss, off_centre, radius, error);
        Reading { id: target.id(), index, distance, miss, from_centre, radius, cost }
    }

    /// Adds a frame to the case of each rival. A jump to somewhere new starts them all afresh.
    fn weigh(&mut self, time_us: i64, step: Vector, seconds: f32, readings: &[Reading]) {
        let reading_of = |id| readings.iter().find(|it| it.id == id);
        let age = seconds_between(self.landed_us, time_us) + seconds;
        if let Some(jump) = self.eyes.step(step, seconds, age) {
            let held = self.held.and_then(|held| self.rival(held.id).zip(reading_of(held.id)));
            if held.is_some_and(|(rival, now)| now.cost <= rival.mean_cost + MARGIN) {
                // The eyes have only caught up with their target, or moved within it.
                self.rivals.iter_mut().for_each(|rival| rival.trail.shift(jump));
            } else {
                self.rivals.clear();
                self.eyes.stop();
                self.landed_us = time_us;
            }
        }
        let settled = seconds_between(self.landed_us, time_us);
        for rival in &mut self.rivals {
            rival.add(reading_of(rival.id), seconds, settled);
        }
        self.rivals.retain(|it| reading_of(it.id).is_some() || it.mean_cost < 0.9 * UNSEEN);
        for reading in readings {
            if self.rival(reading.id).is_none() {
                let gone = self.rivals.iter().position(|it| reading_of(it.id).is_none());
                if let Some(gone) = gone.filter(|_| self.rivals.is_full()) {
                    self.rivals.remove(gone);
                }
                let _ = self.rivals.push(Rival::new(reading, settled > 2.0 * LANDED));
            }
        }
    }

    /// Moves the look to the best rival, if that is clearly better.
    fn choose(&mut self, time_us: i64, readings: &[Reading]) {
        let held = self.held.filter(|held| self.is_in_grace(held, time_us) || self.focus.is_some());
        self.held = held;
        let tolerance = self.settings.tolerance_deg();
        let eligible = readings.iter().filter_map(|reading| {
            let rival = self.rival(reading.id)?;
            let is_near = reading.miss <= tolerance || self.keeps_pace(rival, false);
            is_near.then(|| (rival.total(self.eyes.noise), reading.id))
        });
        let Some((best, id)) = eligible.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let holder = held.and_then(|held| self.rival(held.id));
        if holder.is_some_and(|it| it.id == id || it.total(self.eyes.noise) <= best + MARGIN) {
            return;
        }
        let has_just_landed = seconds_between(self.landed_us, time_us) < 0.1;
        let since_us = if has_just_landed { self.landed_us } else { time_us };
        let (from_centre, travelled) = (Vector::ZERO, Vector::ZERO);
        self.held = Some(Held {
            id,
            since_us,
            seen_us: time_us,
            is_pursued: false,
            from_centre,
            travelled,
        });
        self.following = Following::new();
    }

    /// Brings the look in hand up to date, and gives it if its target shows near the gaze.
    fn hold(&mut self, time_us: i64, step: Vector, readings: &[Reading]) -> Option<Focus> {
        let mut held = self.held?;
        let reading = readings.iter().find(|it| it.id == held.id)?;
        held.seen_us = time_us;
        held.from_centre = reading.from_centre - degrees(self.misses.offset());
        held.is_pursued =
            self.rival(held.id).is_some_and(|it| self.keeps_pace(it, held.is_pursued));
        held.travelled = held.travelled + step;
        if held.travelled.extent() > 360.0 {
            (held.travelled, self.following) = (Vector::ZERO, Following::new());
        }
        if self.settings.learns_offset && reading.radius <= SMALL {
            let (miss, target) = (reading.from_centre, held.travelled - reading.from_centre);
            if let Some(miss) = self.following.add(time_us, angle(miss), angle(target)) {
                self.misses.add(miss);
            }
        }
        self.held = Some(held);
        Some(self.describe(&held, time_us, reading))
    }

    fn describe(&self, held: &Held, time_us: i64, reading: &Reading) -> Focus {
        let lasted = |ms: u32| time_us.saturating_sub(held.since_us) >= i64::from(ms) * 1000;
        let regard = match () {
            () if lasted(self.settings.stare_ms) => Regard::Stare,
            () if lasted(self.settings.look_ms) => Regard::Look,
            () => Regard::Glance,
        };
        let Held { id, since_us, is_pursued, .. } = *held;
        let Reading { index, distance, miss: miss_deg, .. } = *reading;
        Focus { id, index, since_us, regard, is_pursued, distance, miss_deg }
    }

    fn rival(&self, id: u32) -> Option<&Rival> {
        self.rivals.iter().find(|rival| rival.id == id)
    }

    fn keeps_pace(&self, rival: &Rival, already: bool) -> bool {
        let speed = self.eyes.speed();
        speed >= PURSUIT[usize::from(already)]
            && rival.slip() <= speed * if already { 0.8 } else { 0.4 }
    }

    fn is_in_grace(&self, held: &Held, time_us: i64) -> bool {
        let grace_us = i64::from(self.settings.grace_ms) * 1000;
        (0..=grace_us).contains(&time_us.saturating_sub(held.seen_us))
    }
}

fn seconds_between(from_us: i64, to_us: i64) -> f32 {
    to_us.saturating_sub(from_us).clamp(0, i32::MAX.into()) as i32 as f32 / 1e6
}

fn angle(Vector([x, y, _]): Vector) -> Angle {
    Angle { x: (x * DEGREE as f32) as i32, y: (y * DEGREE as f32) as i32 }
}

fn degrees(angle: Angle) -> Vector {
    Vector::flat(angle.x as f32, angle.y as f32) * (1.0 / DEGREE as f32)
}
