//! The learned offset, with simulated clicks and pursuit.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::*;

struct Draws(Xoshiro128PlusPlus);

impl Draws {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn normal(&mut self, deviation: f64) -> f64 {
        (0..3).map(|_| self.between(-deviation, deviation)).sum()
    }
}

fn at_deg([x, y]: [f64; 2]) -> Point {
    let (width, height) = Screen::DESK.size_deg();
    at(x / width, y / height)
}

/// What is left of `error`, in degrees.
fn left_of(error: [f64; 2], offset: &Offset) -> f64 {
    degrees_between(offset.correct(at_deg(error)), at_deg([0.0; 2]))
}

/// Clicks, of which the share `blind` are made with the eyes anywhere within 6° either way.
fn click(offset: &mut Offset, draws: &mut Draws, error: [f64; 2], clicks: u32, blind: f64) {
    for _ in 0..clicks {
        let truth = [draws.between(5.0, 40.0), draws.between(5.0, 20.0)];
        let stray = if draws.between(0.0, 1.0) < blind { 6.0 } else { 0.0 };
        let seen =
            [0, 1].map(|n| truth[n] + error[n] + draws.normal(0.5) + draws.between(-stray, stray));
        offset.learn(at_deg(seen), at_deg(truth));
    }
}

/// The median and the 95th percentile of what is left, over 400 people.
fn after_clicks(error_deg: f64, clicks: u32, blind: f64) -> (f64, f64) {
    let mut draws = Draws(Xoshiro128PlusPlus::seed_from_u64(1));
    let person = |_| {
        let (sin, cos) = draws.between(0.0, 6.3).sin_cos();
        let (mut offset, error) = (Offset::new(Screen::DESK), [error_deg * cos, error_deg * sin]);
        click(&mut offset, &mut draws, error, clicks, blind);
        left_of(error, &offset)
    };
    let mut left: Vec<f64> = (0..400).map(person).collect();
    left.sort_by(f64::total_cmp);
    (left[200], left[380])
}

#[test]
fn a_dozen_clicks_take_out_most_of_an_offset_though_a_third_are_made_without_looking() {
    for error in [0.0, 0.7, 1.5, 3.0] {
        let (median, high) = after_clicks(error, 12, 0.33);
        std::println!("{error} degrees: {median:.2} left at the median, {high:.2} at 95%");
        assert!(median < 0.3 && high < 0.7, "{error}: {median} {high}");
    }
}

#[test]
fn someone_who_never_looks_where_they_click_seldom_moves_it() {
    assert_eq!(after_clicks(0.0, 2, 0.0), (0.0, 0.0));
    assert_eq!(after_clicks(0.0, 10, 1.0).0, 0.0);
    let (median, high) = after_clicks(0.0, 100, 1.0);
    assert!(high < 0.5, "{median} {high}");
}

#[test]
fn it_follows_a_tracker_that_has_been_knocked() {
    let (mut offset, mut draws) =
        (Offset::new(Screen::DESK), Draws(Xoshiro128PlusPlus::seed_from_u64(2)));
    click(&mut offset, &mut draws, [2.0, 0.0], 50, 0.0);
    click(&mut offset, &mut draws, [-1.0, 1.0], 9, 0.0);
    assert!(left_of([-1.0, 1.0], &offset) < 0.5, "{:?}", offset.shift_mdeg());
    assert_eq!(offset.uncorrect(offset.correct(at(0.3, 0.4))), at(0.3, 0.4));
    assert!(!offset.learn(Point::new(i32::MAX, i32::MIN), Point::new(i32::MIN, i32::MAX)));
}

#[test]
fn a_target_teaches_only_while_the_eyes_follow_it() {
    let learned = |speed: f64, gain: f64| {
        let mut draws = Draws(Xoshiro128PlusPlus::seed_from_u64(3));
        let (mut offset, mut following) = (Offset::new(Screen::DESK), Following::new());
        for frame in 0..300 {
            let (sin, cos) = (f64::from(frame) / 60.0 * speed / 2.0).sin_cos();
            let round = [2.0 * cos, 2.0 * sin];
            let eyes = round.map(|it| 11.0 + gain * it + draws.normal(0.3));
            let sample = Sample::seen(i64::from(frame) * 16_667, at_deg(eyes));
            following.push(sample, at_deg(round.map(|it| 10.0 + it)), &mut offset);
        }
        offset
    };
    assert!(left_of([1.0, 1.0], &learned(5.0, 0.95)) < 0.2);
    assert_eq!([learned(5.0, 0.0), learned(0.0, 1.0)].map(|it| it.support()), [0, 0]);
}
