//! `tacit gaze info`.

use serde::Serialize;
use tacit_host::recording::{Recording, Summary};

use super::rows::{ms, rounded};
use tacit_command::flags::Json;
use tacit_command::recording::{self as input, Input};
use tacit_command::terminal;

/// Say what a recording holds: its format, samples, rate and screen
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit gaze info export.tsv.gz")]
pub struct Args {
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Info {
    format: &'static str,
    samples: u64,
    valid: u64,
    /// The rate that the file states, or else the measured one.
    rate_hz: Option<f64>,
    measured_rate_hz: Option<f64>,
    first_ms: Option<f64>,
    last_ms: Option<f64>,
    duration_ms: f64,
    repeated_times: u64,
    backward_times: u64,
    screen_px: Option<[u32; 2]>,
    screen_mm: Option<[u32; 2]>,
    distance_mm: Option<u32>,
    recordings: Vec<Part>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Part {
    name: Option<String>,
    samples: u64,
    valid: u64,
    screen_px: Option<[u32; 2]>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut recording = args.input.open()?;
    let mut info = gather(&mut recording)?;
    info.notes.extend(input::assumption(&recording));
    if args.json.is_on() {
        return Ok(terminal::print_json(&info)?);
    }
    print(&info)?;
    terminal::notes(info.notes);
    Ok(())
}

fn gather(recording: &mut Recording) -> anyhow::Result<Info> {
    let (mut summary, mut parts) = (Summary::default(), Vec::<Option<Part>>::new());
    let (geometry, mut previous) = (recording.geometry(), recording.part());
    while let Some(sample) = recording.next() {
        let (sample, index) = (sample?, recording.part());
        if std::mem::replace(&mut previous, index) != index {
            summary.begin_recording();
        }
        summary.add(sample);
        parts.resize_with(parts.len().max(index + 1), || None);
        let part = parts[index].get_or_insert_with(|| Part {
            name: recording.name().map(String::from),
            samples: 0,
            valid: 0,
            screen_px: recording.geometry().size_px,
        });
        part.samples += 1;
        part.valid += u64::from(sample.point.is_some());
    }
    let (counts, measured_rate_hz) = (summary.counts(), summary.rate_hz().map(rounded));
    Ok(Info {
        format: recording.format().name(),
        samples: counts.samples,
        valid: counts.valid,
        rate_hz: recording.stated_rate_hz().or(measured_rate_hz),
        measured_rate_hz,
        first_ms: summary.span_us().map(|(first, _)| ms(first)),
        last_ms: summary.span_us().map(|(_, last)| ms(last)),
        duration_ms: ms(summary.duration_us()),
        repeated_times: counts.repeated_times,
        backward_times: counts.backward_times,
        screen_px: geometry.size_px,
        screen_mm: geometry.size_mm,
        distance_mm: geometry.distance_mm,
        recordings: parts.into_iter().flatten().collect(),
        notes: input::notes(recording, &summary),
    })
}

fn print(info: &Info) -> std::io::Result<()> {
    let line = |label: &str, value: String| terminal::print(format_args!("{label:<10} {value}"));
    let share = 100.0 * info.valid as f64 / info.samples as f64;
    let screen = [
        info.screen_px.map(|[width, height]| format!("{width} x {height} px")),
        info.screen_mm.map(|[width, height]| format!("{width} x {height} mm")),
        info.distance_mm.map(|distance| format!("{distance} mm away")),
    ];
    let screen = screen.into_iter().flatten().reduce(|list, part| format!("{list}, {part}"));
    line("format", info.format.into())?;
    line("samples", info.samples.to_string())?;
    line("valid", format!("{} ({share:.1}%)", info.valid))?;
    line("rate", info.rate_hz.map_or("unknown".into(), |rate| format!("{rate:.1} Hz")))?;
    line("duration", format!("{:.3} s", info.duration_ms / 1e3))?;
    line("screen", screen.unwrap_or("not in the file".into()))?;
    for part in &info.recordings {
        if let Some(name) = &part.name {
            line("recording", format!("{name:?}: {} samples, {} valid", part.samples, part.valid))?;
        }
    }
    Ok(())
}
