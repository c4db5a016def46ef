//! The signs of a blink. While a lid covers part of the pupil, the gaze seems to shoot up or down.

use super::view::{View, exceeds, percent};
use crate::gaze::angle::DEGREE;
use crate::gaze::fitted::phases as fit;

/// A loss this long is a blink by itself. A shorter one needs the lids' false movement beside it.
const BLINK_LOSS_US: i32 = 45_000;

/// Whether the loss beside reading 0 is a blink. One missing reading alone never is.
pub(super) fn close(view: &View, loss: i32) -> bool {
    loss >= BLINK_LOSS_US.max(view.step * 3 / 2) || shoots_and_returns(view)
}

/// In a saccade the gaze does not come back.
fn shoots_and_returns(view: &View) -> bool {
    let (window, reach) = (view.window, view.readings(BLINK_LOSS_US, 0));
    let least = 3 * (DEGREE + view.noise.min(DEGREE / 2));
    [1, -1].into_iter().any(|sign| {
        let is_far = |at| sign * (window.place(0).y - window.place(at).y) > least;
        (1..window.ahead.min(reach + 1)).any(is_far)
            && (window.behind == 0 || (-reach.min(window.behind)..0).any(is_far))
    })
}

/// Whether the gaze is steady again from reading 0.
#[inline(never)]
pub(super) fn are_open(view: &View) -> bool {
    let window = view.window;
    let count = view.readings(fit::opening(), fit::opening_per_degree()).min(window.ahead / 2);
    // Noise hides the slow end of the lids' movement, so there it is taken to go on a little longer.
    let from = (1 - view.readings(0, fit::opening_lag_per_degree())).max(-window.behind);
    let means = [window.mean(from, from + count), window.mean(from + count, from + 2 * count)];
    let spread = percent(view.noise, fit::opening_sigmas_percent());
    let loses = |at| at + 1 < window.ahead && view.is_loss(view.loss_after(at));
    !exceeds(means[1].place - means[0].place, means, fit::opening_step(), spread)
        && !(0..view.readings(fit::opening(), 0)).any(loses)
}
