//! `tacit tree`.

use std::path::PathBuf;

use serde_json::json;
use tacit_core::tree::Tree;
use tacit_workshop::town;
use tacit_workshop::tree::{self, Compiled, Summary};

use crate::flags::Json;
use crate::{output, terminal};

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
    fn compile(&self) -> anyhow::Result<Compiled> {
        town::read_trees(&self.files, self.town, self.main.as_deref()).map_err(Into::into)
    }

    fn describe(&self, compiled: &Compiled) -> anyhow::Result<()> {
        let summary = compiled.summary()?;
        if self.json.is_on() {
            return Ok(terminal::print_json(&summary)?);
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

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Check(input) => input.describe(&input.compile()?),
        Command::Compile { input, out } => {
            let compiled = input.compile()?;
            output::check(&out, &input.files)?;
            output::save(&out, &compiled.bytes)?;
            input.describe(&compiled)
        }
        Command::Draw { input, out } => {
            let compiled = input.compile()?;
            let tree = Tree::open(&compiled.bytes)?;
            if let Some(out) = &out {
                output::check(out, &input.files)?;
                let as_text =
                    out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
                output::save(
                    out,
                    if as_text { tree::outline(&tree) + "\n" } else { tree::svg(&tree) },
                )?;
            }
            match out {
                _ if input.json.is_on() => {
                    terminal::print_json(&json!({ "nodes": tree::rows(&tree) }))?
                }
                Some(_) => {}
                None => terminal::print(tree::outline(&tree))?,
            }
            Ok(())
        }
    }
}
