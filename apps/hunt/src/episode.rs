//! One episode, kept turn by turn and drawn as an animated SVG.

use std::fmt::{self, Write};

use tacit_core::hunt::{Action, Cell, Game, Hunter, Policy, Status};

use super::evaluate::{Player, Scramble, Trial};
use tacit_report::chart::hex;

/// The board's side in the picture, and the height of the caption under it.
const BOARD: f64 = 450.0;
const CAPTION: f64 = 58.0;
/// For how many turns' time the end is shown before the animation repeats.
const LINGER: usize = 6;
const TARGET_COLOUR: usize = 2;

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
        let mut svg = String::new();
        let seconds = seconds_per_turn * (self.frames.len() + LINGER) as f64;
        self.draw(&mut svg, seconds).expect("writing to a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String, seconds: f64) -> fmt::Result {
        let settings = self.end().rules().settings();
        let (size, height) = (f64::from(settings.size), BOARD + CAPTION);
        let lines: String =
            (0..=settings.size).map(|n| format!("M{n} 0v{size}M0 {n}h{size}")).collect();
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{BOARD}" height="{height}" viewBox="0 0 {BOARD} {height}" font-family="monospace">
<title>Two hunters and their target, {}</title>
<rect width="100%" height="100%" fill="#fff"/>
<svg width="{BOARD}" height="{BOARD}" viewBox="0 0 {size} {size}">
<path d="{lines}" stroke="#ddd" stroke-width=".04"/>"##,
            self.headline(self.frames.len() - 1)
        )?;
        let (view, reach) = (settings.view, f64::from(settings.view / 2));
        for hunter in Hunter::BOTH {
            // The view is repeated on every side, so that it wraps round the edges.
            let corners = (0..9).map(|n| [n % 3, n / 3].map(|at| f64::from(at - 1) * size - reach));
            let squares: String =
                corners.map(|[x, y]| format!("M{x} {y}h{view}v{view}h-{view}z")).collect();
            let shape =
                format!(r#"<path d="{squares}" fill="{}" opacity=".16"/>"#, hex(hunter.index()));
            self.draw_moving(svg, seconds, &shape, |game| game.hunter(hunter))?;
        }
        let diamond =
            format!(r#"<path d="M.5 .04 .96 .5 .5 .96 .04 .5z" fill="{}"/>"#, hex(TARGET_COLOUR));
        self.draw_moving(svg, seconds, &diamond, Game::target)?;
        for (hunter, letter) in Hunter::BOTH.into_iter().zip(['A', 'B']) {
            let shape = format!(
                r##"<circle cx=".5" cy=".5" r=".44" fill="{}"/><text transform="scale(.04)" x="12.5" y="18" font-size="15" font-weight="bold" text-anchor="middle" fill="#fff">{letter}</text>"##,
                hex(hunter.index())
            );
            self.draw_moving(svg, seconds, &shape, |game| game.hunter(hunter))?;
        }
        svg.push_str("</svg>\n");
        (0..self.frames.len()).try_for_each(|turn| self.draw_caption(svg, seconds, turn))?;
        writeln!(svg, "</svg>")
    }

    fn draw_moving(
        &self,
        svg: &mut String,
        seconds: f64,
        shape: &str,
        place: impl Fn(&Game) -> Cell,
    ) -> fmt::Result {
        let frames = self.frames.iter().chain([self.end(); LINGER]);
        let places: Vec<_> = frames.map(place).map(|Cell { x, y }| format!("{x} {y}")).collect();
        writeln!(
            svg,
            r#"<g transform="translate({})">{shape}<animateTransform attributeName="transform" type="translate" calcMode="discrete" values="{}" dur="{seconds:.3}s" repeatCount="indefinite"/></g>"#,
            places[0],
            places.join(";")
        )
    }

    fn draw_caption(&self, svg: &mut String, seconds: f64, turn: usize) -> fmt::Result {
        let slots = (self.frames.len() + LINGER) as f64;
        let until = if turn + 1 == self.frames.len() { 1.0 } else { (turn + 1) as f64 / slots };
        write!(
            svg,
            r##"<g font-size="15" opacity="{}" xml:space="preserve"><animate attributeName="opacity" calcMode="discrete" values="0;1;0" keyTimes="0;{:.7};{until:.7}" dur="{seconds:.3}s" repeatCount="indefinite"/><text x="{}" y="{}" text-anchor="end" fill="#222">{}</text>"##,
            u8::from(turn == 0),
            turn as f64 / slots,
            BOARD - 8.0,
            BOARD + 23.0,
            self.headline(turn)
        )?;
        for (hunter, y) in Hunter::BOTH.into_iter().zip([BOARD + 23.0, BOARD + 45.0]) {
            let (colour, words) = (hex(hunter.index()), self.caption(turn, hunter));
            write!(svg, r#"<text x="8" y="{y}" fill="{colour}">{words}</text>"#)?;
        }
        writeln!(svg, "</g>")
    }
}
