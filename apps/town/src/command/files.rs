//! `tacit town new`, `trees`, `check` and `compile`.

use std::path::PathBuf;

use crate::{Checked, Generated, MAX_CITIZENS, SHIPPED_TREES, TownFile};
use anyhow::bail;
use serde_json::json;
use tacit_core::town::{Capacity, Stored};

use tacit_command::flags::{Force, Json, Seed};
use tacit_command::{output, terminal, values};

/// How many findings are printed as text.
const MAX_LISTED: usize = 50;

/// Generate a town's file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit town new --citizens 60 --out town.toml")]
pub struct New {
    /// How many citizens to generate
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = values::between(1, MAX_CITIZENS))]
    citizens: u32,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    text: Text,
}

/// Write out the shipped trees, to read or to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit town trees --out citizen.xml\n\
    Then add trees = [\"citizen.xml\"] near the top of the town's file.")]
pub struct Trees {
    #[command(flatten)]
    text: Text,
}

/// Where a text for people to edit goes.
#[derive(clap::Args)]
struct Text {
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
}

impl Text {
    fn write(&self, text: &str, mut summary: serde_json::Value) -> anyhow::Result<()> {
        match &self.out {
            Some(out) => {
                output::check_path(out, output::NO_INPUTS)?;
                output::save_original(out, self.force, text)?;
                summary["out"] = out.to_string_lossy().into();
            }
            None if self.json.is_on() => summary["text"] = text.into(),
            None => terminal::print(text.trim_end())?,
        }
        if self.json.is_on() {
            terminal::print_json(&summary)?;
        }
        Ok(())
    }
}

/// Check a town's file and its trees, and find who lacks a bed or has a role that cannot work
#[derive(clap::Args)]
#[command(
    after_help = "Exits with status 1 if there are no citizens, or anyone has no bed or no hideout,\n\
    or never sleeps.\n\n\
    Example:\n  tacit town check town.toml"
)]
pub struct Check {
    /// The town, in TOML
    file: PathBuf,
    #[command(flatten)]
    json: Json,
}

/// Compile a town and its trees to the bytes that the core loads
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit town compile town.toml --out riverside.town")]
pub struct Compile {
    /// The town, in TOML
    file: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    json: Json,
}

pub fn new(args: New) -> anyhow::Result<()> {
    let town = crate::generate(args.citizens, args.seed.get());
    let summary = json!({
        "citizens": town.citizens.len(), "places": town.places.len(), "districts": town.districts.len(),
    });
    args.text.write(&Generated(&town).to_string(), summary)
}

pub fn trees(args: Trees) -> anyhow::Result<()> {
    args.text.write(SHIPPED_TREES, json!({ "bytes": SHIPPED_TREES.len() }))
}

pub fn check(args: Check) -> anyhow::Result<()> {
    let mut checked = crate::check(&TownFile::read(&args.file)?)?;
    checked.findings.sort_by_key(|finding| !finding.serious);
    terminal::despite_closed_pipe(args.json.print(&checked, describe(&checked)))?;
    match checked.findings.iter().find(|finding| finding.serious) {
        Some(first) => bail!("everyone needs a bed, a hideout and sleep: {}", first.message),
        None => Ok(()),
    }
}

fn describe(checked: &Checked) -> String {
    let Checked { citizens, places, markers, districts, findings, game_leaves } = checked;
    let listed = findings.iter().take(MAX_LISTED).map(|finding| finding.message.clone());
    let more = (findings.len() > MAX_LISTED)
        .then(|| format!("and {} more; --json lists them all", findings.len() - MAX_LISTED));
    let counts = format!(
        "citizens: {citizens}, places: {places}, markers: {markers}, districts: {districts}, \
         things lacking: {}",
        findings.len()
    );
    let leaves = Vec::from_iter(game_leaves.iter().map(String::as_str)).join(", ");
    let leaves = (!leaves.is_empty()).then(|| {
        format!("your game's own leaves, which fail in `town run`, `why` and `watch`: {leaves}")
    });
    listed.chain(more).chain(leaves).chain([counts]).collect::<Vec<_>>().join("\n")
}

pub fn compile(args: Compile) -> anyhow::Result<()> {
    let file = TownFile::read(&args.file)?;
    output::check(&args.out, file.tree_files()?.iter().chain([&args.file]), args.force)?;
    let (citizens, bytes) = (file.town.citizens.len(), file.into_compiled()?);
    output::save(&args.out, &bytes)?;
    let memory = Stored::open(&bytes)?.memory_len(Capacity::default())?;
    let len = bytes.len();
    let fields = json!({ "citizens": citizens, "bytes": len, "memory_bytes": memory });
    let text = format!("{citizens} citizens in {len} bytes; {memory} bytes of memory to run");
    Ok(args.json.print(&output::with_out(fields, Some(&args.out)), text)?)
}
