//! `tacit tree`.

mod debug;
mod run;

use std::path::{Path, PathBuf};

use serde_json::json;
use tacit_command::flags::{Force, Json};
use tacit_command::{output, terminal};
use tacit_core::tree::Tree;

use crate::{Compiled, Problem, Source};

/// Compiles files, for a town or not, from a main tree. The town's app supplies it, since a file
/// may be a town's.
pub type ReadTrees = fn(&[PathBuf], bool, Option<&str>) -> Result<Compiled, Problem>;

/// Check, compile, draw, try and debug behaviour trees
#[derive(clap::Subcommand)]
pub enum Command {
    /// Check trees, and list the conditions and actions that a game must supply
    #[command(
        after_help = "Examples:\n  tacit tree check guard.xml\n  tacit tree check town.toml\n  \
        tacit tree check --infer guard.xml > model.xml"
    )]
    Check(Input),
    /// Compile trees to the bytes that the core reads
    #[command(after_help = "Examples:\n  tacit tree compile guard.xml --out guard.tree\n  \
        tacit tree compile --town --out citizen.tree")]
    Compile {
        #[command(flatten)]
        input: Input,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Draw a tree with its subtrees in place, as text or SVG
    #[command(
        after_help = "Examples:\n  tacit tree draw --town\n  tacit tree draw guard.xml --out guard.svg"
    )]
    Draw {
        #[command(flatten)]
        input: Input,
        /// The file to write: text if its name ends in .txt, otherwise SVG [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
    Run(run::Run),
    Debug(debug::Args),
}

#[derive(clap::Args)]
pub struct Input {
    /// BehaviorTree.CPP v4 XML, where later files replace trees of the same ID; first, a town's
    /// TOML file, for its trees and words; or one compiled tree or town
    #[arg(value_name = "FILE", required_unless_present = "town")]
    files: Vec<PathBuf>,
    /// Lay the files over the shipped citizens' trees, with the town's conditions and actions
    #[arg(long)]
    town: bool,
    /// The tree to start from, in place of main_tree_to_execute
    #[arg(long, value_name = "ID")]
    main: Option<String>,
    /// Declare unknown nodes from how they are used; `check` then prints that model
    #[arg(long, conflicts_with = "town")]
    infer: bool,
    #[command(flatten)]
    json: Json,
}

impl Input {
    /// Compiles for a result in `out`, which must not be any of the files that it is made from.
    fn compile_for(&self, read: ReadTrees, out: Option<&Path>) -> anyhow::Result<Compiled> {
        out.map_or(Ok(()), |out| output::check_path(out, &self.files))?;
        let compiled = match self.infer {
            true => self.inferred()?.0,
            false => read(&self.files, self.town, self.main.as_deref())?,
        };
        out.map_or(Ok(()), |out| output::check_path(out, &compiled.files))?;
        Ok(compiled)
    }

    fn inferred(&self) -> Result<(Compiled, String), Problem> {
        let sources: Result<Vec<Source>, _> =
            self.files.iter().map(|file| Source::read(file)).collect();
        crate::infer(&sources?, self.main.as_deref())
    }

    fn describe(&self, compiled: &Compiled, out: Option<&Path>) -> anyhow::Result<()> {
        let summary = compiled.summary()?;
        if self.json.is_on() {
            return Ok(terminal::print_json(&output::with_out(summary, out))?);
        }
        summary.lines().try_for_each(terminal::print)?;
        terminal::notes(summary.notes());
        Ok(())
    }
}

/// Only the model goes to standard output, so that it can be saved and used.
fn print_model(input: &Input) -> anyhow::Result<()> {
    let (compiled, model) = input.inferred()?;
    let summary = compiled.summary()?;
    if input.json.is_on() {
        let mut fields = serde_json::to_value(summary)?;
        fields["model"] = model.into();
        return Ok(terminal::print_json(&fields)?);
    }
    terminal::print(model)?;
    summary.lines().for_each(terminal::tell);
    terminal::notes(summary.notes());
    Ok(())
}

fn draw(input: &Input, read: ReadTrees, out: Option<&Path>, force: Force) -> anyhow::Result<()> {
    let compiled = input.compile_for(read, out)?;
    let tree = Tree::open(&compiled.bytes)?;
    if let Some(out) = out {
        let as_text = out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        let drawing = if as_text { crate::outline(&tree) + "\n" } else { crate::svg(&tree) };
        output::save_original(out, force, &drawing)?;
    }
    if input.json.is_on() {
        terminal::print_json(&output::with_out(json!({ "nodes": crate::rows(&tree) }), out))?;
    } else if out.is_none() {
        terminal::print(crate::outline(&tree))?;
    }
    Ok(())
}

pub fn run(command: Command, read: ReadTrees) -> anyhow::Result<()> {
    match command {
        Command::Check(input) if input.infer => print_model(&input),
        Command::Check(input) => input.describe(&input.compile_for(read, None)?, None),
        Command::Compile { input, out, force } => {
            let compiled = input.compile_for(read, Some(&out))?;
            force.check(&out)?;
            output::save(&out, &compiled.bytes)?;
            input.describe(&compiled, Some(&out))
        }
        Command::Draw { input, out, force } => draw(&input, read, out.as_deref(), force),
        Command::Run(args) => run::run(args, read),
        Command::Debug(args) => debug::run(args),
    }
}
