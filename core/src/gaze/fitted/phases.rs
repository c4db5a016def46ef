//! What tells saccades and blinks from smooth gaze. A constant that is `per_degree` adds that much
//! for each degree of noise.

fitted! {
    /// Velocity is measured this far to each side.
    reach = 8_000 from 4_000;
    reach_per_degree = 11_000 from 20_000;
    /// The means before and after a saccade are this long.
    mean = 4_800 from 6_000;
    mean_per_degree = 120_000 from 120_000;
    /// The later mean starts this far ahead.
    flight = 8_000 from 8_000;
    /// A saccade starts above this speed, plus a share of the usual one in its direction.
    start_speed = 23 from 16;
    start_speed_percent = 240 from 300;
    /// Its step is longer than this and these standard errors, added as squares. With 4.2 of
    /// them, white noise makes a false saccade of one reading in 7,000.
    step = 210 from 300;
    step_sigmas_percent = 420;
    /// The eyes have left by this much, counting a share of where the next reading is.
    left = 45 from 40;
    left_sigmas_percent = 100 from 100;
    left_next_percent = 32 from 20;
    /// It goes on above this speed plus a share of the usual one, or while a share of the speed
    /// with which the eyes arrived is.
    end_speed = 13 from 16;
    end_speed_percent = 180 from 200;
    end_arriving_percent = 76 from 30;
    /// And while this much is still to go, counting a share of the last step.
    to_go_sigmas_percent = 89 from 100;
    to_go_last_percent = 100 from 50;
    /// The eyes wobble this long after it, and by up to this much.
    wobble = 56_000;
    wobble_step = 2_800 from 1_000;
    /// A blink takes in a saccade that ended this shortly before it.
    closing = 20_000 from 20_000;
    /// It is over when two means of this length, from this far back, are this close.
    opening = 14_000 from 16_000;
    opening_per_degree = 38_000 from 60_000;
    opening_lag_per_degree = 76_000 from 60_000;
    opening_step = 170 from 300;
    opening_sigmas_percent = 140 from 200;
}
