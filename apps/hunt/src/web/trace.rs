//! Both hunters' movement as traces that `tacit believe` reads.

use tacit_believe::{Label, Pose, TraceWriter};
use tacit_core::hunt::Action;

use super::Match;

/// The hunt has turns and no clock, so each is given this long.
const SECONDS_PER_TURN: f64 = 0.25;
/// Turns past this many are left out: a day of hunting at a turn a second.
const MAX_TURNS: usize = 100_000;

/// The moves of one match after another, as an unbroken path for each hunter.
///
/// A path starts at the origin and ignores the board's edges and each new start, which would
/// otherwise read as teleports. `y` points up, and `yaw` is the way of the last step.
#[derive(Clone, Default)]
pub struct Trace {
    turns: Vec<[Action; 2]>,
}

impl Trace {
    pub const WRITER: TraceWriter = TraceWriter { decimals: Some([2, 0, 0]), has_z: true };

    pub fn add(&mut self, hunt: &Match) {
        self.turns.extend(hunt.played().iter().take(MAX_TURNS - self.turns.len()));
    }

    /// The path of hunter 0 or 1, as `[t, x, y, yaw]` at the start and after each turn.
    pub fn steps(&self, hunter: usize) -> impl Iterator<Item = [f64; 4]> {
        let (mut x, mut y, mut yaw) = (0, 0, 0);
        let moves = self.turns.iter().map(move |turn| turn[hunter]);
        (0u32..).zip([Action::Stay].into_iter().chain(moves)).map(move |(turn, action)| {
            (x, y, yaw) = match action {
                Action::Right => (x + 1, y, 0),
                Action::Up => (x, y + 1, 90),
                Action::Left => (x - 1, y, 180),
                Action::Down => (x, y - 1, 270),
                _ => (x, y, yaw),
            };
            [f64::from(turn) * SECONDS_PER_TURN, f64::from(x), f64::from(y), f64::from(yaw)]
        })
    }

    /// Those steps as rows to follow the header of [`WRITER`](Self::WRITER).
    pub fn rows(&self, hunter: usize, trace: &str, subject: &str, label: Label) -> String {
        let pose = |[seconds, x, y, yaw]: [f64; 4]| Pose { seconds, x, y, yaw: Some(yaw) };
        let (mut rows, poses) = (Vec::new(), self.steps(hunter).map(pose));
        Self::WRITER.write(&mut rows, (trace, subject, label), poses).expect("it goes to memory");
        String::from_utf8_lossy(&rows).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stay_keeps_the_heading_and_labels_stay_in_their_columns() {
        let trace = Trace { turns: vec![[Action::Up, Action::Left], [Action::Stay; 2]] };
        assert_eq!(
            trace.rows(0, "a,b", "s", Label::Human),
            "\"a,b\",s,human,0.00,0,0,0,0\n\"a,b\",s,human,0.25,0,1,0,90\n\"a,b\",s,human,0.50,0,1,0,90\n"
        );
    }
}
