//! Working out a file's axes and angles from how its characters move.

use std::f64::consts::TAU;

use super::{Point, ReadOptions};
use crate::quantile;

/// The vertical axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    Y,
    Z,
}

/// The unit of yaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angles {
    Degrees,
    Radians,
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
const MOST_MOVES: usize = 20_000;
/// How much better, as a mean cosine, another reading of yaw must fit before it is believed.
const CLEARLY: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    up: Up,
    angles: Angles,
    yaw: YawReading,
}

/// How yaw relates to the ground axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct YawReading {
    /// It runs towards the negative of the second ground axis.
    mirrored: bool,
    /// Added to it, in degrees.
    offset: f64,
}

/// A change of place along x, y and z, and the yaw before it.
type Move = ([f64; 3], f64);

impl Frame {
    /// The frame that traces are kept in.
    pub const USUAL: Self = Self {
        up: Up::Z,
        angles: Angles::Degrees,
        yaw: YawReading { mirrored: false, offset: 0.0 },
    };

    pub fn of(traces: &[Vec<Raw>], options: ReadOptions, like: Option<Self>) -> Self {
        let pairs = || traces.iter().flat_map(|rows| rows.windows(2));
        let change =
            |pair: &[Raw]| ([0, 1, 2].map(|i| pair[1].place[i] - pair[0].place[i]), pair[0].yaw);
        let moving =
            || pairs().map(change).filter(|(by, _)| by.iter().any(|part| part.abs() > 0.0));
        let moves: Vec<Move> = moving().step_by(moving().count() / MOST_MOVES + 1).collect();

        let up = options.up.unwrap_or_else(|| flattest(&moves, like.map(|like| like.up)));
        let angles = options.angles.unwrap_or_else(|| {
            let yaws = traces.iter().flatten().map(|row| row.yaw.abs());
            let widest = yaws.fold(0.0, f64::max);
            // Size alone misleads with radians that are never wrapped, or a facing that hardly turns.
            let fits = |angles| best_reading(&moves, up, angles).1;
            let margin = if widest <= TAU + 0.01 { -CLEARLY } else { CLEARLY };
            let radians = fits(Angles::Radians) > fits(Angles::Degrees) + margin;
            if widest > 0.0 && radians { Angles::Radians } else { Angles::Degrees }
        });
        let yaw = match like.filter(|like| like.up == up) {
            _ if options.yaw_as_written => YawReading::default(),
            Some(like) => like.yaw,
            None => best_reading(&moves, up, angles).0,
        };
        Self { up, angles, yaw }
    }

    /// The middle of some rows, and each as a point around it, so that `f32` loses nothing.
    pub fn flatten(self, rows: &[Raw]) -> ([f64; 2], Vec<Point>) {
        let start_us = rows.iter().map(|row| row.time_us).min().unwrap_or(0);
        let side = if self.yaw.mirrored { -1.0 } else { 1.0 };
        let ground = |row: &Raw| [row.place[0], side * row.place[second_axis(self.up)]];
        let middle = [0, 1].map(|axis| {
            let known = rows.iter().map(|row| ground(row)[axis]).filter(|at| at.is_finite());
            quantile(known, 0.5).unwrap_or(0.0)
        });
        let point = |row: &Raw| Point {
            time_us: row.time_us.abs_diff(start_us),
            x: (ground(row)[0] - middle[0]) as f32,
            y: (ground(row)[1] - middle[1]) as f32,
            yaw: (degrees(row.yaw, self.angles) + self.yaw.offset).rem_euclid(360.0) as f32,
            context: row.context,
        };
        (middle, rows.iter().map(point).collect())
    }

    /// What differs from z up and degrees from +x towards +y.
    pub fn remark(self) -> Option<String> {
        let second = if self.up == Up::Z { "y" } else { "z" };
        let [ahead, behind] = if self.yaw.mirrored { ["-", "+"] } else { ["+", "-"] };
        let around =
            ["+x".into(), format!("{ahead}{second}"), "-x".into(), format!("{behind}{second}")];
        let quarter = (self.yaw.offset / 90.0) as usize;
        let remarks = [
            (self.up == Up::Y).then(|| "y up".to_owned()),
            (self.angles == Angles::Radians).then(|| "yaw in radians".to_owned()),
            (self.yaw != YawReading::default()).then(|| {
                format!("yaw from {} towards {}", around[quarter], around[(quarter + 1) % 4])
            }),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        (!remarks.is_empty()).then(|| format!("read with {}", remarks.join(", ")))
    }
}

fn second_axis(up: Up) -> usize {
    if up == Up::Z { 1 } else { 2 }
}

fn degrees(yaw: f64, angles: Angles) -> f64 {
    if angles == Angles::Radians { yaw.to_degrees() } else { yaw }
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

/// The reading of yaw under which characters most face the way that they go, and its mean cosine.
fn best_reading(moves: &[Move], up: Up, angles: Angles) -> (YawReading, f64) {
    let seen = moves.iter().filter(|(by, _)| by[0] != 0.0 || by[second_axis(up)] != 0.0);
    let seen: Vec<(f64, f64)> = seen
        .map(|(by, yaw)| (by[second_axis(up)].atan2(by[0]), degrees(*yaw, angles).to_radians()))
        .filter(|(heading, yaw)| (heading + yaw).is_finite())
        .collect();
    let readings = [false, true].into_iter().flat_map(|mirrored| {
        let aims =
            seen.iter().map(|&(heading, yaw)| if mirrored { -heading } else { heading } - yaw);
        let (sin, cos) = aims.map(f64::sin_cos).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        let count = seen.len().max(1) as f64;
        [(0.0, cos), (90.0, sin), (180.0, -cos), (270.0, -sin)]
            .map(|(offset, fit)| (YawReading { mirrored, offset }, fit / count))
    });
    let readings: Vec<_> = readings.collect();
    let best = readings.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 > readings[0].1.max(0.0) + CLEARLY).unwrap_or(readings[0])
}
