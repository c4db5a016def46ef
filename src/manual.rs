//! `tacit completions` and `tacit man`, both made from the command's own definition.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::terminal;

/// Print a shell's completions for this command
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tacit completions bash > ~/.local/share/bash-completion/completions/tacit"
)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tacit man | man -l -\n  tacit man --out ~/.local/share/man/man1"
)]
pub struct Man {
    /// Write every command's page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(args: Completions, mut command: clap::Command) -> anyhow::Result<()> {
    // Made in memory, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tacit", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(args: Man, command: clap::Command) -> anyhow::Result<()> {
    let Some(folder) = args.out else {
        return Ok(clap_mangen::Man::new(command).render(&mut io::stdout())?);
    };
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(command, &folder))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    terminal::tell(format_args!("wrote the pages in {}", folder.display()));
    Ok(())
}
