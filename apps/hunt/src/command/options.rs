//! Flags that several of the hunt's commands share.
//!
//! Each is laid over a base: the defaults, or the settings in a file, which it must then match.

use std::path::{Path, PathBuf};

use crate::{Frozen, Trial};
use tacit_core::hunt::{Error, Rules, Settings};
use tacit_core::learn::{self, Fraction};

use tacit_command::flags::{Json, Seed};
use tacit_command::terminal::BadUsage;
use tacit_command::values::whole;

/// The published number of episodes.
pub const EPISODES: u64 = 3_000_000;

fn fraction(text: &str) -> Result<Fraction, &'static str> {
    text.trim().parse().ok().and_then(Fraction::from_f64).ok_or("give a number from 0 to 1")
}

/// The rules for settings that come from flags. One out of range is named as its flag.
pub fn rules(settings: Settings) -> anyhow::Result<Rules> {
    match Rules::new(settings) {
        Err(Error::Setting { name, allowed, .. }) => {
            let (flag, value) = (name.replace('_', "-"), &serde_json::to_value(settings)?[name]);
            Err(BadUsage(format!("--{flag} is {value}, and must be {allowed}")).into())
        }
        rules => Ok(rules?),
    }
}

/// The policy in `file`, or the built-in one.
pub fn policy(file: Option<&Path>) -> anyhow::Result<Frozen> {
    Ok(file.map_or_else(|| Ok(Frozen::starter()), Frozen::load)?)
}

#[derive(clap::Args)]
pub struct PolicyFile {
    /// A file from `hunt train` or `hunt export` [default: the built-in pair]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
}

impl PolicyFile {
    pub fn load(&self) -> anyhow::Result<Frozen> {
        policy(self.policy.as_deref())
    }
}

/// Copies the numbers that were given, and turns on the switches that were.
macro_rules! overlay {
    ($flags:ident on $settings:ident: $($number:ident)*; $($switch:ident)*) => {
        $($settings.$number = $flags.$number.unwrap_or($settings.$number);)*
        $($settings.$switch |= $flags.$switch;)*
    };
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// How many of its partner's last moves a hunter remembers [default: 0]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    history: Option<u32>,
    /// Up to how many turns a hunter counts since it saw the target [default: 0]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    memory: Option<u32>,
    /// Hunters can tell each other where the target is, and then cannot move for a while
    #[arg(long)]
    talk: bool,
    /// The target runs away
    #[arg(long)]
    escaping: bool,
    #[command(flatten)]
    board: BoardFlags,
}

impl RuleFlags {
    pub fn over(&self, mut settings: Settings) -> Settings {
        overlay!(self on settings: history memory; talk escaping);
        self.board.over(settings)
    }

    /// Refuses the settings of `file` if a flag asks for others.
    pub fn require(&self, file: &Path, found: &Settings) -> anyhow::Result<()> {
        found.require(&self.over(*found)).map_err(|error| {
            anyhow::anyhow!("{}: {error}; leave that flag out, or train anew", file.display())
        })
    }

    /// The policy in `file`, which must be for any rules that the flags name.
    pub fn load(&self, file: &Path) -> anyhow::Result<Frozen> {
        let frozen = Frozen::load(file)?;
        self.require(file, frozen.policy().rules().settings())?;
        Ok(frozen)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The board, and what the paper leaves open")]
pub struct BoardFlags {
    /// The side of the board, from 3 to 100 [default: 15]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    size: Option<u32>,
    /// The side of a hunter's view: odd, from 3 to the size [default: 7]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    view: Option<u32>,
    /// The turns that an episode may take [default: 100]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    turn_limit: Option<u32>,
    /// Both hunters learn in one table, which halves the policy
    #[arg(long)]
    shared: bool,
    /// A diagonal neighbour counts as next to the target
    #[arg(long)]
    diagonal: bool,
    /// The hunters move at once, not one after the other
    #[arg(long)]
    simultaneous: bool,
    /// Take the first of equally good actions, not a random one
    #[arg(long)]
    first_tie: bool,
    /// For how many turns a talker cannot move [default: 4]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    talk_pause: Option<u32>,
    /// A hunter that does not see the target may talk too, and tells nothing
    #[arg(long)]
    blind_talk: bool,
    /// A told cell counts as the nearest cell of the view, not as its exact offset
    #[arg(long)]
    rough_telling: bool,
    /// Talking shows in the history as itself, not as a stay
    #[arg(long)]
    talk_in_history: bool,
    /// The target runs to any free neighbour, not the safest
    #[arg(long)]
    random_escape: bool,
    /// The target may run on every Nth turn [default: 4]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    escape_every: Option<u32>,
    /// The target also runs when no hunter sees it
    #[arg(long)]
    escape_unseen: bool,
}

impl BoardFlags {
    pub fn over(&self, mut settings: Settings) -> Settings {
        overlay!(self on settings:
            size view turn_limit talk_pause escape_every;
            shared diagonal simultaneous first_tie blind_talk rough_telling talk_in_history
            random_escape escape_unseen
        );
        settings
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Learning")]
pub struct LearningFlags {
    /// How often a hunter takes a random action; 0 is greedy [default: 0.1]
    #[arg(long, value_name = "X", value_parser = fraction)]
    epsilon: Option<Fraction>,
    /// What a reward one turn later is worth now [default: 0.8]
    #[arg(long, value_name = "X", value_parser = fraction)]
    gamma: Option<Fraction>,
    /// The learning rate at the start [default: 0.1]
    #[arg(long, value_name = "X", value_parser = fraction)]
    alpha: Option<Fraction>,
    /// The episode by which the learning rate has halved; 0 keeps it [default: 1000000]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    half_life: Option<u32>,
}

impl LearningFlags {
    pub fn over(&self, mut settings: learn::Settings) -> learn::Settings {
        settings.exploration = self.epsilon.unwrap_or(settings.exploration);
        settings.discount = self.gamma.unwrap_or(settings.discount);
        settings.schedule.start = self.alpha.unwrap_or(settings.schedule.start);
        settings.schedule.half_life = self.half_life.unwrap_or(settings.schedule.half_life);
        settings
    }
}

/// How a frozen policy is played.
#[derive(clap::Args)]
pub struct PlayFlags {
    /// How often a hunter takes a random action; 0 is greedy
    #[arg(long, value_name = "X", value_parser = fraction, default_value = "0.1")]
    epsilon: Fraction,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    pub json: Json,
}

impl PlayFlags {
    pub fn trial(&self, episodes: u64) -> Trial {
        Trial { seed: self.seed.get(), episodes, exploration: self.epsilon }
    }

    /// Epsilon as it was typed, without the error of its sixteen bits.
    pub fn epsilon(&self) -> f64 {
        (self.epsilon.to_f64() * 1e4).round() / 1e4
    }
}
