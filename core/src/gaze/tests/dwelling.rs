use super::*;

fn square(x: f64, y: f64, side: f64) -> Rect {
    Rect::from_fractions(x - side / 2.0, y - side / 2.0, side, side).unwrap()
}

fn usual() -> Dwell {
    Dwell::new(Screen::DESK, Dwell::USUAL_TOLERANCE_MDEG)
}

fn look(dwell: &mut Dwell, regions: &mut [Region], start_ms: i64, x: f64) -> Option<Look> {
    let until = |ms| Fixation::new(start_ms * 1000, (start_ms + ms) * 1000, at(x, 0.5));
    let first = dwell.update(Event::Start(until(60)), regions);
    dwell.update(Event::End(until(200)), regions);
    first
}

#[test]
fn time_visits_and_transitions_add_up() {
    let mut regions =
        [Region::new(10, square(0.2, 0.5, 0.1)), Region::new(20, square(0.8, 0.5, 0.1))];
    let mut dwell = usual();
    // Twice on the first, away, back, over to the second, and again after a long absence.
    let looks = [(0, 0.2), (250, 0.21), (500, 0.5), (750, 0.2), (1000, 0.8), (9000, 0.8)];
    let from =
        looks.map(|(start, x)| look(&mut dwell, &mut regions, start, x).and_then(|look| look.from));
    assert_eq!(from, [None, None, None, None, Some(10), None]);
    let totals = regions.map(|region| (region.time_ms(), region.visits(), region.transitions()));
    assert_eq!(totals, [(600, 2, 0), (400, 2, 1)]);
}

#[test]
fn a_near_miss_goes_to_the_nearest_and_an_overlap_to_the_smallest() {
    let rects =
        [square(0.5, 0.5, 0.2), square(0.5, 0.5, 0.05), square(0.68, 0.5, 0.1), Rect::EMPTY];
    let located = |x, y| usual().locate(at(x, y), rects);
    assert_eq!([0.5, 0.55, 0.61, 0.62].map(|x| located(x, 0.5)), [1, 0, 0, 2].map(Some));
    // A degree is 0.021 of this screen's width and 0.038 of its height.
    assert_eq!([located(0.38, 0.5), located(0.375, 0.5)], [Some(0), None]);
    assert_eq!([located(0.5, 0.365), located(0.5, 0.36)], [Some(0), None]);
    assert_eq!(located(0.0, 0.0), None);
}

#[test]
fn noise_on_a_border_is_one_visit() {
    let mut regions =
        [Region::new(0, square(0.4, 0.5, 0.2)), Region::new(1, square(0.6, 0.5, 0.2))];
    let mut dwell = usual();
    dwell.update(Event::Start(Fixation::new(0, 60_000, at(0.499, 0.5))), &mut regions);
    for tick in 7..50 {
        let x = if tick % 2 == 0 { 0.498 } else { 0.502 };
        dwell.update(Event::Progress(Fixation::new(0, tick * 10_000, at(x, 0.5))), &mut regions);
    }
    assert_eq!(regions.map(|region| (region.visits(), region.time_ms())), [(1, 490), (0, 0)]);
}

#[test]
fn a_region_that_the_eyes_follow_keeps_them_and_one_that_leaves_does_not() {
    let start = square(0.2, 0.5, 0.04);
    for (follows, expected_ms) in [(true, 2950..=3000), (false, 150..=350)] {
        let (mut detector, mut dwell) = (Detector::new(Screen::DESK, Settings::DEFAULT), usual());
        let mut regions = [Region::new(0, start)];
        for tick in 0..=310 {
            let x = 0.2 + tick as f64 * 0.0012;
            regions[0].move_to(square(x, 0.5, 0.04));
            for event in
                detector.push(Sample::seen(tick * 10_000, at(if follows { x } else { 0.2 }, 0.5)))
            {
                dwell.update(event, &mut regions);
            }
        }
        assert!(expected_ms.contains(&regions[0].time_ms().min(3000)), "{regions:?}");
        assert_eq!(regions[0].visits(), 1);
    }
}
