//! `tacit tree`.

use std::path::{Path, PathBuf};

use crate::{Compiled, Problem, Summary};
use serde_json::json;
use tacit_core::tree::Tree;

use tacit_command::flags::{Force, Json};
use tacit_command::{output, terminal};

/// Compiles files, for a town or not, from a main tree. The town's app supplies it, since a file
/// may be a town's.
pub type ReadTrees = fn(&[PathBuf], bool, Option<&str>) -> Result<Compiled, Problem>;

/// Check, compile and draw behaviour trees
#[derive(clap::Subcommand)]
pub enum Command {
    /// Check trees, and list the conditions and actions that a game must supply
    #[command(after_help = "Examples:\n  tacit tree check guard.xml\n  tacit tree check town.toml")]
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
    #[command(flatten)]
    json: Json,
}

impl Input {
    /// Compiles for a result in `out`, which must not be any of the files that it is made from.
    fn compile_for(&self, read: ReadTrees, out: Option<&Path>) -> anyhow::Result<Compiled> {
        out.map_or(Ok(()), |out| output::check_path(out, &self.files))?;
        let compiled = read(&self.files, self.town, self.main.as_deref())?;
        out.map_or(Ok(()), |out| output::check_path(out, &compiled.files))?;
        Ok(compiled)
    }

    fn describe(&self, compiled: &Compiled, out: Option<&Path>) -> anyhow::Result<()> {
        let summary = compiled.summary()?;
        if self.json.is_on() {
            return Ok(terminal::print_json(&output::with_out(summary, out))?);
        }
        let Summary { nodes, bytes, state_bytes, layers, leaves, unused } = summary;
        let size =
            format!("{nodes} nodes in {bytes} bytes; {state_bytes} bytes of state for each agent");
        let layers =
            layers.iter().enumerate().map(|(number, name)| format!("layer {number}: {name}"));
        let leaves = leaves.iter().map(|leaf| {
            format!("{} {}: {}({})", leaf.kind, leaf.id, leaf.name, leaf.parameters.join(", "))
        });
        for line in [size].into_iter().chain(layers).chain(leaves) {
            terminal::print(line.replace(char::is_control, " "))?;
        }
        if !unused.is_empty() {
            terminal::note(format_args!("nothing uses {}", unused.join(", ")));
        }
        Ok(())
    }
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
        Command::Check(input) => input.describe(&input.compile_for(read, None)?, None),
        Command::Compile { input, out, force } => {
            let compiled = input.compile_for(read, Some(&out))?;
            force.check(&out)?;
            output::save(&out, &compiled.bytes)?;
            input.describe(&compiled, Some(&out))
        }
        Command::Draw { input, out, force } => draw(&input, read, out.as_deref(), force),
    }
}
