//! Straight lines through smooth pieces, by least squares.

use core::ops::AddAssign;

use super::pieces::Piece;
use crate::gaze::angle::Angle;

/// Times here are in ticks of 2¹⁰ µs.
pub(super) const TICK_BITS: u32 = 10;

/// The sums that a line rests on. Each reading counts, at the middle of its piece's time.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub(super) count: i32,
    time: i32,
    time_squared: i64,
    place: [i64; 2],
    product: [i64; 2],
}

/// Sums about their means. Those of several stretches add up to the slope that they share.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    time_squared: i64,
    product: [i64; 2],
}

impl Sums {
    #[inline]
    pub(super) fn add(&mut self, piece: &Piece, ticks: i32) {
        let (count, place) = (i32::from(piece.count), [piece.place.x, piece.place.y]);
        self.count += count;
        self.time += count * ticks;
        self.time_squared += i64::from(count * ticks * ticks);
        for (axis, sum) in place.into_iter().enumerate() {
            self.place[axis] += i64::from(sum);
            self.product[axis] += i64::from(sum) * i64::from(ticks);
        }
    }

    #[inline]
    pub(super) fn spread(&self) -> Spread {
        let (count, time) = (i64::from(self.count.max(1)), i64::from(self.time));
        Spread {
            time_squared: self.time_squared - time * time / count,
            product: [0, 1].map(|axis| self.product[axis] - time * self.place[axis] / count),
        }
    }
}

impl Spread {
    /// The slope, in units of angle in 2²⁰ µs. The fewer and noisier the readings, the more it is
    /// drawn towards rest, as by a prior of 5° a second.
    #[inline]
    pub(super) fn velocity(&self, noise: i32) -> Angle {
        let spread = self.time_squared + ((i64::from(noise).pow(2) * 9) >> 12) + 1;
        let [x, y] = self.product.map(|it| ((it << TICK_BITS) / spread).clamp(-1 << 22, 1 << 22));
        Angle { x: x as i32, y: y as i32 }
    }
}

impl AddAssign for Sums {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.time += other.time;
        self.time_squared += other.time_squared;
        self.place = [0, 1].map(|axis| self.place[axis] + other.place[axis]);
        self.product = [0, 1].map(|axis| self.product[axis] + other.product[axis]);
    }
}

impl AddAssign for Spread {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.time_squared += other.time_squared;
        self.product = [0, 1].map(|axis| self.product[axis] + other.product[axis]);
    }
}
