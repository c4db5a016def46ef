//! `tacit gaze info`.

use std::collections::BTreeMap;

use serde::Serialize;
use tacit_command::flags::Json;
use tacit_command::recording::Input;
use tacit_command::terminal;
use tacit_host::recording::{Recording, Summary, TimeUnit};

use super::rows::{ms, rounded};

/// Say what a recording holds: its format, samples, rate and screen, and how it is read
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
    /// Those that were used.
    columns: Vec<String>,
    /// What each of them was used for.
    column_roles: Vec<&'static str>,
    time_unit: Option<&'static str>,
    units: &'static str,
    origin: &'static str,
    y_direction: &'static str,
    samples: u64,
    valid: u64,
    skipped_rows: u64,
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
    /// In all the recordings together. `None` if the file has none.
    trials: Option<u64>,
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
    info.notes.extend(recording.assumption());
    if args.json.is_on() {
        return Ok(terminal::print_json(&info)?);
    }
    print(&info)?;
    terminal::notes(info.notes);
    Ok(())
}

fn gather(recording: &mut Recording) -> anyhow::Result<Info> {
    let (mut summary, mut parts) = (Summary::default(), BTreeMap::new());
    let (geometry, mut trials, mut last_trial) = (recording.geometry(), None, None);
    while recording.has_segment() {
        let part = parts.entry(recording.part()).or_insert_with(|| Part {
            name: recording.name().map(String::from),
            samples: 0,
            valid: 0,
            screen_px: recording.geometry().size_px,
        });
        if let Some(label) = recording.labels().trial.clone() {
            let is_trial = !label.is_empty();
            let trial = Some((recording.part(), label));
            *trials.get_or_insert(0) += u64::from(is_trial && trial != last_trial);
            last_trial = trial;
        }
        summary.begin_segment(recording);
        for sample in recording.rest_of_segment() {
            let sample = sample?;
            summary.add(sample);
            part.samples += 1;
            part.valid += u64::from(sample.point.is_some());
        }
    }
    let (column_roles, columns) = recording.columns().iter().cloned().unzip();
    let (counts, measured_rate_hz) = (summary.counts(), summary.rate_hz().map(rounded));
    Ok(Info {
        format: recording.format().name(),
        columns,
        column_roles,
        time_unit: recording.time_unit().map(TimeUnit::name),
        units: recording.units().name(),
        origin: recording.origin(),
        y_direction: if recording.y_is_up() { "up" } else { "down" },
        skipped_rows: recording.skipped_rows(),
        trials,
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
        recordings: parts.into_values().collect(),
        notes: recording.remarks(&summary),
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
    let columns = info.columns.iter().zip(&info.column_roles).map(|(name, role)| {
        let unit = info.time_unit.filter(|_| *role == "time").map(|unit| format!(" in {unit}"));
        format!("{name} ({role}{})", unit.unwrap_or_default())
    });
    line("columns", columns.collect::<Vec<_>>().join(", "))?;
    line("units", info.units.into())?;
    line("origin", format!("{}, y {}", info.origin, info.y_direction))?;
    line("samples", info.samples.to_string())?;
    line("valid", format!("{} ({share:.1}%)", info.valid))?;
    line("rate", info.rate_hz.map_or("unknown".into(), |rate| format!("{rate:.1} Hz")))?;
    line("duration", format!("{:.3} s", info.duration_ms / 1e3))?;
    line("screen", screen.unwrap_or("not in the file".into()))?;
    if let Some(trials) = info.trials {
        line("trials", trials.to_string())?;
    }
    for part in &info.recordings {
        if let Some(name) = &part.name {
            line("recording", format!("{name:?}: {} samples, {} valid", part.samples, part.valid))?;
        }
    }
    Ok(())
}
