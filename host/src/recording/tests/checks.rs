//! Guesses that the data contradicts, and rows that are no samples.

use proptest::prelude::*;
use tacit_core::gaze::Sample;

use super::*;
use crate::test_support::seeded;

/// A header and 60 rows.
fn table(header: &str, row: impl Fn(u32) -> String) -> String {
    (0..60).fold(format!("{header}\n"), |text, tick| text + &row(tick) + "\n")
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

#[test]
fn a_clock_that_no_tracker_has_is_refused() {
    let timed = |name: &str, time: fn(u32) -> f64| {
        table(&format!("{name},x,y"), |tick| format!("{},400,300", time(tick)))
    };
    assert_refused(&timed("t_ms", |tick| f64::from(tick) / 60.0), "over 10,000 samples a second");
    assert_refused(&timed("t_ms", |tick| f64::from(tick) * 16667.0), "steps of 16.7 s");
    assert_refused(&timed("t_s", |tick| f64::from(tick / 20)), "--time-column for a finer clock");
    assert_refused(&timed("t", |_| 7.0), "--rate-hz");
    assert_refused(&timed("t_ms", |tick| -f64::from(tick)), "sort the rows by time");
}

#[test]
fn stamps_in_pairs_or_bursts_keep_their_unit_and_rate() {
    for (burst, within_ms) in [(2, 0.1), (2, 0.01), (6, 0.05), (12, 0.0)] {
        let time =
            |tick: u32| f64::from(tick / burst * burst * 8) + f64::from(tick % burst) * within_ms;
        let text = table("time,x,y", |tick| format!("{},400,300", time(tick)));
        assert_eq!(opened(&text).time_unit(), Some(TimeUnit::Milliseconds), "{burst}");
        let mut summary = Summary::default();
        (0..6000).for_each(|tick| summary.add(Sample::lost((time(tick) * 1e3) as i64)));
        assert_eq!(summary.rate_hz().map(f64::round), Some(125.0), "{burst}");
    }
}

#[test]
fn a_stray_stamp_is_a_bad_row_and_a_pause_is_not() {
    let text = |time: fn(u32) -> u32| table("t_ms,x,y", |tick| format!("{},400,300", time(tick)));
    let skipping = with(|options| options.skips_bad_rows = true);
    for (text, line) in [
        (text(|tick| if tick == 30 { 9_000_000 } else { tick * 10 }), "line 32"),
        (text(|tick| if tick == 30 { 0 } else { 50_000 + tick * 10 }), "line 32"),
        (text(|tick| if tick == 59 { 17_110 } else { tick * 10 }), "line 61"),
    ] {
        assert_refused(&text, &format!("{line}: its time is a thousand times out of step"));
        assert_eq!(drain(&mut opened_with(&text, &skipping).unwrap()).unwrap().len(), 59);
    }
    let lone_between_pauses = text(|tick| tick * 10 + 60_000 * tick.clamp(29, 31));
    let reset = text(|tick| tick * 10 + if tick < 30 { 60_000 } else { 0 });
    for text in [lone_between_pauses, reset] {
        assert_eq!(drain(&mut opened(&text)).unwrap().len(), 60);
    }
}

#[test]
fn skipping_stops_if_most_rows_are_bad() {
    let text =
        table("t_ms,x,y", |tick| format!("{tick},{},300", if tick < 9 { "4" } else { "up" }));
    let mut recording = opened_with(&text, &with(|it| it.skips_bad_rows = true)).unwrap();
    assert!(drain(&mut recording).unwrap_err().to_string().contains("Most rows are bad (51)"));
}

#[test]
fn small_numbers_are_not_taken_for_pixels() {
    let degrees = table("t_ms,x,y", |tick| format!("{},8.5,3.25", tick * 10));
    assert_refused(&degrees, "--units deg");
    let direction =
        table("t_ms,gaze_x,gaze_y,gaze_z", |tick| format!("{},0.2,0.1,0.97", tick * 10));
    assert_refused(&direction, "a direction in space");
    assert_refused("timestamp,norm_pos_x,norm_pos_y,ellipse_center_x\n0,0.5,0.5,9\n", "is missing");
}

#[test]
fn gaze_off_a_screen_that_the_file_states_is_believed() {
    let samples = table("MSG 1 GAZE_COORDS 0 0 799 599", |tick| format!("{tick}\t900\t700\t9"));
    assert_eq!(drain(&mut opened(&samples)).unwrap().len(), 60);
    let own = table("# tacit-gaze version=1\nt_ms,x_px,y_px", |tick| format!("{tick},-900,-700"));
    assert_eq!(drain(&mut opened(&own)).unwrap().len(), 60);
}

#[test]
fn blinks_and_confidence_veto_only_their_own_eye() {
    let expected = [(0.0, Some((480.0, 540.0))), (10.0, None)];
    for text in [
        "t_ms,x,y,blink\n0,480,540,False\n10,5,6,True\n",
        "t_ms,x,y,blink_id\n0,480,540,-1\n10,5,6,12\n",
        "t_ms,x,y,confidence\n0,480,540,40\n10,5,6,0\n",
        "t_ms,x,y,blink,valid\n0,480,540,250,1\n10,5,6,0,0\n",
        "t_ms,lx,ly,left_blink,rx,ry,right_conf\n0,5,6,1,480,540,0.9\n10,5,6,1,5,6,0.2\n",
    ] {
        assert_reads(text, Format::Table, &expected);
    }
}

#[test]
fn a_row_with_no_position_still_takes_its_time_at_a_rate() {
    let options = with(|options| options.rate_hz = Some(100.0));
    let read = drain(&mut opened_with("x,y\n4,5\n,\n\n6,7\n", &options).unwrap()).unwrap();
    assert_eq!(read, [(0.0, Some((4.0, 5.0))), (10.0, None), (20.0, Some((6.0, 7.0)))]);
}

#[test]
fn a_row_of_totals_is_no_region() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "name,x,y,w,h\na,0,0,9,9\ntotal,20,0,9,9\nSum,20,0,18,18\n").unwrap();
    assert_eq!(Areas::read(&file).unwrap_err().line(), Some(4));
}

#[test]
fn a_table_with_messages_is_not_taken_for_eyelinks() {
    assert_refused("TYPE\tt\tx\ty\nMSG\t5\thello\n", "column \"x\" has \"hello\"");
}

#[test]
fn a_time_of_day_counts_on_past_midnight_within_a_recording() {
    let text =
        "subject,time,x,y\na,23:59:59.990,,\na,00:00:00.000,,\nb,00:00:01,,\nb,00:00:01.010,,\n";
    let times = [86_399_990.0, 86_400_000.0, 1_000.0, 1_010.0];
    assert_reads(text, Format::Table, &times.map(|time_ms| (time_ms, None)));
}

#[test]
fn a_date_must_exist() {
    assert_refused("time,x,y\n2023-02-31 10:00:00,,\n", "line 2: column \"time\"");
    for date in ["2024/02/29 23:59:59.99", "29.02.2024 23:59:59,99"] {
        let text = format!("time;x;y\n{date};;\n");
        assert_reads(&text, Format::Table, &[(1_709_251_199_990.0, None)]);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_place_is_the_same_from_any_origin(
        [x, y] in [1..1920i32, 1..1080i32],
        origin in prop::sample::select(&[Origin::TopLeft, Origin::Centre, Origin::BottomLeft][..]),
        is_up: bool,
        in_heights: bool,
    ) {
        let [left, top] = match origin {
            Origin::Centre => [960, 540],
            Origin::BottomLeft => [0, 1080],
            _ => [0, 0],
        };
        let (units, size) = if in_heights { (Units::Heights, 1080.0) } else { (Units::Pixels, 1.0) };
        let [across, along] = [x - left, if is_up { top - y } else { y - top }].map(|px| f64::from(px) / size);
        let options = with(|it| {
            (it.origin, it.y_is_up, it.units, it.lost_value) = (Some(origin), Some(is_up), Some(units), Some(1e9));
        });
        let mut recording = opened_with(&format!("t_ms,x,y\n0,{across},{along}\n"), &options).unwrap();
        prop_assert_eq!(drain(&mut recording).unwrap(), [(0.0, Some((x.into(), y.into())))]);
    }
}
