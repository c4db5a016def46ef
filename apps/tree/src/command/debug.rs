//! `tacit tree debug`.

use std::path::PathBuf;

use tacit_command::{terminal, values};
use tacit_server::serving;

use crate::debugger::{source, web};

/// Watch a game's trees in the browser, live or from a trace, and step back through their ticks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tacit tree debug\n  tacit tree debug guard.trace")]
pub struct Args {
    /// A trace, which is followed if it grows [default: wait for a game to connect]
    #[arg(value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The port on 127.0.0.1 to which a game sends its trace; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8229, conflicts_with = "trace",
        value_parser = values::between(0, u16::MAX))]
    listen: u16,
    #[command(flatten)]
    serving: serving::Args,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let history = match &args.trace {
        Some(path) => source::follow(path)?,
        None => {
            let (history, address) = source::listen(args.listen)?;
            terminal::tell(format!("Waiting for a game to send its trace to {address}."));
            history
        }
    };
    args.serving.serve(args.serving.bind()?, web::pages(history), "/tree")
}
