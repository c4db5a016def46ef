//! The eye movement in hand, which grows by pieces.

use super::pieces::Piece;
use crate::gaze::angle::{self, Angle, Scale};
use crate::gaze::{EyeMovement, EyeMovementKind as Kind};

/// A second of loss, and the lids' movement. Eyes that come and go for longer are not blinking.
const MAX_BLINK_US: i64 = 1_400_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub(super) kind: Kind,
    pub(super) start_us: i64,
    pub(super) end_us: i64,
    sum: [i64; 2],
    count: i64,
    from: Angle,
    to: Angle,
    peak: i32,
}

impl Open {
    pub(super) const fn new(kind: Kind, start_us: i64) -> Self {
        let (from, to) = (Angle::ZERO, Angle::ZERO);
        Self { kind, start_us, end_us: start_us, sum: [0; 2], count: 0, from, to, peak: 0 }
    }

    pub(super) fn is_blink(&self) -> bool {
        self.kind == Kind::Blink
    }

    pub(super) fn is_reported(&self) -> bool {
        !self.is_blink() || self.end_us - self.start_us <= MAX_BLINK_US
    }

    /// Takes in a piece that ends at `end_us`, in which smooth gaze has this `velocity`.
    #[inline]
    pub(super) fn extend(&mut self, piece: &Piece, end_us: i64, velocity: Angle) {
        let (from, to, peak) = if self.kind == Kind::Pursuit {
            let half = velocity.scaled(piece.end.wrapping_sub(piece.start) as i32, 21);
            (piece.mean() - half, piece.mean() + half, velocity.rough_length())
        } else {
            (piece.place, piece.to, piece.peak)
        };
        if self.count == 0 {
            self.from = from;
        }
        (self.end_us, self.to, self.peak) = (end_us, to, self.peak.max(peak));
        self.sum = [self.sum[0] + i64::from(piece.place.x), self.sum[1] + i64::from(piece.place.y)];
        self.count += i64::from(piece.count);
    }

    pub(super) fn describe(&self, scale: &Scale) -> EyeMovement {
        let Self { kind, start_us, end_us, .. } = *self;
        let (mut amplitude_mdeg, mut peak_mdeg_per_s) = (0, 0);
        let (from, to) = match kind {
            Kind::Blink => (None, None),
            Kind::Fixation => {
                let [x, y] = self.sum.map(|sum| (sum / self.count.max(1)) as i32);
                let centre = Some(scale.point(Angle { x, y }));
                (centre, centre)
            }
            Kind::Saccade | Kind::Pursuit => {
                amplitude_mdeg = angle::to_mdeg((self.to - self.from).length()) as u32;
                peak_mdeg_per_s = angle::to_mdeg((i64::from(self.peak) * 1_000_000) >> 20) as u32;
                (Some(scale.point(self.from)), Some(scale.point(self.to)))
            }
        };
        EyeMovement { kind, start_us, end_us, from, to, amplitude_mdeg, peak_mdeg_per_s }
    }
}
