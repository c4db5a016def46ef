//! The state of one character's style, and its update.

use bytemuck::{Pod, Zeroable};
use rand_core::Rng;

use super::hold::{RandomHold, unit};
use super::{Movement, Parameter, Settings, Wish};

/// Wishes are remembered at this many even moments across the reaction time.
const DELAY_SLOTS: usize = 8;
/// A longer frame, as after a hitch, counts as this long.
const MAX_FRAME_SECONDS: f32 = 1.0;
/// A larger value counts as damage. Sums and products of smaller ones stay finite.
const MAX_VALUE: f32 = 1e12;

/// The style of one character: about 120 bytes of plain data, in which any bytes are safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Style {
    /// Headings and speeds that were wished for, the newest first.
    wishes: [[f32; 2]; DELAY_SLOTS],
    since_wish: f32,
    heading: f32,
    speed: f32,
    /// The facing less the heading.
    looking_aside: f32,
    wobble: RandomHold,
    pace: RandomHold,
    pause: RandomHold,
    glance: RandomHold,
    reserved: [f32; 2],
}

impl Style {
    /// A character at rest, facing this way.
    pub fn facing(degrees: f32) -> Self {
        let heading = if degrees.is_finite() { wrapped(degrees) } else { 0.0 };
        Self { heading, wishes: [[heading, 0.0]; DELAY_SLOTS], ..Self::default() }
    }

    /// Lets `seconds` pass, and returns how to move. Any frame rate gives the same style.
    pub fn update<R: Rng + ?Sized>(
        &mut self,
        seconds: f32,
        wish: Wish,
        settings: &Settings,
        rng: &mut R,
    ) -> Movement {
        for value in bytemuck::cast_slice_mut::<Self, f32>(core::slice::from_mut(self)) {
            *value = if value.abs() <= MAX_VALUE { *value } else { 0.0 };
        }
        if seconds > 0.0 {
            let seconds = seconds.min(MAX_FRAME_SECONDS);
            let [heading, speed] = self.react(seconds, wish, settings.get(Parameter::Reaction));
            self.change_habits(seconds, wish.urgent, settings, rng);
            self.follow(seconds, heading, speed, settings);
        }
        Movement {
            heading_degrees: wrapped(self.heading),
            speed: self.speed.max(0.0),
            facing_degrees: wrapped(self.heading + self.looking_aside),
        }
    }

    /// Remembers a wish, and returns the one of a reaction time ago.
    fn react(&mut self, seconds: f32, wish: Wish, reaction: f32) -> [f32; 2] {
        let usable = wish.heading_degrees.is_finite() && (0.0..=MAX_VALUE).contains(&wish.speed);
        let wish =
            if usable { [wrapped(wish.heading_degrees), wish.speed] } else { [self.heading, 0.0] };
        // On average a wish waits half an interval to be noticed, then passes through the slots.
        let interval = reaction / (DELAY_SLOTS as f32 - 0.5);
        self.since_wish = self.since_wish.max(0.0) + seconds;
        for _ in 0..DELAY_SLOTS {
            if self.since_wish < interval {
                break;
            }
            self.since_wish -= interval;
            self.wishes.copy_within(..DELAY_SLOTS - 1, 1);
            self.wishes[0] = wish;
        }
        self.since_wish = self.since_wish.min(interval);
        self.wishes[DELAY_SLOTS - 1]
    }

    fn change_habits<R: Rng + ?Sized>(
        &mut self,
        seconds: f32,
        urgent: bool,
        settings: &Settings,
        rng: &mut R,
    ) {
        let wobble_time = settings.get(Parameter::WobbleTime);
        if self.wobble.ends(seconds, wobble_time, rng) {
            // Triangular, with a standard deviation of 1.
            self.wobble.value = (unit(rng) - unit(rng)) * 2.45;
        }
        // People change pace more slowly than they change course.
        if self.pace.ends(seconds, 3.0 * wobble_time, rng) {
            self.pace.value = unit(rng);
        }
        let habit = |often, long| {
            if urgent { [0.0; 2] } else { [often, long].map(|one| settings.get(one)) }
        };
        self.pause.alternate(seconds, habit(Parameter::Pauses, Parameter::PauseTime), rng, |_| 1.0);
        let glances = habit(Parameter::Glances, Parameter::GlanceTime);
        self.glance.alternate(seconds, glances, rng, |rng| {
            let side = unit(rng) - 0.5;
            0.5f32.copysign(side) + 2.0 * side
        });
    }

    fn follow(&mut self, seconds: f32, heading: f32, speed: f32, settings: &Settings) {
        let eased = |parameter| match settings.get(parameter) {
            0.0 => 1.0,
            ease => -libm::expm1f(-seconds / ease),
        };
        let (turn_share, turn_rate) =
            (eased(Parameter::TurnEase), settings.get(Parameter::TurnRate));
        let most = if turn_rate == 0.0 { 360.0 } else { turn_rate * seconds };
        let turned = |left: f32| (left * turn_share).clamp(-most, most);

        let paused = self.pause.value != 0.0;
        if !paused {
            // Someone who stands still on purpose does not sway.
            let wobble = if speed > 0.0 { settings.get(Parameter::Wobble) } else { 0.0 };
            let left = wrapped(heading + self.wobble.value * wobble - self.heading);
            self.heading = wrapped(self.heading + turned(left));
        }
        let aside = (self.glance.value * settings.get(Parameter::GlanceAngle)).clamp(-180.0, 180.0);
        self.looking_aside += turned(aside - self.looking_aside);

        let pace = 1.0 - self.pace.value.clamp(0.0, 1.0) * settings.get(Parameter::SpeedWobble);
        let (speed, share) = (if paused { 0.0 } else { speed * pace }, eased(Parameter::SpeedEase));
        self.speed = self.speed * (1.0 - share) + speed * share;
    }
}

/// The same angle, from -180 to 180 degrees.
fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { libm::remainderf(degrees, 360.0) }
}
