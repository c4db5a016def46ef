//! The flags that choose a town and its world, and running it with a progress bar.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use crate::{GameTime, HOUR, MAX_CITIZENS, Raider, Simulation, TownFile};
use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tacit_core::town::{Capacity, Stored, Town, Weather};
use tacit_core::tree;
use tacit_tree::read_binary;

use tacit_command::flags::Seed;
use tacit_command::output;
use tacit_command::terminal::{self, BadUsage};
use tacit_command::values;

#[derive(clap::Args)]
#[group(id = "setup")]
#[command(next_help_heading = "The town")]
#[command(mut_arg("seed", Seed::defaulting_to("the file's, or 1")))]
pub struct Args {
    /// A town's TOML file, a compiled town or a saved run; without one, a town is generated
    pub file: Option<PathBuf>,
    /// Go on from the save with the trees of an edited town: its TOML file, or a compiled town or tree
    #[arg(long, value_name = "TOWN", requires = "file")]
    pub patch: Option<PathBuf>,
    /// How many citizens to generate
    #[arg(long, value_name = "N", default_value_t = 60, conflicts_with = "file",
        value_parser = values::between(1, MAX_CITIZENS))]
    citizens: u32,
    #[command(flatten)]
    seed: Seed,
    /// Keep to one kind of weather [default: it changes]
    #[arg(long, ignore_case = true, value_parser = weather_parser())]
    weather: Option<Weather>,
    /// Have the town raided at a time such as 14:30 or 3d14:30; may be repeated
    #[arg(long, value_name = "TIME")]
    pub raid: Vec<GameTime>,
    /// Who raids
    #[arg(long, default_value = "dragon", ignore_case = true)]
    pub raider: Raider,
}

fn weather_parser() -> impl TypedValueParser<Value = Weather> {
    PossibleValuesParser::new(Weather::ALL.iter().map(|weather| weather.name())).map(|name| {
        let mut all = Weather::ALL.iter().copied();
        all.find(|weather| weather.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

/// Compiles a town's file, none of whose trees may be among the `outputs`.
fn compile(path: &Path, outputs: &[&Path]) -> anyhow::Result<Vec<u8>> {
    let file = TownFile::read(path)?;
    let trees = file.tree_files()?;
    outputs.iter().try_for_each(|out| output::check_path(out, &trees))?;
    Ok(file.into_compiled()?)
}

fn read_edited(path: &Path, outputs: &[&Path]) -> anyhow::Result<Vec<u8>> {
    outputs.iter().try_for_each(|out| output::check_path(out, [path]))?;
    let Some(bytes) = read_binary(path, crate::MAX_FILE_BYTES)? else {
        return compile(path, outputs);
    };
    let checked = if tree::KIND.matches(&bytes) {
        Town::memory_len(&bytes, Capacity::default()).map(drop)
    } else {
        Stored::open(&bytes).map(drop)
    };
    checked.with_context(|| format!("--patch {}", path.display()))?;
    Ok(bytes)
}

impl Args {
    fn read(
        &self,
        path: &Path,
        start: Option<GameTime>,
        outputs: &[&Path],
    ) -> anyhow::Result<Simulation> {
        let (named, seed) = (|| path.display().to_string(), self.seed.given());
        let edited = self.patch.as_deref().map(|path| read_edited(path, outputs)).transpose()?;
        let patching = || format!("cannot patch {}", named());
        let compiled = match read_binary(path, crate::MAX_RUN_BYTES)? {
            Some(bytes) if Simulation::is_save(&bytes) => {
                if seed.is_some() {
                    bail!(BadUsage("a saved run keeps its seed; leave out --seed".into()));
                }
                let mut simulation = Simulation::load(&bytes).with_context(named)?;
                edited.iter().try_for_each(|it| simulation.patch(it)).with_context(patching)?;
                return Ok(simulation);
            }
            Some(bytes) => bytes,
            None if edited.is_some() => bail!(BadUsage(format!(
                "{} is not a save; give the save first, and the edited town after --patch",
                named()
            ))),
            None => compile(path, outputs)?,
        };
        let patched = edited.map(|edited| crate::patch_town(&compiled, &edited)).transpose();
        let (patched, report) = patched.with_context(patching)?.unzip();
        let mut simulation =
            Simulation::new(&patched.unwrap_or(compiled), seed, start).with_context(named)?;
        simulation.patched = report;
        ensure!(!simulation.is_empty(), "{}: {}", named(), crate::NO_CITIZENS);
        Ok(simulation)
    }

    /// Whether it has about a thousand citizens at most, as far as can be told without reading it.
    pub fn is_small(&self) -> bool {
        let is_short = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() <= 300_000);
        self.file.as_ref().map_or(self.citizens <= 1000, is_short)
    }

    /// The simulation, at `start` unless it is a saved run. None of its trees may be among the
    /// `outputs`.
    pub fn open(&self, start: Option<GameTime>, outputs: &[&Path]) -> anyhow::Result<Simulation> {
        let mut simulation = match &self.file {
            Some(path) => self.read(path, start, outputs)?,
            None => {
                let generated = crate::generate(self.citizens, self.seed.get());
                let compiled = TownFile::of(generated, "the generated town").into_compiled()?;
                Simulation::new(&compiled, None, start)?
            }
        };
        terminal::notes(simulation.patched.as_ref().map(|it| format!("patched; {it}")));
        if let Some(weather) = self.weather {
            simulation.hold_weather(weather);
        }
        for &at in &self.raid {
            if at < simulation.time() {
                let now = simulation.time();
                bail!(BadUsage(format!("--raid {at} is past: this run starts at {now}")));
            }
            simulation.plan_raid(at, self.raider);
        }
        Ok(simulation)
    }
}

/// Runs until `end`, and returns whether it got there before any Ctrl-C.
pub fn run_until(simulation: &mut Simulation, end: GameTime) -> bool {
    let (start, interrupted) = (simulation.time(), terminal::interrupted());
    let hours_to = |time: GameTime| u64::from(time.0.saturating_sub(start.0) / HOUR);
    let (progress, mut shown) = (terminal::progress(hours_to(end), "game hours"), 0);
    simulation.run_until(end, |now| {
        if hours_to(now) != shown {
            shown = hours_to(now);
            progress.set_position(shown);
        }
        !interrupted.load(Ordering::Relaxed)
    });
    simulation.time() >= end
}
