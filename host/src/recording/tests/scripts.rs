//! Tables as researchers' own scripts write them.

use super::*;

fn table(header: &str, rows: u32, row: impl Fn(u32) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |text, index| text + &row(index) + "\n")
}

fn samples(text: &str) -> Vec<Seen> {
    drain(&mut opened(text)).unwrap()
}

/// The recording and the trial of each fixation.
fn fixations(text: &str) -> Vec<String> {
    let (mut events, mut found) = (opened(text).events(Default::default()), Vec::new());
    while let Some(event) = events.next() {
        if matches!(event.unwrap(), tacit_core::gaze::Event::End(_)) {
            let Labels { recording, trial, .. } = events.labels().clone();
            found.push(recording.unwrap_or_default() + ":" + &trial.unwrap_or_default());
        }
    }
    found
}

#[test]
fn long_bursts_do_not_hide_the_unit_of_time() {
    for (unit, per_ms) in
        [(TimeUnit::Seconds, 1e-3), (TimeUnit::Milliseconds, 1.0), (TimeUnit::Microseconds, 1e3)]
    {
        for (size, within_ms) in [(6, 0.02), (25, 0.007), (50, 0.02), (100, 0.001), (200, 0.05)] {
            let time = |i: u32| f64::from(i / size * 100) + f64::from(i % size) * within_ms;
            let text = table("time,x,y", 15 * size, |i| format!("{:.7},400,300", time(i) * per_ms));
            assert_eq!(opened(&text).time_unit(), Some(unit), "bursts of {size}");
        }
    }
    let paused = table("time,x,y", 900, |i| format!("{},400,300", i * 16 + i / 100 * 3_000));
    assert_eq!(opened(&paused).time_unit(), Some(TimeUnit::Milliseconds));
}

#[test]
fn dotnets_ticks_are_a_tenth_of_a_microsecond() {
    let ticks = |i| 637_000_000_000_000_000 + u64::from(i) * 160_000;
    let read = samples(&table("timestamp,x,y", 30, |i| format!("{},400,300", ticks(i))));
    assert_eq!((read[1].0 - read[0].0).round(), 16.0);
}

#[test]
fn a_makers_columns_may_come_with_another_unit_of_time() {
    let eprime =
        table("TETTime,XGazePosLeftEye,YGazePosLeftEye", 30, |i| format!("{},0.2,0.5", i * 4_000));
    let smi =
        table("Time,Type,L POR X [px],L POR Y [px]", 30, |i| format!("{},SMP,384,540", i * 4));
    for text in [eprime, smi] {
        assert_eq!(samples(&text)[1], (4.0, Some((384.0, 540.0))));
    }
}

#[test]
fn rs_row_names_are_no_column() {
    for text in [
        table("time\tx\ty", 9, |i| format!("{}\t{}\t400\t300", i + 1, i * 16)),
        table("\"time\" \"x\" \"y\"", 9, |i| format!("\"{}\" {} 400 300", i + 1, i * 16)),
        table("\"X\",\"time\",\"x\",\"y\"", 9, |i| format!("{},{},400,300", i + 1, i * 16)),
    ] {
        assert_eq!(samples(&text)[1], (16.0, Some((400.0, 300.0))), "{text}");
    }
    assert_refused(&table("subject,time,x,y", 9, |i| format!("\"1\",{i},400,5,300")), "5 cells");
}

#[test]
fn one_position_is_lost_when_both_eyes_are() {
    for (columns, cells) in [
        ("validity_left,validity_right", ["0,0", "4,0", "4,4"]),
        ("left_blink,right_blink", ["0,0", "0,1", "1,1"]),
        ("TrackLoss", ["FALSE", "FALSE", "TRUE"]),
    ] {
        let text = table(&format!("t_ms,x,y,{columns}"), 3, |i| {
            format!("{i},400,300,{}", cells[i as usize])
        });
        let seen = Some((400.0, 300.0));
        assert_eq!(samples(&text), [(0.0, seen), (1.0, seen), (2.0, None)], "{columns}");
    }
    let scaled = "t_ms,left_x,left_y,right_x,right_y\n0,400,300,-1920,-1080\n";
    assert_eq!(samples(scaled), [(0.0, Some((400.0, 300.0)))]);
}

#[test]
fn percentages_and_late_fractions_are_not_taken_for_pixels() {
    assert_refused(&table("t_ms,x,y", 30, |i| format!("{i},72.5,64.5")), "100x100");
    let place = |i| if i < 40_000 { "NaN,NaN" } else { "0.4,0.6" };
    assert_refused(&table("t_ms,x,y", 40_030, |i| format!("{i},{}", place(i))), "--units fraction");
}

#[test]
fn a_long_look_beside_the_screen_is_no_sign_of_another_origin() {
    let x = |i| [400, 1400, -200][i as usize / 30];
    let read = samples(&table("t_ms,x,y", 90, |i| format!("{},{},300", i * 16, x(i))));
    assert_eq!(read[89].1, Some((-200.0, 300.0)));
}

#[test]
fn people_and_stimuli_part_fixations_under_their_usual_names() {
    for (header, expected) in [
        ("t_ms,x,y,user_id", ["a:", "b:"]),
        ("t_ms,x,y,ID", ["a:", "b:"]),
        (
            "Recording timestamp [ms],Gaze point X,Gaze point Y,Presented Stimulus name",
            [":a", ":b"],
        ),
    ] {
        let text =
            table(header, 60, |i| format!("{},400,300,{}", i * 16, ["a", "b"][i as usize / 30]));
        assert_eq!(fixations(&text), expected, "{header}");
    }
    assert_eq!(fixations(&table("t_ms,x,y,id", 60, |i| format!("{},400,300,{i}", i * 16))), [":"]);
}

#[test]
fn a_brief_stimulus_is_no_interleaving_and_a_trial_may_be_called_mean() {
    let stimulus = |i| if (30..33).contains(&i) { "mask" } else { "mean" };
    let text = table("t_ms,x,y,trial", 63, |i| format!("{},400,300,{}", i * 16, stimulus(i)));
    assert_eq!(fixations(&text), [":mean", ":mean"]);
    let alternating = table("t_ms,x,y,trial", 63, |i| format!("{},400,300,{}", i / 2 * 16, i % 2));
    let error = opened(&alternating).events(Default::default()).find_map(Result::err).unwrap();
    assert!(error.to_string().contains("interleaved"), "{error}");
}

#[test]
fn pygazes_gazepoint_log_and_psychopys_sessions_have_trials() {
    let user = |i| if i % 30 < 2 { "start_trial" } else { "0" };
    let row = |i| format!("{},0,0.3,0.3,1,{}", f64::from(i) / 50.0, user(i));
    assert_eq!(fixations(&table("TIME,TIME_TICK,BPOGX,BPOGY,BPOGV,USER", 60, row)), [":1", ":2"]);
    let header = "Session Start\nTimeStamp,GazePointXLeft,GazePointYLeft,ValidityLeft,\
                  GazePointXRight,GazePointYRight,ValidityRight";
    let session =
        table(header, 30, |i| format!("{},400,300,1,400,300,1", i * 16)) + "Session End\n";
    assert_eq!(fixations(&session.repeat(2)), [":1", ":2"]);
}

#[test]
fn no_transition_spans_a_restart_of_the_clock() {
    let regions = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&regions, "name,x,y,width,height\na,0,0,900,900\nb,1000,0,900,900\n").unwrap();
    let x = |i| [400, 1400][i as usize / 30 % 2];
    let recording = opened(&table("t_ms,x,y", 120, |i| format!("{},{},300", i % 60 * 16, x(i))));
    let areas = Areas::read(&regions).unwrap();
    let mut dwell = areas.dwell_for(None, recording.screen(), 0);
    recording.events(Default::default()).for_each(|event| dwell.add(event.unwrap()));
    assert_eq!(dwell.transitions().collect::<Vec<_>>(), [("a", "b", 2)]);
}
