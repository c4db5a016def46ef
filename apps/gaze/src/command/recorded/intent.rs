//! `tacit gaze intent`.

use std::path::PathBuf;

use serde_json::json;
use tacit_core::gaze::Moment;
use tacit_files::Lines;
use tacit_host::recording::Labels;

use super::rows::Destination;
use crate::decisions;

/// Give the chance that each option is about to be chosen, from looks alone
///
/// Looks foretell a choice only as it is made: half a second earlier they say little. The chances are those at the end of each trial's last look.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'person,trial,options,option,start_ms,end_ms\\nann,1,3,0,0,400\\nann,1,3,2,400,900\\n' > looks.csv\n  tacit gaze intent looks.csv"
)]
pub struct Args {
    /// A table of person, trial, options (how many), option (from 0), start_ms and end_ms, with a row for each look
    looks: PathBuf,
    /// Each trial's looks are known to end at its choice, which makes the chances sharper
    #[arg(long)]
    choosing: bool,
    #[command(flatten)]
    to: Destination,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.to.check(&[&args.looks])?;
    let decisions = decisions::read(Lines::open(&args.looks)?)?;
    let moment = if args.choosing { Moment::Choosing } else { Moment::Live };
    let labels = Labels::default();
    args.to.write(&["person", "trial", "option", "chance"], &labels, |rows| {
        for decision in &decisions {
            let (person, trial) = (&decision.person, &decision.trial);
            let chances = decision.chances(moment).into_iter().map(|it| (it * 1e6).round() / 1e6);
            if args.to.json.is_on() {
                let chances: Vec<_> = chances.collect();
                rows.write(
                    json!({ "person": person, "trial": trial, "chances": chances }),
                    &labels,
                )?;
                continue;
            }
            for (option, chance) in chances.enumerate() {
                let row =
                    json!({ "person": person, "trial": trial, "option": option, "chance": chance });
                rows.write(row, &labels)?;
            }
        }
        Ok(())
    })
}
