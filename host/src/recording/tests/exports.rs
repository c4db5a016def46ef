use std::fs;
use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use tacit_core::gaze::Settings;

use super::*;

#[test]
fn pro_lab_keeps_the_eye_tracker_and_the_screen_pixels() {
    let text = tabs(
        "Recording timestamp [μs]|Sensor|Participant name|Recording name|Recording resolution height [px]|\
         Recording resolution width [px]|Gaze point X [MCS norm]|Gaze point Y [MCS norm]|\
         Gaze point X [DACS px]|Gaze point Y [DACS px]|Validity left|Validity right\n\
         0||P1|R1|1200|1600||||||\n\
         1000|Eye Tracker|P1|R1|1200|1600|0,1|0,1|800|300|Invalid|Valid\n\
         1500|Mouse|P1|R1|1200|1600||||||\n\
         9333|Eye Tracker|P1|R1|1200|1600|||||Invalid|Invalid\n",
    );
    let recording =
        assert_reads(&text, Format::TobiiProLab, &[(1.0, Some((800.0, 300.0))), (9.333, None)]);
    assert_eq!(
        (recording.geometry().size_px, recording.name()),
        (Some([1600, 1200]), Some("P1 / R1"))
    );
}

#[test]
fn tobiis_screen_and_sensor_survive_a_spreadsheet() {
    for text in [
        "Recording timestamp [ms]|Sensor|Recording resolution width|Recording resolution height|\
         Gaze point X|Gaze point Y\n0|Eye\u{a0}Tracker|1,280|1.024|5|6\n",
        "Timestamp|GazePointXLeft|GazePointYLeft|ValidityLeft|StimuliName|MediaWidth|MediaHeight\n\
         0|5|6|0|No\u{a0}media|1280.0|1 024\n",
        "Recording\u{a0}resolution:|1280 x 1024\nTimestamp|GazePointXLeft|GazePointYLeft|ValidityLeft\n0|5|6|0\n",
    ] {
        assert_eq!(opened(&tabs(text)).geometry().size_px, Some([1280, 1024]), "{text}");
    }
}

#[test]
fn pro_lab_times_with_no_unit_are_judged_by_their_steps() {
    for step in [4, 4000] {
        let text = tabs(&format!(
            "Recording timestamp|Gaze point X|Gaze point Y|Event\n0|5|6|\n1|||Start\n{step}|5|6|\n"
        ));
        assert_reads(
            &text,
            Format::TobiiProLab,
            &[(0.0, Some((5.0, 6.0))), (4.0, Some((5.0, 6.0)))],
        );
    }
}

#[test]
fn studio_3_averages_the_eyes_that_are_valid() {
    let text = tabs(
        "\u{feff}RecordingResolution|RecordingTimestamp|GazePointLeftX (ADCSpx)|GazePointLeftY (ADCSpx)|\
         GazePointRightX (ADCSpx)|GazePointRightY (ADCSpx)|ValidityLeft|ValidityRight\n\
         1280 x 1024|0|10|20|31|40|0|0\n1280 x 1024|3||||||\n1280 x 1024|8|10|20|900|900|0|4\n",
    );
    let recording = assert_reads(
        &text,
        Format::TobiiStudio,
        &[(0.0, Some((20.5, 30.0))), (8.0, Some((10.0, 20.0)))],
    );
    assert_eq!(recording.geometry().size_px, Some([1280, 1024]));
}

#[test]
fn several_recordings_stay_apart_and_one_can_be_chosen() {
    let mut text = tabs(
        "Recording timestamp [ms]|Recording name|RecordingResolution|Gaze point X|Gaze point Y\n",
    );
    for tick in 0..60 {
        let recording = if tick < 30 { "A|1000x1000" } else { "B|2000x1000" };
        text += &tabs(&format!("{}|{recording}|500|500\n", tick * 10));
    }
    let (mut events, mut found) = (opened(&text).events(Settings::DEFAULT), Vec::new());
    while let Some(event) = events.next() {
        if let Some(fixation) = event.unwrap().ended() {
            let x = events.screen().pixels_of(fixation.centre).0.round();
            found.push((events.name().unwrap().to_owned(), fixation.start_us, fixation.end_us, x));
        }
    }
    assert_eq!(found, [("A".into(), 0, 290_000, 500.0), ("B".into(), 300_000, 590_000, 500.0)]);

    let only =
        |name: &str| opened_with(&text, &Options { only: Some(name.into()), ..Options::default() });
    for name in ["B", "2"] {
        assert_eq!(drain(&mut only(name).unwrap()).unwrap()[0].0, 300.0);
    }
    assert!(only("C").unwrap_err().to_string().contains("choose from 1 \"A\", 2 \"B\""));
}

#[test]
fn eyelink_follows_the_eyes_from_block_to_block() {
    let text = tabs(
        "** CONVERTED FROM a.edf\nMSG|1 DISPLAY_COORDS 0 0 799 599\n   12 34 56 78\n\
         START|10 |LEFT|RIGHT|SAMPLES\nSAMPLES|GAZE|LEFT|RIGHT|RATE| 500.00\n\
         10|  1.0|  2.0| 9.0|  3.0|  6.0| 9.0|.....\n12|   .|   .| 0.0|  3.0|  6.0| 9.0|.C...\nEND|13\n\
         START|90 |RIGHT|SAMPLES\nSAMPLES|GAZE|RIGHT|HTARGET|RATE| 500.00\nMSG|90 größe\n\
         90.5|  7.0|  8.0| 9.0|... | 4717.0| 2908.0| 611.2 ....\n92|   .|   .| 0.0|...\n94|  7",
    );
    let expected = [
        (10.0, Some((2.0, 4.0))),
        (12.0, Some((3.0, 6.0))),
        (90.5, Some((7.0, 8.0))),
        (92.0, None),
    ];
    let recording = assert_reads(&text, Format::EyeLink, &expected);
    assert_eq!(
        (recording.geometry().size_px, recording.stated_rate_hz()),
        (Some([800, 600]), Some(500.0))
    );
    assert_eq!(recording.notes(), ["line 14, the last, is cut short and was left out"]);

    assert_reads(
        &tabs("10| 1.0| 2.0| 9.0| 3.0| 6.0| 9.0|.....\n"),
        Format::EyeLink,
        &expected[..1],
    );
    assert_refused(&text.replace("GAZE\tLEFT", "HREF\tLEFT"), "line 5: the samples are HREF");
    assert_refused(&text.replace("8.0", "high"), "line 12: \"high\" is not a number");
    assert_refused("** CONVERTED FROM a.edf\nEFIX L 1 2 3 4 5 6\n", "no gaze samples");
}

#[test]
fn gazepoint_trusts_only_the_flag_of_the_best_point() {
    let text = "TIMETICK(f=10000000),TIME(2022/09/19 13:34:49.156),FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV,USER,\n\
                5.88E+12,0.0,0.1,0.1,0,0.5,0.25,1,red, then blue,\n5.88E+12,0.01633,0.1,0.1,1,0.5,0.25,0,,\n";
    assert_reads(text, Format::Gazepoint, &[(0.0, Some((960.0, 270.0))), (16.33, None)]);
}

#[test]
fn pupil_core_counts_y_upwards_and_a_plain_table_does_not() {
    let rows = "\n-1.5,0.6,0.5,0.25\n-1.496,0.59,0.5,0.25\n";
    let camera = format!("timestamp,confidence,norm_pos_x,norm_pos_y{rows}");
    assert_reads(&camera, Format::PupilCore, &[(-1500.0, Some((640.0, 540.0))), (-1496.0, None)]);
    let surface = format!("gaze_timestamp,confidence,x_norm,y_norm{rows}");
    assert_reads(&surface, Format::PupilCore, &[(-1500.0, Some((960.0, 810.0))), (-1496.0, None)]);
    assert_reads("t_s,x_norm,y_norm\n1,0.5,0.25", Format::Table, &[(1000.0, Some((960.0, 270.0)))]);
}

#[test]
fn neon_times_are_exact() {
    let text = "section id,recording id,timestamp [ns],gaze x [px],gaze y [px],worn\n\
                s,r,1700000000123456499,800.5,600,1.0\ns,r,1700000000128456500,800,600,0.0\n";
    let recording = opened(text);
    assert_eq!(recording.format(), Format::PupilNeon);
    let read: Vec<_> = recording
        .map(Result::unwrap)
        .map(|sample| (sample.time_us, sample.point.is_some()))
        .collect();
    assert_eq!(read, [(1_700_000_000_123_456, true), (1_700_000_000_128_457, false)]);
}

#[test]
fn pygaze_states_its_screen_unless_the_size_is_a_default_of_another_shape() {
    let log = |size_cm: &str| {
        tabs(&format!(
            "pygaze initiation report start\ndisplay resolution: 1920x1080\ndisplay size in cm: {size_cm}\n\
             TimeStamp|Event|GazePointXLeft|GazePointYLeft|ValidityLeft|GazePointXRight|GazePointYRight|\
             ValidityRight|PupilValidityLeft\naccuracy (in pixels): LX=9, LY=8\n0.0000||4|5|1|-1|-1|0|1\n"
        ))
    };
    let recording = assert_reads(&log("52.7x29.6"), Format::PyGaze, &[(0.0, Some((4.0, 5.0)))]);
    assert_eq!(recording.geometry(), Geometry::new(Some([1920, 1080]), Some([527, 296]), None));
    assert_eq!(opened(&log("33.8x27.1")).geometry().size_mm, None);
}

#[test]
fn studios_names_with_1_for_valid_are_told_by_their_lost_rows() {
    let text = tabs(
        "Timestamp|GazePointXLeft|GazePointYLeft|ValidityLeft\n0|-1|-1|0\n8|-1|-1|0\n16|4|5|1\n",
    );
    assert_reads(&text, Format::TobiiStudio, &[(0.0, None), (8.0, None), (16.0, Some((4.0, 5.0)))]);
}

#[test]
fn the_eyetribe_trusts_its_state_and_logs_its_screen_in_messages() {
    let text = tabs(
        "timestamp|time|fix|state|rawx|rawy|avgx|avgy|psize\nMSG|2020-01-01 10:00:00.0||display resolution: 800x600\n\
         d|0|False|7|4|5|9|9|20\nd|16|False|8|4|5|9|9|20\nMSG|d|16|a|b|c|d|e|f|g|h\nd|33|False|7|0.0|0.0|0|0|0\n",
    );
    let expected = [(0.0, Some((4.0, 5.0))), (16.0, None), (33.0, None)];
    assert_eq!(
        assert_reads(&text, Format::EyeTribe, &expected).geometry().size_px,
        Some([800, 600])
    );
}

#[test]
fn smi_loses_an_eye_at_0_0_or_in_a_blink() {
    let expected = [(1.0, Some((4.0, 5.0))), (5.0, None)];
    for text in [
        "Time|Type|Trial|L POR X [px]|L POR Y [px]|R POR X [px]|R POR Y [px]|R Event Info\n\
         1000|SMP|1|0.00|0.00|4|5|-\n2000|MSG|1|# Message: go\n5000|SMP|1|0.00|0.00|4|900|Blink\n",
        "RecordingTime [ms]|Trial|Category Group|Category Right|Point of Regard Right X [px]|\
         Point of Regard Right Y [px]\n0|Trial001|Information|Separator|-|-\n\
         1|Trial001|Eye|Fixation|4|5\n5|Trial001|Eye|Blink|4|900\n",
    ] {
        assert_reads(&tabs(text), Format::Smi, &expected);
    }
}

#[test]
fn e_prime_has_codes_in_version_2_and_flags_in_version_3() {
    for text in [
        "TETTime|XGazePosLeftEye|YGazePosLeftEye|ValidityLeftEye\n0|0.25|0.5|0\n10|-1.#INF|-1|4\n",
        "RTTime|GazePointPositionDisplayXLeftEye|GazePointPositionDisplayYLeftEye|\
         GazePointValidityLeftEye\n0|0.25|0.5|1\n10|-1.#IND0|-1.#IND0|0\n",
    ] {
        assert_reads(&tabs(text), Format::EPrime, &[(0.0, Some((480.0, 540.0))), (10.0, None)]);
    }
}

#[test]
fn a_sample_report_of_one_eye_has_no_average() {
    let text = tabs(
        "TRIAL_INDEX|TIMESTAMP|AVERAGE_GAZE_X|AVERAGE_GAZE_Y|RIGHT_GAZE_X|RIGHT_GAZE_Y|RIGHT_IN_BLINK\n\
         1|0|.|.|4,5|5|0\n1|2|.|.|4,5|900|1\n2|.|.|.|.|.|.\n",
    );
    assert_reads(&text, Format::EyeLinkReport, &[(0.0, Some((4.5, 5.0))), (2.0, None)]);
}

#[test]
fn bids_inherits_its_columns_and_its_screen() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("sub-01/beh");
    fs::create_dir_all(&folder).unwrap();
    let data = folder.join("sub-01_task-look_recording-eye1_physio.tsv.gz");
    let mut zipped = GzEncoder::new(fs::File::create(&data).unwrap(), Compression::fast());
    zipped.write_all("\u{feff}1.000\t100\t200\n1.002\tn/a\tn/a\n".as_bytes()).unwrap();
    zipped.finish().unwrap();
    assert!(
        open(&data).unwrap_err().to_string().contains("eye1_physio.json, which lists its Columns")
    );

    let sidecars = [
        ("dataset_description.json", "{}"),
        ("task-other_physio.json", r#"{"Columns": ["cardiac"]}"#),
        (
            "task-look_physio.json",
            r#"{"Columns": ["timestamp", "x_coordinate", "y_coordinate"], "SamplingFrequency": 1,
                "timestamp": {"Units": "s"}, "x_coordinate": {"Units": "pixel"}}"#,
        ),
        ("sub-01/beh/sub-01_task-look_recording-eye1_physio.json", r#"{"SamplingFrequency": 500}"#),
        (
            "task-look_events.json",
            r#"{"StimulusPresentation": {"ScreenResolution": [800, 600], "ScreenSize": [0.4, 0.3],
                "ScreenDistance": 0.7, "ScreenOrigin": ["bottom", "left"]}}"#,
        ),
    ];
    for (name, json) in sidecars {
        fs::write(root.path().join(name), json).unwrap();
    }
    let mut recording = open(&data).unwrap();
    assert_eq!((recording.format(), recording.stated_rate_hz()), (Format::Bids, Some(500.0)));
    assert_eq!(recording.geometry(), Geometry::new(Some([800, 600]), Some([400, 300]), Some(700)));
    assert_eq!(drain(&mut recording).unwrap(), [(1000.0, Some((100.0, 400.0))), (1002.0, None)]);
}
