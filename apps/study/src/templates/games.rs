//! Games between agents, so that the plan of Hanabi replays runs before there are any of people.

use tacit_hanabi::sim::{SimError, Simulation};

use super::CLIPS_PER_PLAYER;
use crate::plan::Plan;

pub(super) const FILE: &str = "agents-games.jsonl";

/// The plan's `[[clips]]`.
pub(super) fn clips() -> String {
    let named =
        ["tacit", "outer"].map(|agent| (1..=CLIPS_PER_PLAYER).map(move |number| (agent, number)));
    let clips = named.into_iter().flatten().zip(1..).map(|((agent, number), game)| format!(
        "[[clips]]\nname = \"{agent}-{number}\"\nplayer = \"{agent}\"\ngames = \"{FILE}\"\ngame = {game}\nseat = 0\n"
    ));
    Vec::from_iter(clips).join("\n")
}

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
