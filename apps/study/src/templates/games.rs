//! Games between agents, so that the plan of Hanabi replays runs before there are any of people.

use tacit_hanabi::sim::{SimError, Simulation};

use crate::plan::Plan;

/// For each of the plan's clips, a line with a game between two of its player.
pub(super) fn jsonl(plan: &Plan) -> String {
    let mut text = String::new();
    for (seed, clip) in (plan.seed..).zip(&plan.clips) {
        let agents = [clip.player.parse().expect("the template names agents"); 2];
        let played = Simulation::new(&agents, 1, seed).run::<SimError>(
            || (),
            |game| game.record(&agents).map(|record| text += &(record.to_json() + "\n")),
        );
        played.expect("the built-in agents keep the rules");
    }
    text
}
