//! One episode, kept turn by turn and drawn as an animated SVG.

use askama::Template;
use tacit_core::hunt::{Action, Cell, Game, Hunter, Policy, Status};

use super::evaluate::{Player, Scramble, Trial};
use tacit_report::chart::hex;

/// For how many turns' time the end is shown before the animation repeats.
const LINGER: usize = 6;

/// An action as one character.
pub fn arrow(action: Action) -> char {
    match action {
        Action::Up => '↑',
        Action::Down => '↓',
        Action::Left => '←',
        Action::Right => '→',
        Action::Talk => '!',
        _ => '·',
    }
}

pub struct Episode {
    /// The start, and then the result of each turn.
    frames: Vec<Game>,
}

impl Episode {
    /// Plays the episode with this number, as an evaluation of `trial` would.
    pub fn play(policy: Policy, trial: Trial, episode: u64) -> Self {
        let mut frames = Vec::new();
        Player::new(policy, trial, Scramble::Off).play(episode, |game| frames.push(*game));
        Self { frames }
    }

    pub fn frames(&self) -> &[Game] {
        &self.frames
    }

    pub fn end(&self) -> &Game {
        &self.frames[self.frames.len() - 1]
    }

    /// How the episode stands at `turn`, in words.
    pub fn headline(&self, turn: usize) -> String {
        match self.frames[turn].status() {
            Status::Caught => format!("turn {turn}: caught"),
            Status::OutOfTime => format!("turn {turn}: out of time"),
            _ => format!("turn {turn}"),
        }
    }

    /// A hunter's last four moves up to `turn`, and what it knows.
    pub fn caption(&self, turn: usize, hunter: Hunter) -> String {
        let recent = &self.frames[turn.saturating_sub(4) + 1..turn + 1];
        let moves: String = recent.iter().map(|game| arrow(game.last_action(hunter))).collect();
        let view = self.frames[turn].observe(hunter);
        let knows = match (view.target, view.told) {
            (Some(_), _) => "sees the target",
            (None, Some(_)) => "has been told",
            (None, None) => "searches",
        };
        format!("{} {moves:<4} {knows}", ['A', 'B'][hunter.index()])
    }

    /// An SVG that loops with no script. A viewer that cannot animate shows the start.
    pub fn svg(&self, seconds_per_turn: f64) -> String {
        let slots = self.frames.len() + LINGER;
        let cells = |place: &dyn Fn(&Game) -> Cell| {
            let frames = self.frames.iter().chain([self.end(); LINGER]);
            frames.map(place).map(|Cell { x, y }| format!("{x} {y}")).collect()
        };
        let settings = self.end().rules().settings();
        let starts = (0..self.frames.len()).map(|turn| turn as f64 / slots as f64);
        let animation = Animation {
            episode: self,
            seconds: seconds_per_turn * slots as f64,
            hunters: Hunter::BOTH.map(|hunter| cells(&|game| game.hunter(hunter))),
            target: cells(&Game::target),
            view_corners: [-1, 0, 1]
                .map(|copy| copy * settings.size as i32 - settings.view as i32 / 2),
            times: starts.chain([1.0]).collect(),
            colours: [0, 1, 2].map(hex),
        };
        animation.to_string()
    }
}

#[derive(Template)]
#[template(path = "episode.svg")]
struct Animation<'a> {
    episode: &'a Episode,
    seconds: f64,
    /// The cell of each piece in each turn, as `x y`.
    hunters: [Vec<String>; 2],
    target: Vec<String>,
    /// Where a view and its two copies begin, along either axis.
    view_corners: [i32; 3],
    /// When each turn's caption appears, as a share of the loop, and then 1.
    times: Vec<f64>,
    colours: [String; 3],
}
