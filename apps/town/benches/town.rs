//! What a town costs a frame, at two sizes, and what its citizens do in 30 days.
//!
//! With the argument `cost` or `month`, only that part runs.

#[path = "../../../core/tests/support/timing.rs"]
mod timing;

use std::time::Duration;

use tacit_core::town::Weather;
use tacit_town::{DAY, GameTime, HOUR, Simulation, TownFile, compile, generate};

/// Decisions are timed for ten game minutes from each of these hours, after as long again to settle.
const HOURS: [u32; 8] = [1, 4, 7, 10, 13, 16, 19, 22];
const WINDOW: u32 = 600;

fn compiled(citizens: u32) -> Vec<u8> {
    compile(&TownFile::of(generate(citizens, 1), "generated")).unwrap()
}

fn start(town: &[u8], at: u32) -> Simulation {
    let mut simulation = Simulation::new(town, None, Some(GameTime(at))).unwrap();
    simulation.frames.stopwatch = timing::now;
    simulation
}

/// The core's milliseconds in each 60 Hz frame, and its nanoseconds for each decision, over some
/// game seconds.
fn time(simulation: &mut Simulation, seconds: u32) -> (f64, f64) {
    let (before, end) = (simulation.deciding(), GameTime(simulation.time().0 + seconds));
    simulation.run_until(end, |_| true);
    let (spent, decisions) =
        (simulation.deciding().0 - before.0, simulation.deciding().1 - before.1);
    let frames = f64::from(seconds) / 20.0 * 60.0;
    let nanos = |spent: Duration| spent.as_nanos() as f64;
    (nanos(spent) / 1e6 / frames, nanos(spent) / decisions as f64)
}

fn cost() {
    let towns = [10_000, 100_000].map(|citizens| (citizens, compiled(citizens)));
    let mut figures = [(); 2].map(|()| (Vec::new(), 0.0, 0.0));
    for hour in HOURS {
        for ((_, town), (windows, rain_ms, bytes)) in towns.iter().zip(&mut figures) {
            let mut simulation = start(town, hour * HOUR - WINDOW);
            simulation.hold_weather(Weather::Pleasant);
            time(&mut simulation, WINDOW);
            windows.push(time(&mut simulation, WINDOW));
            if hour == 16 {
                simulation.hold_weather(Weather::Rainy);
                (*rain_ms, *bytes) =
                    (time(&mut simulation, 40).0, simulation.report().bytes_per_citizen.unwrap());
            }
        }
    }
    let mut means = Vec::new();
    for ((citizens, _), (windows, rain_ms, bytes)) in towns.iter().zip(figures) {
        let mean = |part: fn(&(f64, f64)) -> f64| {
            windows.iter().map(part).sum::<f64>() / windows.len() as f64
        };
        let busiest = windows.iter().map(|window| window.0).fold(0.0, f64::max);
        means.push(mean(|window| window.0));
        println!(
            "{citizens:>6} citizens: {:.4} ms a frame ({busiest:.4} at the busiest hour, {rain_ms:.4} as rain starts), \
             {:.0} ns a decision, {bytes:.0} bytes each",
            mean(|window| window.0),
            mean(|window| window.1)
        );
    }
    println!("ten times the citizens cost {:.1} times the time", means[1] / means[0]);
}

fn month() {
    let mut simulation = start(&compiled(2600), 0);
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
        cost();
    }
    if !asked("cost") {
        month();
    }
}
