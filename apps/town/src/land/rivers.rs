//! Rivers, which wind from west to east wherever the places leave room for one.

use super::sites::{Site, VERGE};
use crate::world::Point;

/// A river and its banks, in metres.
const WIDTH: f32 = 6.5;
const MIN_APART: f32 = 250.0;
/// Roads try to cross a river at whole multiples of this many metres east, and so share bridges.
const BRIDGES_EVERY: f32 = 50.0;

/// How far north of its line every river is, at so many metres `east`. Like `spread`, it takes no
/// sine.
pub fn meander(east: f32) -> f32 {
    let wave = |length: f32| {
        let phase = (east / length).rem_euclid(1.0) * 2.0 - 1.0;
        4.0 * phase * (1.0 - phase.abs())
    };
    5.0 * wave(150.0) + 1.2 * wave(60.0)
}

/// The line of each river in metres north, in order.
#[derive(Clone, Default)]
pub struct Rivers(Vec<f32>);

fn line_through([east, north]: Point) -> f32 {
    north - meander(east)
}

impl Rivers {
    /// The first runs as near to the first site as it can.
    pub(super) fn between<'a>(sites: impl Iterator<Item = &'a Site>) -> Self {
        let mut taken: Vec<[f32; 2]> = sites
            .map(|site| {
                let [west, east] = [-1.0, 1.0]
                    .map(|side| line_through([site.at[0] + side * site.half[0], site.at[1]]));
                let half = site.half[1] + VERGE;
                [west.min(east) - half, west.max(east) + half]
            })
            .collect();
        let Some(&[first, _]) = taken.first() else { return Self::default() };
        taken.sort_by(|one, other| one[0].total_cmp(&other[0]));
        let (mut free, mut reached) = (Vec::new(), taken[0][0] - 2.0 * WIDTH);
        for [south, north] in taken {
            if south - reached >= WIDTH {
                free.push(south - (south - reached).min(2.0 * WIDTH) / 2.0);
            }
            reached = reached.max(north);
        }
        free.sort_by(|one, other| (one - first).abs().total_cmp(&(other - first).abs()));
        let mut lines: Vec<f32> = Vec::new();
        for line in free {
            let place = lines.partition_point(|&other| other < line - MIN_APART);
            if lines.get(place).is_none_or(|&other| other > line + MIN_APART) {
                lines.insert(place, line);
            }
        }
        Self(lines)
    }

    /// The lines from one number of metres north to another.
    pub fn lines(&self, south: f32, north: f32) -> &[f32] {
        let from = &self.0[self.0.partition_point(|&line| line < south)..];
        &from[..from.partition_point(|&line| line <= north)]
    }

    /// If a road between two points needs a bridge, how many metres of road that is worth.
    pub(super) fn toll(&self, [from, to]: [Point; 2]) -> Option<f32> {
        let [one, other] = [from, to].map(line_through);
        self.lines(one.min(other), one.max(other)).first()?;
        let bridges = (from[0] + to[0]) / 2.0 / BRIDGES_EVERY;
        Some(2.5 * (bridges - bridges.round()).abs() * BRIDGES_EVERY + (from[0] - to[0]).abs())
    }
}
