//! Tuning Tacit's own simulated bot, which needs no game.

use std::path::Path;

use tacit_process::Template;

use super::Range;
use crate::speeds::speeds;
use crate::{Error, Options, Plan, Traces, quantile};

/// The command and the ranges for tuning the waypoint bot of the program `tacit`. It starts
/// plain, at the humans' median speed.
pub fn waypoint_bot(
    tacit: &Path,
    humans: &Traces,
    options: &Options,
) -> Result<(Template, Vec<Range>), Error> {
    let plan = Plan::new(humans, &[], options)?;
    let (top, step_us) = (plan.settings.top_speed(), f64::from(plan.settings.step_us()));
    let speeds = humans.all.iter().flat_map(|trace| speeds(trace, step_us));
    let usual = quantile(speeds.filter(|&speed| speed > f64::from(plan.settings.min_speed())), 0.5);
    let speed =
        format!("speed={}..{}@{}", 0.3 * top, 1.3 * top, usual.map_or(top, |usual| usual as f32));
    let ranges = [
        &speed,
        "arena=2..20:log@6",
        "reaction=0..0.6@0",
        "turn_rate=60..1440:log@0",
        "turn_ease=0..0.8@0",
        "speed_ease=0..1.5@0",
        "wobble=0..60@0",
        "wobble_time=0.1..3:log@1",
        "speed_wobble=0..1@0",
        "pauses=0..20@0",
        "pause_time=0.2..3:log@1",
        "glances=0..90@0",
        "glance_angle=0..120@0",
        "glance_time=0.1..2:log@1",
    ];
    let seconds = plan.seconds().max(60.0);
    let flags = format!("believe bot --set {{params}} --seed {{seed}} --seconds {seconds}");
    let words =
        [tacit.to_string_lossy().into()].into_iter().chain(flags.split(' ').map(From::from));
    let ranges =
        ranges.into_iter().map(str::parse).collect::<Result<_, _>>().map_err(Error::Setting)?;
    Ok((Template::from_words(words.collect())?, ranges))
}
