//! What tells saccades and blinks from smooth gaze.

fitted! {
    /// Velocity is measured this far to each side, and further for each degree of noise.
    reach = 5_700 from 4_000;
    reach_per_degree = 20_000 from 20_000;
    /// The means before and after a saccade are this long.
    mean = 4_200 from 6_000;
    mean_per_degree = 120_000 from 120_000;
    /// The later mean starts this far ahead.
    flight = 11_000 from 8_000;
    /// A saccade starts above this speed, plus a share of the usual one.
    start_speed = 16 from 16;
    start_speed_percent = 200 from 200;
    /// Its step is longer than this and these standard errors, added as squares.
    step = 480 from 300;
    step_sigmas_percent = 350 from 350;
    /// The eyes have left by this much, counting a share of where the next reading is.
    left = 32 from 40;
    left_sigmas_percent = 100 from 100;
    left_next_percent = 32 from 20;
    /// It goes on above this speed, plus a share of the usual one.
    end_speed = 10 from 16;
    end_speed_percent = 63 from 100;
    /// And while this much is still to go, counting a share of the last step.
    to_go_sigmas_percent = 79 from 100;
    to_go_last_percent = 79 from 50;
    /// The eyes wobble this long after it, by up to this much.
    wobble = 63_000 from 40_000;
    wobble_step = 2_800 from 1_000;
    /// A blink takes in a saccade that ended this shortly before it.
    closing = 20_000 from 20_000;
    /// It is over when two means of this length are this close.
    opening = 25_000 from 16_000;
    opening_step = 240 from 300;
    opening_sigmas_percent = 100 from 200;
}
