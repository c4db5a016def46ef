//! What a town costs a frame through a whole day, and what its citizens do in 30 days.
//!
//! With the argument `frames` or `month`, only that part runs. Numbers are the sizes of the towns
//! whose frames are timed.

#[path = "../../../core/tests/support/timing.rs"]
mod timing;

use tacit_town::{DAY, GameTime, HOUR, Raider, Simulation, TownFile, generate};

/// The most decisions in a frame for each 1,000,000 citizens.
const CAP: u64 = 800;

fn start(citizens: u32) -> Simulation {
    let town = TownFile::of(generate(citizens, 1), "generated").into_compiled().unwrap();
    Simulation::new(&town, None, None).unwrap()
}

/// A day at 60 frames a second, with the weather changing and a dragon in the afternoon.
fn frames(citizens: u32) {
    let (mut simulation, cap) = (start(citizens), (CAP * u64::from(citizens)).div_ceil(1_000_000));
    simulation.plan_raid(GameTime(14 * HOUR), Raider::Dragon);
    let frames = &mut simulation.frames;
    (frames.per_step, frames.cap, frames.stopwatch) = (6, cap as u32, timing::now);
    frames.log = Some(Vec::new());
    simulation.run_until(GameTime(DAY), |_| true);
    let mut log = simulation.frames.log.take().unwrap_or_default();
    log.sort_unstable();
    let ms = |frame: usize| log[frame].0.as_secs_f64() * 1e3;
    let mean = (0..log.len()).map(ms).sum::<f64>() / log.len() as f64;
    let full = log.iter().filter(|frame| u64::from(frame.1) * 10 >= cap * 9).count();
    let report = simulation.report();
    println!(
        "{citizens} citizens, at most {cap} decisions a frame: {mean:.4} ms a frame, {:.4} in the \
         worst of 1,000, {:.4} in the worst; {:.1}% of frames near the cap; {} decisions each, of \
         {:.0} ns; {:.0} bytes each; the slowest reaction to a threat took {:?} s",
        ms(log.len() - 1 - log.len() / 1000),
        ms(log.len() - 1),
        100.0 * full as f64 / log.len() as f64,
        report.decisions / u64::from(citizens),
        report.ns_per_decision.unwrap(),
        report.bytes_per_citizen.unwrap(),
        report.max_reaction_seconds,
    );
    // The cap has cost nobody their sleep or a meal.
    assert!(report.min_sleep_hours >= Some(6.0) && report.min_meals >= Some(2));
}

fn month() {
    let mut simulation = start(2600);
    simulation.run_until(GameTime(30 * DAY), |_| true);
    let report = simulation.report();
    println!("{}", serde_json::to_string_pretty(&report).unwrap());
    assert!(report.min_sleep_hours.is_some_and(|hours| hours >= 6.0));
    assert!(report.wet_share > 0.05 && report.out_in_rain == 0);
    assert!(report.hunts_per_week.is_some_and(|mornings| (2.5..=3.5).contains(&mornings)));
    assert!(report.min_hours_between_conversations.is_some_and(|hours| hours >= 18.0));
    assert_eq!(report.same_weeks, 0);
    assert!(report.min_meals >= Some(2) && (0.8..=1.2).contains(&report.hours_a_day["eat"]));
    assert!(report.morning_drink_share < 0.01);
}

fn main() {
    let asked = |part: &str| std::env::args().any(|argument| argument == part);
    if !asked("month") {
        let sizes: Vec<u32> = std::env::args().filter_map(|it| it.parse().ok()).collect();
        if sizes.is_empty() { vec![100_000, 1_000_000] } else { sizes }
            .into_iter()
            .for_each(frames);
    }
    if !asked("frames") {
        month();
    }
}
