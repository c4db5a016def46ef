//! Every export, and Tacit's own CSV. The parts are a file, its options, and its BIDS JSON.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tacit_core::gaze::{Sample, Settings};
use tacit_fuzz::{Scratch, accepted, parts};
use tacit_host::measures::Plan;
use tacit_host::recording::{self, Options, Origin, Recording, TimeUnit, Units, Writer};

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    tacit_fuzz::mutate(bytes, len, most, seed, libfuzzer_sys::fuzzer_mutate)
});

fuzz_target!(|input: &[u8]| {
    let [file, options, json] = parts(input);
    let options = options_in(&String::from_utf8_lossy(options));
    let bids = (!json.is_empty()).then(Scratch::default);
    let name = bids.as_ref().map_or("gaze.csv".into(), |folder| {
        folder.file("dataset_description.json", b"{}");
        folder.file("physio.json", json).with_extension("tsv")
    });
    let open = || accepted(recording::read(&name, Cursor::new(file.to_vec()), &options));
    let Some(recording) = open() else { return };
    find_fixations(recording);
    measure(open().unwrap());
    convert(open().unwrap());
});

fn options_in(text: &str) -> Options {
    let mut options = Plan::default().options(Options::default());
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        match key {
            "time" => options.time_column = Some(value.into()),
            "x" => options.x_column = Some(value.into()),
            "y" => options.y_column = Some(value.into()),
            "recording" => options.recording_column = Some(value.into()),
            "only" => options.only = Some(value.into()),
            "time_unit" => options.time_unit = TimeUnit::named(value),
            "units" => options.units = Units::named(value),
            "lost" => options.lost_value = value.parse().ok(),
            "trial" => options.trial = Some(value.into()),
            "rate" => options.rate_hz = value.parse().ok(),
            "up" => options.y_is_up = value.parse().ok(),
            "centre" => options.origin = Some(Origin::Centre),
            "skip" => options.skips_bad_rows = true,
            "stimuli" => options.reads_stimuli = true,
            "distance" => options.geometry.distance_mm = value.parse().ok(),
            _ => {}
        }
    }
    options
}

fn find_fixations(recording: Recording) {
    let mut events = recording.events(Settings::DEFAULT);
    for fixation in events.by_ref().filter_map(|event| accepted(event)?.ended()) {
        assert!(fixation.start_us <= fixation.end_us && fixation.duration_us() >= 0);
    }
    assert!(events.summary().rate_hz().is_none_or(|rate| rate.is_finite() && rate > 0.0));
}

fn measure(recording: Recording) {
    for trial in accepted(Plan::default().measure(recording)).into_iter().flat_map(|it| it.trials) {
        assert!(trial.duration_ms >= 0.0 && (0.0..=1.0).contains(&trial.loss));
    }
}

/// What is converted reads back as the same samples.
fn convert(mut recording: Recording) {
    let (mut written, mut samples) = (Vec::new(), Vec::new());
    let mut writer = Writer::like(&mut written, &recording).unwrap();
    while let Some(sample) = recording.next().and_then(accepted) {
        writer.follow(&recording);
        writer.write(sample).unwrap();
        samples.push(sample);
    }
    drop(writer);
    let again = recording::read("again.csv", Cursor::new(written), &Options::default()).unwrap();
    assert_eq!(again.map(Result::unwrap).collect::<Vec<Sample>>(), samples);
}
