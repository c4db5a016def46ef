//! How fast, and in how much memory, each kind of export is read. The files are simulated, and are
//! read from memory beside a baseline that only splits their lines and cells.

#[path = "../../core/tests/support/timing.rs"]
mod timing;
#[path = "../../core/src/gaze/tests/viewer.rs"]
mod viewer;

use std::alloc::System;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::sync::Arc;

use flate2::{Compression, write::GzEncoder};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tacit_host::recording::{self, Options, Recording};
use tacit_host::tacit_core::gaze::Settings;
use timing::best_seconds;
use viewer::Viewer;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const FILE_BYTES: usize = 30_000_000;
const ROUNDS: usize = 5;

/// Writes a row from milliseconds and fractions of the screen.
type RowWriter = fn(f64, f64, f64) -> String;

const PLAIN: (&str, &str, RowWriter) = ("plain CSV", "t_ms,x_px,y_px", |t, x, y| {
    format!("{t:.3},{:.2},{:.2}", x * 1920.0, y * 1080.0)
});

const FORMATS: [(&str, &str, RowWriter); 7] = [
    PLAIN,
    ("EyeLink, two eyes", "SAMPLES\tGAZE\tLEFT\tRIGHT\tRATE\t500", |t, x, y| {
        let eye = format!("\t{:7.1}\t{:7.1}\t  922.0", x * 1920.0, y * 1080.0);
        format!("{:.0}{eye}{eye}\t.....", t + 6e6)
    }),
    (
        "Tobii Pro Lab",
        "Recording timestamp [μs]\tSensor\tParticipant name\tRecording name\tGaze point X [DACS px]\t\
         Gaze point Y [DACS px]\tPupil diameter left [mm]\tValidity left\tValidity right\tEye movement type",
        |t, x, y| {
            let (t, x, y) = (t * 1e3, x * 1920.0, y * 1080.0);
            format!(
                "{t:.0}\tEye Tracker\tP01\tRecording1\t{x:.0}\t{y:.0}\t2,759\tValid\tValid\tFixation"
            )
        },
    ),
    (
        "Tobii Studio, commas",
        "Timestamp\tGazePointXLeft\tGazePointYLeft\tPupilLeft\tValidityLeft\t\
         GazePointXRight\tGazePointYRight\tPupilRight\tValidityRight",
        |t, x, y| {
            let eye =
                format!("\t{:.4}\t{:.4}\t3.752605\t0", x * 1920.0, y * 1080.0).replace('.', ",");
            format!("{t:.0}{eye}{eye}")
        },
    ),
    (
        "Tobii Pro SDK",
        "device_time_stamp,left_gaze_point_on_display_area,right_gaze_point_on_display_area",
        |t, x, y| format!("{:.0},\"({x}, {y})\",\"({x}, {y})\"", t * 1e3),
    ),
    ("Gazepoint", "TIME(2024/01/01),FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV", |t, x, y| {
        format!("{:.5},{x:.5},{y:.5},1,{x:.5},{y:.5},1", t / 1e3)
    }),
    ("Pupil Core", "gaze_timestamp,world_index,confidence,norm_pos_x,norm_pos_y", |t, x, y| {
        format!("{},347,0.9995887329674578,{x},{y}", t / 1e3)
    }),
];

fn simulated((_, header, row): (&str, &str, RowWriter), bytes: usize) -> Arc<[u8]> {
    let mut text = format!("{header}\n");
    for (time_us, place) in Viewer::new(500, 0.05, false) {
        let [x, y] = place.unwrap();
        text += &row(time_us as f64 / 1e3, x, y);
        text.push('\n');
        if text.len() >= bytes {
            break;
        }
    }
    text.into_bytes().into()
}

fn open(file: &Arc<[u8]>) -> Recording {
    recording::read("simulated", Cursor::new(file.clone()), &Options::default()).unwrap()
}

fn split_only(file: &[u8]) -> usize {
    BufReader::new(file).lines().map(|line| line.unwrap().split([',', '\t']).count()).sum()
}

fn report(name: &str, saved: &Arc<[u8]>, text: &[u8]) {
    let read = best_seconds(ROUNDS, || {
        open(saved).filter_map(|sample| black_box(sample.unwrap()).point).count()
    });
    let [read, baseline] = [read, best_seconds(ROUNDS, || split_only(text))]
        .map(|time| text.len() as f64 / 1e6 / time);
    println!("{name:22} {read:6.0} {baseline:10.0}");
}

fn main() {
    println!("MB of text a second      read   baseline");
    for format in FORMATS {
        let file = simulated(format, FILE_BYTES);
        report(format.0, &file, &file);
    }
    let plain = simulated(PLAIN, FILE_BYTES);
    let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
    zipped.write_all(&plain).unwrap();
    report("plain CSV, gzip", &zipped.finish().unwrap().into(), &plain);
    let units = plain.iter().flat_map(|&byte| [byte, 0]);
    let wide: Arc<[u8]> = [0xff, 0xfe].into_iter().chain(units).collect();
    report("plain CSV, UTF-16", &wide, &wide[2..]);

    println!("\nFrom a plain CSV to fixations:");
    for file in [simulated(PLAIN, FILE_BYTES / 10), plain] {
        let run = || {
            open(&file).events(Settings::DEFAULT).filter_map(|event| event.unwrap().ended()).count()
        };
        let region = Region::new(ALLOCATOR);
        let (fixations, allocated) = (run(), region.change().bytes_allocated);
        let (megabytes, time) = (file.len() / 1_000_000, best_seconds(ROUNDS, run));
        println!(
            "{megabytes:3} MB: {fixations:5} fixations in {time:.3} s, {allocated} bytes allocated in all"
        );
    }
}
