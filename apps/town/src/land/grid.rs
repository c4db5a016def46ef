//! Finds the points near a point.

use crate::world::Point;

const CELL_METRES: f32 = 16.0;

/// More than this many things near one point are a heap, whose rest is not looked at.
const MAX_AROUND: usize = 256;

/// Numbered points, sorted by row and then by column.
#[derive(Clone, Default)]
pub struct Grid(Vec<([i32; 2], u32)>);

fn cell([x, y]: Point) -> [i32; 2] {
    [y, x].map(|part| (part / CELL_METRES).floor() as i32)
}

impl Grid {
    pub fn of(points: impl Iterator<Item = (u32, Point)>) -> Self {
        let mut cells: Vec<_> = points.map(|(number, at)| (cell(at), number)).collect();
        cells.sort_unstable();
        Self(cells)
    }

    /// Those in every cell that a rectangle touches.
    pub fn within(&self, low: Point, high: Point) -> impl Iterator<Item = u32> {
        let ([bottom, left], [top, right]) = (cell(low), cell(high));
        let (mut rest, mut wanted) = (&self.0[..], [bottom, left]);
        std::iter::from_fn(move || {
            loop {
                if rest.first()?.0 < wanted {
                    rest = &rest[rest.partition_point(|&(cell, _)| cell < wanted)..];
                }
                let (&([row, column], number), after) = rest.split_first()?;
                if row > top {
                    return None;
                } else if column < left {
                    wanted = [row, left];
                } else if column > right {
                    wanted = [row.checked_add(1)?, left];
                } else {
                    rest = after;
                    return Some(number);
                }
            }
        })
    }

    pub fn around(&self, [x, y]: Point, reach: f32) -> impl Iterator<Item = u32> {
        self.within([x - reach, y - reach], [x + reach, y + reach]).take(MAX_AROUND)
    }
}
