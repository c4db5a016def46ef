//! `tacit board`.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Map, Value};
use tacit_command::flags::{Json, Seed};
use tacit_command::recording::Input;
use tacit_command::{terminal, values};
use tacit_core::gaze::{Sample, Screen};
use tacit_core::link::Mode;
use tacit_hunt::Frozen;
use tacit_hunt::command::PolicyFile;

use crate::{Board, BoardError, EyeMovements, Fixations};

/// What static data and the deepest stack may take of a micro:bit v1's 16 KiB.
const RAM_BUDGET: u32 = 14 * 1024;

/// Talk to a microcontroller that runs Tacit's firmware, and compare it with this PC
#[derive(clap::Subcommand)]
pub enum Command {
    /// Show what the board is doing, its memory, and what its line has lost
    #[command(after_help = "Example:\n  tacit board status /dev/ttyACM0")]
    Status(PortArgs),
    /// Have the board hunt by the policy in its flash, which --policy must match
    #[command(after_help = "Example:\n  tacit board hunt /dev/ttyACM0 --episodes 1000")]
    Hunt {
        #[command(flatten)]
        job: JobArgs,
        /// How many episodes
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = values::count::<u32>)]
        episodes: u32,
        #[command(flatten)]
        policy: PolicyFile,
    },
    /// Have the board learn a 5 x 5 hunt from nothing
    #[command(after_help = "Example:\n  tacit board learn /dev/ttyACM0")]
    Learn {
        #[command(flatten)]
        job: JobArgs,
        /// How many episodes
        #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = values::count::<u32>)]
        episodes: u32,
    },
    /// Have the board play Hanabi with a simulated person, reading their simulated gaze
    #[command(after_help = "Example:\n  tacit board hanabi /dev/ttyACM0 --games 3")]
    Hanabi {
        #[command(flatten)]
        job: JobArgs,
        /// How many games to play
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = values::count::<u32>)]
        games: u32,
    },
    /// Have the board find the fixations in a recording
    #[command(after_help = "Example:\n  tacit board fixations /dev/ttyACM0 p01.csv")]
    Fixations {
        #[command(flatten)]
        port: PortArgs,
        #[command(flatten)]
        input: Box<Input>,
    },
    /// Have the board find the fixations, saccades, pursuit and blinks in a recording
    #[command(after_help = "Example:\n  tacit board events /dev/ttyACM0 p01.csv")]
    Events {
        #[command(flatten)]
        port: PortArgs,
        #[command(flatten)]
        input: Box<Input>,
    },
    /// Hunt, learn and play Hanabi briefly; fails unless all match the PC and fit 14 KiB of RAM
    #[command(after_help = "Example:\n  tacit board check /dev/ttyACM0")]
    Check {
        #[command(flatten)]
        job: JobArgs,
        #[command(flatten)]
        policy: PolicyFile,
    },
}

#[derive(clap::Args)]
pub struct PortArgs {
    /// The board's serial port, such as /dev/ttyACM0 or COM3
    #[arg(value_name = "PORT")]
    serial_port: String,
    #[command(flatten)]
    json: Json,
}

#[derive(clap::Args)]
pub struct JobArgs {
    #[command(flatten)]
    port: PortArgs,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Status(port) => port.run(|_| Ok(())),
        Command::Hunt { job, episodes, policy } => {
            let policy = policy.load()?;
            job.port.run(|session| session.hunt(&policy, job.seed.get(), episodes))
        }
        Command::Learn { job, episodes } => {
            job.port.run(|session| session.learn(job.seed.get(), episodes))
        }
        Command::Hanabi { job, games } => {
            job.port.run(|session| session.hanabi(job.seed.get(), games))
        }
        Command::Fixations { port, input } => port.run(|session| session.fixations(&input)),
        Command::Events { port, input } => port.run(|session| session.events(&input)),
        Command::Check { job, policy } => {
            let policy = policy.load()?;
            job.port.run(|session| session.check(&policy, job.seed.get()))
        }
    }
}

impl PortArgs {
    fn run(&self, work: impl FnOnce(&mut Session) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let port = || self.serial_port.clone();
        let board = Board::open(&self.serial_port).with_context(port)?;
        let mut session = Session { board, json: self.json.is_on().then(Map::new) };
        work(&mut session).and_then(|()| session.finish()).with_context(port)
    }
}

/// A connection, and what is reported of it. A job that differs from the PC's is an error.
struct Session {
    board: Board,
    json: Option<Map<String, Value>>,
}

impl Session {
    fn report(&mut self, name: &str, fields: impl Serialize, words: String) -> anyhow::Result<()> {
        match &mut self.json {
            Some(json) => drop(json.insert(name.into(), serde_json::to_value(fields)?)),
            None => terminal::print(format_args!("{:<10} {words}", format!("{name}:")))?,
        }
        Ok(())
    }

    fn hunt(&mut self, policy: &Frozen, seed: u64, episodes: u32) -> anyhow::Result<()> {
        let bar = terminal::progress(episodes.into(), "episodes");
        let done = self.board.hunt(policy, seed, episodes, move |more| bar.inc(more))?;
        let words = format!(
            "{episodes} episodes, every turn as on the PC; success {:.3} in {:.1} turns; \
             {} ns a move, {} ns the world's step",
            done.success_rate, done.mean_turns, done.ns_per_move, done.ns_per_world_step
        );
        self.report("hunt", done, words)
    }

    fn learn(&mut self, seed: u64, episodes: u32) -> anyhow::Result<()> {
        let bar = terminal::progress(episodes.into(), "episodes");
        let done = self.board.learn(seed, episodes, move |more| bar.inc(more))?;
        let words = format!(
            "{episodes} episodes, the same table as on the PC; success {:.3} in {:.1} turns \
             (random hunters: {:.3} in {:.1}); {} ns a step",
            done.success_rate,
            done.mean_turns,
            done.random_success_rate,
            done.random_mean_turns,
            done.ns_per_step
        );
        self.report("learn", done, words)
    }

    fn hanabi(&mut self, seed: u64, games: u32) -> anyhow::Result<()> {
        let bar = terminal::progress(games.into(), "games");
        let done = self.board.hanabi(seed, games, move |more| bar.inc(more))?;
        let words = format!(
            "{games} games with simulated gaze, all {} moves as on the PC ({} changed by gaze); \
             {} ns a move (longest {}), {} ns a sample",
            done.moves,
            done.moves_changed_by_gaze,
            done.ns_per_move,
            done.ns_longest_move,
            done.gaze.ns_per_sample
        );
        self.report("hanabi", done, words)
    }

    fn fixations(&mut self, input: &Input) -> anyhow::Result<()> {
        let mut done = Fixations::default();
        send_segments(input, |screen, samples, advance| {
            self.board.fixations(screen, samples, &mut done, advance)
        })?;
        let Fixations { samples, fixations, ns_per_sample, .. } = done;
        let words = format!(
            "{fixations} in {samples} samples, each as on the PC; {ns_per_sample} ns a sample"
        );
        self.report("fixations", done, words)
    }

    fn events(&mut self, input: &Input) -> anyhow::Result<()> {
        let mut done = EyeMovements::default();
        send_segments(input, |screen, samples, advance| {
            self.board.eye_movements(screen, samples, &mut done, advance)
        })?;
        let EyeMovements { samples, events, ns_per_sample, .. } = done;
        let words = format!(
            "{events} in {samples} samples, each as on the PC; {ns_per_sample} ns a sample"
        );
        self.report("events", done, words)
    }

    fn check(&mut self, policy: &Frozen, seed: u64) -> anyhow::Result<()> {
        self.hunt(policy, seed, 200)?;
        self.learn(seed, 10_000)?;
        self.hanabi(seed, 2)?;
        self.board.show(Mode::Hunt)?;
        let health = self.board.status()?.health;
        let restarts = self.board.losses().board_restarts;
        ensure!(
            restarts == 0,
            "the board restarted {restarts} times, which hides its deepest stack"
        );
        let used = health.static_bytes.saturating_add(health.stack_bytes);
        ensure!(used <= RAM_BUDGET, "the board has used {used} bytes of RAM, over {RAM_BUDGET}");
        self.report("check", "passed", "passed".into())
    }

    fn finish(mut self) -> anyhow::Result<()> {
        let (status, losses) = (self.board.status()?, self.board.losses());
        let (health, fault) = (status.health, status.policy_fault.clone());
        let words = format!(
            "{}, in {:?} mode; {} bytes of flash; RAM {} static + {} deepest stack",
            status.board, status.mode, health.flash_bytes, health.static_bytes, health.stack_bytes
        );
        self.report("status", status, words)?;
        let words = format!(
            "the board threw away {} frames and {} bytes; the PC threw away {} frames, sent {} \
             again, and saw {} restarts",
            health.damaged_frames,
            health.dropped_bytes,
            losses.damaged_replies,
            losses.resent_requests,
            losses.board_restarts
        );
        self.report("line", losses, words)?;
        if let Some(fault) = fault {
            terminal::note(format_args!("the board's policy cannot be used: {fault}"));
        }
        Ok(self.json.map_or(Ok(()), |json| terminal::print_json(&json))?)
    }
}

/// Each recording and trial starts the board afresh, so that no event spans two.
fn send_segments(
    input: &Input,
    mut send: impl FnMut(
        Screen,
        &mut dyn Iterator<Item = Sample>,
        &dyn Fn(u64),
    ) -> Result<(), BoardError>,
) -> anyhow::Result<()> {
    let mut recording = input.open()?;
    let bar = terminal::spinner("sending the samples");
    while recording.has_segment() {
        recording.check_not_interleaved()?;
        let (screen, mut fault) = (recording.screen(), None);
        let samples = recording.rest_of_segment();
        send(
            screen,
            &mut samples.map_while(|it| it.map_err(|error| fault = Some(error)).ok()),
            &|more| bar.inc(more),
        )?;
        fault.map_or(Ok(()), Err)?;
    }
    Ok(())
}
