//! Where the adaptive detector starts and ends a fixation. A constant that is `per_degree` adds
//! that much for each degree of noise. Two means differ if they are further apart than a floor and
//! some standard errors, added as squares.

fitted! {
    /// The eyes are unsteady for this long after a loss that is longer than `brief_loss`.
    recovery = 19_000 from 20_000;
    brief_loss = 3_100;
    /// A fixation starts where the halves of this window agree and enough of it was seen.
    steady_window = 59_000 from 60_000;
    steady_floor = 740 from 1_000;
    steady_sigmas_percent = 150 from 200;
    steady_seen_percent = 62;
    /// The wait after the last fixation, and what each degree of the saccade adds.
    wait = 28_500 from 30_000;
    wait_per_saccade_degree = 3_400 from 3_000;
    /// The first readings must lie near the mean of `landing_window`: the wobble is over.
    landing_window = 24_000 from 20_000;
    settling_window = 8_800 from 10_000;
    settling_radius = 105 from 100;
    settling_radius_per_degree = 2_050 from 2_000;
    /// A fixation ends this long before the step in the readings can be seen.
    lead = 8_600 from 10_000;
    /// The time left out between the two means, while the eyes are in flight.
    flight = 3_900 from 4_000;
    past_window = 31_000 from 30_000;
    past_window_per_degree = 220_000 from 200_000;
    future_window = 520 from 1_000;
    future_window_per_degree = 130_000 from 100_000;
    step_floor = 810 from 1_000;
    step_sigmas_percent = 260 from 300;
    /// The readings in flight must be this far along the step, at most.
    departure = 540 from 500;
    departure_per_degree = 1_700 from 2_000;
    /// A small saccade shows only in clean data, as a quick step between two short means.
    flick_flight = 6_000 from 6_000;
    flick_window = 6_000 from 6_000;
    flick_floor = 410 from 500;
    flick_sigmas_percent = 1_000 from 1_000;
    /// It has begun once the reading this far ahead has gone this far along the step.
    flick_onset = 4_500 from 4_000;
    flick_onset_step = 150 from 200;
    /// A loss is bridged if the eyes come back within this of where they were.
    bridge_floor = 1_300 from 1_000;
    bridge_sigmas_percent = 250 from 300;
}
