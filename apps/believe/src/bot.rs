//! A simulated bot that runs between random waypoints through a [`Style`].

use std::io::{self, Write};
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tacit_core::style::{Parameter, Settings, Style, Wish};

use super::{Label, Pose, TraceWriter};

const SAMPLES_PER_SECOND: u32 = 10;
const FRAMES_PER_SAMPLE: u32 = 3;
/// A waypoint is reached within this many seconds' run of it.
const NEAR_SECONDS: f64 = 0.3;
/// One that is still not reached after this many crossings of the arena is given up.
const MAX_CROSSINGS: f64 = 3.0;

/// How the bot moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bot {
    /// In units a second.
    pub speed: f64,
    /// The side of its square arena, as the seconds that a crossing takes.
    pub arena: f64,
    pub style: Settings,
    /// Whether each trace is labelled as a human of its own, for trying the tools out.
    pub as_human: bool,
}

impl Default for Bot {
    fn default() -> Self {
        Self { speed: 5.0, arena: 6.0, style: Settings::PLAIN, as_human: false }
    }
}

/// `plain`, or `NAME=VALUE` between commas. `styled` stands for the default style's values.
impl FromStr for Bot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut bot = Self::default();
        for part in text.split(',').map(str::trim).filter(|&part| part != "plain") {
            if part == "styled" {
                bot.style = Settings::default();
                continue;
            }
            let parsed = part
                .split_once('=')
                .and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
            let (name, value): (_, f64) = parsed.ok_or(format!("{part:?} is not NAME=NUMBER"))?;
            match (name, Parameter::from_name(name)) {
                ("speed", _) if (1e-6..=1e9).contains(&value) => bot.speed = value,
                ("arena", _) if (1.0..=1e4).contains(&value) => bot.arena = value,
                ("speed", _) => return Err("speed must be from 1e-6 to 1e9".into()),
                ("arena", _) => return Err("arena must be from 1 to 10000".into()),
                (_, Some(one)) => {
                    bot.style =
                        bot.style.with(one, value as f32).map_err(|error| error.to_string())?
                }
                (_, None) => {
                    let names: Vec<_> = Parameter::ALL.iter().map(|one| one.name()).collect();
                    return Err(format!(
                        "{name:?} is not one of speed, arena, {}",
                        names.join(", ")
                    ));
                }
            }
        }
        Ok(bot)
    }
}

impl Bot {
    /// Writes `count` traces as CSV.
    pub fn write_traces(
        &self,
        out: &mut impl Write,
        count: u32,
        seconds: f64,
        seed: u64,
    ) -> io::Result<()> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        let samples = (seconds * f64::from(SAMPLES_PER_SECOND)).ceil() as usize;
        // Five figures of a second's run, whatever the units.
        let decimals = (4.0 - self.speed.log10()).max(0.0).ceil() as usize;
        let writer = TraceWriter { decimals: Some([1, decimals, 1]), has_z: true };
        writeln!(out, "{}", writer.header())?;
        for nth in 1..=count {
            let (trace, subject, label) = match self.as_human {
                true => (format!("simulated-human-{nth}"), format!("stand-in-{nth}"), Label::Human),
                false => (format!("simulated-{nth}"), "waypoint-bot".into(), Label::Bot),
            };
            writer.write(out, (&trace, &subject, label), self.run(seeds.random()).take(samples))?;
        }
        Ok(())
    }

    /// Its place and facing at each sample.
    fn run(self, seed: u64) -> impl Iterator<Item = Pose> {
        // The route has its own generator, so that a change of style does not change it.
        let [mut route, mut habits] = [seed, !seed].map(Xoshiro256PlusPlus::seed_from_u64);
        let frame = 1.0 / f64::from(SAMPLES_PER_SECOND * FRAMES_PER_SAMPLE);
        let (mut style, mut place, mut waypoint, mut chased) =
            (Style::default(), [0.0; 2], [0.0; 2], 0.0);
        let step = move |nth: u32| {
            let away = |to: [f64; 2]| [to[0] - place[0], to[1] - place[1]];
            let [x, y] = away(waypoint);
            if x.hypot(y) < NEAR_SECONDS * self.speed || chased > MAX_CROSSINGS * self.arena {
                waypoint = [0; 2].map(|_| route.random_range(-0.5..0.5) * self.arena * self.speed);
                chased = 0.0;
            }
            let [x, y] = away(waypoint);
            let wish = Wish::along(x as f32, y as f32, self.speed as f32);
            let movement = style.update(frame as f32, wish, &self.style, &mut habits);
            let velocity = movement.velocity();
            place = [0, 1].map(|axis| place[axis] + f64::from(velocity[axis]) * frame);
            chased += frame;
            let yaw = Some(movement.facing_degrees.rem_euclid(360.0).into());
            Pose { seconds: f64::from(nth) * frame, x: place[0], y: place[1], yaw }
        };
        (0..=u32::MAX).map(step).step_by(FRAMES_PER_SAMPLE as usize)
    }
}
