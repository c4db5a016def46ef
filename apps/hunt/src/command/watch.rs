//! `tacit hunt watch`.

use std::io;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::Episode;
use console::{Color, Term, style};
use serde_json::json;
use tacit_core::hunt::{Cell, Game, Hunter, Status};

use super::options::{self, PlayFlags};
use tacit_command::flags::Force;
use tacit_command::{output, terminal, values};

const COLOURS: [Color; 2] = [Color::Cyan, Color::Yellow];
const OTHER_PICTURES: [&str; 8] = ["png", "gif", "jpg", "jpeg", "webp", "pdf", "mp4", "webm"];

/// Animate an episode in the terminal, or save it as an animated SVG
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  tacit hunt watch
  tacit hunt watch pair.hunt --seed 7 --out episode.svg")]
pub struct Args {
    /// A file from `hunt train` or `hunt export` [default: the built-in pair]
    file: Option<PathBuf>,
    /// The file to write: the episode as an animated SVG
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// How long to wait before each move, so that you can follow
    #[arg(long, value_name = "MS", value_parser = values::pause_ms, default_value_t = 250)]
    pause_ms: u64,
    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let extension = args.out.as_ref().and_then(|out| out.extension()?.to_str());
    if extension.is_some_and(|found| OTHER_PICTURES.contains(&found.to_lowercase().as_str())) {
        return Err(terminal::BadUsage("the animation is an SVG; end --out in .svg".into()).into());
    }
    args.out.as_ref().map_or(Ok(()), |out| output::check(out, &args.file, args.force))?;
    let frozen = options::policy(args.file.as_deref())?;
    let episode = Episode::play(frozen.policy(), args.play.trial(1), 0);
    let pause = Duration::from_millis(args.pause_ms);
    if let Some(out) = &args.out {
        output::save(out, episode.svg(pause.as_secs_f64().max(0.001)))?;
    }
    if !args.play.json.is_on() {
        return Ok(animate(&episode, pause)?);
    }
    let frame = |game: &Game| {
        json!({
            "hunters": Hunter::BOTH.map(|hunter| game.hunter(hunter)),
            "actions": Hunter::BOTH.map(|hunter| game.last_action(hunter)),
            "target": game.target(),
        })
    };
    let fields = json!({
        "success": episode.end().status() == Status::Caught,
        "turns": episode.end().turn(),
        "frames": episode.frames().iter().map(frame).collect::<Vec<_>>(),
    });
    Ok(terminal::print_json(&output::with_out(fields, args.out.as_deref()))?)
}

/// Redraws in place on a terminal. Anywhere else, it prints every turn at once.
fn animate(episode: &Episode, pause: Duration) -> io::Result<()> {
    let term = Term::stdout();
    let mut drawn = 0;
    for turn in 0..episode.frames().len() {
        let lines = picture(episode, turn);
        if term.is_term() && turn > 0 {
            thread::sleep(pause);
            term.clear_last_lines(drawn)?;
        }
        terminal::print_styled(lines.join("\n"))?;
        drawn = lines.len();
    }
    Ok(())
}

fn picture(episode: &Episode, turn: usize) -> Vec<String> {
    let game = &episode.frames()[turn];
    let side = 0..game.rules().settings().size as u8;
    let row = |y| side.clone().map(|x| square(game, Cell { x, y })).collect::<Vec<_>>().join(" ");
    let caption = |hunter: Hunter| style(episode.caption(turn, hunter)).fg(COLOURS[hunter.index()]);
    let mut lines = vec![style(episode.headline(turn)).bold().to_string()];
    lines.extend(side.clone().map(row));
    lines.extend(Hunter::BOTH.map(|hunter| caption(hunter).to_string()));
    lines.push(style("* is the target; + is in a hunter's view").dim().to_string());
    lines
}

fn square(game: &Game, cell: Cell) -> String {
    let here = Hunter::BOTH.into_iter().position(|hunter| game.hunter(hunter) == cell);
    match (here, Hunter::BOTH.map(|hunter| game.in_view(hunter, cell))) {
        (Some(index), _) => style(['A', 'B'][index]).fg(COLOURS[index]).bold().reverse(),
        _ if cell == game.target() => style('*').green().bold().reverse(),
        (_, [true, true]) => style('+'),
        (_, [true, false]) => style('+').fg(COLOURS[0]),
        (_, [false, true]) => style('+').fg(COLOURS[1]),
        (_, [false, false]) => style('.').dim(),
    }
    .to_string()
}
