//! `tacit gaze devices`.

use serde_json::json;
use tacit_host::source::{self, Device, Discovery, ProblemKind};

use super::json;
use tacit_command::flags::Json;
use tacit_command::terminal;
use tacit_command::tracker::{BackEndArgs, failure};

/// List the eye trackers, and say why each back end that found none did not
///
/// If Tobii's Pro SDK is installed, it searches the local network as well as this machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tacit gaze devices\n  tacit gaze devices stream-engine")]
pub struct Args {
    /// Where to look: any names of sources
    #[arg(value_name = "SOURCE", default_values = Discovery::USUAL_PLACES)]
    places: Vec<String>,
    /// Print the udev rule that gives access to HID eye trackers on Linux, and look for nothing
    #[arg(long, conflicts_with_all = ["places", "json"])]
    udev_rule: bool,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    back_ends: BackEndArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.udev_rule {
        return Ok(terminal::print(source::UDEV_RULE.trim_end())?);
    }
    let found = source::discover(&args.places, &args.back_ends.settings());
    if let Some((_, wrong)) = found.notes.iter().find(|(_, it)| it.kind() == ProblemKind::BadName) {
        return Err(failure(wrong.clone()));
    }
    let notes: Vec<_> =
        found.notes.iter().map(|(place, problem)| format!("{place}: {problem}")).collect();
    if args.json.is_on() {
        let devices: Vec<_> = found.devices.iter().map(json::device).collect();
        let problems = found.notes.iter().map(|(place, problem)| {
            let mut problem = json::problem(problem);
            problem["source"] = place.as_str().into();
            problem
        });
        let problems: Vec<_> = problems.collect();
        return Ok(terminal::print_json(
            &json!({ "devices": devices, "notes": notes, "problems": problems }),
        )?);
    }
    if found.devices.is_empty() {
        terminal::print("No tracker was found.")?;
    }
    for device in &found.devices {
        terminal::print(format_args!("{}\n  {}", device.source, details(device)))?;
    }
    for (place, problem) in &found.notes {
        terminal::print(format_args!("\n{place}: {}\n  {}", problem.message(), problem.remedy()))?;
    }
    Ok(())
}

fn details(device: &Device) -> String {
    let size = |size: Option<[u32; 2]>, unit| {
        size.map(|[width, height]| format!("{width}x{height} {unit}"))
    };
    let details = [
        Some(device.name.clone()),
        device.serial_number.as_ref().map(|number| format!("serial number {number}")),
        device.rate_hz.map(|hz| format!("{hz:.0} Hz")),
        size(device.screen_px, "px"),
        size(device.screen_mm, "mm"),
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
