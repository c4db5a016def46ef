use proptest::prelude::*;
use tacit_core::gaze::{Point, Sample};

use super::*;
use crate::test_support::seeded;

const TWO_SAMPLES: [Seen; 2] = [(0.0, Some((480.0, 540.0))), (10.0, None)];

#[test]
fn the_usual_names_and_units_all_read_the_same() {
    for text in [
        "t_ms,x_px,y_px\n0,480,540\n10,,\n",
        "Time (s);Gaze X;Gaze Y\n0;480,0;540\n0,01;NaN;NaN\n",
        "timestamp\tx\ty\n0\t0.25\t0.5\n10000\t\t\n",
        "TS,pos_x,pos_y,valid\n0,480,540,true\n10,0,0,false\n",
        "time,x,y\nus,px,px\n0,480,540\n10000,480,\n",
        "time_ns,left_x,left_y,right_x,right_y\n0,470,540,490,540\n1e7,NA,NA,NA,NA\n",
        "timestamp_ns,gaze_x_px,gaze_y_px\n0,480,540\n10000000,,\n",
        "t x_mm y_mm\n0 132.75 149.5\n0.01 . .\n",
        "Time in ms,X in px,Y in px\n0,480,540\n10,,\n",
        "device_time_stamp,norm_x,norm_y\n0,0.25,0.5\n10000,,\n",
        "elapsed_time,GazePosX,GazePosY\n0,480,540\n10,,\n",
        "RecordingTime [ms],Point of Regard Right X [px],Point of Regard Right Y [px]\n0,480,540\n10,,\n",
        "time,xpl,ypl,xpr,ypr\n0,470,540,490,540\n10,,,,\n",
        "time,x,y,gaze_x,gaze_y\n0,7,8,480,540\n10,7,8,,\n",
        "time,x_px,x_deg,y_deg,y_px\n0,480,-11.7,0,540\n10,,,,\n",
        "t,lx,ly,l_valid,rx,ry,r_valid\n0,480,540,1,5,6,0\n10,5,6,0,5,6,0\n",
        "t,x,y,validity\n0,480,540,1\n10,5,6,0\n",
        "t,x,y,validity\n0,480,540,0\n10,5,6,4\n",
        "time,x,y\n00:00:00,480,540\n0:00:00.01,,\n",
        "time;x;y\n1970-01-01T01:00:00+01:00;480;540\n1969-12-31 19:00:00,010-05;;\n",
        "t,x,y\n0,480,540\n10,-nan(ind),1.#QNAN\n",
        "ms,x_deg,y_deg\n0,-11.7015,0\n10,,\n",
    ] {
        assert_reads(text, Format::Table, &TWO_SAMPLES);
    }
}

#[test]
fn the_usual_marks_of_a_loss_are_taken_as_such_and_noted() {
    for mark in ["0", "-1", "-999", "9999", "-32768", "1e8"] {
        let text = format!("t_ms,lx,ly,rx,ry\n0,480,540,{mark},{mark}\n10,{mark},{mark},,\n");
        let recording = assert_reads(&text, Format::Table, &TWO_SAMPLES);
        assert!(matches!(recording.notes(), [note] if note.contains("(line 2)")), "{mark}");
    }
    assert_reads("t_ms,x_deg,y_deg\n0,0,0\n", Format::Table, &[(0.0, Some((960.0, 540.0)))]);
    let options = Options { lost_value: Some(-1.0), ..Options::default() };
    let mut corner = opened_with("t_ms,x,y\n0,0,0\n", &options).unwrap();
    assert_eq!(drain(&mut corner).unwrap(), [(0.0, Some((0.0, 0.0)))]);
}

#[test]
fn dates_count_from_1970_across_a_leap_day() {
    let text = "time,x,y\n2024-02-29T23:59:59.99Z,,\n2024-03-01 00:00:00,,\n";
    assert_reads(text, Format::Table, &[(1_709_251_199_990.0, None), (1_709_251_200_000.0, None)]);
    assert_refused("time,x,y\n10:00:00,,\n10:61:00,,\n", "line 3: column \"time\"");
}

#[test]
fn positions_with_no_unit_are_judged_under_any_name() {
    let text = "recording_timestamp,gaze_point_x,gaze_point_y\n0,0.25,0.5\n10,,\n";
    assert_eq!(drain(&mut opened(text)).unwrap(), TWO_SAMPLES);
}

#[test]
fn options_name_what_the_file_does_not() {
    let text = "clock,across,down\n0,480,540\n0.01,-1,-1\n";
    assert_refused(text, "the x column is missing: name it with --x-column");
    let mut options = Options {
        time_column: Some("Clock".into()),
        x_column: Some("across".into()),
        y_column: Some("down".into()),
        time_unit: Some(TimeUnit::Seconds),
        lost_value: Some(-1.0),
        ..Options::default()
    };
    assert_eq!(drain(&mut opened_with(text, &options).unwrap()).unwrap(), TWO_SAMPLES);
    options.y_column = Some("up".into());
    assert!(opened_with(text, &options).unwrap_err().to_string().contains("no column \"up\""));
}

#[test]
fn three_columns_with_no_header_are_time_x_and_y_if_the_first_rises() {
    for text in [
        "0,480,540\n10,,\n",
        "0, 480.0, 540,\n10, nan, nan,",
        "# run 7\n\n0;480,0;540\n0,01;;\n",
        "0 480,0 540,0\n10 . .\n",
        "00:00:00\t0.25\t0.5\n00:00:00.01\t\t\n",
    ] {
        let recording = assert_reads(text, Format::Table, &TWO_SAMPLES);
        assert!(recording.notes()[0].contains("taken as time, x and y"));
    }
    assert_reads("1920,1080,60\nt_ms,x,y\n0,480,540\n10,,\n", Format::Table, &TWO_SAMPLES);
    assert_refused("480,540,0\n479,541,10\n481,540,20\n", "does not rise like a time");
    assert_refused(
        &format!("{}9,oops,2\n", "0,1,2\n1,1,2\n2,1,2\n3,1,2\n4,1,2\n"),
        "line 6: column 2 has",
    );
}

#[test]
fn other_columns_with_no_header_are_given_by_number() {
    let text = "P1,480,540,0,2,3,4\nP1,,,10,2,3,4\n";
    assert_refused(
        text,
        "which of its 7 columns hold the time, x and y, number them from 1, as in --time-column 1",
    );
    let [time_column, x_column, y_column, recording_column] =
        ["4", "2", "3", "1"].map(|n| Some(n.into()));
    let mut options =
        Options { time_column, x_column, y_column, recording_column, ..Options::default() };
    let mut recording = opened_with(text, &options).unwrap();
    assert_eq!(
        (&drain(&mut recording).unwrap()[..], recording.name()),
        (&TWO_SAMPLES[..], Some("P1"))
    );
    options.time_column = Some("540".into());
    assert!(opened_with(text, &options).unwrap_err().to_string().contains("of its 7 columns"));
}

#[test]
fn tacits_screen_survives_a_line_above_it() {
    let text =
        "sep=;\r\n\"# tacit-gaze version=1 screen_px=800x600\";;\r\nt_ms;x_px;y_px\r\n0;4;5\r\n";
    assert_eq!(opened(text).geometry().size_px, Some([800, 600]));
}

#[test]
fn each_fault_is_named() {
    assert_refused("", "line 1: the file is empty");
    assert_refused("t,x,y\n", "no gaze samples");
    assert_refused("t,x\n1,2\n", "the y column is missing");
    assert_refused("name,age\nAda,36\n", "no known export");
    assert_refused("t,x,x,y\n1,2,3,4\n", "two columns are named \"x\"");
    assert_refused("t,x,y\n1,2,3\n2,oops,3", "line 3: column \"x\" has \"oops\"");
    assert_refused(
        "t,x,y\n1,2,3\n,2,3\n",
        "line 3: column \"t\" has \"\": every sample needs a time",
    );
    assert_refused("# tacit-gaze version=3\nt_ms,x_px,y_px\n1,2,3\n", "upgrade Tacit");
    assert_refused("# tacit-gaze version=3\nlater,columns\n", "upgrade Tacit");
    assert_refused("# tacit-gaze version=1 screen_px=0x9\nt_ms,x_px,y_px\n1,2,3\n", "from 1 to");
}

#[test]
fn the_rate_ignores_pauses_and_rounded_stamps() {
    for rate in [30, 60, 300, 750, 1200, 2000] {
        let mut summary = Summary::default();
        for tick in (0..3000).chain(9000..12_000) {
            summary.add(Sample::lost(tick * 1000 / rate * 1000));
        }
        assert!((summary.rate_hz().unwrap() / rate as f64 - 1.0).abs() < 0.001, "{rate}");
    }
    assert_eq!(Summary::default().rate_hz(), None);
}

#[test]
fn a_recordings_name_stays_text_when_written() {
    let mut written = Vec::new();
    let mut recording = opened("t_ms,x,y,subject\n0,480.25,540,\"=cmd(\"\"a,b\"\")\"\n");
    let mut writer = Writer::like(&mut written, &recording).unwrap();
    writer.write(recording.next().unwrap().unwrap()).unwrap();
    drop(writer);
    let expected = "# tacit-gaze version=1\nt_ms,x_px,y_px,recording\n0.000,480.25,540,\"'=cmd(\"\"a,b\"\")\"\n";
    assert_eq!(String::from_utf8(written).unwrap(), expected);
}

fn written(samples: &[Sample], geometry: Geometry) -> String {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, geometry).unwrap();
    samples.iter().for_each(|&sample| writer.write(sample).unwrap());
    drop(writer);
    String::from_utf8(bytes).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back_bit_for_bit(
        samples in prop::collection::vec((any::<i64>(), any::<Option<(i32, i32)>>(), 0..63u32), 1..40),
        size_px in prop::option::of([500..4000u32, 500..4000u32]),
    ) {
        let samples: Vec<Sample> = samples
            .into_iter()
            .map(|(time, point, shift)| Sample::new(time >> 1 >> shift, point.map(|(x, y)| Point::new(x, y >> 11))))
            .collect();
        let geometry = Geometry::new(size_px, None, Some(600));
        let recording = opened(&written(&samples, geometry));
        prop_assert_eq!((recording.format(), recording.geometry()), (Format::Tacit, geometry));
        prop_assert_eq!(recording.map(Result::unwrap).collect::<Vec<_>>(), samples);
    }

    #[test]
    fn any_rows_under_any_header_are_read_or_refused(
        header in prop::sample::select(&[
            "t,x,y",
            "TIME,BPOGX,BPOGY,BPOGV",
            "device_time_stamp,left_gaze_point_on_display_area",
            "RecordingTimestamp,GazePointX,GazePointY,RecordingResolution,RecordingName",
            "START 1 LEFT RIGHT",
            "Time,Type,Trial,L POR X [px],L POR Y [px]",
            "timestamp,time,state,rawx,rawy,psize",
            "subject,trial,t,x,y,blink,confidence",
        ][..]),
        rows in "((0|1|-1|9e18|1e308|-1e308|\\.|x|3x4|\"\\(1, 2\\)\"|MSG 1 GAZE_COORDS)[,, \n]){0,40}",
    ) {
        if let Ok(recording) = opened_with(&format!("{header}\n{rows}"), &Options::default()) {
            let mut events = recording.events(Default::default());
            prop_assert!(events.by_ref().filter(Result::is_err).count() <= 1);
            prop_assert!(events.summary().rate_hz().is_none_or(f64::is_finite));
        }
    }
}
