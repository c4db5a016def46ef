//! Working out a file's axes and angles from how its characters move.

use std::f64::consts::TAU;

use super::{Point, ReadOptions};
use crate::quantile;

/// The vertical axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Up {
    Y,
    #[default]
    Z,
}

/// The unit of yaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Angles {
    Degrees,
    Radians,
}

/// What it means when scored traces face another way, as they move, than the humans do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum YawZero {
    /// Their file counts yaw from another direction.
    Own,
    /// They really move sideways or backwards.
    Shared,
}

/// A row as it was written, with NaN for what it lacks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Raw {
    pub time_us: i64,
    pub place: [f64; 3],
    pub yaw: f64,
    pub context: u32,
}

/// Enough moves to tell the axes by.
const MAX_MOVES: usize = 20_000;
/// How much better, as a mean cosine, another unit of yaw must fit before it is believed.
const MIN_BETTER_FIT: f64 = 0.25;
/// Units of yaw, by how many make a turn. The last two are engines' 16-bit and 8-bit angles.
const UNITS: [(f64, &str); 5] = [
    (360.0, "degrees"),
    (TAU, "radians"),
    (1.0, "turns"),
    (65_536.0, "65,536ths of a turn"),
    (256.0, "256ths of a turn"),
];

/// How a file is read. The default is z up, and degrees from +x towards +y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Frame {
    up: Up,
    /// An index into [`UNITS`].
    unit: usize,
    yaw: YawReading,
    /// Whether the second ground axis is negated, which is how a reversed yaw is usually met.
    mirrored: bool,
}

/// How yaw relates to the ground axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct YawReading {
    /// It runs towards the negative of the second ground axis.
    reversed: bool,
    /// Added to it, in degrees.
    offset: f64,
}

/// A change of place along x, y and z, and the yaw before it.
type Move = ([f64; 3], f64);

impl Frame {
    /// Fails where the traces could be read `like` the humans or otherwise, with different scores.
    pub fn of(
        traces: &[Vec<Raw>],
        options: ReadOptions,
        like: Option<Self>,
    ) -> Result<Self, String> {
        let pairs = || traces.iter().flat_map(|rows| rows.windows(2));
        let change =
            |pair: &[Raw]| ([0, 1, 2].map(|i| pair[1].place[i] - pair[0].place[i]), pair[0].yaw);
        let moving =
            || pairs().map(change).filter(|(by, _)| by.iter().any(|part| part.abs() > 0.0));
        let moves: Vec<Move> = moving().step_by(moving().count() / MAX_MOVES + 1).collect();

        let up = options.up.unwrap_or_else(|| flattest(&moves, like.map(|like| like.up)));
        let unit = match options.angles {
            Some(angles) => usize::from(angles == Angles::Radians),
            None => best_unit(traces, &moves, up),
        };
        let (aims, like) = (Aims::new(&moves, up, unit), like.filter(|like| like.up == up));
        let expected = like.map_or(YawReading::default(), |like| like.yaw);
        let found = aims.reading_rather_than(expected);
        // A bot can move sideways or backwards, but none can reverse its yaw.
        let only_turned =
            like.is_some() && found != expected && found.reversed == expected.reversed;
        let yaw = match options.yaw_zero {
            _ if options.yaw_as_written => YawReading::default(),
            Some(YawZero::Shared) if like.is_some() => expected,
            None if only_turned => {
                return Err(format!(
                    "these traces face {:.0} degrees from where the humans do as they move; give \
                     --yaw-zero own if their yaw starts from another direction, or --yaw-zero \
                     shared if they really move so",
                    180.0 - ((found.offset - expected.offset).rem_euclid(360.0) - 180.0).abs()
                ));
            }
            _ => found,
        };
        // Files with the same axes keep the same ground, so that left turns stay left turns.
        let like = like.filter(|_| !options.yaw_as_written);
        Ok(Self { up, unit, yaw, mirrored: like.map_or(yaw.reversed, |like| like.mirrored) })
    }

    /// The middle of some rows, and each as a point around it, so that `f32` loses nothing.
    pub fn flatten(self, rows: &[Raw]) -> ([f64; 2], Vec<Point>) {
        let start_us = rows.iter().map(|row| row.time_us).min().unwrap_or(0);
        let (side, way) = (sign(self.mirrored), sign(self.mirrored != self.yaw.reversed));
        let ground = |row: &Raw| [row.place[0], side * row.place[second_axis(self.up)]];
        let middle = [0, 1].map(|axis| {
            let known = rows.iter().map(|row| ground(row)[axis]).filter(|at| at.is_finite());
            quantile(known, 0.5).unwrap_or(0.0)
        });
        let point = |row: &Raw| Point {
            time_us: row.time_us.abs_diff(start_us),
            x: (ground(row)[0] - middle[0]) as f32,
            y: (ground(row)[1] - middle[1]) as f32,
            yaw: (way * (degrees(row.yaw, self.unit) + self.yaw.offset)).rem_euclid(360.0) as f32,
            context: row.context,
        };
        (middle, rows.iter().map(point).collect())
    }

    /// What differs from z up and degrees from +x towards +y.
    pub fn remark(self) -> Option<String> {
        let second = if self.up == Up::Z { "y" } else { "z" };
        let [ahead, behind] = if self.yaw.reversed { ["-", "+"] } else { ["+", "-"] };
        let around =
            ["+x".into(), format!("{ahead}{second}"), "-x".into(), format!("{behind}{second}")];
        let quarter = (self.yaw.offset / 90.0) as usize % 4;
        let past = match self.yaw.offset % 90.0 {
            0.0 => String::new(),
            degrees => format!("{degrees} degrees past "),
        };
        let remarks = [
            (self.up == Up::Y).then(|| "y up".to_owned()),
            (self.unit > 0).then(|| format!("yaw in {}", UNITS[self.unit].1)),
            (self.yaw != YawReading::default()).then(|| {
                format!("yaw from {past}{} towards {}", around[quarter], around[(quarter + 1) % 4])
            }),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        (!remarks.is_empty()).then(|| format!("read with {}", remarks.join(", ")))
    }
}

fn second_axis(up: Up) -> usize {
    if up == Up::Z { 1 } else { 2 }
}

fn degrees(yaw: f64, unit: usize) -> f64 {
    yaw * (360.0 / UNITS[unit].0)
}

fn sign(negative: bool) -> f64 {
    if negative { -1.0 } else { 1.0 }
}

/// Whichever of y and z is moved along less. Each move has one vote, so teleports decide nothing.
/// It takes a clear vote to differ from the humans' file.
fn flattest(moves: &[Move], of_humans: Option<Up>) -> Up {
    let margin = if of_humans.is_some() { 0.15 * moves.len() as f64 } else { 0.0 };
    let lean = |([x, y, z], _): &Move| {
        let [x, y, z] = [x, y, z].map(|part| if part.is_finite() { part.abs() } else { 0.0 });
        (z - y) / (x + y + z)
    };
    match moves.iter().map(lean).filter(|lean| lean.is_finite()).sum::<f64>() {
        lean if lean > margin => Up::Y,
        lean if lean < -margin => Up::Z,
        _ => of_humans.unwrap_or(Up::Z),
    }
}

/// The unit that yaw's size suggests, unless characters clearly face their way better in another.
/// Size alone misleads with radians that are never wrapped, or a facing that hardly turns.
fn best_unit(traces: &[Vec<Raw>], moves: &[Move], up: Up) -> usize {
    let widest = traces.iter().flatten().map(|row| row.yaw.abs()).fold(0.0, f64::max);
    let suggested = usize::from(widest > 0.0 && widest <= TAU + 0.01);
    let fills_a_byte = (250.0..=256.0).contains(&widest);
    let possible = [true, true, (0.5..=1.0).contains(&widest), widest > 16_000.0, fills_a_byte];
    let fits = (0..UNITS.len()).filter(|&unit| possible[unit]).map(|unit| {
        let aims = Aims::new(moves, up, unit);
        let fit = aims.fit(aims.reading_rather_than(YawReading::default()));
        // Bytes are so near to degrees that neither would ever fit clearly better.
        (unit, if unit == suggested || UNITS[unit].0 == 256.0 { fit + MIN_BETTER_FIT } else { fit })
    });
    fits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(suggested, |best| best.0)
}

/// The angles from where characters face to where they go.
struct Aims {
    /// Their mean cosine and sine, with yaw as it is and reversed.
    means: [[f64; 2]; 2],
    /// By how much a fit may be better by chance. Moves that follow each other are much alike.
    noise: f64,
}

impl Aims {
    fn new(moves: &[Move], up: Up, unit: usize) -> Self {
        let seen = moves.iter().filter(|(by, _)| by[0] != 0.0 || by[second_axis(up)] != 0.0);
        let seen: Vec<(f64, f64)> = seen
            .map(|(by, yaw)| (by[second_axis(up)].atan2(by[0]), degrees(*yaw, unit).to_radians()))
            .filter(|(heading, yaw)| (heading + yaw).is_finite())
            .collect();
        let count = seen.len().max(1) as f64;
        let means = [false, true].map(|reversed| {
            let aims = seen.iter().map(|(heading, yaw)| (sign(reversed) * heading - yaw).sin_cos());
            aims.fold([0.0; 2], |mean, (sin, cos)| [mean[0] + cos / count, mean[1] + sin / count])
        });
        Self { means, noise: (8.0 / count.sqrt()).clamp(0.08, MIN_BETTER_FIT) }
    }

    /// The mean cosine of the aims under this reading.
    fn fit(&self, reading: YawReading) -> f64 {
        let ([cos, sin], offset) = (self.means[usize::from(reading.reversed)], reading.offset);
        cos * offset.to_radians().cos() + sin * offset.to_radians().sin()
    }

    /// The reading under which characters most face their way, where it is clearly a better one.
    fn reading_rather_than(&self, expected: YawReading) -> YawReading {
        [expected.reversed, !expected.reversed].into_iter().fold(expected, |best, reversed| {
            let [cos, sin] = self.means[usize::from(reversed)];
            let measured = sin.atan2(cos).to_degrees();
            // Nearly every convention starts on an axis.
            let on_axis = (measured / 90.0).round() * 90.0;
            let offset = if (measured - on_axis).abs() < 20.0 { on_axis } else { measured.round() };
            let reading = YawReading { reversed, offset: offset.rem_euclid(360.0) };
            if self.fit(reading) > self.fit(best).max(0.0) + self.noise { reading } else { best }
        })
    }
}
