//! The second stage, which tells of each smooth piece whether it is pursuit or fixation.

use super::phases::Phase;
use super::pieces::Pieces;
use crate::gaze::angle::Angle;
use crate::gaze::fitted;

/// What the pieces around piece 0 say of it.
pub(super) struct Glide {
    /// Above 0 for pursuit.
    pub(super) evidence: i32,
    pub(super) velocity: Angle,
}

pub(super) fn glide(pieces: &Pieces, _noise: i32) -> Glide {
    let now = pieces.at(0).start;
    let time = |at| {
        let piece = pieces.at(at);
        piece.start.wrapping_sub(now) as i32 / 2 + piece.end.wrapping_sub(now) as i32 / 2
    };
    let (mut own, mut own_time, mut shared) = (Angle::ZERO, 0, Angle::ZERO);
    for at in 1 - pieces.behind..pieces.ahead {
        let (a, b) = (pieces.at(at - 1), pieces.at(at));
        if a.phase == Phase::Smooth && b.phase == Phase::Smooth && time(at) > -800_000 {
            shared = shared + (b.mean() - a.mean()).scaled(1, 0);
            if time(at) > -300_000 {
                own = own + (b.mean() - a.mean()).scaled(1, 0);
                own_time += time(at) - time(at - 1);
            }
        }
    }
    let log = |step: Angle| ((step.rough_length() + 400).ilog2() as i32 - 6) * 256 + 128;
    let terms = [256, log(own), log(shared)];
    Glide {
        evidence: fitted::evidence([now, pieces.at(0).end], terms),
        velocity: own.scaled((1 << 30) / own_time.max(1_000), 10),
    }
}
