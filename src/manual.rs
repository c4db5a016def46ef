//! `tacit completions` and `tacit man`, both made from the command's own definition.

use std::io::{self, Write};
use std::path::PathBuf;

use tacit_command::flags::Force;
use tacit_command::output;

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
    /// The folder to write in: a page for every command [default: one page, on standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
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
    output::make_folder(&folder)?;
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let pages = pages(&command);
    pages.iter().try_for_each(|page| args.force.check(&folder.join(page.get_filename())))?;
    for page in pages {
        tacit_files::write_whole_with(&folder.join(page.get_filename()), |out| page.render(out))?;
    }
    output::tell_written(&folder);
    Ok(())
}

fn pages(command: &clap::Command) -> Vec<clap_mangen::Man> {
    let own = clap_mangen::Man::new(command.clone());
    command.get_subcommands().flat_map(pages).chain([own]).collect()
}
