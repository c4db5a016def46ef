use std::io::Cursor;

use proptest::prelude::*;

use super::{Measures, Plan, RegionRow, Study};
use crate::recording::{self, Areas, Options};
use crate::test_support::seeded;

const REGIONS: &str = "name,x,y,width,height\nleft,0,0,600,1080\nright,1300,0,620,1080\n";
const LEFT: u32 = 300;
const MIDDLE: u32 = 960;
const RIGHT: u32 = 1600;

fn areas(text: &str) -> Areas {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Areas::read(&file).unwrap()
}

/// Rows at 100 Hz that rest half a second on each x in turn, with a pupil of x / 100.
fn looks(label: &str, start_ms: usize, xs: &[u32]) -> String {
    let row = |tick: usize| {
        let x = xs[tick / 50];
        format!("{label},{},{x},540,{}\n", start_ms + tick * 10, f64::from(x) / 100.0)
    };
    (0..xs.len() * 50).map(row).collect()
}

fn try_measure(plan: &Plan, text: &str) -> Result<Measures, String> {
    let options = plan.options(Options::default());
    let recording = recording::read("p01.csv", Cursor::new(text.to_owned()), &options).unwrap();
    plan.measure(recording).map_err(|error| error.to_string())
}

fn measure(regions: &str, window_ms: [i64; 2], rows: &str) -> Measures {
    let areas = areas(regions);
    let window_us = window_ms[0] * 1000..=window_ms[1] * 1000;
    let plan = Plan { areas: Some(&areas), window_us, ..Plan::default() };
    try_measure(&plan, &format!("trial,t_ms,x,y,pupil_mm\n{rows}")).unwrap()
}

const WHOLE: [i64; 2] = [0, 1_000_000];

#[test]
fn each_measure_follows_its_definition() {
    let rows = looks("a", 7_000, &[MIDDLE, LEFT, LEFT + 200, MIDDLE, LEFT]);
    let Measures { regions, trials, .. } = measure(REGIONS, WHOLE, &rows);
    let [left, right] = &regions[..] else { panic!("{regions:?}") };
    assert_eq!((left.fixations, left.visits, left.pupil_unit), (3, 2, "mm"));
    // A fixation starts up to 100 ms after its saccade.
    assert!((500.0..600.0).contains(&left.first_fixation_ms.unwrap()));
    assert!((780.0..=980.0).contains(&left.first_pass_ms.unwrap()));
    assert!((390.0..=490.0).contains(&(left.dwell_ms - left.first_pass_ms.unwrap())));
    assert!((left.share.unwrap() - 0.6).abs() < 0.03);
    assert!((left.mean_pupil.unwrap() - 11.0 / 3.0).abs() < 0.08);
    let unseen = RegionRow {
        region: "right".into(),
        share: Some(0.0),
        pupil_unit: "mm",
        ..RegionRow::default()
    };
    assert_eq!(*right, RegionRow { key: left.key.clone(), ..unseen });
    let trial = &trials[0];
    assert_eq!((trial.start_ms, trial.duration_ms, trial.samples), (7_000.0, 2_490.0, 250));
    assert_eq!((trial.fixations, trial.saccades, trial.blinks), (5, 4, 0));
    assert_eq!((trial.loss, trial.precision_deg), (0.0, Some(0.0)));
}

#[test]
fn a_window_cuts_the_fixations_at_its_ends() {
    let rows = looks("a", 7_000, &[LEFT, RIGHT, LEFT]);
    let Measures { regions, trials, .. } = measure(REGIONS, [200, 800], &rows);
    let uncut_ms = measure(REGIONS, WHOLE, &rows).regions[0].first_pass_ms.unwrap();
    assert_eq!((regions[0].dwell_ms, regions[0].first_fixation_ms), (uncut_ms - 200.0, Some(0.0)));
    assert_eq!(regions[1].first_fixation_ms.unwrap() + regions[1].dwell_ms, 600.0);
    assert_eq!([regions[0].mean_pupil, regions[1].mean_pupil], [Some(3.0), Some(16.0)]);
    assert_eq!((trials[0].samples, trials[0].saccades, regions[0].visits), (61, 1, 1));
}

#[test]
fn the_pupil_of_a_long_fixation_before_a_pause_is_whole() {
    let row = |tick: u32| format!("a,{},{LEFT},540,{}\n", tick * 10, 1 + tick / 1000);
    let rows = (0..2000).map(row).collect::<String>() + &looks("a", 30_000, &[RIGHT]);
    assert_eq!(measure(REGIONS, WHOLE, &rows).regions[0].mean_pupil, Some(1.5));
}

#[test]
fn samples_that_are_marked_or_left_out_are_the_same_loss_and_blink() {
    let with = |lost: fn(usize) -> String| {
        let row = |tick| {
            if (100..120).contains(&tick) {
                lost(tick)
            } else {
                format!("a,{},300,540,3\n", tick * 10)
            }
        };
        let trial =
            measure(REGIONS, WHOLE, &(0..200).map(row).collect::<String>()).trials.remove(0);
        (trial.loss, trial.blinks)
    };
    assert_eq!(with(|tick| format!("a,{},,,\n", tick * 10)), (0.1, 1));
    assert_eq!(with(|_| String::new()), (0.1, 1));
}

#[test]
fn a_long_dropout_and_a_window_with_no_samples_are_loss() {
    let rows = looks("a", 0, &[LEFT; 5]) + &looks("a", 7_500, &[LEFT; 5]);
    assert_eq!(measure(REGIONS, WHOLE, &rows).regions[0].loss, 0.5);
    assert_eq!(measure(REGIONS, [20_000, 30_000], &rows).regions[0].loss, 1.0);
}

#[test]
fn a_pursuit_is_shared_among_the_regions_that_it_crosses() {
    // From 300 to 1,600 px in four seconds: 0.92 s on the left, and as long on the right.
    let row = |tick: u32| {
        format!("a,{},{},540,{}\n", tick * 4, 300.0 + 1.3 * f64::from(tick), 1 + tick / 500)
    };
    let rows: String = (0..1000).map(row).collect();
    let regions = format!("{REGIONS}spot,925,0,50,1080\n");
    let found = measure(&regions, WHOLE, &rows).regions;
    for (row, (dwell_ms, first_ms)) in
        found.iter().zip([(923.0, 0.0), (923.0, 3_077.0), (154.0, 1_923.0)])
    {
        let misses = [row.dwell_ms - dwell_ms, row.first_fixation_ms.unwrap() - first_ms];
        assert!(misses.iter().all(|miss| miss.abs() < 80.0) && row.visits == 1, "{row:?}");
    }
    assert_eq!([found[0].mean_pupil, found[1].mean_pupil], [Some(1.0), Some(2.0)]);
    let early = measure(&regions, [0, 500], &rows).regions;
    assert_eq!([early[0].share, early[2].share], [Some(1.0), Some(0.0)]);
}

#[test]
fn the_time_before_a_trials_stimulus_has_no_rows() {
    let areas = areas("stimulus,name,x,y,radius\ndog,face,300,540,99\n,clock,9,9,9\n");
    let plan = Plan { areas: Some(&areas), ..Plan::default() };
    let rows = looks("1,", 0, &[RIGHT]) + &looks("1,dog", 500, &[LEFT]);
    let found = try_measure(&plan, &format!("trial,image,t_ms,x,y,pupil\n{rows}")).unwrap();
    assert_eq!((found.trials.len(), found.trials[0].start_ms, found.regions.len()), (1, 500.0, 2));
}

#[test]
fn a_label_that_comes_again_or_a_clock_that_restarts_is_a_repeat() {
    let rows =
        [("a", 0), ("b", 1_000), ("a", 2_000), ("a", 0)].map(|(it, ms)| looks(it, ms, &[LEFT]));
    let trials = measure(REGIONS, WHOLE, &rows.concat()).trials;
    let keys: Vec<_> =
        trials.iter().map(|it| (&*it.key.trial, it.key.repeat, it.fixations)).collect();
    assert_eq!(keys, [("a", 1, 1), ("b", 1, 1), ("a", 2, 1), ("a", 3, 1)]);
}

#[test]
fn stimuli_and_regions_that_do_not_meet_are_named() {
    let areas = areas("stimulus,name,x,y,radius\ndog,face,300,540,99\nowl,face,9,9,9\n");
    let plan = Plan { areas: Some(&areas), ..Plan::default() };
    let header = "stimulus,t_ms,x,y,pupil\n";
    let (dog, cat) = (looks("dog.png", 0, &[LEFT]), looks("cat.png", 500, &[LEFT]));
    let mut study = Study::default();
    study.add("p01.csv".as_ref(), try_measure(&plan, &format!("{header}{dog}{cat}")).unwrap());
    assert_eq!((study.regions.len(), study.trials.len()), (1, 2));
    let notes = study.notes(&plan).join("\n");
    assert!(notes.contains("of their own: \"cat.png\"") && notes.contains("never shown: \"owl\""));
    let refusal = try_measure(&plan, &format!("{header}{cat}")).unwrap_err();
    assert!(refusal.contains("shows only \"cat.png\"") && refusal.contains("\"dog\", \"owl\""));
}

#[test]
fn every_format_gives_the_mean_of_the_pupils_that_were_measured() {
    let unit_and_size = |header: &str, cells: &str| {
        let rows: String = (0..30).map(|tick| format!("{}\t{cells}\n", tick * 10)).collect();
        let trial =
            try_measure(&Plan::default(), &format!("{header}\n{rows}")).unwrap().trials.remove(0);
        (trial.pupil_unit, trial.mean_pupil)
    };
    let plain = |names: &str, cells: &str| {
        unit_and_size(&format!("t_ms\tx\ty\t{names}"), &format!("300\t300\t{cells}"))
    };
    assert_eq!(
        plain("Pupil diameter left [mm]\tPupil diameter right [mm]", "3\t4,5"),
        ("mm", Some(3.75))
    );
    assert_eq!(plain("LEFT_PUPIL_SIZE\tRIGHT_PUPIL_SIZE", "900\t."), ("", Some(900.0)));
    assert_eq!(plain("PupilLeft\tPupilRight", "-1\t4"), ("", Some(4.0)));
    assert_eq!(plain("LPD\tLPMM\tLPMMV\tRPMM\tRPMMV", "14\t3\t1\t9\t0"), ("mm", Some(3.0)));
    assert_eq!(plain("L Dia X [px]\tPD", "14\t63"), ("px", Some(14.0)));
    assert_eq!(plain("pupil_l\tpupil_r\tr_valid", "3\t9\t0"), ("", Some(3.0)));
    assert_eq!([plain("pupil", "9999"), plain("pupil", "Ann")], [("", None); 2]);
    assert_eq!(plain("PD\tpupil_x", "63\t8"), ("", None));
    let asc = "START\t0\tLEFT\tRIGHT\nPUPIL\tAREA\nSAMPLES\tGAZE\tLEFT\tRIGHT";
    assert_eq!(
        unit_and_size(asc, "300\t300\t800\t.\t.\t0.0\t....."),
        ("eyelink-area", Some(800.0))
    );
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn two_windows_add_up_to_the_trial(
        xs in prop::collection::vec(prop::sample::select(&[LEFT, MIDDLE, RIGHT][..]), 1..8),
        cut_ms in 0..4_000i64,
    ) {
        let rows = looks("a", 50, &xs);
        let [whole, early, late] =
            [WHOLE, [0, cut_ms], [cut_ms, WHOLE[1]]].map(|window| measure(REGIONS, window, &rows).regions);
        for ((whole, early), late) in whole.iter().zip(early).zip(late) {
            prop_assert_eq!(whole.dwell_ms, early.dwell_ms + late.dwell_ms);
            prop_assert!(whole.visits <= whole.fixations && whole.first_pass_ms <= Some(whole.dwell_ms));
        }
    }
}
